// Taking a line apart into sentences and the layout around them.
import { CLOSE, FOREIGN, Masked, OPEN, partners, PHRASE, SPAN } from "./masked.js";
import { asPhrase } from "./phrases.js";
import { protect } from "./protection.js";
import { common, end, first, hasLetters, matches } from "./rules.js";
import { sentenceCuts } from "./splitting.js";

const MOST_WRAPPERS = 16;

/** Yields runs of sentences, and as strings the layout between them. */
export function* parse(line, rules, glossary) {
  // An entry may itself hold what passes for layout, as "3. Mai" does.
  const phrase = glossary && asPhrase(line.trim(), glossary);
  if (phrase) {
    const indent = line.slice(0, line.length - line.trimStart().length);
    return yield* [indent, [phrase], line.slice(line.trimEnd().length)];
  }
  let done = 0;
  for (const divider of matches(common.divider, line)) {
    if (divider[1] !== undefined) continue;
    yield* parseCell(line.slice(done, divider.index), rules, glossary);
    yield divider[0];
    done = end(divider);
  }
  yield* parseCell(line.slice(done), rules, glossary);
}

function* parseCell(cell, rules, glossary) {
  const [margin] = first(common.margin, cell);
  const body = cell.slice(margin.length).trimEnd();
  yield margin;
  if (body) {
    const masked = protect(body, rules, glossary);
    if (hasLetters(masked.text) || masked.text.includes(PHRASE)) {
      yield masked.cut(sentenceCuts(masked.text, rules));
    } else {
      // To the letter, with its entities and full-width forms, unless it holds a term.
      const target = masked.source === masked.target ? body : masked.target;
      yield [Masked.one(masked.text.includes(FOREIGN) ? FOREIGN : SPAN, body, target)];
    }
  }
  yield cell.slice(margin.length + body.length);
}

/** Parts a sentence from what surrounds it: models drop quotes, and take any slot for a noun. */
export function unwrap(sentence) {
  let [start, stop] = [0, sentence.text.length];
  for (let count = 0; count < MOST_WRAPPERS; count++) {
    const [before, after] = wrapper(sentence.text.slice(start, stop));
    if (!before && !after) break;
    [start, stop] = [start + before, stop - after];
  }
  return sentence.cut([start, stop]);
}

function wrapper(text) {
  const [ends, last] = [partners(text), text.length - 1];
  if (text[0] === OPEN && [-1, last].includes(ends.get(0))) return [1, 0];
  if (text[last] === CLOSE && ends.get(last) < 0) return [0, 1];
  for (const rule of common.wrappers) {
    const match = first(rule, text);
    if (match) return [match[1].length, match[3].length];
  }
  return [0, 0];
}
