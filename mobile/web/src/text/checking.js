// Judging the model's outputs for one request.
import { compare } from "./amount-check.js";
import { MARKS, marksOf } from "./masked.js";
import { common, first, hasLetters, replace, rewrite } from "./rules.js";
import { append, attach } from "./typography.js";

export const [SOURCE_TOO_LONG, OUTPUT_CAPPED] = [1, 2];

export function withFault(candidate, fault, text = candidate.text) {
  return { ...candidate, text, faults: [...new Set([...candidate.faults, fault])] };
}

export function tidy({ target, score, status, omission = 0 }) {
  const text = replace(common.control, target, " ").trim();
  return { text, score, omission, faults: status === OUTPUT_CAPPED ? ["capped"] : [], lost: [] };
}

export const untranslated = (text) => ({ text, score: 0, faults: ["untranslated"], lost: [] });

/** The request with slots in these places, and what each slot is to be filled with. */
export function hide(request, conversions, free) {
  let [text, done] = ["", 0];
  const hidden = new Map();
  for (const [index, [start, end, target]] of conversions.slice(0, free.length).entries()) {
    if (start < done) continue;
    [text, done] = [text + request.slice(done, start) + free[index], end];
    hidden.set(free[index], target);
  }
  return [text + request.slice(done), hidden];
}

/** The candidate holds each slot of the request exactly once, and no other. */
export function judge(request, reply, languages, hidden = []) {
  const { target } = languages;
  let output = tidy(reply);
  // Filled before the check, since a 万 after a slot changes the number.
  for (const [slot, amount] of hidden) {
    const [before, ...rest] = output.text.split(slot);
    if (rest.length) output.text = attach(attach(before, amount, target), rest.join(slot), target);
  }
  if (isLooping(output.text, request)) {
    output = withFault(output, "looped", rewrite(common.loops, output.text));
  }
  if (!hasLetters(output.text) && !first(common.content, output.text)) return untranslated(request);
  output = withSlots(output, marksOf(request), target);
  if (!output.text) return untranslated(request);
  const [lost, invented] = compare(request, output.text, languages);
  if (lost.length || invented.length) output = { ...withFault(output, "numbers"), lost };
  return output.omission > common.omitted_above ? withFault(output, "omitted") : output;
}

function isLooping(output, source) {
  const units = output.includes(" ") ? output.split(" ") : [...output];
  if (new Set(units).size > units.length - 2) return false;
  return rewrite(common.loops, output) !== output && rewrite(common.loops, source) === source;
}

/** A slot that was made up most likely stands where a lost one belongs. */
function withSlots(output, slots, target) {
  const given = marksOf(output.text);
  const lost = slots.filter((slot) => !given.includes(slot));
  if (!lost.length && given.length === slots.length) return output;
  const [fault, unused] = [lost.length ? "span_lost" : "invented", new Set(slots)];
  const text = output.text.replace(
    MARKS,
    (slot) => (unused.delete(slot) && slot) || (lost.shift() ?? ""),
  );
  return withFault(output, fault, append(text.split(" ").filter(Boolean).join(" "), lost, target));
}
