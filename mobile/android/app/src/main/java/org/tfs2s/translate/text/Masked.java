package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;

/** A text whose spans have been taken out. */
record Masked(String text, List<Span> spans) {
  static final String SLOTS = "\ue000\ue001\ue002\ue003\ue004\ue005\ue006\ue007";
  static final String MARK = "[" + SLOTS + "]";
  // Until a sentence is sent, and each span is given a slot of its own, its mark tells its role.
  static final String SPAN = "\ue000", OPEN = "\ue001", CLOSE = "\ue002";
  static final String ORNAMENT = "\ue003", FOREIGN = "\ue004", PHRASE = "\ue005";

  record Span(String source, String target) {}

  Masked(String text) {
    this(text, List.of());
  }

  static Masked one(String mark, String source, String target) {
    return new Masked(mark, List.of(new Span(source, target)));
  }

  static List<String> marksOf(String text) {
    List<String> marks = new ArrayList<>();
    for (MatchResult mark : Patterns.all(MARK, text)) marks.add(mark.group());
    return marks;
  }

  static String slot(int index) {
    return SLOTS.substring(index, index + 1);
  }

  String source() {
    return filled(spans.stream().map(Span::source).iterator());
  }

  String target() {
    return filled(spans.stream().map(Span::target).iterator());
  }

  String withSlots() {
    return filled(Arrays.asList(SLOTS.split("")).iterator());
  }

  private String filled(Iterator<String> fills) {
    return Patterns.replaceEach(MARK, text, mark -> fills.next());
  }

  Masked withText(String other) {
    return new Masked(other, spans);
  }

  List<Masked> cut(List<Integer> places) {
    List<Masked> pieces = new ArrayList<>();
    for (int i = 0, used = 0; i <= places.size(); i++) {
      int end = i < places.size() ? places.get(i) : text.length();
      String piece = text.substring(i == 0 ? 0 : places.get(i - 1), end);
      pieces.add(new Masked(piece, spans.subList(used, used += marksOf(piece).size())));
    }
    return pieces;
  }

  /** Puts something else in place of each match. What was there, marks included, is passed on. */
  Masked replace(String pattern, UnaryOperator<Masked> by) {
    List<Integer> edges = new ArrayList<>();
    for (MatchResult each : Patterns.all(pattern, text))
      edges.addAll(List.of(each.start(), each.end()));
    List<Masked> pieces = cut(edges);
    for (int i = 1; i < pieces.size(); i += 2) pieces.set(i, by.apply(pieces.get(i)));
    return joined(pieces);
  }

  static Masked joined(List<Masked> pieces) {
    StringBuilder joined = new StringBuilder();
    List<Span> all = new ArrayList<>();
    for (Masked piece : pieces) {
      joined.append(piece.text);
      all.addAll(piece.spans);
    }
    return new Masked(joined.toString(), all);
  }

  /** Where the other end of each paired mark is, or -1 if it lies outside the text. */
  static Map<Integer, Integer> partners(String text) {
    Map<Integer, Integer> found = new TreeMap<>();
    List<Integer> opened = new ArrayList<>();
    for (MatchResult mark : Patterns.all("[" + OPEN + CLOSE + "]", text)) {
      found.put(mark.start(), -1);
      if (mark.group().equals(OPEN)) {
        opened.add(mark.start());
      } else if (!opened.isEmpty()) {
        int start = opened.remove(opened.size() - 1);
        found.put(start, mark.start());
        found.put(mark.start(), start);
      }
    }
    return found;
  }
}
