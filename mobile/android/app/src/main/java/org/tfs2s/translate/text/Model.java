package org.tfs2s.translate.text;

import java.util.List;

/** One .tflite. */
public interface Model {
  int SOURCE_TOO_LONG = 1;
  int OUTPUT_CAPPED = 2;

  /** The omission is 0 for a file that has no such output. */
  record Reply(String target, float score, int status, float omission) {}

  /** The `translate` signature. */
  Reply run(String sentence);

  /** The `n_best` signature: the places of the beam that hold an output, best first. */
  List<Reply> beam(String sentence);
}
