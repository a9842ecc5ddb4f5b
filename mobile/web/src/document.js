// From text as people write it to sentences that the model can take, and back.
import { ask } from "./text/attempts.js";
import { SOURCE_TOO_LONG, tidy, untranslated } from "./text/checking.js";
import { parse } from "./text/layout.js";
import { number, restore } from "./text/placeholders.js";
import { rulesOf } from "./text/rules.js";
import { layout, sentence } from "./text/segments.js";
import { translateSentences } from "./text/sentence.js";

/** Yields segments whose `text`s add up to the translation. A `flag` is a key of `rules.notes`. */
export async function* translateDocument(model, text) {
  const [numbered, styles] = model.description.task === "translation" ? number(text) : [text, []];
  if (!styles.length) return yield* translateLines(model, text);
  const segments = []; // whether the numbers stay is known only at the end
  for await (const segment of translateLines(model, numbered)) segments.push(segment);
  yield* styles.reduce(restore, segments);
}

async function* translateLines(model, text) {
  const { task, source_language, target_language, target_uses_spaces } = model.description;
  const source = rulesOf(source_language);
  const job = { model, source, target: rulesOf(target_language, target_uses_spaces) };
  for (const [index, line] of text.split("\n").entries()) {
    if (index) yield layout("\n");
    if (task !== "translation") {
      yield line.trim() ? await asWritten(model, line.trim()) : layout(line);
      continue;
    }
    for (const piece of parse(line, source, model.glossary)) {
      if (typeof piece !== "string") yield* translateSentences(piece, job);
      else if (piece) yield layout(piece);
    }
  }
}

async function asWritten(model, line) {
  const [reply] = await ask(model, line, false);
  if (reply.status === SOURCE_TOO_LONG) return sentence(line, { text: line, faults: ["too_long"] });
  const output = tidy(reply);
  return sentence(line, output.text ? output : untranslated(line));
}
