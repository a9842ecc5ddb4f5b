package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;

/** From text as people write it to sentences that the model can take, and back. */
public final class DocumentTranslator {
  private final boolean translates;
  private final SentenceTranslator sentences;
  private final Language source;
  private final Glossary glossary;

  /** For a file with no glossary. */
  public DocumentTranslator(Model model, Description description, Rules rules) {
    this(model, description, rules, new Glossary(rules));
    if (description.hasGlossary()) {
      throw new IllegalArgumentException("The model has a glossary: pass Glossary.read's result");
    }
  }

  public DocumentTranslator(Model model, Description description, Rules rules, Glossary glossary) {
    this.glossary = glossary;
    translates = description.translates();
    sentences = new SentenceTranslator(model, description, rules);
    source = sentences.source;
  }

  /** The segments' texts add up to the translation. Interrupting the thread cancels it. */
  public List<Segment> translate(String text) {
    List<Placeholders> numbered = new ArrayList<>();
    for (Map<String, Object> style : source.<Map<String, Object>>list("placeholders")) {
      Placeholders placeholders = new Placeholders(style, source);
      String changed = translates ? placeholders.number(text) : text;
      if (!changed.equals(text)) numbered.add(placeholders);
      text = changed;
    }
    List<Segment> out = new ArrayList<>();
    for (String line : text.split("\n", -1)) {
      if (!out.isEmpty()) out.add(Segment.layout("\n"));
      if (translates) addLine(line, out);
      else if (Text.trim(line).isEmpty()) out.add(Segment.layout(line));
      else out.add(sentences.asWritten(Text.trim(line)));
    }
    for (Placeholders placeholders : numbered) placeholders.restore(out);
    return out;
  }

  private void addLine(String line, List<Segment> out) {
    // An entry may itself hold what passes for layout, as "3. Mai" does.
    Phrases phrases = new Phrases(source, glossary);
    Masked phrase = glossary.isEmpty() ? null : phrases.asPhrase(Text.trim(line), false);
    if (phrase != null) {
      out.add(Segment.layout(line.substring(0, line.length() - Text.trimStart(line).length())));
      out.addAll(sentences.translateAll(phrase));
      out.add(Segment.layout(line.substring(Text.trimEnd(line).length())));
      return;
    }
    int done = 0;
    for (MatchResult divider : source.all("divider", line)) {
      if (divider.group(1) != null) continue;
      addCell(line.substring(done, divider.start()), out);
      out.add(Segment.layout(divider.group()));
      done = divider.end();
    }
    addCell(line.substring(done), out);
  }

  private void addCell(String cell, List<Segment> out) {
    String margin = source.first("margin", cell).group();
    String body = Text.trimEnd(cell.substring(margin.length()));
    out.add(Segment.layout(margin));
    if (!body.isEmpty()) {
      Masked masked = new Protection(source, glossary).protect(body);
      if (!Text.hasLetters(masked.text()) && !masked.text().contains(Masked.PHRASE)) {
        // To the letter, with its entities and full-width forms, unless it holds a term.
        String target = masked.source().equals(masked.target()) ? body : masked.target();
        boolean isForeign = masked.text().contains(Masked.FOREIGN);
        masked = Masked.one(isForeign ? Masked.FOREIGN : Masked.SPAN, body, target);
      }
      out.addAll(sentences.translateAll(masked));
    }
    out.add(Segment.layout(cell.substring(margin.length() + body.length())));
  }
}
