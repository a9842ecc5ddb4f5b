package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Translating one sentence: whole if that works, and else in parts. */
final class SentenceTranslator {
  private static final List<String> BREAKDOWNS = List.of("capped", "looped", "untranslated");

  final Language source;
  private final Language target;
  private final Attempts attempts;
  private final Splitter splitter;
  private final Typography typography;
  private final List<String> gravity;
  private final int size, limit;

  SentenceTranslator(Model model, Description description, Rules rules) {
    source = rules.language(description.sourceLanguage(), true);
    target = rules.language(description.targetLanguage(), description.targetUsesSpaces());
    attempts = new Attempts(model, description, source, target);
    splitter = new Splitter(source);
    typography = new Typography(target);
    gravity = rules.gravity();
    int familiar = description.familiarSourceBytes(), most = description.maxSourceBytes();
    size = Math.min((int) Math.ceil(familiar * source.number("clause_cut")), most);
    limit = Math.min((int) Math.ceil(familiar * source.number("word_cut")), most);
  }

  /** A line for a model whose task is not translation. */
  Segment asWritten(String line) {
    Model.Reply reply = attempts.ask(line, false).get(0);
    Candidate output = Candidate.of(reply, target);
    String fault = reply.status() == Model.SOURCE_TOO_LONG ? "too_long" : "untranslated";
    return segment(line, output.text().isEmpty() ? Candidate.of(line, fault) : output);
  }

  /** Sentences that follow one another, spaced as the target language spaces them. */
  List<Segment> translateAll(Masked text) {
    List<List<Segment>> sentences = new ArrayList<>();
    for (Masked each : text.cut(splitter.sentenceCuts(text.text()))) sentences.add(wrapped(each));
    return joined(sentences);
  }

  private List<Segment> joined(List<List<Segment>> groups) {
    List<Segment> all = new ArrayList<>(), previous = List.of();
    for (List<Segment> group : groups) {
      if (typography.needsSpace(previous, group)) all.add(Segment.layout(" "));
      all.addAll(previous = group);
    }
    return all;
  }

  private List<Segment> wrapped(Masked untrimmed) {
    Masked sentence = untrimmed.withText(Text.trim(untrimmed.text()));
    List<Segment> out = new ArrayList<>();
    if (!Text.hasLetters(sentence.text()) && !sentence.text().contains(Masked.PHRASE)) {
      String flag = sentence.text().contains(Masked.FOREIGN) ? "foreign" : "copied";
      out.add(segment(sentence.source(), Candidate.of(sentence.target(), flag)));
      return out;
    }
    List<Masked> parts = splitter.unwrap(sentence);
    out.add(Segment.layout(typography.wrapping(parts.get(0), true)));
    out.addAll(translate(parts.get(1).replace(source.text("compound"), this::compound)));
    out.add(Segment.layout(typography.wrapping(parts.get(2), false)));
    out.removeIf(each -> each.isLayout() && each.text().isEmpty());
    return out;
  }

  private Masked compound(Masked spans) {
    List<Masked> parts = spans.cut(List.of(1));
    Masked opener = parts.get(0), rest = parts.get(1);
    String closed = opener.spans().isEmpty() ? typography.wrapping(rest, false) : rest.target();
    return Masked.one(Masked.SPAN, spans.source(), typography.wrapping(opener, true) + closed);
  }

  private List<Segment> translate(Masked sentence) {
    String text = sentence.text(), written = sentence.source();
    if (text.contains(Masked.PHRASE) && !Text.hasLetters(text)) {
      String phrase = sentence.withText(target.rewrite("stop_forms", text)).target();
      return List.of(segment(written, Candidate.of(phrase, "copied")));
    }
    Wording wording = new Wording(source);
    if (wording.isForeign(written))
      return List.of(segment(written, Candidate.of(written, "foreign")));
    List<Integer> cuts = Splitter.cutsAtLoneMarks(text);
    boolean isLong =
        Text.byteLength(text) > size || sentence.spans().size() > Masked.SLOTS.length();
    if (cuts.isEmpty() && isLong) cuts = splitter.clauseCuts(text, size, limit);
    if (!cuts.isEmpty()) return inClauses(sentence.cut(cuts));

    Candidate best = attempts.translate(sentence.withText(wording.unshouted(text)));
    boolean brokeDown = !Collections.disjoint(BREAKDOWNS, best.faults());
    int cut = Segment.BEARABLE.containsAll(best.faults()) ? 0 : splitter.middleCut(text, brokeDown);
    if (cut > 0) {
      List<Segment> halves = inClauses(sentence.cut(List.of(cut)));
      boolean areSound =
          halves.stream().allMatch(each -> Segment.BEARABLE.containsAll(each.flags()));
      if (brokeDown || areSound) return halves;
    }
    return List.of(segment(written, best));
  }

  private List<Segment> inClauses(List<Masked> clauses) {
    clauses.removeIf(clause -> Text.trim(clause.text()).isEmpty());
    List<List<Segment>> groups = new ArrayList<>();
    for (int i = 0; i < clauses.size(); i++) {
      groups.add(clause(clauses.get(i), i == 0, i == clauses.size() - 1));
    }
    return joined(groups);
  }

  private List<Segment> clause(Masked clause, boolean isFirst, boolean isLast) {
    String whole = Text.trim(clause.text()), body = source.without("clause_ending", whole);
    if (isLast || body.isEmpty()) body = whole;
    String ending = typography.wrapping(new Masked(whole.substring(body.length())), false);
    List<Segment> segments = wrapped(clause.withText(body));
    List<Integer> places = new ArrayList<>();
    for (int i = 0; i < segments.size(); i++) if (!segments.get(i).isLayout()) places.add(i);
    for (int place : places) {
      Segment each = segments.get(place);
      String text = each.text();
      boolean isTranslated = Collections.disjoint(each.flags(), List.of("copied", "foreign"));
      if (isTranslated && !isFirst && place == places.get(0)) text = typography.continuing(text);
      if (isTranslated && !isLast && place == places.get(places.size() - 1)) {
        text = target.without("clause_stop", text);
        if (target.has("question", text)) ending = "";
      }
      Set<String> flags = new LinkedHashSet<>(List.of("split"));
      flags.addAll(each.flags());
      segments.set(place, each.with(each.source(), text, new ArrayList<>(flags)));
    }
    Segment last = segments.remove(segments.size() - 1);
    String written = last.source() + whole.substring(body.length());
    segments.add(last.with(written, last.text() + ending, last.flags()));
    return segments;
  }

  private Segment segment(String written, Candidate output) {
    int length = source.all("word_or_character", output.text()).size();
    double stretch = Math.max(length / source.number("doubtful_length"), 1);
    double bar = Math.pow(source.number("doubtful_below"), Math.sqrt(stretch));
    return Segment.of(written, output, gravity, bar);
  }
}
