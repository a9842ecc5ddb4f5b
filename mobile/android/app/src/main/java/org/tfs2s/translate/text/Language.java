package org.tfs2s.translate.text;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;

/** The rules of one language, by name. */
record Language(Map<String, Object> values) {
  String text(String name) {
    return (String) values.get(name);
  }

  double number(String name) {
    return (Double) values.get(name);
  }

  boolean is(String name) {
    return (Boolean) values.get(name);
  }

  <T> List<T> list(String name) {
    return Rules.cast(values.get(name));
  }

  /** What a table holds for this key, or null. */
  <T> T lookUp(String name, String key) {
    return Rules.<Map<String, T>>cast(values.get(name)).get(key);
  }

  boolean has(String name, String text) {
    return Patterns.has(text(name), text);
  }

  MatchResult first(String name, String text) {
    return Patterns.first(text(name), text);
  }

  List<MatchResult> all(String name, String text) {
    return Patterns.all(text(name), text);
  }

  String without(String name, String text) {
    return Patterns.replace(text(name), text, "");
  }

  String rewrite(String name, String text) {
    for (List<String> rule : this.<List<String>>list(name)) {
      text = Patterns.replace(rule.get(0), text, rule.get(1));
    }
    return text;
  }

  /** In the forms that the rules for words and amounts are written in, one character for one. */
  String fold(String text) {
    return fold("folds", text);
  }

  String fold(String table, String text) {
    StringBuilder folded = new StringBuilder();
    for (char character : text.toCharArray()) {
      String plain = lookUp(table, String.valueOf(character));
      folded.append(plain == null ? character : plain.charAt(0));
    }
    return folded.toString();
  }
}
