// Placeholders that are filled in order, such as %s and {}, are numbered before a text is
// translated. If they come out in order the numbers are dropped again.
import { common, first, matches, replace } from "./rules.js";

/** The text with numbers, and the styles of placeholder that were given them. */
export function number(text) {
  const styles = [];
  for (const style of common.placeholders) {
    if (!text.includes(style.sign) || first(style.numbered, text)) continue;
    let next = style.first;
    const numbered = replace(common.literal, text, (literal) =>
      first(style.plain, literal) ? style.sign + next++ + style.after + literal.slice(1) : literal,
    );
    if (next - style.first < 2) continue;
    styles.push(style);
    text = numbered;
  }
  return [text, styles];
}

export function restore(segments, style) {
  const plain = (text) => replace(style.numbered, text, style.sign);
  const numbers = matches(style.numbered, segments.map(({ text }) => text).join(""));
  const stay = numbers.some((each, index) => index && each[1] - numbers[index - 1][1] < 0);
  return segments.map(({ source, text, ...rest }) => ({
    ...rest,
    source: plain(source),
    text: stay ? text : plain(text),
  }));
}
