// Getting a sound output for one sentence that fits the model.
import { conversions } from "./amount-check.js";
import { hide, judge, SOURCE_TOO_LONG, tidy, withFault } from "./checking.js";
import { CLOSE, MARKS, Masked, marksOf, OPEN, SLOTS, SPAN } from "./masked.js";
import { Pairs } from "./pairs.js";
import { byteLength, hasLetters, rewrite } from "./rules.js";
import { append, fill } from "./typography.js";

/** The model's replies, best first: one, or its whole beam. */
export async function ask(model, text, isWide) {
  if (byteLength(text) > model.description.max_source_bytes) {
    return [{ target: "", score: 0, status: SOURCE_TOO_LONG }];
  }
  const sent = text.replaceAll("\0", " "); // a zero would end the source
  return isWide ? model.beam(sent) : [await model.run(sent)];
}

/** The best candidate, with its spans in. `job` has the `model`, and `source` and `target` rules. */
export async function attempt(sentence, job) {
  if (!sentence.spans.length) return search(sentence.text, SLOTS, job);
  const pairs = new Pairs(sentence.text, job.target);
  const marked = sentence.filled(SLOTS);
  const request = rewrite(job.target.word_after_slot, pairs.removed(marked));
  let best = await search(request, SLOTS.slice(sentence.spans.length), job);
  if (pairs.all.length) best = await withPairs(best, pairs, marked, job);

  const roles = new Map();
  for (const { opener, closer } of pairs.all) roles.set(opener, OPEN).set(closer, CLOSE);
  const spans = marksOf(best.text).map((slot) => sentence.spans[SLOTS.indexOf(slot)]);
  const text = best.text.replace(MARKS, (slot) => roles.get(slot) ?? SPAN);
  return { ...best, text: fill(new Masked(text, spans), job.target) };
}

async function search(request, free, job) {
  let best = judge(request, (await ask(job.model, request, false))[0], job);
  if (!best.faults.length) return best;
  const retries = new Map([[request, []]]);
  for (const each of conversions(request, best.lost, job)) {
    const [text, hidden] = hide(request, each, free);
    if (!retries.has(text)) retries.set(text, hidden);
  }
  for (const [text, hidden] of retries) {
    for (const reply of await ask(job.model, text, true)) {
      const candidate = judge(request, reply, job, hidden);
      if (penalty(candidate) < penalty(best)) best = candidate;
    }
  }
  return best;
}

function penalty({ faults }) {
  return faults.reduce((sum, fault) => sum + ({ untranslated: 100, omitted: 1 }[fault] ?? 2), 0);
}

async function withPairs(candidate, pairs, marked, job) {
  // The model's own placing of the marks is the second witness to what each pair holds.
  const witnesses = (await ask(job.model, marked, true))
    .map((reply) => judge(marked, reply, job))
    .filter(({ text, faults }) => !faults.length && pairs.areSound(text, candidate.text));
  const phrases = [];
  for (const pair of pairs.all) {
    const held = pairs.held(pair, marked);
    const alone = hasLetters(held)
      ? (await ask(job.model, held, true)).map(tidy)
      : [{ text: held }];
    const witnessed = witnesses.map(({ text }) => pairs.held(pair, text));
    phrases.push([...alone.flatMap(({ text }) => pairs.forms(text)), ...witnessed]);
  }
  for (const [index, pair] of pairs.all.entries()) {
    const text = pairs.wrap(pair, candidate.text, phrases[index]);
    if (!text && witnesses.length) return witnesses[0];
    const phrase = phrases[index][0].replace(MARKS, "");
    if (text) candidate = { ...candidate, text };
    else candidate = withFault(candidate, "span_lost", guess(pairs, pair, candidate.text, phrase));
  }
  return candidate;
}

/** Around a part of the phrase, or else with the phrase added: a link needs a label. */
function guess(pairs, pair, output, phrase) {
  const added = pair.opener + phrase + pair.closer;
  const text = pairs.wrap(pair, output, pairs.fragments(phrase));
  if (text) return text;
  if (pair.parent) return output.replace(pair.parent, () => pair.parent + added);
  return append(output, [added], pairs.target);
}
