"""Joins a model to the search that some options ask for."""

import functools

import tensorflow as tf

from tfs2s.errors import ConfigError
from tfs2s.graph.frames import as_subgraph
from tfs2s.graph.rows import count
from tfs2s.graph.true_length_scan import true_length_scan
from tfs2s.layers import BahdanauAttention, LuongAttention
from tfs2s.model import Seq2Seq
from tfs2s.options import SearchOptions
from tfs2s.search import constraints
from tfs2s.search.beam import beam_search, choose_best
from tfs2s.search.exhaustive import exhaustive_search
from tfs2s.search.loop import Choose, Constraint, Found, Narrowing, Problem
from tfs2s.search.ranking import Ranking
from tfs2s.search.sampling import sample
from tfs2s.vocabulary.profile import Profile
from tfs2s.vocabulary.special_ids import PAD, SLOT_IDS
from tfs2s.vocabulary.vocabulary import Vocabulary


class Searcher:
    def __init__(self, model: Seq2Seq, vocabulary: Vocabulary, profile: Profile) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._profile = profile

    def search(
        self,
        ids: tf.Tensor,
        options: SearchOptions,
        choose: Choose = choose_best,
        narrowing: Narrowing | None = None,
        share_encoder: bool = False,
    ) -> Found:
        """`ids` is [B, T]: each source with its end token, then padding.

        `share_encoder` puts the encoder in a subgraph, for a frame that several signatures trace.
        """
        prefix = self._vocabulary.target.encode(options.prefix)
        if options.max_length is not None and len(prefix) >= options.max_length:
            raise ConfigError(f"max_length must exceed the prefix's {len(prefix)} tokens")
        problem = self._problem(ids, options, max(len(prefix), options.min_length), share_encoder)
        ranking = Ranking(options.alpha, options.n_best, options.coverage_penalty)
        limits = _constraints(options, prefix)
        if self._model.config.task == "translation":  # or a slot may stand in for an unknown name
            limits.append(constraints.only_from_source(SLOT_IDS, ids, len(self._vocabulary.target)))
        if options.search == "exhaustive":
            return exhaustive_search(problem, ranking, limits)
        if options.search == "sample":
            return sample(problem, options, _seeds(ids, options.seed), ranking, limits)
        return beam_search(
            problem, options.width, ranking, limits, options.alignments, choose, narrowing
        )

    def _problem(
        self, ids: tf.Tensor, options: SearchOptions, forced_tokens: int, share_encoder: bool
    ) -> Problem:
        mask = tf.not_equal(ids, PAD)
        encode = functools.partial(self._model.encode, ids, scan=true_length_scan)
        memory, state = as_subgraph(encode, tf.reduce_any(mask)) if share_encoder else encode()
        by_length = [
            options.max_length or self._profile.output_cap(tokens) + forced_tokens
            for tokens in range(self._profile.max_source_tokens + 1)
        ]
        by_length[:2] = 0, 1  # no source, and one with no text
        caps = tf.gather(by_length, count(mask))
        return Problem(
            step=self._model.step,
            state=state,
            start_id=self._model.start_id,
            caps=caps,
            longest_cap=tf.reduce_max(caps) if ids.shape[1] is None else by_length[ids.shape[1]],
            source_mask=mask,
            memory=memory,
            has_batch_first=_makes_stock_memory(self._model),
        )


def _makes_stock_memory(model: Seq2Seq) -> bool:
    """A user's own class may lay out its keys or its memory in any way."""
    kinds = {type(part) for part in (model, *model.decoder.attentions)}
    return kinds <= {Seq2Seq, BahdanauAttention, LuongAttention}


def _constraints(options: SearchOptions, prefix: list[int]) -> list[Constraint]:
    limits = []
    if options.min_length:
        limits.append(constraints.min_length(options.min_length))
    if prefix:
        limits.append(constraints.forced_prefix(tf.constant(prefix)))
    if options.no_repeat_ngram:
        limits.append(constraints.no_repeated_ngram(options.no_repeat_ngram, len(prefix)))
    return limits


def _seeds(ids: tf.Tensor, seed: int) -> tf.Tensor:
    """A seed for each sentence from its own ids, so that its neighbours change nothing."""
    weights = tf.cast(tf.range(tf.shape(ids)[1]) + 7, tf.int64) ** 3
    digests = tf.reduce_sum(tf.cast(ids, tf.int64) * weights, axis=1)
    return tf.stack([tf.ones_like(digests) * seed, digests], axis=1)
