package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;

/** Where sentences and clauses end, and what is wrapped around them. */
record Splitter(Language rules) {
  private static final int BEFORE = 24, AFTER = 12; // what a rule sees on each side of a stop
  private static final int MOST_WRAPPERS = 16;

  List<Integer> sentenceCuts(String text) {
    List<Integer> cuts = new ArrayList<>();
    for (MatchResult heading : rules.all("heading", text)) cuts.add(heading.end());
    for (MatchResult stop : rules.all("stop", text)) {
      int start = cuts.isEmpty() ? 0 : cuts.get(cuts.size() - 1);
      if (stop.start() < start || stop.end() == text.length()) continue;
      String before = text.substring(Math.max(start, stop.start() - BEFORE), stop.start());
      String after = Text.slice(text, stop.end(), stop.end() + AFTER);
      if (endsSentence(before + "⟦" + Text.last(stop.group(), BEFORE) + "⟧" + after)) {
        cuts.add(stop.end());
      }
    }
    return cuts;
  }

  private boolean endsSentence(String window) {
    for (List<Object> rule : rules.<List<Object>>list("sentence_ends")) {
      if (Patterns.has((String) rule.get(0), window)) return (Boolean) rule.get(1);
    }
    return true;
  }

  /** What stands before a sentence, the sentence, and what follows it. */
  List<Masked> unwrap(Masked sentence) {
    int start = 0, end = sentence.text().length();
    for (int count = 0; count < MOST_WRAPPERS; count++) {
      int[] lengths = wrapper(sentence.text().substring(start, end));
      if (lengths[0] + lengths[1] == 0) break;
      start += lengths[0];
      end -= lengths[1];
    }
    return sentence.cut(List.of(start, end));
  }

  private int[] wrapper(String text) {
    Map<Integer, Integer> ends = Masked.partners(text);
    int last = text.length() - 1;
    if (text.startsWith(Masked.OPEN) && (ends.get(0) < 0 || ends.get(0) == last)) {
      return new int[] {1, 0};
    }
    if (text.endsWith(Masked.CLOSE) && ends.get(last) < 0) return new int[] {0, 1};
    for (String rule : rules.<String>list("wrappers")) {
      MatchResult match = Patterns.first(rule, text);
      if (match != null) return new int[] {match.group(1).length(), match.group(3).length()};
    }
    return new int[2];
  }

  /** A pair that reaches beyond this text stays in order only if it is kept from the model. */
  static List<Integer> cutsAtLoneMarks(String text) {
    Set<Integer> cuts = new LinkedHashSet<>();
    Masked.partners(text)
        .forEach(
            (place, partner) -> {
              if (partner < 0) cuts.add(text.startsWith(Masked.OPEN, place) ? place : place + 1);
            });
    cuts.removeAll(List.of(0, text.length()));
    return new ArrayList<>(cuts);
  }

  /** Cuts at punctuation into pieces of up to `size` bytes, and elsewhere to keep to `limit`. */
  List<Integer> clauseCuts(String text, int size, int limit) {
    List<Integer> cuts = new ArrayList<>();
    for (int start = 0; ; cuts.add(start)) {
      String window = head(Text.slice(text, start, start + limit), limit);
      boolean isLast = start + window.length() == text.length();
      int fitting = head(window, size).length();
      if (isLast && fitting == window.length()) return cuts;
      int aim = Math.min(fitting, (text.length() - start) / 2);
      int cut = boundary(window, "clause_ends", aim, fitting);
      if (cut == 0) cut = boundary(window, "clause_ends", aim, window.length());
      if (cut == 0 && isLast) return cuts;
      if (cut == 0) cut = boundary(window, "phrase_ends", aim, fitting);
      start += cut == 0 ? window.length() : cut;
    }
  }

  /** At a clause's end or, if allowed, between words; or 0. */
  int middleCut(String text, boolean anywhere) {
    int length = text.length(), cut = boundary(text, "clause_ends", length / 2, length);
    return cut == 0 && anywhere ? boundary(text, "phrase_ends", length / 2, length) : cut;
  }

  /** The longest start of the text that has at most `size` bytes and a slot for every mark. */
  private static String head(String text, int size) {
    int end = 0, bytes = 0, marks = 0;
    while (end < text.length()) {
      String next = text.substring(end, text.offsetByCodePoints(end, 1));
      bytes += Text.byteLength(next);
      if (Masked.SLOTS.contains(next)) marks++;
      if (end > 0 && (bytes > size || marks > Masked.SLOTS.length())) break;
      end += next.length();
    }
    return text.substring(0, end);
  }

  /** The best kind of cut that is nearest to `aim`, parts no pair and leaves no scrap, or 0. */
  private int boundary(String text, String kinds, int aim, int last) {
    int margin = Math.max(aim / 3, 1), best = 0;
    Set<Map.Entry<Integer, Integer>> pairs = Masked.partners(text).entrySet();
    for (String kind : rules.<String>list(kinds)) {
      for (MatchResult match : Patterns.all(kind, text)) {
        int cut = match.end();
        boolean isFit =
            cut >= margin
                && cut <= Math.min(last, text.length() - margin)
                && !rules.has("inside_word", text.substring(cut - 1, cut + 1))
                && pairs.stream().noneMatch(pair -> pair.getKey() < cut && cut <= pair.getValue());
        if (isFit && (best == 0 || Math.abs(cut - aim) < Math.abs(best - aim))) best = cut;
      }
      if (best > 0) break;
    }
    return best;
  }
}
