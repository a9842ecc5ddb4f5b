"""Sentences to check an export on."""

from collections.abc import Sequence

import numpy as np

from tfs2s.storage.bundle import Bundle
from tfs2s.vocabulary.special_ids import FIRST_PIECE


def probes(bundle: Bundle, lengths: Sequence[int]) -> list[str]:
    """Made-up sentences of about these many tokens. A folder holds none of the user's text."""
    source, random = bundle.vocabulary.source, np.random.default_rng(0)
    ids = np.arange(FIRST_PIECE, len(source))
    odds = np.exp(source.get_score(ids.tolist()))
    texts = (source.decode(random.choice(ids, n, p=odds / odds.sum()).tolist()) for n in lengths)
    limit = bundle.profile.max_source_bytes
    return [text.encode()[:limit].decode(errors="ignore") for text in texts]
