package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Whether an output has the amounts of its source, and no others. */
record AmountCheck(Language source, Language target) {
  record Difference(List<Amount> lost, List<Amount> invented) {}

  Difference compare(String request, String output) {
    if (!source.has("number_hint", source.fold(request))
        && !target.has("number_hint", target.fold(output))) {
      return new Difference(List.of(), List.of());
    }
    List<Amount> wanted = new AmountReader(source).read(request);
    List<Amount> given = firmFirst(new AmountReader(target).read(output));
    for (Amount amount : firmFirst(wanted)) {
      Amount match = given.stream().filter(each -> agree(amount, each)).findFirst().orElse(null);
      if (given.remove(match)) wanted.remove(amount);
    }
    // Where a language's words for numbers are not known, any word may be the missing one.
    wanted.removeIf(each -> !each.isFirm || !(each.hasDigits || target.is("spelled")));
    // A name may keep the word itself: Four Seasons.
    String from = source.fold(request), to = target.fold(output);
    wanted.removeIf(each -> !each.hasDigits && to.contains(from.substring(each.start, each.end)));
    given.removeIf(each -> !each.isFirm || !source.is("spelled"));
    return new Difference(wanted, given);
  }

  private static List<Amount> firmFirst(List<Amount> amounts) {
    List<Amount> sorted = new ArrayList<>(amounts);
    sorted.sort(Comparator.comparing(each -> !each.isFirm));
    return sorted;
  }

  private boolean agree(Amount wanted, Amount given) {
    for (Amount.Reading one : wanted.readings) {
      if (given.readings.stream().anyMatch(other -> isSame(one, other))) return true;
    }
    if (source.is("spelled") && target.is("spelled")) return false;
    if (!wanted.reading().unit().isEmpty() && !given.reading().unit().isEmpty()) return false;
    return values(wanted).stream()
        .anyMatch(a -> values(given).stream().anyMatch(b -> isClose(a, b)));
  }

  /** All that it may come to in a language whose units and scales are not known. */
  private static List<Double> values(Amount amount) {
    List<Double> values = new ArrayList<>();
    values.add((amount.reading().value() < 0 ? -1 : 1) * amount.value / amount.factor);
    for (Amount.Reading each : amount.readings) values.add(each.value());
    return values;
  }

  private boolean isSame(Amount.Reading a, Amount.Reading b) {
    if (a.unit().equals(b.unit())) return isClose(a.value(), b.value());
    if (!Collections.disjoint(List.of("", "other"), List.of(a.unit(), b.unit()))) {
      AmountReader units = new AmountReader(source);
      return units.isOptional(a.unit())
          && units.isOptional(b.unit())
          && isClose(a.value(), b.value());
    }
    List<Object> one = source.lookUp("unit_sizes", a.unit());
    List<Object> other = source.lookUp("unit_sizes", b.unit());
    if (one == null || other == null || !one.get(0).equals(other.get(0))) return false;
    return isClose(a.value() * (Double) one.get(1), b.value() * (Double) other.get(1));
  }

  private static boolean isClose(double a, double b) {
    return Math.abs(a - b) <= 1e-15 * (Math.abs(a) + Math.abs(b));
  }
}
