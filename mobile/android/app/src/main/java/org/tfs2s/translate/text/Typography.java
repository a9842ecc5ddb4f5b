package org.tfs2s.translate.text;

import java.util.List;

/** Spaces and punctuation, as the target language sets them. */
record Typography(Language rules) {
  /** Whether a space goes between two sentences or clauses. */
  boolean needsSpace(List<Segment> left, List<Segment> right) {
    if (left.isEmpty()) return false;
    String last = left.get(left.size() - 1).text();
    // A closing tag says nothing of how the words before it end.
    if (left.size() > 1 && rules.has("closing_mark", last)) last = left.get(left.size() - 2).text();
    String window = Text.last(last, 1) + "⟧" + Text.slice(right.get(0).text(), 0, 1);
    return rules.has("between_sentences", window);
  }

  /** Puts the spans in, with paired marks tight around their words. */
  String fill(Masked output) {
    String marked = output.text();
    if (marked.contains(Masked.OPEN)) marked = rules.rewrite("around_marks", marked);
    String[] gaps = marked.split(Masked.MARK, -1);
    String text = gaps[0];
    int index = 0;
    for (String mark : Masked.marksOf(marked)) {
      String span = output.spans().get(index).target(), gap = gaps[++index];
      boolean isPaired = mark.equals(Masked.OPEN) || mark.equals(Masked.CLOSE);
      text = isPaired ? text + span + gap : attach(attach(text, span), gap);
    }
    return text;
  }

  /** Joins two texts so that neither runs into the other. */
  String attach(String left, String right) {
    String window = Text.last(left, 200) + "⟧" + Text.slice(right, 0, 2);
    if (rules.has("together", window)) return Text.trimEnd(left) + Text.trimStart(right);
    return left + (rules.has("apart", window) ? " " : "") + right;
  }

  /** Adds spans at the end, but before the final stop. */
  String append(String output, List<String> spans) {
    String body = rules.without("final_stop", output);
    String longer = spans.isEmpty() ? body : body + " " + String.join(" ", spans);
    return Text.trimStart(longer) + output.substring(body.length());
  }

  /** Quotes and brackets of the source, for the target. */
  String wrapping(Masked marks, boolean isOpening) {
    StringBuilder text = new StringBuilder();
    for (char mark : marks.text().toCharArray()) {
      String forms = rules.lookUp("punctuation", String.valueOf(mark));
      text.append(forms == null ? mark : forms.charAt(isOpening ? 0 : 1));
    }
    return marks.withText(text.toString()).target();
  }

  /** What the model wrote as a sentence, as a clause after the first. */
  String continuing(String output) {
    if (!rules.has("clause_start", output)) return output;
    return Character.toLowerCase(output.charAt(0)) + output.substring(1);
  }
}
