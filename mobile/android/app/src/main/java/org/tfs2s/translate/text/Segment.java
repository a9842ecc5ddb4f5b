package org.tfs2s.translate.text;

import java.util.List;

/** A piece of a translation. The flag is null, or the gravest: the key of a note in rules.json. */
public record Segment(
    String source,
    String text,
    double confidence,
    List<String> flags,
    String flag,
    boolean isLayout) {
  static final List<String> BEARABLE = List.of("copied", "split", "omitted");

  static Segment layout(String text) {
    return new Segment(text, text, 1, List.of(), null, true);
  }

  static Segment of(String source, Candidate output, List<String> gravity, double doubtfulBelow) {
    List<String> flags = output.faults();
    double likelihood = Math.exp(Math.min(output.score(), 0)) * (1 - output.omission());
    double confidence = BEARABLE.containsAll(flags) ? likelihood : 0;
    String doubt = confidence < doubtfulBelow ? "doubtful" : null;
    String flag = gravity.stream().filter(flags::contains).findFirst().orElse(doubt);
    return new Segment(source, output.text(), confidence, flags, flag, false);
  }

  Segment with(String otherSource, String otherText, List<String> otherFlags) {
    return new Segment(otherSource, otherText, confidence, otherFlags, flag, isLayout);
  }
}
