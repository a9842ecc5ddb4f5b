package org.tfs2s.translate.text;

/** The `translate` signature of one .tflite. */
public interface Model {
  int SOURCE_TOO_LONG = 1;
  int OUTPUT_CAPPED = 2;

  record Reply(String target, float score, int status) {}

  Reply run(String sentence);
}
