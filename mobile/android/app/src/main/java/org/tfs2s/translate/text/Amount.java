package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.List;

/** A numeral in a text, and what it may mean there. */
final class Amount {
  /** The unit is "" if none is written. */
  record Reading(double value, String unit) {}

  int start, end;
  int phraseStart, phraseEnd; // with its sign and unit
  double value; // of the numeral alone
  double factor = 1; // of its last word, in "3 million"
  final List<Reading> readings = new ArrayList<>();
  boolean isFirm; // else it may be no amount at all, like the "one" of "no one"
  boolean hasDigits, isOrdinal;

  Reading reading() {
    return readings.get(0);
  }
}
