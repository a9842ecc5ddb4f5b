"""From a corpus to all that training needs."""

from __future__ import annotations

import functools
import hashlib
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tfs2s import corpus
from tfs2s.config import Config
from tfs2s.corpus import Pair
from tfs2s.data import defaults
from tfs2s.data.augmentation import Augmenter
from tfs2s.data.hardware import device_and_precision, keep_freed_memory
from tfs2s.data.inheritance import going_on_from
from tfs2s.data.pipeline import Pipeline, as_dataset
from tfs2s.data.plan import BatchPlan
from tfs2s.data.suitability import require_suitable
from tfs2s.data.task import guess_task
from tfs2s.data.token_store import TokenStore
from tfs2s.errors import ConfigError, InputError
from tfs2s.vocabulary.learning import learn_vocabulary
from tfs2s.vocabulary.profile import Profile, profile_corpus
from tfs2s.vocabulary.vocabulary import Vocabulary

if TYPE_CHECKING:
    import tensorflow as tf

    from tfs2s.model import Seq2Seq
    from tfs2s.storage.bundle import Bundle

_SAMPLE_CHARACTERS = 20_000_000  # for the vocabulary, however large the corpus
_LEXICON_PAIRS = 100_000
# The share of a batch that is pairs with spans to copy. A long run needs no more of them in all.
_EXTRA_SHARE, _LEAST_EXTRA_SHARE, _ENOUGH_EXTRAS = 0.12, 0.06, 200_000


@dataclass(frozen=True)
class TrainingData:
    """What `prepare` returns: a corpus that is ready for `fit`.

    Attributes:
        config: The recipe with every open setting chosen, for `Seq2Seq`.
        vocabulary: The SentencePiece models of both sides.
        dev_pairs: The dev set, as text.
        report: Lines that say what was read and what was dropped.
    """

    config: Config
    vocabulary: Vocabulary
    profile: Profile
    pipeline: Pipeline
    dev_pairs: list[Pair]
    has_real_dev: bool  # false if a teacher wrote it
    target_tokens: float  # in an epoch
    fingerprint: str
    report: list[str]

    @functools.cached_property
    def train(self) -> tf.data.Dataset:
        """Batches of `((source, target), target)`, as int32 ids [batch, time] padded with 0.

        Each pass over it is a new epoch, shuffled and augmented afresh.
        """
        return self._marked(self.pipeline.epochs())

    @functools.cached_property
    def dev(self) -> tf.data.Dataset | None:
        """The dev pairs in batches like those of `train`, without augmentation."""
        if not self.dev_pairs:
            return None
        tokens, batch_size = (
            TokenStore(self.dev_pairs, self.vocabulary),
            self.config.training.batch_size,
        )
        plan = BatchPlan(tokens.lengths, np.ones(len(self.dev_pairs)), batch_size or 1)
        pipeline = Pipeline(self.dev_pairs, tokens, plan, self.vocabulary)
        steps = len(plan)
        return self._marked(
            as_dataset(lambda: itertools.islice(pipeline.from_step(0), steps), steps)
        )

    def _marked(self, dataset: tf.data.Dataset) -> tf.data.Dataset:
        """Let `fit` see which vocabulary the ids belong to."""
        dataset.training_data = self
        return dataset


def prepare(
    pairs: Any = None,
    recipe: str | Path | Config | Seq2Seq | Bundle | None = None,
    settings: Mapping[str, Any] | None = None,
    *,
    dev: Any = None,
    vocabulary: Vocabulary | None = None,
) -> TrainingData:
    """Clean a corpus, hold out a dev set, learn a vocabulary and build the datasets.

    Args:
        pairs: A list or `tf.data.Dataset` of pairs, a table's path or a `CorpusSource`.
            Without it, the recipe's `data.train`.
        recipe: A preset's name, a TOML file or a `Config`. To fine-tune, a trained model or what
            `load_model` returned: the pairs are then cut into its pieces.
        settings: Changes to the recipe, such as {"model.cell": "gru"}.
        dev: Like `pairs`. Without it or `data.dev`, some pairs are held out.
        vocabulary: One to use as it is, instead of learning another.

    Returns:
        The datasets, and the completed config for `Seq2Seq`.
    """
    keep_freed_memory()  # for the `fit` that follows
    if recipe is None or isinstance(recipe, str | Path | Config):
        return prepare_for(pairs, Config.load(recipe, settings), dev, None, vocabulary)
    base: Any = getattr(recipe, "model", recipe)
    if getattr(base, "vocabulary", None) is None:
        raise ConfigError("recipe must be a preset, a file, a Config, or a loaded or fitted model")
    config = going_on_from(Config.load(None, settings), base.config)
    return prepare_for(pairs, config, dev, base, base.vocabulary)


