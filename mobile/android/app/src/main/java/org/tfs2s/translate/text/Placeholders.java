package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;

/** One style of placeholder that is filled in order, such as %s. */
record Placeholders(Map<String, Object> style, Language rules) {
  /** The text with their numbers, if it has several and none is numbered; or else as it is. */
  String number(String text) {
    if (!text.contains(rule("sign")) || Patterns.has(rule("numbered"), text)) return text;
    int first = ((Double) style.get("first")).intValue();
    int[] next = {first};
    UnaryOperator<String> withNumber =
        literal ->
            Patterns.has(rule("plain"), literal)
                ? rule("sign") + next[0]++ + rule("after") + literal.substring(1)
                : literal;
    String numbered = Patterns.replaceEach(rules.text("literal"), text, withNumber);
    return next[0] - first > 1 ? numbered : text;
  }

  /** Drops the numbers again, unless the order has changed. */
  void restore(List<Segment> segments) {
    StringBuilder whole = new StringBuilder();
    for (Segment segment : segments) whole.append(segment.text());
    List<Integer> numbers = new ArrayList<>();
    for (MatchResult each : Patterns.all(rule("numbered"), whole.toString())) {
      numbers.add(Integer.valueOf(each.group(1)));
    }
    List<Integer> sorted = new ArrayList<>(numbers);
    Collections.sort(sorted);
    boolean stay = !numbers.equals(sorted);
    segments.replaceAll(
        s -> s.with(plain(s.source()), stay ? s.text() : plain(s.text()), s.flags()));
  }

  private String plain(String text) {
    return Patterns.replace(rule("numbered"), text, rule("sign"));
  }

  private String rule(String name) {
    return (String) style.get(name);
  }
}
