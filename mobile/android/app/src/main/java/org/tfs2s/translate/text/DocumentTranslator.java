package org.tfs2s.translate.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;

/** From text as people write it to sentences that the model can take, and back. */
public record DocumentTranslator(Model model, Description description, Rules rules) {
  // Characters that translation models copy.
  private static final char FIRST_SLOT = '\ue000';
  private static final int SLOTS = 8;

  private record Sentence(String source, String masked, List<String> spans) {}

  /** The segments' texts add up to the translation. Interrupting the thread cancels it. */
  public List<Segment> translate(String text) {
    List<Segment> out = new ArrayList<>();
    for (String line : text.split("\n", -1)) {
      if (!out.isEmpty()) out.add(Segment.copied("\n"));
      Matcher margin = rules.margin.matcher(line);
      int start = margin.lookingAt() ? margin.end() : 0;
      String body = trimEnd(line.substring(start));
      out.add(Segment.copied(line.substring(0, start)));
      if (!body.isEmpty() && description.translates()) {
        translatePieces(new Splitter(rules).sentences(body), out);
      } else if (!body.isEmpty()) {
        out.add(judge(new Sentence(body, body, List.of()), ask(body)));
      }
      out.add(Segment.copied(line.substring(start + body.length())));
    }
    return out;
  }

  private void translatePieces(List<String> pieces, List<Segment> out) {
    for (int i = 0; i < pieces.size(); i++) {
      Sentence sentence = mask(trimEnd(pieces.get(i)).trim());
      if (!rules.letter.matcher(sentence.masked).find()) {
        out.add(Segment.copied(pieces.get(i)));
        continue;
      }
      translateSentence(sentence, out);
      if (i + 1 < pieces.size() && description.targetUsesSpaces()) out.add(Segment.copied(" "));
    }
  }

  private void translateSentence(Sentence sentence, List<Segment> out) {
    Splitter splitter = new Splitter(rules);
    boolean crowded = sentence.spans.size() > SLOTS;
    // Small models drop words from sentences longer than those they were trained on.
    boolean unfamiliar = sentence.masked.getBytes(UTF_8).length > description.familiarSourceBytes();
    List<String> parts =
        crowded || unfamiliar ? splitter.halve(sentence.source, crowded) : List.of();
    if (parts.size() < 2) {
      Model.Reply reply = ask(sentence.masked);
      if (reply.status() == Model.SOURCE_TOO_LONG || reply.status() == Model.OUTPUT_CAPPED) {
        parts = splitter.halve(sentence.source, reply.status() == Model.SOURCE_TOO_LONG);
      }
      if (parts.size() < 2) {
        out.add(judge(sentence, reply));
        return;
      }
    }
    translatePieces(parts, out);
  }

  private Sentence mask(String source) {
    List<String> spans = new ArrayList<>();
    StringBuffer masked = new StringBuffer();
    Matcher span = rules.span.matcher(source);
    while (span.find()) {
      char slot = (char) (FIRST_SLOT + Math.min(spans.size(), SLOTS - 1));
      spans.add(span.group());
      span.appendReplacement(masked, String.valueOf(slot));
    }
    return new Sentence(source, span.appendTail(masked).toString(), spans);
  }

  private Model.Reply ask(String text) {
    if (Thread.currentThread().isInterrupted()) throw new CancellationException();
    if (text.getBytes(UTF_8).length > description.maxSourceBytes()) {
      return new Model.Reply("", 0, Model.SOURCE_TOO_LONG);
    }
    return model.run(text.replace('\0', ' ')); // a zero would end the source
  }

  /** Puts the spans back, and flags the worst thing that is wrong. */
  private Segment judge(Sentence sentence, Model.Reply reply) {
    if (reply.status() == Model.SOURCE_TOO_LONG) return Segment.failed(sentence.source, "too_long");
    List<String> unplaced = new ArrayList<>(sentence.spans);
    StringBuilder text = new StringBuilder();
    String spaced = rules.gapBesideSlot.matcher(reply.target()).replaceAll(" ");
    for (char character : spaced.toCharArray()) {
      int slot = character - FIRST_SLOT;
      if (slot < 0 || slot >= SLOTS) text.append(character);
      else if (slot < unplaced.size()) text.append(unplaced.set(slot, ""));
    }
    if (trimEnd(text.toString()).isEmpty()) return Segment.failed(sentence.source, "untranslated");
    unplaced.removeIf(String::isEmpty);
    for (String span : unplaced) text.append(' ').append(span);

    double confidence = Math.exp(reply.score());
    boolean keptNumbers = numbers(reply.target()).containsAll(numbers(sentence.masked));
    String flag = null;
    if (reply.status() == Model.OUTPUT_CAPPED) flag = "capped";
    else if (!unplaced.isEmpty()) flag = "span_lost";
    else if (description.translates() && !keptNumbers) flag = "numbers";
    else if (confidence < rules.doubtfulBelow) flag = "doubtful";
    return new Segment(sentence.source, text.toString(), confidence, flag);
  }

  private List<String> numbers(String text) {
    List<String> numbers = new ArrayList<>();
    for (Matcher number = rules.number.matcher(text); number.find(); ) numbers.add(number.group());
    return numbers;
  }

  private static String trimEnd(String text) {
    int end = text.length();
    while (end > 0 && isBlank(text.charAt(end - 1))) end--;
    return text.substring(0, end);
  }

  private static boolean isBlank(char character) {
    return Character.isWhitespace(character) || Character.isSpaceChar(character);
  }
}
