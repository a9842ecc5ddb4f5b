// From text as people write it to sentences that the model can take, and back.
import rules from "../../rules.json" with { type: "json" };
import { halve, matches, splitSentences } from "./splitting.js";

const [SOURCE_TOO_LONG, OUTPUT_CAPPED] = [1, 2];
const [FIRST_SLOT, SLOTS] = [0xe000, 8]; // characters that translation models copy

const copied = (text, flag = null) => ({ source: text, text, confidence: flag ? 0 : 1, flag });
const byteLength = (text) => new TextEncoder().encode(text).length;
const numbers = (text) => matches(rules.number, text).map(([digits]) => digits);

/** Yields segments whose `text`s add up to the translation. A `flag` is a key of `rules.notes`. */
export async function* translateDocument(model, text) {
  for (const [index, line] of text.split("\n").entries()) {
    if (index) yield copied("\n");
    const [[margin]] = matches(rules.margin, line);
    const body = line.slice(margin.length).trimEnd();
    yield copied(margin);
    if (body && model.description.task === "translation") {
      yield* translatePieces(model, splitSentences(body));
    } else if (body) {
      yield judge(body, body, [], await ask(model, body), false);
    }
    yield copied(line.slice(margin.length + body.length));
  }
}

async function* translatePieces(model, pieces) {
  for (const [index, piece] of pieces.entries()) {
    const source = piece.trim();
    const spans = [];
    const masked = source.replace(new RegExp(rules.span, "gu"), (span) =>
      String.fromCharCode(FIRST_SLOT + Math.min(spans.push(span), SLOTS) - 1),
    );
    if (!matches(rules.letter, masked).length) {
      yield copied(piece);
      continue;
    }
    yield* translateSentence(model, source, masked, spans);
    if (index + 1 < pieces.length && model.description.target_uses_spaces) yield copied(" ");
  }
}

async function* translateSentence(model, source, masked, spans) {
  // Small models drop words from sentences longer than those they were trained on.
  const unfamiliar = byteLength(masked) > model.description.familiar_source_bytes;
  let parts = unfamiliar || spans.length > SLOTS ? halve(source, spans.length > SLOTS) : [];
  if (parts.length < 2) {
    const reply = await ask(model, masked);
    if (reply.status === SOURCE_TOO_LONG || reply.status === OUTPUT_CAPPED) {
      parts = halve(source, reply.status === SOURCE_TOO_LONG);
    }
    if (parts.length < 2) return yield judge(source, masked, spans, reply, true);
  }
  yield* translatePieces(model, parts);
}

function ask(model, text) {
  if (byteLength(text) > model.description.max_source_bytes) {
    return { target: "", score: 0, status: SOURCE_TOO_LONG };
  }
  return model.run(text.replaceAll("\0", " ")); // a zero would end the source
}

/** Puts the spans back, and flags the worst thing that is wrong. */
function judge(source, masked, spans, { target, score, status }, translates) {
  if (status === SOURCE_TOO_LONG) return copied(source, "too_long");
  const unplaced = [...spans];
  const spaced = target.replace(new RegExp(rules.gap_beside_slot, "gu"), " ");
  const placed = spaced.replace(/[\ue000-\ue007]/g, (slot) => {
    const index = slot.charCodeAt(0) - FIRST_SLOT;
    const span = unplaced[index] ?? "";
    unplaced[index] = "";
    return span;
  });
  if (!placed.trim()) return copied(source, "untranslated");
  const lost = unplaced.filter(Boolean);
  const confidence = Math.exp(score);
  const keptNumbers = numbers(masked).every((number) => numbers(target).includes(number));
  let flag = null;
  if (status === OUTPUT_CAPPED) flag = "capped";
  else if (lost.length) flag = "span_lost";
  else if (translates && !keptNumbers) flag = "numbers";
  else if (confidence < rules.doubtful_below) flag = "doubtful";
  return { source, text: [placed, ...lost].join(" "), confidence, flag };
}
