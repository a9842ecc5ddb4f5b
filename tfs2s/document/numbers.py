"""Whether an output has the numbers of its source, and no others."""

import re

from tfs2s.document.notation import DIGITS, SCALE, SIGN, Notation, Number, millionths
from tfs2s.document.numerals import LANGUAGES, spelled_values

Place = tuple[int, int]


class NumberCheck:
    def __init__(self, source_language: str, target_language: str) -> None:
        self.notation = Notation(source_language, target_language)
        self._reads_words = source_language in LANGUAGES
        self._scale = SCALE if self.notation.converts else "(?!)"

    def compare(
        self, source: str, numbers: list[Number], output: str
    ) -> tuple[list[str], list[Place]]:
        """Return the numbers that the output lacks, and the places of those that it made up."""
        lost = []
        # The longest go first, or a lone 8 could claim the 8 of another number's "May 8".
        for number in sorted(numbers, key=lambda number: number.start - number.end):
            if place := self._locate(number, output):
                start, end = place
                output = output[:start] + "x" * (end - start) + output[end:]
            else:
                lost.append(number)
        # In other languages, 20 may be a fair translation of a word that is not known here.
        can_tell = self._reads_words or lost
        invented = self._invented(source, output) if can_tell and re.search("[0-9]", output) else []
        return [number.forms[0] for number in sorted(lost)], invented

    def _locate(self, number: Number, output: str) -> Place | None:
        """Find one of its forms where it is not part of another number."""
        goes_left = re.compile(rf"(?=[0-9])(?:(?<=[0-9])|(?<=[0-9][.,:])|(?<={SIGN}))")
        goes_right = re.compile(rf"(?<=[0-9])(?:[.,]?[0-9]|:(?!00)[0-9]|%)|{self._scale}")
        for form in number.forms:
            start = -1
            while (start := output.find(form, start + 1)) >= 0:
                end = start + len(form)
                if not goes_left.match(output, start) and not goes_right.match(output, end):
                    return start, end
        return None

    def _invented(self, source: str, output: str) -> list[Place]:
        known = {millionths(str(value)) for value in spelled_values(source)}
        return [
            match.span()
            for match in re.finditer(rf"(?:{SIGN})?({DIGITS})%?((?:{self._scale}){{0,3}})", output)
            if not all(
                part == "00" or millionths(part, match[2]) in known  # the 00 of 7:00
                for part in re.findall(r"[0-9][0-9,]{0,30}(?:\.[0-9]+)?", match[1])
            )
        ]
