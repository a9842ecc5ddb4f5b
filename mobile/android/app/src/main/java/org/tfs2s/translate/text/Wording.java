package org.tfs2s.translate.text;

import java.util.regex.MatchResult;

/** Looking at a sentence's words before the model does. */
record Wording(Language rules) {
  /** Whether another language outweighs this one in frequent words. */
  boolean isForeign(String text) {
    int weight = 0;
    for (MatchResult word : rules.all("word", rules.fold(text))) {
      if (rules.list("foreign_words").contains(word.group())) weight++;
      if (rules.list("own_words").contains(word.group())) weight--;
    }
    return weight > 0;
  }

  /** A model reads ALL CAPS as lower case, which would make "us" of THE US. */
  String unshouted(String text) {
    if (Patterns.has("\\p{Ll}", text) || !rules.has("acronym", text)) return text;
    StringBuilder quiet = new StringBuilder(rules.fold(text));
    for (MatchResult acronym : rules.all("acronym", text)) {
      quiet.replace(acronym.start(), acronym.end(), acronym.group());
    }
    return text.charAt(0) + quiet.substring(1);
  }
}
