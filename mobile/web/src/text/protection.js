// Finding the spans that must reach the output as they are, and taking them out of the text.
import { CLOSE, FOREIGN, Masked, OPEN, ORNAMENT, SPAN } from "./masked.js";
import { withoutPhrases } from "./phrases.js";
import { common, first, lookUp, matches, replace } from "./rules.js";

const DEEPEST_SEARCH = 8; // how many unclosed marks a closing one looks past

const kept = (mark) => (found) => Masked.one(mark, found.source, found.target);

export function protect(text, rules, glossary) {
  const marked = withoutLiterals(text);
  const readable = marked.replace(matches(rules.entity, marked.text), decoded);
  const steps = [
    [rules.full_width, (wide) => new Masked(wide.text.normalize("NFKC"))],
    [rules.code, kept(SPAN)],
    [rules.foreign_run, kept(FOREIGN)],
  ];
  return steps.reduce(
    (masked, [rule, by]) => masked.replace(matches(rule, masked.text), by),
    glossary ? withoutTerms(withoutPhrases(readable, rules, glossary), glossary) : readable,
  );
}

function withoutTerms(masked, glossary) {
  const terms = glossary.find(masked.text);
  const pieces = masked.cut(terms.flatMap(({ start, end }) => [start, end]));
  const slot = (piece, index) => Masked.one(SPAN, piece.source, terms[index >> 1].translation);
  return Masked.joined(pieces.map((piece, index) => (index % 2 ? slot(piece, index) : piece)));
}

function withoutLiterals(text) {
  const literals = matches(common.literal, text).map(([literal]) => literal);
  const marks = marksFor(literals).values();
  const spans = literals.map((literal) => ({ source: literal, target: literal }));
  return new Masked(
    replace(common.literal, text, () => marks.next().value),
    spans,
  );
}

/** Each literal's role. A mark that finds no partner, or would cross a pair, is an ornament. */
function marksFor(literals) {
  const [marks, opened] = [[], []];
  for (const literal of literals) {
    const [role, name] = roleOf(literal);
    const partner = opened.slice(-DEEPEST_SEARCH).findLast((each) => each.name === name);
    if (role.includes(CLOSE) && partner) {
      marks[partner.place] = OPEN;
      marks.push(CLOSE);
      opened.length = opened.lastIndexOf(partner);
      continue;
    }
    if (role.includes(OPEN)) opened.push({ name, place: marks.length });
    marks.push(role === SPAN ? SPAN : ORNAMENT);
  }
  return marks;
}

function roleOf(literal) {
  for (const [rule, role] of common.roles) {
    const match = first(rule, literal);
    if (match) return [role, (match[1] ?? "").toLowerCase()];
  }
  return [SPAN, ""];
}

/** The model must see the apostrophe of don&#39;t, but &lt; has to stay as it is. */
function decoded(entity) {
  const name = entity.text.slice(1, -1);
  const code = name[0] === "#" ? Number(`0${name.slice(1)}`) : (lookUp(common.entities, name) ?? 0);
  const character = code < 0x10000 ? String.fromCharCode(code) : "";
  return first(common.readable, character) ? new Masked(character) : kept(SPAN)(entity);
}
