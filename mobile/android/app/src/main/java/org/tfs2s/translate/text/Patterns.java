package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The patterns of rules.json, each compiled when a text first needs it. */
final class Patterns {
  private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

  private Patterns() {}

  private static Matcher matcher(String pattern, String text) {
    return COMPILED.computeIfAbsent(pattern, Pattern::compile).matcher(text);
  }

  /** The first match, or null. */
  static MatchResult first(String pattern, String text) {
    Matcher matcher = matcher(pattern, text);
    return matcher.find() ? matcher : null;
  }

  static boolean has(String pattern, String text) {
    return first(pattern, text) != null;
  }

  static List<MatchResult> all(String pattern, String text) {
    List<MatchResult> found = new ArrayList<>();
    for (Matcher matcher = matcher(pattern, text); matcher.find(); ) {
      found.add(matcher.toMatchResult());
    }
    return found;
  }

  static String replace(String pattern, String text, String template) {
    return matcher(pattern, text).replaceAll(template);
  }

  static String replaceEach(String pattern, String text, UnaryOperator<String> by) {
    StringBuilder replaced = new StringBuilder();
    int done = 0;
    for (MatchResult match : all(pattern, text)) {
      replaced.append(text, done, match.start()).append(by.apply(match.group()));
      done = match.end();
    }
    return replaced.append(text, done, text.length()).toString();
  }
}
