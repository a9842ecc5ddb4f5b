"""What training would make of the start of a corpus."""

from dataclasses import dataclass
from itertools import islice

from tfs2s.corpus.cleaning import MAX_CHARACTERS, clean
from tfs2s.corpus.reading import examples, open_corpus
from tfs2s.corpus.report import Report
from tfs2s.corpus.source import CorpusSource, Pair


@dataclass(frozen=True)
class Preview:
    format: str
    columns: list[tuple[str, str]]  # each one's name, and what it is used as
    languages: tuple[str, str]
    read: int
    is_whole: bool
    kept: list[Pair]
    dropped: dict[str, list[tuple[int, Pair]]]  # by reason, each with its number from 1


def preview(source: CorpusSource, most: int | None) -> Preview:
    """Read up to `most` pairs, in one pass, and clean them as training does."""
    reading = open_corpus(source)
    stream = ((text, references[0]) for text, references in examples(reading.rows, source))
    pairs = list(islice(stream, most))
    order = -1 if source.swap else 1
    uses = dict.fromkeys(reading.chosen[2:], "not read" if source.swap else "reference")
    uses |= zip(reading.chosen, ("source", "target")[::order], strict=False)

    is_any_usable = any(not _fault(pair) for pair in pairs)
    kept = list(clean([pairs], MAX_CHARACTERS, Report())[0]) if is_any_usable else []
    survivors, seen = set(kept), set()
    dropped: dict[str, list[tuple[int, Pair]]] = {}
    for number, pair in enumerate(pairs, 1):
        if pair in seen or pair not in survivors:
            reason = _fault(pair) or ("duplicate" if pair in seen else "mismatched in length")
            dropped.setdefault(reason, []).append((number, pair))
        seen.add(pair)
    first, second = reading.languages[::order]
    return Preview(
        reading.format,
        [(name, uses.get(place, "not read")) for place, name in enumerate(reading.columns)],
        (first, second),
        len(pairs),
        next(stream, None) is None,
        kept,
        dropped,
    )


def _fault(pair: Pair) -> str:
    if not all(pair):
        return "with an empty side"
    return "too long" if max(map(len, pair)) > MAX_CHARACTERS else ""
