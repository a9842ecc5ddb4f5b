package org.tfs2s.translate.text;

/** A piece of a translation. The flag is null, or the key of a note in rules.json. */
public record Segment(String source, String text, double confidence, String flag) {
  static Segment copied(String text) {
    return new Segment(text, text, 1, null);
  }

  static Segment failed(String source, String flag) {
    return new Segment(source, source, 0, flag);
  }
}
