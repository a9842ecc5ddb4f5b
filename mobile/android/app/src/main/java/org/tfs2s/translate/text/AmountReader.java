package org.tfs2s.translate.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;

/** Reading the amounts of a text by value, in digits or in words. */
record AmountReader(Language rules) {
  private static final int WINDOW = 40; // what a rule sees on each side of a numeral
  private static final int LONGEST_UNIT = 24;

  List<Amount> read(String text) {
    String folded = rules.fold(text);
    List<Amount> amounts = new ArrayList<>();
    Amount previous = null;
    for (MatchResult match : rules.all("numeral", folded)) {
      char first = text.charAt(match.start());
      Amount amount = read(folded, match, first >= 'A' && first <= 'Z');
      if (amount.readings.isEmpty()) continue;
      if (previous != null) {
        String gap = folded.substring(previous.end, Math.min(amount.start, previous.end + 9));
        if (rules.has("range", gap)) joinAsRange(previous, amount);
      }
      amounts.add(previous = amount);
    }
    return amounts;
  }

  boolean isOptional(String unit) {
    return unit.isEmpty() || rules.list("optional_units").contains(unit);
  }

  private Amount read(String text, MatchResult match, boolean isCapital) {
    String numeral = match.group();
    Amount amount = evaluate(numeral);
    amount.start = amount.phraseStart = match.start();
    amount.end = amount.phraseEnd = match.end();
    int origin = Math.max(amount.start - WINDOW, 0);
    if (isCapital) numeral = Character.toUpperCase(numeral.charAt(0)) + numeral.substring(1);
    String after = Text.slice(text, amount.end, amount.end + WINDOW);
    String window = text.substring(origin, amount.start) + "⟦" + numeral + "⟧" + after;

    MatchResult prefix = rules.first("unit_prefix", window);
    if (prefix != null) amount.phraseStart = origin + prefix.start();
    List<String> units =
        prefix != null ? rules.lookUp("units", prefix.group(1)) : unitsAfter(after, amount);
    MatchResult negative = rules.first("negative", window);
    if (negative != null) {
      amount.phraseStart = Math.min(amount.phraseStart, origin + negative.start());
      amount.phraseEnd = Math.max(amount.phraseEnd, origin + negative.end() - 2);
    }
    addReadings(amount, window, units, negative == null ? 1 : -1);
    amount.hasDigits = Patterns.has("[0-9]", numeral);
    amount.isOrdinal = rules.has("ordinal", window);
    return amount;
  }

  private void addReadings(Amount amount, String window, List<String> units, int sign) {
    for (Map<String, Object> context : rules.<Map<String, Object>>list("contexts")) {
      List<Double> within = Rules.cast(context.get("within"));
      if (amount.value < within.get(0) || amount.value > within.get(1)) continue;
      if (!Patterns.has((String) context.get("when"), window)) continue;
      List<Amount.Reading> found = new ArrayList<>();
      for (List<Object> form : Rules.<List<List<Object>>>cast(context.get("readings"))) {
        double value = sign * (amount.value * (Double) form.get(1) + (Double) form.get(2));
        for (String unit : form.get(0).equals("*") ? units : List.of((String) form.get(0))) {
          found.add(new Amount.Reading(value, unit));
        }
      }
      boolean passesOn = (Boolean) context.get("also");
      amount.readings.addAll(passesOn ? amount.readings.size() : 0, found);
      if (passesOn) continue;
      Boolean firm = (Boolean) context.get("firm");
      amount.isFirm = firm != null ? firm : found.stream().noneMatch(r -> isOptional(r.unit()));
      return;
    }
  }

  private List<String> unitsAfter(String text, Amount amount) {
    int gap = rules.first("unit_gap", text).end();
    for (int end = Math.min(gap + LONGEST_UNIT, text.length()); end > gap; end--) {
      List<String> units = rules.lookUp("units", text.substring(gap, end).replace('-', ' '));
      if (units != null && !rules.has("inside_word", Text.slice(text, end - 1, end + 1))) {
        amount.phraseEnd += end;
        return units;
      }
    }
    return List.of("");
  }

  private Amount evaluate(String numeral) {
    Amount amount = new Amount();
    List<Double> terms = new ArrayList<>(List.of(0.0));
    double place = 0; // after a point, what the last decimal was worth
    Double previous = null; // the piece before, if that was a number
    List<MatchResult> pieces = rules.all("numeral_piece", numeral);
    for (int index = 0; index < pieces.size(); index++) {
      String piece = pieces.get(index).group();
      boolean isDigits = Patterns.has("[0-9]$", piece);
      Double value = rules.lookUp("values", piece), scale = rules.lookUp("scales", piece);
      if (isDigits) value = Double.valueOf(rules.rewrite("plain_digits", piece));
      if (scale != null) {
        double smaller = previous == null ? 0 : pop(terms);
        while (!terms.isEmpty() && terms.get(terms.size() - 1) < scale) smaller += pop(terms);
        terms.add(scale * (smaller == 0 ? 1 : smaller));
        amount.factor = scale;
        place = 0;
      } else if (value == null) {
        place = rules.list("points").contains(piece) ? 1 : 0; // else a word such as "and"
      } else if (place > 0) {
        place /= Math.pow(10, isDigits ? piece.length() : 1);
        terms.add(pop(terms) + value * place);
      } else if (previous == null) {
        boolean isShort = rules.is("drops_last_scale") && index == pieces.size() - 1;
        isShort &= piece.length() == 1 && amount.factor >= 100;
        terms.add(isShort ? value * amount.factor / 10 : value);
      } else if (value > 0 && value < (previous >= 20 ? 10 : 1)) {
        terms.add(pop(terms) + value); // twenty-one; and a half
      } else {
        terms.add(pop(terms) * (value >= 10 ? 100 : 10) + value); // nineteen eighty, or 一九八八
      }
      previous = value;
      if (value != null) amount.factor = 1;
    }
    for (double term : terms) amount.value += term;
    amount.value = new BigDecimal(amount.value, new MathContext(15)).doubleValue();
    return amount;
  }

  private static double pop(List<Double> terms) {
    return terms.remove(terms.size() - 1);
  }

  /** In "3 to 5 million dollars", the 3 shares the scale and the unit. */
  private static void joinAsRange(Amount low, Amount high) {
    if (low.factor == 1 && low.value * high.factor < high.value) {
      low.value *= high.factor;
      low.readings.replaceAll(each -> new Amount.Reading(each.value() * high.factor, each.unit()));
    }
    for (Amount one : List.of(low, high)) {
      String shared = (one == low ? high : low).reading().unit();
      if (one.reading().unit().isEmpty()) {
        one.readings.add(new Amount.Reading(one.reading().value(), shared));
      }
    }
  }
}
