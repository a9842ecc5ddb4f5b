// Taking a line apart into sentences and the layout around them.
import { CLOSE, FOREIGN, Masked, OPEN, partners, SPAN } from "./masked.js";
import { protect } from "./protection.js";
import { common, end, first, hasLetters, matches } from "./rules.js";
import { sentenceCuts } from "./splitting.js";

const MOST_WRAPPERS = 16;

/** Yields runs of sentences, and as strings the layout between them. */
export function* parse(line, rules) {
  let done = 0;
  for (const divider of matches(common.divider, line)) {
    if (divider[1] !== undefined) continue;
    yield* parseCell(line.slice(done, divider.index), rules);
    yield divider[0];
    done = end(divider);
  }
  yield* parseCell(line.slice(done), rules);
}

function* parseCell(cell, rules) {
  const [margin] = first(common.margin, cell);
  const body = cell.slice(margin.length).trimEnd();
  yield margin;
  if (body) {
    const masked = protect(body, rules);
    if (hasLetters(masked.text)) yield masked.cut(sentenceCuts(masked.text, rules));
    else yield [Masked.one(masked.text.includes(FOREIGN) ? FOREIGN : SPAN, body, body)];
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
