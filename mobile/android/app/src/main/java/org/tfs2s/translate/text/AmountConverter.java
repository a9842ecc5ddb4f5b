package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;

/** Takes amounts out of the model's hands, by writing them as the target language does. */
record AmountConverter(Language source, Language target) {
  record Conversion(int start, int end, String target) {}

  /** The ways to do it: the numerals, then whole phrases. */
  List<List<Conversion>> conversions(String request, List<Amount> lost) {
    if (!source.is("spelled") || !target.is("spelled") || lost.isEmpty()) return List.of();
    List<Conversion> numerals = new ArrayList<>(), phrases = moments(request);
    for (Amount amount : lost) {
      if (amount.isOrdinal) continue;
      String written = request.substring(amount.start, amount.end);
      if (!source.text("point").equals(target.text("point")) || !written.matches("[0-9.,]*")) {
        written = number(amount.value);
      }
      Conversion numeral = new Conversion(amount.start, amount.end, written);
      numerals.add(numeral);
      phrases.add(phrase(amount, numeral));
    }
    phrases.sort(Comparator.comparing(Conversion::start).thenComparing(each -> -each.end));
    return List.of(numerals, phrases);
  }

  private Conversion phrase(Amount amount, Conversion numeral) {
    String unit = amount.reading().unit();
    String form = unit.isEmpty() ? "#" : target.lookUp("unit_forms", unit);
    boolean isNegative = amount.reading().value() < 0;
    boolean isLonger = amount.phraseStart < amount.start || amount.phraseEnd > amount.end;
    // An optional unit may be part of a longer phrase, as in "5 years old".
    boolean isWhole = isNegative || !new AmountReader(source).isOptional(unit);
    if (form == null || amount.readings.size() > 1 || !isLonger || !isWhole) return numeral;
    String written = (isNegative ? "-" : "") + form.replace("#", numeral.target);
    return new Conversion(amount.phraseStart, amount.phraseEnd, written);
  }

  /** 2900万 is 29 million: the digits must change for the value to stay. */
  private String number(double value) {
    String word = "";
    for (List<Object> large : target.<List<Object>>list("large")) {
      double scale = (Double) large.get(0);
      if (value < scale || value % (scale / 1000) != 0) continue;
      value /= scale;
      word = (String) large.get(1);
      break;
    }
    long whole = (long) (value + 5e-7), millionths = Math.max(Math.round((value - whole) * 1e6), 0);
    String fraction = String.format(Locale.ROOT, "%06d", millionths).replaceAll("0+$", "");
    String digits = String.format(Locale.ROOT, whole >= 10000 ? "%,d" : "%d", whole);
    if (!fraction.isEmpty()) fraction = target.text("point") + fraction;
    return digits.replace(",", target.text("group")) + fraction + word;
  }

  private List<Conversion> moments(String request) {
    List<Conversion> found = new ArrayList<>();
    List<Amount> amounts = new AmountReader(source).read(request);
    for (List<String> rule : source.<List<String>>list("moments")) {
      for (MatchResult match : Patterns.all(rule.get(0), source.fold(request))) {
        List<Amount> inside = new ArrayList<>(amounts);
        inside.removeIf(each -> each.start < match.start() || each.start >= match.end());
        String written = inside.size() == rule.get(1).length() ? moment(rule.get(1), inside) : null;
        if (written != null) found.add(new Conversion(match.start(), match.end(), written));
      }
    }
    return found;
  }

  /** A date or time, from one amount for each of its fields: y, M, d, H or m. */
  private String moment(String fields, List<Amount> amounts) {
    char[] sorted = fields.toCharArray();
    Arrays.sort(sorted);
    String text = target.lookUp("moment_forms", new String(sorted));
    for (int i = 0; i < fields.length(); i++) {
      String field = fields.substring(i, i + 1);
      int value = (int) amounts.get(i).reading().value();
      List<String> names = target.lookUp("field_names", field);
      if (text == null || value < 0 || (names != null && value >= names.size())) return null;
      text = text.replace("{" + field + "}", names == null ? "" + value : names.get(value));
      if (field.equals("H")) {
        text = text.replace("{a}", target.<List<String>>lookUp("field_names", "a").get(value));
      }
    }
    return text;
  }
}
