"""Starting a run from a trained model: a base to go on from, a teacher, or both."""

from dataclasses import replace

from tfs2s.config import Config
from tfs2s.data.prepare import TrainingData
from tfs2s.errors import ConfigError
from tfs2s.model import Seq2Seq
from tfs2s.storage.bundle import Bundle, load_model
from tfs2s.training.distillation import Student, weights_from_teacher
from tfs2s.training.transfer import transferred_weights
from tfs2s.vocabulary.profile import Profile

_LIMITS = (
    "max_source_bytes",
    "max_source_tokens",
    "familiar_source_bytes",
    "length_ratio",
    "max_target_tokens",
)


def origins(config: Config) -> tuple[Bundle | None, Bundle | None]:
    """The base and the teacher."""
    names = config.training.start_from, config.training.teacher
    base, teacher = (load_model(name) if name else None for name in names)
    if base and teacher and base.vocabulary.pieces() != teacher.vocabulary.pieces():
        raise ConfigError("training.start_from and training.teacher have different vocabularies")
    return base, teacher


def first_model(data: TrainingData, base: Bundle | None, teacher: Bundle | None) -> Seq2Seq:
    config = data.config
    dtype = config.training.precision
    model = Student(config, teacher.model, dtype=dtype) if teacher else Seq2Seq(config, dtype=dtype)
    if base:
        model.assign_weights(base.model.weight_values())
    elif teacher:
        model.assign_weights(weights_from_teacher(model, teacher.model))
    elif config.training.transfer_from:
        parent = load_model(config.training.transfer_from)
        model.assign_weights(transferred_weights(model, data.vocabulary, parent))
    return model


def shaped(config: Config) -> Config:
    """Take the shape of the model that the run transfers from."""
    if not config.training.transfer_from:
        return config
    theirs = load_model(config.training.transfer_from).model.config.flat()
    return config.updated(
        {
            k: v
            for k, v in theirs.items()
            if k.startswith("model.") and not k.endswith(("dropout", "vocabulary"))
        }
    )


def inherit(config: Config, base: Config) -> Config:
    """Take the base's vocabulary, task and credit, and its shape unless it is only a teacher."""
    own, theirs, unset = config.flat(), base.flat(), Config().flat()
    origin = "training.start_from" if config.training.start_from else "training.teacher"
    sections = ("model.", "vocabulary.") if config.training.start_from else ("vocabulary.",)
    fixed = [k for k in theirs if k.startswith(sections) and k != "model.dropout"]
    if clashes := [k for k in fixed if own[k] not in (unset[k], theirs[k])]:
        raise ConfigError(f"{origin} fixes {', '.join(clashes)}: leave it unset")
    return config.updated(
        {key: theirs[key] for key in fixed}
        | {key: own[key] or theirs[key] for key in ("task", "source_language", "target_language")}
        | {"credit": "\n\n".join(filter(None, [base.credit, config.credit]))}
    )


def widened(profile: Profile, base: Profile) -> Profile:
    """A few short pairs must not shrink what the model can take."""
    return replace(profile, **{k: max(getattr(profile, k), getattr(base, k)) for k in _LIMITS})
