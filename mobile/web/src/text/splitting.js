// Where sentences and clauses end.
import { MARKS, OPEN, partners, SLOTS } from "./masked.js";
import { end, first, matches } from "./rules.js";

const [BEFORE, AFTER] = [24, 12]; // the characters that a rule sees on each side of a stop

export function sentenceCuts(text, rules) {
  const cuts = matches(rules.heading, text).map(end);
  for (const stop of matches(rules.stop, text)) {
    const [start, cut] = [cuts.at(-1) ?? 0, end(stop)];
    if (stop.index < start || cut === text.length) continue;
    const before = text.slice(Math.max(start, stop.index - BEFORE), stop.index);
    const window = `${before}⟦${stop[0].slice(-BEFORE)}⟧${text.slice(cut, cut + AFTER)}`;
    if (rules.sentence_ends.find(([rule]) => first(rule, window))?.[1] ?? true) cuts.push(cut);
  }
  return cuts;
}

/** A pair that reaches beyond this text stays in order only if it is kept from the model. */
export function cutsAtLoneMarks(text) {
  const lone = [...partners(text)].filter(([, partner]) => partner < 0);
  const cuts = new Set(lone.map(([place]) => (text[place] === OPEN ? place : place + 1)));
  return [...cuts].filter((cut) => cut > 0 && cut < text.length);
}

/** Cuts at punctuation into pieces of up to `size` bytes, and elsewhere to keep within `limit`. */
export function clauseCuts(text, rules, size, limit) {
  const cuts = [];
  for (let start = 0; ; cuts.push(start)) {
    const window = head(text.slice(start, start + limit), limit);
    const isLast = start + window.length === text.length;
    const fitting = head(window, size).length;
    if (isLast && fitting === window.length) return cuts;
    const aim = Math.min(fitting, (text.length - start) >> 1);
    const cut =
      boundary(window, rules, rules.clause_ends, aim, fitting) ||
      boundary(window, rules, rules.clause_ends, aim, window.length);
    if (!cut && isLast) return cuts;
    start += cut || boundary(window, rules, rules.phrase_ends, aim, fitting) || window.length;
  }
}

/** At a clause's end or, if allowed, between words; or 0. */
export function middleCut(text, rules, anywhere) {
  const kinds = [...rules.clause_ends, ...(anywhere ? rules.phrase_ends : [])];
  return boundary(text, rules, kinds, text.length >> 1, text.length);
}

/** The longest start of the text that has at most `size` bytes and a slot for every mark. */
function head(text, size) {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(size));
  const start = read ? text.slice(0, read) : [...text][0];
  return start.slice(0, [...start.matchAll(MARKS)][SLOTS.length]?.index);
}

/** The best kind of cut that is nearest to `aim`, parts no pair and leaves no scrap, or 0. */
function boundary(text, rules, kinds, aim, last) {
  const margin = Math.max(Math.floor(aim / 3), 1);
  const pairs = [...partners(text)];
  const isFit = (cut) =>
    cut >= margin &&
    cut <= Math.min(last, text.length - margin) &&
    !first(rules.inside_word, text.slice(cut - 1, cut + 1)) &&
    !pairs.some(([start, stop]) => start < cut && cut <= stop);
  for (const kind of kinds) {
    const cuts = matches(kind, text).map(end).filter(isFit);
    if (cuts.length) return cuts.sort((a, b) => Math.abs(a - aim) - Math.abs(b - aim))[0];
  }
  return 0;
}
