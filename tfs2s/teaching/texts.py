"""Text in one language, as sentences in a fixed, shuffled order."""

import hashlib
import itertools
import math
import zlib
from collections.abc import Iterable, Iterator

from tfs2s import corpus
from tfs2s.corpus import formats
from tfs2s.corpus.files import find_files
from tfs2s.corpus.source import as_source, name_of
from tfs2s.document.characters import has_letters
from tfs2s.document.files import plain
from tfs2s.document.rules import Rules
from tfs2s.document.splitting import sentence_cuts
from tfs2s.errors import InputError

MOST_PASSAGES = 10_000_000  # of one text; from a longer one, so many are drawn
MOST_CHARACTERS = 600  # of a sentence; anything longer is a list or a table
_SHARD_CHARACTERS = 60_000
_MOST_WRAPPED_LINES = 60  # a longer run without a blank line has a passage on each line


class Text:
    """The distinct passages of a file, or the sources of some pairs, in shards."""

    def __init__(self, origin: corpus.Corpus, is_pairs: bool = False) -> None:
        self.name = name_of(origin)
        self.weight = getattr(origin, "weight", 1.0)
        self._passages = _drawn(_sources(origin) if is_pairs else _passages(origin))
        if not self._passages:
            raise InputError(f"there is no text in {self.name}")
        digest = hashlib.sha256()
        for passage in self._passages:
            digest.update(passage.encode() + b"\n")
        self.digest = digest.hexdigest()
        self.shards = math.ceil(sum(map(len, self._passages)) / _SHARD_CHARACTERS)
        self.shards = min(self.shards, len(self._passages))

    def sentences(self, shard: int, language: str) -> list[str]:
        rules, found = Rules(language), []
        for passage in self._passages[shard :: self.shards]:
            cuts = [0, *sentence_cuts(passage, rules), len(passage)]
            found += [passage[start:end].strip() for start, end in itertools.pairwise(cuts)]
        return [each for each in found if has_letters(each) and len(each) <= MOST_CHARACTERS]


def _drawn(passages: Iterable[str]) -> list[str]:
    """Ordering by a checksum shuffles them alike in every run, whatever the file's own order."""

    def first(some: set[str]) -> list[str]:
        return sorted(some, key=lambda text: (zlib.crc32(text.encode()), text))[:MOST_PASSAGES]

    kept: set[str] = set()
    for passage in filter(has_letters, passages):
        kept.add(" ".join(passage.split()))
        if len(kept) > 1.5 * MOST_PASSAGES:
            kept = set(first(kept))
    return first(kept)


def _sources(pairs: corpus.Corpus) -> Iterator[str]:
    return (source for source, _ in corpus.read_pairs(pairs))


def _passages(origin: corpus.Corpus) -> Iterator[str]:
    source = as_source(origin)
    assert source
    for file in (each for path in source.paths for each in find_files(path, source.encoding)):
        lines = iter(()) if file.name.suffix in formats.TABLES else file.lines()
        start = list(itertools.islice(lines, 20))
        rows = [line.strip() for line in start if line.strip()]
        if file.name.suffix in formats.TABLES or (rows and all("\t" in row for row in rows)):
            yield from _sources(source)
            return
        yield from _unwrapped(itertools.chain(start, lines))


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """Where blank lines set paragraphs apart, a paragraph may be wrapped over several lines."""
    runs = (
        run for is_blank, run in itertools.groupby(lines, lambda x: not x.strip()) if not is_blank
    )
    held: list[str] = []  # the first run, until it is known whether another follows
    for number, run in enumerate(runs):
        yield from _paragraphs(held)
        head, held = list(itertools.islice(run, _MOST_WRAPPED_LINES + 1)), []
        if len(head) > _MOST_WRAPPED_LINES:
            yield from itertools.chain(head, run)
        elif number:
            yield from _paragraphs(head)
        else:
            held = head
    yield from held


def _paragraphs(lines: list[str]) -> list[str]:
    if len(lines) < 2:
        return lines
    return [segment.texts[0] for segment in plain.parse("\n".join(lines), "")]
