// The pieces of a translation. Layout has no flags; `flag` is the gravest, a key of `rules.notes`.
import { common, gravity } from "./rules.js";

export const isBearable = (flag) => ["copied", "split", "omitted"].includes(flag);

export function layout(text) {
  return { source: text, text, confidence: 1, flags: [], flag: null, isLayout: true };
}

export function sentence(source, { text, faults: flags, score = 0, omission = 0 }) {
  const confidence = flags.every(isBearable) ? Math.exp(Math.min(score, 0)) * (1 - omission) : 0;
  const doubt = confidence < common.doubtful_below ? "doubtful" : null;
  const flag = gravity.find((each) => flags.includes(each)) ?? doubt;
  return { source, text, confidence, flags, flag, isLayout: false };
}
