package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An output, mended as far as it can be, with the faults that it had. */
record Candidate(
    String text, double score, double omission, List<String> faults, List<Amount> lost) {
  static Candidate of(String text, String fault) {
    return new Candidate(text, 0, 0, List.of(fault), List.of());
  }

  static Candidate of(Model.Reply reply, Language rules) {
    String text = Patterns.replace(rules.text("control"), reply.target(), " ").trim();
    List<String> faults = reply.status() == Model.OUTPUT_CAPPED ? List.of("capped") : List.of();
    return new Candidate(text, reply.score(), reply.omission(), faults, List.of());
  }

  Candidate withText(String other) {
    return new Candidate(other, score, omission, faults, lost);
  }

  Candidate withLost(List<Amount> amounts) {
    return new Candidate(text, score, omission, faults, amounts);
  }

  Candidate withFault(String fault) {
    Set<String> more = new LinkedHashSet<>(faults);
    more.add(fault);
    return new Candidate(text, score, omission, new ArrayList<>(more), lost);
  }

  int penalty() {
    int sum = 2 * faults.size() - (faults.contains("omitted") ? 1 : 0);
    return faults.contains("untranslated") ? 100 : sum;
  }
}
