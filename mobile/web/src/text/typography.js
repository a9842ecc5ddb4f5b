// Spaces and punctuation, as the target language sets them.
import { CLOSE, MARKS, marksOf, OPEN } from "./masked.js";
import { first, lookUp, replace, rewrite } from "./rules.js";

export function spaceBetween(left, right, rules) {
  return first(rules.between_sentences, `${left.slice(-1)}⟧${right.slice(0, 1)}`) ? " " : "";
}

/** Puts the spans in, with paired marks tight around their words. */
export function fill(output, rules) {
  const marked = output.text.includes(OPEN)
    ? rewrite(rules.around_marks, output.text)
    : output.text;
  const gaps = marked.split(MARKS);
  return marksOf(marked).reduce((text, mark, index) => {
    const [{ target }, gap] = [output.spans[index], gaps[index + 1]];
    if (mark === OPEN || mark === CLOSE) return text + target + gap;
    return attach(attach(text, target, rules), gap, rules);
  }, gaps[0]);
}

/** Joins two texts so that neither runs into the other. */
export function attach(left, right, rules) {
  const window = `${left.slice(-200)}⟧${right.slice(0, 2)}`;
  if (first(rules.together, window)) return left.trimEnd() + right.trimStart();
  return left + (first(rules.apart, window) ? " " : "") + right;
}

/** Adds spans at the end, but before the final stop. */
export function append(output, spans, rules) {
  const body = replace(rules.final_stop, output, "");
  return [body, ...spans].join(" ").trimStart() + output.slice(body.length);
}

/** Quotes and brackets of the source, for the target. */
export function wrapping(marks, isOpening, rules) {
  const form = (mark) => lookUp(rules.punctuation, mark)?.[isOpening ? 0 : 1] ?? mark;
  return marks.withText([...marks.text].map(form).join("")).target;
}

/** What the model wrote as a sentence, as a clause after the first. */
export function continuing(output, rules) {
  return first(rules.clause_start, output) ? output[0].toLowerCase() + output.slice(1) : output;
}
