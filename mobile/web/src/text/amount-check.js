// Whether an output has the amounts of its source, and no others.
import { fold, isOptional, readAmounts, writeMoment, writeNumber } from "./amounts.js";
import { common, end, first, matches } from "./rules.js";

const firmFirst = (amounts) => [...amounts].sort((a, b) => b.isFirm - a.isFirm);
const isClose = (a, b) => Math.abs(a - b) <= 1e-15 * (Math.abs(a) + Math.abs(b));

/** The amounts that the output lacks, and those that it made up. */
export function compare(request, output, { source, target }) {
  if (!first(source.number_hint, fold(request)) && !first(target.number_hint, fold(output))) {
    return [[], []];
  }
  const wanted = new Set(readAmounts(request, source));
  const given = new Set(firmFirst(readAmounts(output, target)));
  for (const amount of firmFirst(wanted)) {
    const match = [...given].find((each) => agree(amount, each, source.spelled && target.spelled));
    if (given.delete(match)) wanted.delete(amount);
  }
  // Where a language's words for numbers are not known, any word may be the missing one.
  // A name may keep the word itself: Four Seasons.
  const isKept = ({ start, end }) => fold(output).includes(fold(request).slice(start, end));
  const isMissed = (each) => each.hasDigits || (target.spelled && !isKept(each));
  return [
    [...wanted].filter((each) => each.isFirm && isMissed(each)),
    [...given].filter((each) => each.isFirm && source.spelled),
  ];
}

/** Ways to take amounts out of the model's hands, as lists of [start, end, target]. */
export function conversions(request, lost, { source, target }) {
  if (!source.spelled || !target.spelled || !lost.length) return [];
  function numeral({ start, end, value }) {
    const written = request.slice(start, end);
    const isCopied = source.point === target.point && /^[0-9.,]*$/.test(written);
    return [start, end, isCopied ? written : writeNumber(value, target)];
  }
  function phrase(amount) {
    const [{ value, unit }, ...others] = amount.readings;
    const form = unit ? target.unit_forms[unit] : "#";
    const isLonger = amount.phraseStart < amount.start || amount.phraseEnd > amount.end;
    // An optional unit may be part of a longer phrase, as in "5 years old".
    if (!form || others.length || !isLonger || (isOptional(unit) && value >= 0)) {
      return numeral(amount);
    }
    const written = form.split("#").join(numeral(amount)[2]);
    return [amount.phraseStart, amount.phraseEnd, (value < 0 ? "-" : "") + written];
  }
  const cardinals = lost.filter((amount) => !amount.isOrdinal);
  const phrases = [...moments(request, source, target), ...cardinals.map(phrase)];
  return [cardinals.map(numeral), phrases.sort((a, b) => a[0] - b[0] || b[1] - a[1])];
}

function* moments(request, source, target) {
  const amounts = readAmounts(request, source);
  for (const [rule, fields] of source.moments) {
    for (const match of matches(rule, fold(request))) {
      const inside = amounts.filter(({ start }) => match.index <= start && start < end(match));
      const written = inside.length === fields.length && writeMoment(fields, inside, target);
      if (written) yield [match.index, end(match), written];
    }
  }
}

function agree(wanted, given, knowsBoth) {
  if (wanted.readings.some((a) => given.readings.some((b) => isSame(a, b)))) return true;
  if (knowsBoth || (wanted.readings[0].unit && given.readings[0].unit)) return false;
  return values(wanted).some((a) => values(given).some((b) => isClose(a, b)));
}

/** All that it may come to in a language whose units and scales are not known. */
function values({ value, factor, readings }) {
  const sign = readings[0].value < 0 ? -1 : 1;
  return [(sign * value) / factor, ...readings.map((each) => each.value)];
}

function isSame(a, b) {
  if (a.unit === b.unit) return isClose(a.value, b.value);
  if ([a.unit, b.unit].some((unit) => !unit || unit === "other")) {
    return isOptional(a.unit) && isOptional(b.unit) && isClose(a.value, b.value);
  }
  const [one, other] = [common.unit_sizes[a.unit], common.unit_sizes[b.unit]];
  return one && one[0] === other?.[0] && isClose(a.value * one[1], b.value * other[1]);
}
