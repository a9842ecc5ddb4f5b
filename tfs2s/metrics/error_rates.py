"""Error rates by whole output and by token.

Neither is called "word error rate": that means the first in papers on pronunciation, where an
output is a word, and the second in speech recognition, where a token is.
"""

from collections.abc import Sequence

from tfs2s.metrics.tally import Segments, Tally, percentage
from tfs2s.metrics.tokenization import split_words


def tally_error_rates(segments: Segments) -> dict[str, Tally]:
    closest = []  # the edits to each segment's closest reference, and that reference's length
    for hypothesis, references in segments:
        output, *wanted = (split_words(t, segments.tokenizer) for t in (hypothesis, *references))
        closest.append(min((edit_distance(output, tokens), len(tokens)) for tokens in wanted))
    return {
        "sequence_error_rate": percentage([(edits > 0, 1) for edits, _ in closest]),
        "token_error_rate": percentage(closest),
    }


def edit_distance(first: Sequence[str], second: Sequence[str]) -> int:
    row = list(range(len(second) + 1))
    for done, token in enumerate(first, 1):
        above, row = row, [done]
        for place, other in enumerate(second):
            row.append(min(above[place] + (token != other), above[place + 1] + 1, row[place] + 1))
    return row[-1]
