package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Judging the model's outputs for one request. */
record Judge(Language source, Language target) {
  /** The candidate holds each slot of the request exactly once, and no other. */
  Candidate judge(String request, Model.Reply reply, Map<String, String> hidden) {
    Candidate output = Candidate.of(reply, target);
    Typography typography = new Typography(target);
    // Filled before the check, since a 万 after a slot changes the number.
    for (Map.Entry<String, String> amount : hidden.entrySet()) {
      String[] sides = output.text().split(amount.getKey(), 2);
      if (sides.length < 2) continue;
      output =
          output.withText(
              typography.attach(typography.attach(sides[0], amount.getValue()), sides[1]));
    }
    if (isLooping(output.text(), request)) {
      String once = target.rewrite("loops", output.text());
      output = output.withFault("looped").withText(once);
    }
    boolean isEmpty = !Text.hasLetters(output.text()) && !target.has("content", output.text());
    output = withSlots(output, Masked.marksOf(request));
    if (isEmpty || output.text().isEmpty()) return Candidate.of(request, "untranslated");
    AmountCheck.Difference amounts =
        new AmountCheck(source, target).compare(request, output.text());
    if (!amounts.lost().isEmpty() || !amounts.invented().isEmpty()) {
      output = output.withFault("numbers").withLost(amounts.lost());
    }
    return output.omission() > target.number("omitted_above")
        ? output.withFault("omitted")
        : output;
  }

  private boolean isLooping(String output, String request) {
    List<String> units = new ArrayList<>(Arrays.asList(output.split(" ", -1)));
    if (units.size() == 1) {
      units.clear();
      output.codePoints().forEach(each -> units.add(Integer.toString(each)));
    }
    if (new HashSet<>(units).size() > units.size() - 2) return false;
    return !target.rewrite("loops", output).equals(output)
        && target.rewrite("loops", request).equals(request);
  }

  /** A slot that was made up most likely stands where a lost one belongs. */
  private Candidate withSlots(Candidate output, List<String> slots) {
    List<String> given = Masked.marksOf(output.text()), lost = new ArrayList<>(slots);
    lost.removeAll(given);
    if (lost.isEmpty() && given.size() == slots.size()) return output;
    Candidate faulty = output.withFault(lost.isEmpty() ? "invented" : "span_lost");
    Set<String> unused = new HashSet<>(slots);
    UnaryOperator<String> mended = s -> unused.remove(s) ? s : lost.isEmpty() ? "" : lost.remove(0);
    String text = Patterns.replaceEach(Masked.MARK, output.text(), mended).replaceAll(" +", " ");
    return faulty.withText(new Typography(target).append(text.trim(), lost));
  }
}
