"""What a run takes over from a trained model: its vocabulary, its shape or both."""

from tfs2s.config import Config
from tfs2s.errors import ConfigError

_OWN_TO_A_RUN = ("model.dropout",)
_FOLLOWS_THE_VOCABULARY = (
    "model.source_vocabulary",
    "model.target_vocabulary",
    "model.vocabulary_digest",
)


def going_on_from(config: Config, base: Config, origin: str = "the base model") -> Config:
    """Everything but the recipe: the vocabulary, shape, task, credit and stated limits."""
    config = _with_text_of(_with_keys(config, base, ("model.", "vocabulary."), origin), base)
    return config.updated({"notes": _joined(base.notes, config.notes)})


def learning_from(config: Config, teacher: Config) -> Config:
    return _with_text_of(_with_keys(config, teacher, ("vocabulary.",), "training.teacher"), teacher)


def transferring_from(config: Config, parent: Config) -> Config:
    shape = parent.updated(dict.fromkeys(_FOLLOWS_THE_VOCABULARY))
    config = _with_keys(config, shape, ("model.",), "training.transfer_from")
    return config.updated({"credit": _joined(parent.credit, config.credit)})


def _with_keys(config: Config, base: Config, sections: tuple[str, ...], origin: str) -> Config:
    own, theirs, unset = config.flat(), base.flat(), Config().flat()
    fixed = [key for key in theirs if key.startswith(sections) and key not in _OWN_TO_A_RUN]
    if clashes := [key for key in fixed if own[key] not in (unset[key], theirs[key])]:
        raise ConfigError(f"{origin} fixes {', '.join(clashes)}: leave it unset")
    return config.updated({key: theirs[key] for key in fixed})


def _with_text_of(config: Config, base: Config) -> Config:
    own, theirs = config.flat(), base.flat()
    stated = {
        key: own[key] or theirs[key] for key in ("task", "source_language", "target_language")
    }
    return config.updated(stated | {"credit": _joined(base.credit, config.credit)})


def _joined(first: str, second: str) -> str:
    return second if first in second else "\n\n".join(filter(None, [first, second]))
