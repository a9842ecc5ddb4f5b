"""Starting a run from a trained model."""

from dataclasses import replace

from tfs2s.config import Config
from tfs2s.errors import ConfigError
from tfs2s.text.profile import Profile

_LIMITS = (
    "max_source_bytes",
    "max_source_tokens",
    "familiar_source_bytes",
    "length_ratio",
    "max_target_tokens",
)


def inherit(config: Config, base: Config) -> Config:
    """Take the base's shape, vocabulary, task and credit."""
    own, theirs, unset = config.flat(), base.flat(), Config().flat()
    fixed = [k for k in theirs if k.startswith(("model.", "vocabulary.")) and k != "model.dropout"]
    if clashes := [key for key in fixed if own[key] not in (unset[key], theirs[key])]:
        raise ConfigError(f"training.start_from fixes {', '.join(clashes)}: leave it unset")
    return config.updated(
        {key: theirs[key] for key in fixed}
        | {key: own[key] or theirs[key] for key in ("task", "source_language", "target_language")}
        | {"credit": "\n\n".join(filter(None, [base.credit, config.credit]))}
    )


def widened(profile: Profile, base: Profile) -> Profile:
    """A few short pairs must not shrink what the model can take."""
    return replace(profile, **{k: max(getattr(profile, k), getattr(base, k)) for k in _LIMITS})
