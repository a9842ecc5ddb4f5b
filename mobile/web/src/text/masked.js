// A text whose spans have been taken out. Each span has a `source` and a `target`.

export const SLOTS = [..."\ue000\ue001\ue002\ue003\ue004\ue005\ue006\ue007"];
// Until a sentence is sent, and each span is given a slot of its own, its mark tells its role.
export const [SPAN, OPEN, CLOSE, ORNAMENT, FOREIGN, PHRASE] = SLOTS;
export const MARKS = /[\ue000-\ue007]/g;

export const marksOf = (text) => text.match(MARKS) ?? [];

export class Masked {
  constructor(text, spans = []) {
    Object.assign(this, { text, spans });
  }

  static one = (mark, source, target) => new Masked(mark, [{ source, target }]);

  static joined(pieces) {
    const spans = pieces.flatMap((piece) => piece.spans);
    return new Masked(pieces.map((piece) => piece.text).join(""), spans);
  }

  get source() {
    return this.filled(this.spans.map((span) => span.source));
  }

  get target() {
    return this.filled(this.spans.map((span) => span.target));
  }

  withText(text) {
    return new Masked(text, this.spans);
  }

  filled(fills) {
    let next = 0;
    return this.text.replace(MARKS, () => fills[next++]);
  }

  cut(places) {
    let used = 0;
    return [...places, this.text.length].map((end, index) => {
      const text = this.text.slice(places[index - 1] ?? 0, end);
      return new Masked(text, this.spans.slice(used, (used += marksOf(text).length)));
    });
  }

  /** Puts something else in place of each match. What was there, marks included, is passed on. */
  replace(matches, by) {
    const edges = matches.flatMap((match) => [match.index, match.index + match[0].length]);
    return Masked.joined(this.cut(edges).map((piece, index) => (index % 2 ? by(piece) : piece)));
  }
}

/** Where the other end of each paired mark is, or -1 if it lies outside the text. */
export function partners(text) {
  const [found, opened] = [new Map(), []];
  for (const { 0: mark, index } of text.matchAll(/[\ue001\ue002]/g)) {
    found.set(index, -1);
    if (mark === OPEN) opened.push(index);
    else if (opened.length) found.set(index, opened.at(-1)).set(opened.pop(), index);
  }
  return found;
}
