// Looking at a sentence's words before the model does.
import { fold } from "./amounts.js";
import { end, matches } from "./rules.js";

/** Whether another language outweighs this one in frequent words. */
export function isForeign(text, rules) {
  const weight = ([word]) => rules.foreign_words.includes(word) - rules.own_words.includes(word);
  return matches(rules.word, fold(text)).reduce((sum, word) => sum + weight(word), 0) > 0;
}

/** A model reads ALL CAPS as lower case, which would make "us" of THE US. */
export function unshouted(text, rules) {
  const acronyms = /\p{Ll}/u.test(text) ? [] : matches(rules.acronym, text);
  if (!acronyms.length) return text;
  let [quiet, done] = ["", 0];
  for (const acronym of acronyms) {
    [quiet, done] = [quiet + fold(text.slice(done, acronym.index)) + acronym[0], end(acronym)];
  }
  return text[0] + (quiet + fold(text.slice(done))).slice(1);
}
