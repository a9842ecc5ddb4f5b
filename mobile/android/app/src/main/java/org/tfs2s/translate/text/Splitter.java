package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where sentences and clauses end. Both methods return pieces that add up to their text. */
record Splitter(Rules rules) {
  List<String> sentences(String line) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (Matcher end = rules.sentenceEnd.matcher(line); end.find(); ) {
      int cut = end.end();
      String before = line.substring(Math.max(start, cut - 16), cut).toLowerCase(Locale.ROOT);
      if (cut < line.length() && !rules.abbreviation.matcher(before).find()) {
        pieces.add(line.substring(start, cut));
        start = cut;
      }
    }
    pieces.add(line.substring(start));
    return pieces;
  }

  /** Cuts at the best boundary near the middle: a clause's end or, if allowed, anywhere. */
  List<String> halve(String text, boolean anywhere) {
    BitSet inSpan = new BitSet();
    for (Matcher span = rules.span.matcher(text); span.find(); ) {
      inSpan.set(span.start() + 1, span.end());
    }
    List<Pattern> kinds = new ArrayList<>(rules.clauseEnds);
    if (anywhere) {
      kinds.addAll(rules.phraseEnds);
      kinds.add(rules.character);
    }
    for (Pattern kind : kinds) {
      int best = 0;
      for (Matcher end = kind.matcher(text); end.find(); ) {
        int cut = end.end();
        if (!inSpan.get(cut) && shorterSide(text, cut) > shorterSide(text, best)) best = cut;
      }
      boolean leavesScrap = kind != rules.character && shorterSide(text, best) * 5 < text.length();
      if (best > 0 && !leavesScrap) return List.of(text.substring(0, best), text.substring(best));
    }
    return List.of(text);
  }

  private static int shorterSide(String text, int cut) {
    return Math.min(cut, text.length() - cut);
  }
}
