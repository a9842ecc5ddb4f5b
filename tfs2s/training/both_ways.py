"""`tfs2s.train_both_ways`: a model for each direction, from one corpus."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tfs2s import corpus
from tfs2s.config import Config
from tfs2s.corpus.language_tags import stated_language
from tfs2s.corpus.pipes import keeping_pipes
from tfs2s.corpus.source import as_source
from tfs2s.errors import ConfigError, ModelError
from tfs2s.storage import folder
from tfs2s.training.run import train

_ONE_WAY = (
    "training.start_from",
    "training.teacher",
    "training.back_translator",
)


@keeping_pipes()
def train_both_ways(
    pairs: Any = None,
    recipe: str | Path | Config | None = None,
    settings: Mapping[str, Any] | None = None,
    *,
    out: str | os.PathLike[str],
    dev: Any = None,
    quiet: bool = False,
    started: float | None = None,
) -> tuple[Path, Path]:
    """Train a model for each direction, into two folders such as `out/en-fr` and `out/fr-en`.

    The two runs share `training.minutes`, and the second starts from the first one's layers.

    Args:
        pairs: A list or `tf.data.Dataset` of pairs, a table's path or a `CorpusSource`. Without it,
            the recipe's `data.train` is read.
        recipe: A preset's name, a TOML file or a `Config`.
        settings: Changes to the recipe, such as {"training.minutes": 20}.
        out: The folder for both models. An unfinished run there goes on.
        dev: Like `pairs`. Without it or `data.dev`, some pairs are held out.
        quiet: Print nothing.
        started: The `time.monotonic()` from which `training.minutes` counts; by default, now.

    Returns:
        The folder of the corpus's own direction, then the other.
    """
    config = Config.load(recipe, settings)
    if given := [key for key in _ONE_WAY if config.flat()[key]]:
        raise ConfigError(f"{given[0]} has one direction, so train each way by itself")
    pairs, dev = (each if each is None or as_source(each) else _held(each) for each in (pairs, dev))
    source, target = _languages(config, pairs)
    first, second = Path(out, f"{source}-{target}"), Path(out, f"{target}-{source}")
    if (Path(out) / folder.MANIFEST).exists() or (Path(out) / folder.RUN).exists():
        raise ModelError(f"{out} already holds a model or a run: choose another folder")
    folder.require_room(second)

    minutes = config.training.minutes
    config = config.updated(
        {
            "source_language": source,
            "target_language": target,
            "training.minutes": minutes and minutes / 2,
        }
    )
    if not (first / folder.MANIFEST).exists() or not second.exists():
        train(pairs, config, out=first, dev=dev, quiet=quiet, started=started)
        folder.reserve(second)  # the sign that `first` is this run's own, if it is resumed
    train(_swapped(pairs), _reversed(config, first), out=second, dev=_swapped(dev), quiet=quiet)
    return first, second


def _held(pairs: Any) -> list[corpus.Pair]:
    return list(corpus.read_pairs(pairs))


def _languages(config: Config, pairs: Any) -> tuple[str, str]:
    sources = config.data.train if pairs is None else [pairs]
    stated = corpus.languages(sources[0]) if sources else ("", "")
    source = stated_language(config.source_language or stated[0])
    target = stated_language(config.target_language or stated[1])
    if not (source and target) or source == target:
        raise ConfigError(
            "an app pairs the two models by their languages, so name them: in the table's "
            "header, or as in --languages en,fr"
        )
    return source, target


def _swapped(pairs: Any) -> Any:
    if source := as_source(pairs):
        return replace(source, swap=not source.swap, references=())
    return pairs and [(target, source) for source, target in pairs]


def _reversed(config: Config, first: Path) -> Config:
    units = config.vocabulary
    is_exported = (first / folder.MANIFEST).exists()  # not on a host without TensorFlow
    return config.updated(
        {
            "source_language": config.target_language,
            "target_language": config.source_language,
            "data.train": [_swapped(each) for each in config.data.train],
            "data.dev": _swapped(config.data.dev),
            "vocabulary.source_unit": units.target_unit,
            "vocabulary.target_unit": units.source_unit,
            "training.transfer_from": str(first) if is_exported else config.training.transfer_from,
        }
    )
