"""Whether an output has the amounts of its source, and no others."""

from collections.abc import Iterator

from tfs2s.document.amounts import (
    Amount,
    Reading,
    fold,
    is_optional,
    read_amounts,
    write_moment,
    write_number,
)
from tfs2s.document.rules import COMMON, Rules, pattern

# A place in the source, and what the target writes for it.
Conversion = tuple[int, int, str]


class AmountCheck:
    def __init__(self, source: Rules, target: Rules) -> None:
        self._source, self._target = source, target
        self._knows_both = source["spelled"] and target["spelled"]

    def compare(self, source: str, output: str) -> tuple[list[Amount], list[Amount]]:
        """Return the amounts that the output lacks, and those that it made up."""
        if not (
            self._source.has("number_hint", fold(source))
            or self._target.has("number_hint", fold(output))
        ):
            return [], []
        wanted, given = read_amounts(source, self._source), read_amounts(output, self._target)
        for amount in sorted(wanted, key=lambda each: not each.is_firm):
            if matches := [each for each in given if self._agree(amount, each)]:
                wanted.remove(amount)
                given.remove(min(matches, key=lambda each: not each.is_firm))
        # Where a language's words for numbers are not known, any word may be the missing one.
        reads_source, reads_target = self._source["spelled"], self._target["spelled"]

        def is_missed(amount: Amount) -> bool:
            word = fold(source)[slice(*amount.numeral)]  # which a name may keep: Four Seasons
            return amount.has_digits or (reads_target and word not in fold(output))

        return (
            [each for each in wanted if each.is_firm and is_missed(each)],
            [each for each in given if each.is_firm and reads_source],
        )

    def conversions(self, source: str, lost: list[Amount]) -> Iterator[list[Conversion]]:
        """Ways to take amounts out of the model's hands: the numerals, then whole phrases."""
        if self._knows_both and lost:
            cardinals = [each for each in lost if not each.is_ordinal]
            yield [self._numeral(source, each) for each in cardinals]
            phrases = [*self._moments(source), *(self._phrase(source, each) for each in cardinals)]
            yield sorted(phrases, key=lambda place: (place[0], -place[1]))

    def _moments(self, source: str) -> Iterator[Conversion]:
        amounts = read_amounts(source, self._source)
        for rule, fields in self._source["moments"]:
            for match in pattern(rule).finditer(fold(source)):
                inside = [
                    each for each in amounts if match.start() <= each.numeral[0] < match.end()
                ]
                if len(inside) == len(fields) and (
                    written := write_moment(fields, inside, self._target)
                ):
                    yield *match.span(), written

    def _numeral(self, source: str, amount: Amount) -> Conversion:
        start, end = amount.numeral
        written = source[start:end]
        is_copied = self._source["point"] == self._target["point"] and not written.strip(
            "0123456789.,"
        )
        return start, end, written if is_copied else write_number(amount.value, self._target)

    def _phrase(self, source: str, amount: Amount) -> Conversion:
        numeral = self._numeral(source, amount)
        value, unit = amount.readings[0]
        form = self._target["unit_forms"].get(unit) if unit else "#"
        # An optional unit may be part of a longer phrase, as in "5 years old".
        is_whole = not is_optional(unit) or value < 0
        if form and is_whole and len(amount.readings) == 1 and amount.phrase != amount.numeral:
            return *amount.phrase, ("-" if value < 0 else "") + form.replace("#", numeral[2])
        return numeral

    def _agree(self, wanted: Amount, given: Amount) -> bool:
        if any(_same(one, other) for one in wanted.readings for other in given.readings):
            return True
        if self._knows_both or (wanted.readings[0].unit and given.readings[0].unit):
            return False
        return any(_close(one, other) for one in _values(wanted) for other in _values(given))


def _values(amount: Amount) -> list[float]:
    """All that it may come to in a language whose units and scales are not known."""
    sign = -1 if amount.readings[0].value < 0 else 1
    return [sign * amount.value / amount.factor, *(each.value for each in amount.readings)]


def _same(one: Reading, other: Reading) -> bool:
    if one.unit == other.unit:
        return _close(one.value, other.value)
    if {"", "other"} & {one.unit, other.unit}:
        return is_optional(one.unit) and is_optional(other.unit) and _close(one.value, other.value)
    first, second = COMMON["unit_sizes"].get(one.unit), COMMON["unit_sizes"].get(other.unit)
    if not first or not second or first[0] != second[0]:
        return False
    return _close(one.value * first[1], other.value * second[1])


def _close(one: float, other: float) -> bool:
    return abs(one - other) <= 1e-15 * (abs(one) + abs(other))
