package org.tfs2s.translate.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;

/** Finding the spans that must reach the output as they are, and taking them out of the text. */
record Protection(Language rules, Glossary glossary) {
  private static final int DEEPEST_SEARCH = 8; // how many unclosed marks a closing one looks past

  private record Role(String marks, String name, int place) {}

  Masked protect(String text) {
    Masked masked = withoutLiterals(text).replace(rules.text("entity"), this::decoded);
    if (!glossary.isEmpty()) masked = withoutTerms(new Phrases(rules, glossary).takenOutOf(masked));
    return masked
        .replace(
            rules.text("full_width"),
            wide -> new Masked(Normalizer.normalize(wide.text(), Normalizer.Form.NFKC)))
        .replace(rules.text("code"), code -> kept(Masked.SPAN, code))
        .replace(rules.text("foreign_run"), words -> kept(Masked.FOREIGN, words));
  }

  private Masked withoutTerms(Masked masked) {
    List<Glossary.Term> terms = glossary.find(masked.text());
    List<Integer> edges = new ArrayList<>();
    for (Glossary.Term term : terms) edges.addAll(List.of(term.start(), term.end()));
    List<Masked> pieces = masked.cut(edges);
    for (int i = 1; i < pieces.size(); i += 2) {
      String translation = terms.get(i / 2).translation();
      pieces.set(i, Masked.one(Masked.SPAN, pieces.get(i).source(), translation));
    }
    return Masked.joined(pieces);
  }

  private static Masked kept(String mark, Masked found) {
    return Masked.one(mark, found.source(), found.target());
  }

  /** A mark that finds no partner, or would cross a pair, is an ornament. */
  private Masked withoutLiterals(String text) {
    List<Masked.Span> spans = new ArrayList<>();
    List<String> marks = new ArrayList<>();
    List<Role> opened = new ArrayList<>();
    for (MatchResult literal : rules.all("literal", text)) {
      spans.add(new Masked.Span(literal.group(), literal.group()));
      Role role = roleOf(literal.group(), marks.size());
      int depth = opened.size() - 1, deepest = Math.max(opened.size() - DEEPEST_SEARCH, 0);
      while (depth >= deepest && !opened.get(depth).name.equals(role.name)) depth--;
      if (role.marks.contains(Masked.CLOSE) && depth >= deepest) {
        marks.set(opened.get(depth).place, Masked.OPEN);
        marks.add(Masked.CLOSE);
        opened.subList(depth, opened.size()).clear();
        continue;
      }
      if (role.marks.contains(Masked.OPEN)) opened.add(role);
      marks.add(role.marks.equals(Masked.SPAN) ? Masked.SPAN : Masked.ORNAMENT);
    }
    Iterator<String> next = marks.iterator();
    return new Masked(
        Patterns.replaceEach(rules.text("literal"), text, each -> next.next()), spans);
  }

  private Role roleOf(String literal, int place) {
    for (List<String> rule : rules.<List<String>>list("roles")) {
      MatchResult match = Patterns.first(rule.get(0), literal);
      if (match == null) continue;
      String name = match.groupCount() == 0 ? "" : match.group(1).toLowerCase(Locale.ROOT);
      return new Role(rule.get(1), name, place);
    }
    return new Role(Masked.SPAN, "", place);
  }

  /** The model must see an escaped apostrophe, but an escaped bracket has to stay as it is. */
  private Masked decoded(Masked entity) {
    String name = entity.text().substring(1, entity.text().length() - 1);
    Double named = rules.lookUp("entities", name);
    int code = named == null ? 0 : named.intValue();
    if (name.startsWith("#")) {
      boolean isHex = Character.toLowerCase(name.charAt(1)) == 'x';
      code = Integer.parseInt(name.substring(isHex ? 2 : 1), isHex ? 16 : 10);
    }
    String character = code < 0x10000 ? String.valueOf((char) code) : "";
    return rules.has("readable", character) ? new Masked(character) : kept(Masked.SPAN, entity);
  }
}
