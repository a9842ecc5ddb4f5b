// Putting paired marks back around the words that they held. Here every mark is a slot of its own.
import { fold } from "./amounts.js";
import { marksOf, partners, SLOTS } from "./masked.js";
import { end, first, matches, replace } from "./rules.js";

const MOST_WORDS = 16;

/** The pairs of one sentence, each before those that it holds. */
export class Pairs {
  constructor(text, target) {
    const slot = (place) => SLOTS[marksOf(text.slice(0, place)).length];
    const places = [...partners(text)].filter(([start, stop]) => start < stop);
    this.target = target;
    this.all = places.map(([start, stop]) => {
      const parent = places.findLast(([a, b]) => a < start && start < b);
      return { opener: slot(start), closer: slot(stop), parent: parent ? slot(parent[0]) : "" };
    });
  }

  removed(text) {
    const marks = this.all.flatMap(({ opener, closer }) => [opener, closer]);
    return [...text].filter((each) => !marks.includes(each)).join("");
  }

  held({ opener, closer }, text) {
    return this.removed(text.slice(text.indexOf(opener), text.indexOf(closer))).trim();
  }

  /** Whether the model kept its words, and each pair around some, nested as in the source. */
  areSound(output, unmarked) {
    if (this.removed(output).length < this.target.least_marked_length * unmarked.length) {
      return false;
    }
    return this.all.every(
      (pair) =>
        this.held(pair, output) &&
        this.#holder(output, output.indexOf(pair.opener)) === pair.parent &&
        this.#holder(output, output.indexOf(pair.closer)) === pair.opener,
    );
  }

  /** Puts the pair around the first phrase that has exactly one possible place. */
  wrap(pair, output, phrases) {
    for (const phrase of phrases) {
      const places = this.#places(pair, fold(output), fold(phrase));
      if (places.length !== 1) continue;
      const [[start, stop]] = places;
      const wrapped = pair.opener + output.slice(start, stop) + pair.closer;
      return output.slice(0, start) + wrapped + output.slice(stop);
    }
    return null;
  }

  /** A phrase that was translated alone, as it might stand in a sentence. */
  forms(translation) {
    const bare = replace(this.target.final_stop, translation, "");
    return [bare, replace(this.target.phrase_trim, bare, "")];
  }

  /** The runs of words in it, the longest first. */
  fragments(translation) {
    const words = matches(this.target.word_or_character, translation).slice(0, MOST_WORDS);
    return words
      .flatMap((a, index) => words.slice(index).map((b) => translation.slice(a.index, end(b))))
      .sort((a, b) => b.length - a.length);
  }

  #places(pair, text, phrase) {
    const places = [];
    const isEdge = (at) => !first(this.target.inside_word, text.substring(at - 1, at + 1));
    for (let start = -1; phrase && (start = text.indexOf(phrase, start + 1)) >= 0;) {
      let stop = start + phrase.length;
      stop += first(this.target.inflection, text.slice(stop))?.[0].length ?? 0;
      if (isEdge(start) && isEdge(stop) && this.#holder(text, start) === pair.parent) {
        places.push([start, stop]);
      }
    }
    return places;
  }

  /** The opener of the innermost pair that is open at this place. */
  #holder(text, place) {
    const starts = this.all
      .filter(({ closer }) => place <= text.indexOf(closer))
      .map(({ opener }) => text.indexOf(opener));
    return text.charAt(Math.max(-1, ...starts.filter((start) => start < place)));
  }
}
