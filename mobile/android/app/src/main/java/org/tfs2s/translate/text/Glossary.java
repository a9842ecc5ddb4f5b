package org.tfs2s.translate.text;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import org.json.JSONArray;
import org.json.JSONException;

/** Fixed translations of terms and of whole sentences. `tfs2s export` has checked the entries. */
public final class Glossary {
  record Term(int start, int end, String translation) {}

  record Phrase(String body, String stop, String translation) {}

  private final Language rules;
  private final Map<String, String> translations = new HashMap<>(), shouted = new HashMap<>();
  // By a term's first 1, 2, 4, 8 ... characters, which few terms share.
  private final Map<String, Set<Integer>> lengths = new HashMap<>();
  private final Map<String, List<Phrase>> phrases = new HashMap<>();
  private final Set<String> openings = new HashSet<>();

  /** That of a .tflite, which may be empty. A large one takes a while: read it once. */
  public static Glossary read(ByteBuffer content, Rules rules) throws IOException {
    String json = new Metadata(content).entry("tfs2s.glossary");
    try {
      return new Glossary(new JSONArray(json == null ? "[]" : json), rules);
    } catch (JSONException error) {
      throw new IOException("The model's glossary is damaged", error);
    }
  }

  Glossary(Rules all) {
    rules = all.language("", true);
  }

  Glossary(JSONArray pairs, Rules all) throws JSONException {
    this(all);
    for (int i = 0; i < pairs.length(); i++) {
      add(folded(pairs.getJSONArray(i).getString(0)), pairs.getJSONArray(i).getString(1));
    }
  }

  boolean isEmpty() {
    return translations.isEmpty();
  }

  List<Term> find(String text) {
    String plain = folded(text), lower = plain.toLowerCase(Locale.ROOT);
    List<Term> found = new ArrayList<>();
    for (int start = 0; start < text.length(); start++) {
      if (isInsideWord(plain, start)) continue;
      for (int end : ends(lower, start)) {
        String translation = isInsideWord(plain, end) ? null : term(plain.substring(start, end));
        if (translation == null) continue;
        found.add(new Term(start, end, translation));
        start = end - 1;
        break;
      }
    }
    return found;
  }

  /** The entry that is this whole text, and of several the one that is most like it; or null. */
  Phrase phrase(String text) {
    String plain = folded(text), body = withoutStop(plain), stop = plain.substring(body.length());
    Phrase best = null;
    int most = -1;
    for (Phrase each : phrases.getOrDefault(key(body), List.of())) {
      // A statement is no translation of the question that has the same words.
      boolean isStatement = !each.stop.isEmpty() && !rules.has("asking", each.stop);
      if (isStatement && rules.has("asking", stop)) continue;
      int likeness = (each.stop.equals(stop) ? 2 : 0) + (each.body.equals(body) ? 1 : 0);
      if (likeness > most) best = each;
      most = Math.max(most, likeness);
    }
    return best;
  }

  /** Whether an entry starts with these sentences, and has more. */
  boolean goesOnFrom(String text) {
    return openings.contains(key(withoutStop(folded(text))));
  }

  String withoutStop(String text) {
    return rules.without("phrase_stop", text);
  }

  private String term(String written) {
    String lower = written.toLowerCase(Locale.ROOT);
    return translations.getOrDefault(
        written, translations.getOrDefault(lower, shouted.get(written)));
  }

  /** Where a term that starts here may end, the farthest first. */
  private List<Integer> ends(String lower, int start) {
    int room = Math.min(lower.length() - start, 2 * (int) rules.number("longest_entry"));
    List<Integer> ends = new ArrayList<>();
    for (int size = 1; size <= room; size *= 2) {
      for (int length : lengths.getOrDefault(lower.substring(start, start + size), Set.of())) {
        if (length <= room) ends.add(start + length);
      }
    }
    ends.sort(Collections.reverseOrder());
    return ends;
  }

  private void add(String term, String translation) {
    String lower = term.toLowerCase(Locale.ROOT), body = withoutStop(term), key = key(body);
    translations.put(term, translation);
    if (!term.equals(lower)) shouted.putIfAbsent(term.toUpperCase(Locale.ROOT), translation);
    String head = lower.substring(0, Integer.highestOneBit(term.length()));
    lengths.computeIfAbsent(head, unused -> new HashSet<>(2)).add(term.length());
    if (key.isEmpty() || rules.has("abbreviation", term)) return;
    Phrase phrase = new Phrase(body, term.substring(body.length()), translation);
    phrases.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(phrase);
    for (MatchResult stop : rules.all("inner_stop", key)) {
      openings.add(key.substring(0, stop.start()));
    }
  }

  private String key(String body) {
    String plain = Normalizer.normalize(body, Normalizer.Form.NFKC);
    return rules.rewrite("phrase_key", plain.toLowerCase(Locale.ROOT));
  }

  private String folded(String text) {
    return rules.fold("entry_folds", text);
  }

  private boolean isInsideWord(String text, int index) {
    return isWordPart(Text.slice(text, index - 1, index))
        && isWordPart(Text.slice(text, index, index + 1));
  }

  private boolean isWordPart(String unit) {
    return Patterns.has("[\\p{L}\\p{N}]", unit) && !rules.has("unspaced", unit);
  }
}
