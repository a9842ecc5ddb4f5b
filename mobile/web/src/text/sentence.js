// Translating one sentence: whole if that works, and else in parts.
import { attempt } from "./attempts.js";
import { unwrap } from "./layout.js";
import { FOREIGN, Masked, PHRASE, SLOTS, SPAN } from "./masked.js";
import { byteLength, first, hasLetters, matches, replace, rewrite } from "./rules.js";
import { isBearable, layout, sentence as segment } from "./segments.js";
import { clauseCuts, cutsAtLoneMarks, middleCut } from "./splitting.js";
import { continuing, spaceBetween, wrapping } from "./typography.js";
import { isForeign, unshouted } from "./wording.js";

const BREAKDOWNS = ["capped", "looped", "untranslated"];

const trimmed = (masked) => masked.withText(masked.text.trim());

/** Sentences that follow one another, spaced as the target language spaces them. */
export async function* translateSentences(sentences, job) {
  let previous = [];
  for (const sentence of sentences) {
    const segments = await wrapped(sentence, job);
    yield* [...joint(previous, segments, job.target), ...segments];
    previous = segments;
  }
}

function joint(left, right, target) {
  // A closing tag says nothing of how the words before it end.
  const isTag = left.length > 1 && first(target.closing_mark, left.at(-1).text);
  const space = spaceBetween(left.at(isTag ? -2 : -1)?.text ?? "", right[0].text, target);
  return space ? [layout(space)] : [];
}

async function wrapped(untrimmed, job) {
  const sentence = trimmed(untrimmed);
  if (!hasLetters(sentence.text) && !sentence.text.includes(PHRASE)) {
    const faults = [sentence.text.includes(FOREIGN) ? "foreign" : "copied"];
    return [segment(sentence.source, { text: sentence.target, faults })];
  }
  const [before, core, after] = unwrap(sentence);
  const fused = core.replace(matches(job.source.compound, core.text), (spans) => {
    const [opener, rest] = spans.cut([1]);
    const closed = opener.spans.length ? rest.target : wrapping(rest, false, job.target);
    return Masked.one(SPAN, spans.source, wrapping(opener, true, job.target) + closed);
  });
  return [
    layout(wrapping(before, true, job.target)),
    ...(await translate(fused, job)),
    layout(wrapping(after, false, job.target)),
  ].filter(({ text, isLayout }) => text || !isLayout);
}

async function translate(sentence, job) {
  const [{ text, source }, rules, { description }] = [sentence, job.source, job.model];
  if (text.includes(PHRASE) && !hasLetters(text)) {
    const { target } = sentence.withText(rewrite(job.target.stop_forms, text));
    return [segment(source, { text: target, faults: ["copied"] })];
  }
  if (isForeign(source, rules)) return [segment(source, { text: source, faults: ["foreign"] })];
  const [size, limit] = [rules.clause_cut, rules.word_cut].map((cut) =>
    Math.min(Math.ceil(description.familiar_source_bytes * cut), description.max_source_bytes),
  );
  let cuts = cutsAtLoneMarks(text);
  if (!cuts.length && (byteLength(text) > size || sentence.spans.length > SLOTS.length)) {
    cuts = clauseCuts(text, rules, size, limit);
  }
  if (cuts.length) return inClauses(sentence.cut(cuts), job);

  const best = await attempt(sentence.withText(unshouted(text, rules)), job);
  const brokeDown = best.faults.some((fault) => BREAKDOWNS.includes(fault));
  const cut = !best.faults.every(isBearable) && middleCut(text, rules, brokeDown);
  if (cut) {
    const halves = await inClauses(sentence.cut([cut]), job);
    if (brokeDown || halves.every(({ flags }) => flags.every(isBearable))) return halves;
  }
  return [segment(source, best)];
}

async function inClauses(pieces, job) {
  const clauses = pieces.map(trimmed).filter(({ text }) => text);
  const all = [];
  let previous = [];
  for (const [index, clause] of clauses.entries()) {
    const isLast = index === clauses.length - 1;
    const body = (!isLast && replace(job.source.clause_ending, clause.text, "")) || clause.text;
    let ending = wrapping(new Masked(clause.text.slice(body.length)), false, job.target);
    const segments = await wrapped(clause.withText(body), job);
    const sentences = segments.filter(({ isLayout }) => !isLayout);
    for (const each of sentences) {
      const isTranslated = !each.flags.includes("copied") && !each.flags.includes("foreign");
      if (isTranslated && index && each === sentences[0]) {
        each.text = continuing(each.text, job.target);
      }
      if (isTranslated && !isLast && each === sentences.at(-1)) {
        each.text = replace(job.target.clause_stop, each.text, "");
        if (first(job.target.question, each.text)) ending = "";
      }
      each.flags = [...new Set(["split", ...each.flags])];
    }
    segments.at(-1).source += clause.text.slice(body.length);
    segments.at(-1).text += ending;
    all.push(...joint(previous, segments, job.target), ...segments);
    previous = segments;
  }
  return all;
}
