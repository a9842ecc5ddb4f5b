// Fixed translations of terms and of whole sentences. `tfs2s export` has checked the entries.
import { common, first, lookUp, matches, rewrite } from "./rules.js";

const folded = (text) => text.replace(/[^ -~]/g, (odd) => lookUp(common.entry_folds, odd) ?? odd);
const keyOf = (body) => rewrite(common.phrase_key, body.normalize("NFKC").toLowerCase());
const asks = (stop) => Boolean(first(common.asking, stop));
const isWordPart = (unit = "") => /[\p{L}\p{N}]/u.test(unit) && !first(common.unspaced, unit);
const isInsideWord = (text, index) => isWordPart(text[index - 1]) && isWordPart(text[index]);

/** A text without its final stop, and that stop. */
export function parted(text) {
  const index = first(common.phrase_stop, text)?.index ?? text.length;
  return { body: text.slice(0, index), stop: text.slice(index) };
}

function addTo(lists, key, value) {
  if (!lists.has(key)) lists.set(key, []);
  if (!lists.get(key).includes(value)) lists.get(key).push(value);
}

export class Glossary {
  #translations = new Map();
  #shouted = new Map();
  #lengths = new Map(); // by a term's first 1, 2, 4, 8 ... characters, which few terms share
  #phrases = new Map();
  #openings = new Set();

  /** From pairs of term and translation. */
  constructor(entries) {
    for (const [term, translation] of entries) this.#add(folded(term), translation);
  }

  /** The `start`, `end` and `translation` of each term in the text. */
  find(text) {
    const plain = folded(text);
    const [lower, found] = [plain.toLowerCase(), []];
    for (let start = 0; start < text.length; start++) {
      if (isInsideWord(plain, start)) continue;
      for (const end of this.#ends(lower, start)) {
        const translation = !isInsideWord(plain, end) && this.#term(plain.slice(start, end));
        if (!translation) continue;
        found.push({ start, end, translation });
        start = end - 1;
        break;
      }
    }
    return found;
  }

  /** The entry that is this whole text, and of several the one that is most like it. */
  phrase(text) {
    const { body, stop } = parted(folded(text));
    const likeness = (each) => 2 * (each.stop === stop) + (each.body === body);
    // A statement is no translation of the question that has the same words.
    return (this.#phrases.get(keyOf(body)) ?? [])
      .filter((each) => !(each.stop && asks(stop) && !asks(each.stop)))
      .sort((a, b) => likeness(b) - likeness(a))[0];
  }

  /** Whether an entry starts with these sentences, and has more. */
  goesOnFrom(text) {
    return this.#openings.has(keyOf(parted(folded(text)).body));
  }

  #term(written) {
    const known = this.#translations;
    return known.get(written) ?? known.get(written.toLowerCase()) ?? this.#shouted.get(written);
  }

  /** Where a term that starts here may end, the farthest first. */
  #ends(lower, start) {
    const [room, lengths] = [Math.min(lower.length - start, 2 * common.longest_entry), []];
    for (let size = 1; size <= room; size *= 2) {
      lengths.push(...(this.#lengths.get(lower.slice(start, start + size)) ?? []));
    }
    const fitting = lengths.filter((length) => length <= room);
    return fitting.map((length) => start + length).sort((a, b) => b - a);
  }

  #add(term, translation) {
    const [lower, upper] = [term.toLowerCase(), term.toUpperCase()];
    this.#translations.set(term, translation);
    if (term !== lower && !this.#shouted.has(upper)) this.#shouted.set(upper, translation);
    addTo(this.#lengths, lower.slice(0, 1 << (31 - Math.clz32(term.length))), term.length);
    const { body, stop } = parted(term);
    const key = keyOf(body);
    if (!key || first(common.abbreviation, term)) return;
    addTo(this.#phrases, key, { body, stop, translation });
    for (const { index } of matches(common.inner_stop, key)) this.#openings.add(key.slice(0, index));
  }
}
