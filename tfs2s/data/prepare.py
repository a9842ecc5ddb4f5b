"""From a corpus to all that training needs."""

import hashlib
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from tfs2s import corpus
from tfs2s.config import Config
from tfs2s.corpus import Pair
from tfs2s.data import defaults
from tfs2s.data.augmentation import Augmenter
from tfs2s.data.hardware import device_and_precision
from tfs2s.data.pipeline import Pipeline
from tfs2s.data.plan import BatchPlan
from tfs2s.errors import InputError
from tfs2s.text.profile import Profile, profile_corpus
from tfs2s.text.vocabulary import Vocabulary
from tfs2s.text.vocabulary_learning import learn_vocabulary

_SAMPLE_CHARACTERS = 20_000_000  # for the vocabulary, however large the corpus
_LEXICON_PAIRS = 100_000
_EXTRA_SHARE = 0.12  # of a batch: pairs with spans to copy


@dataclass(frozen=True)
class Prepared:
    """`train` and `dev` are datasets for `fit`; `config` is complete, for `Seq2Seq`."""

    config: Config
    vocabulary: Vocabulary
    profile: Profile
    pipeline: Pipeline
    train: tf.data.Dataset
    dev: tf.data.Dataset | None
    dev_pairs: list[Pair]
    target_tokens: float  # in an epoch
    fingerprint: str
    report: list[str]


def prepare(
    pairs: Any = None,
    recipe: str | Path | Config | None = None,
    settings: Mapping[str, Any] | None = None,
    *,
    dev: Any = None,
    vocabulary: Vocabulary | None = None,
) -> Prepared:
    """Clean a corpus, hold out a dev set, learn a vocabulary and build the datasets.

    Args:
        pairs: A list or `tf.data.Dataset` of pairs, a table's path or a `CorpusSource`.
            Without it, the recipe's `data.train`.
        recipe: A preset's name, a TOML file or a `Config`.
        settings: Changes to the recipe, such as {"model.cell": "gru"}.
        dev: Like `pairs`. Without it or `data.dev`, some pairs are held out.
        vocabulary: One to use as it is, instead of learning another.
    """
    config = Config.load(recipe, settings)
    sources = list(config.data.train) if pairs is None else [pairs]
    if not sources:
        raise InputError("there is nothing to train on: give a corpus")
    seed = config.training.seed
    collected = corpus.collect(sources, config.data.dev if dev is None else dev, seed=seed)
    store, report = collected.train, collected.report.lines()

    sample = _sample(store, seed)
    vocabulary = vocabulary or learn_vocabulary(sample, config.vocabulary)
    lengths = _token_counts(store, vocabulary)
    weights = np.where(lengths.max(axis=1) <= config.data.max_tokens, store.weights, 0)
    if too_long := np.count_nonzero(store.weights) - np.count_nonzero(weights):
        report.append(f"dropped {too_long:,} over data.max_tokens, {config.data.max_tokens}")
    if not weights.any():
        raise InputError(f"every pair is over data.max_tokens, {config.data.max_tokens}")

    stated = corpus.languages(sources[0])
    config = config.updated(
        {
            "task": config.task or defaults.guess_task(sample[:10_000]),
            "source_language": config.source_language or stated[0],
            "target_language": config.target_language or stated[1],
            "model.source_vocabulary": len(vocabulary.source),
            "model.target_vocabulary": len(vocabulary.target),
        }
    )
    totals = float(weights.sum(dtype=float)), float(weights.astype(float) @ lengths[:, 1])
    work = defaults.Workload(*totals, *device_and_precision())
    config = defaults.complete(config, work)

    augmenter = None
    if config.data.augment and config.task == "translation":
        augmenter = Augmenter(sample[:_LEXICON_PAIRS], vocabulary)
    batch_size = config.training.batch_size or 1
    epochs = defaults.expected_epochs(config, work)
    plan = BatchPlan(lengths, weights, batch_size, epochs, _EXTRA_SHARE if augmenter else 0, seed)
    pipeline = Pipeline(store, plan, vocabulary, augmenter, bool(config.data.subword_sampling))
    return Prepared(
        config,
        vocabulary,
        profile_corpus(sample, lengths[weights > 0]),
        pipeline,
        pipeline.epochs(),
        _dev_dataset(collected.dev, vocabulary, batch_size),
        collected.dev,
        work.target_tokens,
        hashlib.sha256(repr((store.fingerprint, collected.dev)).encode()).hexdigest(),
        report,
    )


def _sample(store: Sequence[Pair], seed: int) -> list[Pair]:
    sample, characters = [], 0
    for index in np.random.default_rng(seed).permutation(len(store)):
        sample.append(store[index])
        characters += sum(map(len, sample[-1]))
        if characters > _SAMPLE_CHARACTERS:
            break
    return sample


def _token_counts(pairs: Sequence[Pair], vocabulary: Vocabulary) -> np.ndarray:
    counts, stream, size = np.empty((len(pairs), 2), np.int32), iter(pairs), 20_000
    for chunk in range(math.ceil(len(pairs) / size)):
        sources, targets = zip(*itertools.islice(stream, size), strict=True)
        rows = counts[chunk * size : (chunk + 1) * size]
        rows[:, 0] = list(map(len, vocabulary.source_ids(sources)))
        rows[:, 1] = list(map(len, vocabulary.target_ids(targets)))
    return counts


def _dev_dataset(
    pairs: list[Pair], vocabulary: Vocabulary, batch_size: int
) -> tf.data.Dataset | None:
    if not pairs:
        return None
    plan = BatchPlan(_token_counts(pairs, vocabulary), np.ones(len(pairs)), batch_size)
    dataset = Pipeline(pairs, plan, vocabulary).from_step(0).take(len(plan))
    return dataset.apply(tf.data.experimental.assert_cardinality(len(plan)))
