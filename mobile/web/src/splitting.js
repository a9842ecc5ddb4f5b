// Where sentences and clauses end. Both functions return pieces that add up to their text.
import rules from "../../rules.json" with { type: "json" };

export const matches = (pattern, text) => [...text.matchAll(new RegExp(pattern, "gu"))];
const end = (match) => match.index + match[0].length;

export function splitSentences(line) {
  const pieces = [];
  let start = 0;
  for (const cut of matches(rules.sentence_end, line).map(end)) {
    const before = line.slice(Math.max(start, cut - 16), cut).toLowerCase();
    if (cut < line.length && !matches(rules.abbreviation, before).length) {
      pieces.push(line.slice(start, cut));
      start = cut;
    }
  }
  return [...pieces, line.slice(start)];
}

/** Cuts at the best boundary near the middle: a clause's end or, if allowed, anywhere. */
export function halve(text, anywhere) {
  const inSpan = new Uint8Array(text.length + 1);
  for (const span of matches(rules.span, text)) inSpan.fill(1, span.index + 1, end(span));
  const kinds = [
    ...rules.clause_ends,
    ...(anywhere ? [...rules.phrase_ends, rules.character] : []),
  ];
  const shorterSide = (cut) => Math.min(cut, text.length - cut);
  for (const kind of kinds) {
    let best = 0;
    for (const cut of matches(kind, text).map(end)) {
      if (!inSpan[cut] && shorterSide(cut) > shorterSide(best)) best = cut;
    }
    const leavesScrap = kind !== rules.character && shorterSide(best) * 5 < text.length;
    if (best && !leavesScrap) return [text.slice(0, best), text.slice(best)];
  }
  return [text];
}
