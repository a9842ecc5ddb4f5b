// The rules that every host shares. Each file in this folder follows its namesake in tfs2s/document.
import all from "../../../../tfs2s/languages/rules.json" with { type: "json" };

const compiled = new Map();

function pattern(source) {
  if (!compiled.has(source)) compiled.set(source, new RegExp(source, "gu"));
  const found = compiled.get(source);
  found.lastIndex = 0;
  return found;
}

export const first = (source, text) => pattern(source).exec(text);
export const replace = (source, text, by) => text.replace(pattern(source), by);
export const end = (match) => match.index + match[0].length;
export const hasLetters = (text) => /\p{L}/u.test(text);
export const byteLength = (text) => new TextEncoder().encode(text).length;
export const matches = (source, text) => [...text.matchAll(pattern(source))];
/** Users' words are looked up, so "constructor" must find nothing. */
export const lookUp = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

export function rewrite(pairs, text) {
  return pairs.reduce((done, [old, by]) => replace(old, done, by), text);
}

/** The rules of one language, by name. */
export function rulesOf(tag, usesSpaces = true) {
  const language = lookUp(all.languages, tag.split(/[-_]/)[0].toLowerCase());
  return { ...all.common, ...language, ...all.spacing[usesSpaces ? "spaced" : "unspaced"] };
}

export const { common, gravity } = all;
