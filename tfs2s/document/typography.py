"""Spaces and punctuation, as the target language sets them."""

import re
from collections.abc import Iterable

from tfs2s.document.characters import is_unspaced, is_word_part

_FOR_SPACED = str.maketrans("“”「」《》『』（）【】，、；：。！？", '"' * 6 + "''()[],,;:.!?")
_FOR_UNSPACED = str.maketrans("(),;:", "（），；：")
# Words that are capitalised only because they begin a sentence.
_COMMON_WORD = (
    r"(?:The|An?|And|But|Or|So|Because|If|When|While|Then|Although|He|She|It|We|You|They|There"
    r"|This|That|These|Those|My|Your|His|Her|Our|Their|In|On|At|For|With|To|As|What|Do|Please)\b"
)


class Typography:
    def __init__(self, uses_spaces: bool) -> None:
        self._uses_spaces = uses_spaces

    def space_between(self, left: str, right: str) -> str:
        """What goes between two sentences or clauses."""
        if not left or not right or left[-1].isspace() or right[0].isspace():
            return ""
        return " " if self._uses_spaces or left[-1].isascii() else ""

    def fill(self, output: str, slots: dict[str, str]) -> str:
        pieces = re.split(f"([{''.join(slots)}])", output)
        text = pieces[0]
        for slot, after in zip(pieces[1::2], pieces[2::2], strict=True):
            is_link = "/" in slots[slot] and "." in slots[slot]
            text = self.attach(self.attach(text, slots[slot]), after, is_link)
        return text

    def append(self, output: str, spans: Iterable[str]) -> str:
        """Add spans at the end, but before the final stop."""
        body = output.rstrip(".!?。！？ ")
        return " ".join((body, *spans)).lstrip() + output[len(body) :]

    def punctuation(self, marks: str, *, opening: bool) -> str:
        """Quotes and brackets of the source, for the target."""
        if self._uses_spaces:
            return marks.translate(_FOR_SPACED)
        return marks.replace('"', "“" if opening else "”").translate(_FOR_UNSPACED)

    def clause(self, output: str, *, is_first: bool, ending: str | None) -> str:
        """Make a clause of what the model wrote as a sentence. The last has no `ending`."""
        if not is_first and re.match(_COMMON_WORD, output):
            output = output[0].lower() + output[1:]
        if ending is None or (ending and output.endswith(("?", "？"))):
            return output
        return (output.rstrip(".。,，") or output) + self.punctuation(ending, opening=False)

    def attach(self, left: str, right: str, after_link: bool = False) -> str:
        """Join two texts so that neither runs into the other."""
        if not self._uses_spaces:
            bare_left, bare_right = left.rstrip(" "), right.lstrip(" ")
            if is_unspaced(bare_left[-1:]) and is_unspaced(bare_right[:1]):
                return bare_left + bare_right
        if not left or not right:
            return left + right
        last, first = left[-1], right[0]
        in_word = str.isalnum if self._uses_spaces else is_word_part
        apart = (in_word(last) or last in "}%") and (in_word(first) or first in "{$@(")
        return f"{left} {right}" if apart or (after_link and right[0].isalnum()) else left + right
