package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;

/** Finding the sentences that a glossary translates whole, and taking them out of the text. */
record Phrases(Language rules, Glossary glossary) {
  /** A sentence and any that its phrase goes on into, and the place of the next. */
  private record Step(Masked piece, int next) {}

  /** The mark that stands for this text if it is an entry, and else null. */
  Masked asPhrase(String text, boolean isClause) {
    Glossary.Phrase entry = text.length() <= longest() ? glossary.phrase(text) : null;
    if (entry == null) return null;
    boolean hasStop = !entry.stop().isEmpty();
    if (isClause && !(hasStop && rules.has("whole_clause", entry.body()))) return null;
    // Where the author wrote no stop at all, the one that was typed keeps sentences apart.
    hasStop |= !glossary.withoutStop(entry.translation()).equals(entry.translation());
    String body = hasStop ? text : glossary.withoutStop(text);
    return Masked.one(Masked.PHRASE + text.substring(body.length()), body, entry.translation());
  }

  /** The earliest phrase wins, and then the longest. */
  Masked takenOutOf(Masked masked) {
    Set<Integer> cuts = new TreeSet<>(new Splitter(rules).sentenceCuts(masked.text()));
    for (MatchResult stop : rules.all("quoted_stop", masked.text())) cuts.add(stop.end());
    List<Masked> sentences = masked.cut(new ArrayList<>(cuts));
    List<Masked> pieces = new ArrayList<>();
    for (int index = 0; index < sentences.size(); ) {
      Step step = fromSentence(sentences, index);
      pieces.add(step.piece);
      index = step.next;
    }
    return Masked.joined(pieces);
  }

  private Step fromSentence(List<Masked> sentences, int index) {
    Masked sentence = sentences.get(index);
    List<Integer> starts = new ArrayList<>(List.of(0));
    for (MatchResult mark : rules.all("before_clause", sentence.text())) starts.add(mark.end());
    for (int start : starts) {
      if (sentence.text().length() - start > longest()) continue;
      List<Masked> halves = sentence.cut(List.of(start));
      Masked run = halves.get(1);
      Step found = null;
      for (int after = index + 1; run.text().length() <= longest(); after++) {
        List<List<Masked>> bodies = bodies(run);
        for (List<Masked> parts : bodies) {
          Masked phrase = asPhrase(parts.get(1).source(), start > 0);
          if (phrase == null) continue;
          List<Masked> pieces = List.of(halves.get(0), parts.get(0), phrase, parts.get(2));
          found = new Step(Masked.joined(pieces), after);
          break;
        }
        if (after == sentences.size()) break;
        if (bodies.stream().noneMatch(parts -> glossary.goesOnFrom(parts.get(1).source()))) break;
        run = Masked.joined(List.of(run, sentences.get(after)));
      }
      if (found != null) return found;
    }
    return new Step(sentence, index + 1);
  }

  /** Each way to part the text from the quotes, tags and emoji around it. */
  private List<List<Masked>> bodies(Masked run) {
    List<List<Masked>> bodies = new ArrayList<>();
    for (String rule : rules.<String>list("phrase_bodies")) {
      MatchResult match = Patterns.first(rule, run.text());
      if (match != null) bodies.add(run.cut(List.of(match.start(2), match.end(2))));
    }
    return bodies;
  }

  /** With room for other spacing. */
  private int longest() {
    return 2 * (int) rules.number("longest_entry");
  }
}