def prepare_for(
    pairs: Any,
    config: Config,
    dev: Any,
    base: Seq2Seq | None,
    vocabulary: Vocabulary | None,
    synthetic: Sequence[corpus.SyntheticPairs] = (),
) -> TrainingData:
    """`base` is a trained model that must know these languages, and whose limits are kept."""
    if (config.data.text or config.data.target_text) and not synthetic:
        raise ConfigError("data.text and data.target_text are translated by train, not by prepare")
    sources = [*(config.data.train if pairs is None else [pairs]), *synthetic]
    if not sources:
        raise InputError("there is nothing to train on: give a corpus")
    seed = config.training.seed
    collected = corpus.collect(sources, config.data.dev if dev is None else dev, seed=seed)
    store, report = collected.train, collected.report.lines()

    sample = _sample(store, seed)
    stated = corpus.languages(sources[0])
    if base and vocabulary:
        require_suitable(base, vocabulary, sample, stated)
    if config.task is None:
        config = config.updated({"task": guess_task(sample[:10_000])})
        report.append(f"The task looks like {config.task}; set task if it is another")
    if vocabulary is None and config.vocabulary.fold_capitals is None:  # case can be the point
        folds = config.vocabulary.normalize and config.task != "transduction"
        config = config.updated({"vocabulary.fold_capitals": folds})
    device, precision = device_and_precision()
    most_pieces = defaults.most_pieces(config, int(store.sizes.sum(dtype=np.int64)), device)
    vocabulary = vocabulary or learn_vocabulary(sample, config.vocabulary, most_pieces)
    tokens = TokenStore(store, vocabulary)
    lengths = tokens.lengths
    weights = np.where(lengths.max(axis=1) <= config.data.max_tokens, store.weights, 0)
    if too_long := np.count_nonzero(store.weights) - np.count_nonzero(weights):
        report.append(f"Dropped {too_long:,} over data.max_tokens, {config.data.max_tokens}")
    if not weights.any():
        raise InputError(f"every pair is over data.max_tokens, {config.data.max_tokens}")

    config = config.updated(
        {
            "source_language": config.source_language or stated[0],
            "target_language": config.target_language or stated[1],
            "model.source_vocabulary": len(vocabulary.source),
            "model.target_vocabulary": len(vocabulary.target),
            "model.vocabulary_digest": vocabulary.digest,
        }
    )
    totals = float(weights.sum(dtype=float)), float(weights.astype(float) @ lengths[:, 1])
    work = defaults.Workload(*totals, device, precision)
    config = defaults.complete(config, work)

    augmenter = None
    if config.data.augment and config.task == "translation":
        augmenter = Augmenter(sample[:_LEXICON_PAIRS], vocabulary)
    batch_size = config.training.batch_size or 1
    epochs = defaults.expected_epochs(config, work)
    extras = min(max(_ENOUGH_EXTRAS / (epochs * work.pairs), _LEAST_EXTRA_SHARE), _EXTRA_SHARE)
    plan = BatchPlan(lengths, weights, batch_size, epochs, extras if augmenter else 0, seed, device)
    sample_pieces = bool(config.data.subword_sampling)
    pipeline = Pipeline(store, tokens, plan, vocabulary, augmenter, sample_pieces)
    profile = profile_corpus(sample, lengths[weights > 0])
    return TrainingData(
        config,
        vocabulary,
        profile.widened(base.profile) if base and base.profile else profile,
        pipeline,
        collected.dev,
        collected.report.has_real_dev,
        work.target_tokens,
        hashlib.sha256(repr((store.fingerprint, collected.dev)).encode()).hexdigest(),
        report,
    )


def _sample(store: Sequence[Pair], seed: int) -> list[Pair]:
    sample, characters = [], 0
    for index in np.random.default_rng(seed).permutation(len(store)):
        sample.append(store[int(index)])
        characters += sum(map(len, sample[-1]))
        if characters > _SAMPLE_CHARACTERS:
            break
    return sample
