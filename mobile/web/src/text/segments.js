// The pieces of a translation. Layout has no flags; `flag` is the gravest, a key of `rules.notes`.
import { common, gravity, matches } from "./rules.js";

export const isBearable = (flag) => ["copied", "split", "omitted"].includes(flag);

export function layout(text) {
  return { source: text, text, confidence: 1, flags: [], flag: null, isLayout: true };
}

export function sentence(source, { text, faults: flags, score = 0, omission = 0 }) {
  const confidence = flags.every(isBearable) ? Math.exp(Math.min(score, 0)) * (1 - omission) : 0;
  const stretch = Math.max(matches(common.word_or_character, text).length / common.doubtful_length, 1);
  const doubt = confidence < common.doubtful_below ** Math.sqrt(stretch) ? "doubtful" : null;
  const flag = gravity.find((each) => flags.includes(each)) ?? doubt;
  return { source, text, confidence, flags, flag, isLayout: false };
}
