// Reading the amounts of a text by value, in digits or in words, and writing them.
import { common, end, first, lookUp, matches, rewrite } from "./rules.js";

const WINDOW = 40; // the characters that a rule sees on each side of a numeral
const LONGEST_UNIT = 24;

export const fold = (text) => text.replace(/[^a-z ]/g, (each) => common.folds[each] ?? each);
export const isOptional = (unit) => !unit || common.optional_units.includes(unit);

export function readAmounts(text, rules) {
  const [folded, amounts] = [fold(text), []];
  for (const match of matches(rules.numeral, folded)) {
    const amount = read(folded, match.index, end(match), /[A-Z]/.test(text[match.index]), rules);
    if (!amount.readings.length) continue;
    const low = amounts.at(-1);
    if (low && first(rules.range, folded.slice(low.end, amount.start).slice(0, 9))) {
      joinAsRange(low, amount);
    }
    amounts.push(amount);
  }
  return amounts;
}

function read(text, start, stop, isCapital, rules) {
  const numeral = text.slice(start, stop);
  const [value, factor] = evaluate(numeral, rules);
  const origin = Math.max(start - WINDOW, 0);
  const shown = isCapital ? numeral[0].toUpperCase() + numeral.slice(1) : numeral;
  const after = text.slice(stop, stop + WINDOW);
  const window = `${text.slice(origin, start)}⟦${shown}⟧${after}`;

  const prefix = first(rules.unit_prefix, window);
  const [units, length] = prefix ? [rules.units[prefix[1]], 0] : unitAfter(after, rules);
  let [phraseStart, phraseEnd] = [prefix ? origin + prefix.index : start, stop + length];
  const negative = first(rules.negative, window);
  if (negative) {
    phraseStart = Math.min(phraseStart, origin + negative.index);
    phraseEnd = Math.max(phraseEnd, origin + end(negative) - 2);
  }

  let [readings, isFirm] = [[], false];
  for (const { when, within, also, firm, readings: forms } of rules.contexts) {
    if (value < within[0] || value > within[1] || !first(when, window)) continue;
    const found = forms.flatMap(([unit, times, plus]) =>
      (unit === "*" ? units : [unit]).map((each) => ({
        value: (negative ? -1 : 1) * (value * times + plus),
        unit: each,
      })),
    );
    readings = also ? [...readings, ...found] : [...found, ...readings];
    if (also) continue;
    isFirm = firm ?? !found.some(({ unit }) => isOptional(unit));
    break;
  }
  const kind = { hasDigits: /[0-9]/.test(numeral), isOrdinal: !!first(rules.ordinal, window) };
  return { start, end: stop, phraseStart, phraseEnd, value, factor, readings, isFirm, ...kind };
}

function unitAfter(text, rules) {
  const gap = end(first(rules.unit_gap, text));
  for (let stop = Math.min(gap + LONGEST_UNIT, text.length); stop > gap; stop--) {
    const units = lookUp(rules.units, text.slice(gap, stop).replaceAll("-", " "));
    if (units && !first(rules.inside_word, text.slice(stop - 1, stop + 1))) return [units, stop];
  }
  return [[""], 0];
}

/** Its value, and the scale that it ends in. */
function evaluate(numeral, rules) {
  const terms = [0];
  let place = 0; // after a point, what the last decimal was worth
  let scale = 1; // the piece before, if that was a scale
  let previous; // the piece before, if that was a number
  const pieces = matches(rules.numeral_piece, numeral);
  for (const [index, [piece]] of pieces.entries()) {
    const isDigits = /[0-9]$/.test(piece);
    const value = isDigits ? Number(rewrite(rules.plain_digits, piece)) : rules.values[piece];
    if (rules.scales[piece]) {
      [scale, place] = [rules.scales[piece], 0];
      let smaller = previous === undefined ? 0 : terms.pop();
      while (terms.at(-1) < scale) smaller += terms.pop();
      terms.push(scale * (smaller || 1));
    } else if (value === undefined) {
      place = rules.points.includes(piece) ? 1 : 0; // else a word such as "and"
    } else if (place) {
      place /= 10 ** (isDigits ? piece.length : 1);
      terms.push(terms.pop() + value * place);
    } else if (previous === undefined) {
      const isShort = rules.drops_last_scale && index === pieces.length - 1 && piece.length === 1;
      terms.push(isShort && scale >= 100 ? (value * scale) / 10 : value);
    } else if (value > 0 && value < (previous >= 20 ? 10 : 1)) {
      terms.push(terms.pop() + value); // twenty-one; and a half
    } else {
      terms.push(terms.pop() * (value >= 10 ? 100 : 10) + value); // nineteen eighty, or 一九八八
    }
    previous = value;
    if (value !== undefined) scale = 1;
  }
  return [Number(terms.reduce((sum, term) => sum + term).toPrecision(15)), scale];
}

/** In "3 to 5 million dollars", the 3 shares the scale and the unit. */
function joinAsRange(low, high) {
  if (low.factor === 1 && low.value * high.factor < high.value) {
    for (const each of [low, ...low.readings]) each.value *= high.factor;
  }
  for (const [one, other] of [
    [low, high],
    [high, low],
  ]) {
    const { value, unit } = one.readings[0];
    if (!unit) one.readings.push({ value, unit: other.readings[0].unit });
  }
}

/** 2900万 is 29 million: the digits must change for the value to stay. */
export function writeNumber(value, rules) {
  const fits = ([scale]) => value >= scale && value % (scale / 1000) === 0;
  const [scale, word] = rules.large.find(fits) ?? [1, ""];
  const whole = Math.floor(value / scale + 5e-7);
  const millionths = Math.max(Math.round((value / scale - whole) * 1e6), 0);
  const fraction = String(millionths).padStart(6, "0").replace(/0+$/, "");
  const digits = whole.toLocaleString("en").replaceAll(",", whole >= 10000 ? rules.group : "");
  return digits + (fraction && rules.point + fraction) + word;
}

/** A date or time, from one amount for each of its fields: y, M, d, H or m. */
export function writeMoment(fields, amounts, rules) {
  let text = rules.moment_forms[[...fields].sort().join("")];
  for (const [index, field] of [...fields].entries()) {
    const [value, names] = [Math.trunc(amounts[index].readings[0].value), rules.field_names[field]];
    if (!text || value < 0 || value >= names?.length) return null;
    text = text.replace(`{${field}}`, names ? names[value] : value);
    if (field === "H") text = text.replace("{a}", rules.field_names.a[value]);
  }
  return text;
}
