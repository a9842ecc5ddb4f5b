package org.tfs2s.translate.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What Java's strings lack. */
final class Text {
  private Text() {}

  /** Like substring, but the places may lie outside the text. */
  static String slice(String text, int start, int end) {
    int from = Math.min(Math.max(start, 0), text.length());
    return text.substring(from, Math.max(from, Math.min(end, text.length())));
  }

  static String last(String text, int count) {
    return slice(text, text.length() - count, text.length());
  }

  static String trimEnd(String text) {
    int end = text.length();
    while (end > 0 && isBlank(text.charAt(end - 1))) end--;
    return text.substring(0, end);
  }

  static String trimStart(String text) {
    int start = 0;
    while (start < text.length() && isBlank(text.charAt(start))) start++;
    return text.substring(start);
  }

  static String trim(String text) {
    return trimStart(trimEnd(text));
  }

  static boolean hasLetters(String text) {
    return text.codePoints().anyMatch(Character::isLetter);
  }

  static int byteLength(String text) {
    return text.getBytes(UTF_8).length;
  }

  private static boolean isBlank(char character) {
    return Character.isWhitespace(character) || Character.isSpaceChar(character);
  }
}
