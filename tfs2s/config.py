"""The one typed configuration behind the command line and the Python API.

A setting left at None is chosen to suit the corpus and the time budget (`data/defaults.py`).
"""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from tfs2s.corpus import CorpusSource
from tfs2s.errors import ConfigError

PRESETS = Path(__file__).with_name("presets")
FINE_TUNING_RATE = 0.0004

Width = Annotated[int, Field(ge=1, le=8192)]
Depth = Annotated[int, Field(ge=1, le=24)]
Count = Annotated[int, Field(ge=1)]
Fraction = Annotated[float, Field(ge=0, lt=1)]
Probability = Annotated[float, Field(ge=0, le=1)]
Unit = Literal["subword", "word", "character"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class DataConfig(Section):
    train: tuple[CorpusSource, ...] = ()
    dev: CorpusSource | None = None
    text: tuple[CorpusSource, ...] = ()
    target_text: tuple[CorpusSource, ...] = ()
    max_tokens: Annotated[int, Field(ge=2, le=2048)] = 512
    augment: bool = True
    subword_sampling: bool | None = None


class VocabularyConfig(Section):
    size: Annotated[int, Field(ge=300, le=64_000)] | None = None
    joint: bool = True
    source_unit: Unit = "subword"
    target_unit: Unit = "subword"
    normalize: bool = True
    fold_capitals: bool | None = None

    @property
    def folds_capitals(self) -> bool:
        return self.normalize if self.fold_capitals is None else self.fold_capitals


class ModelConfig(Section):
    blocks: bool = True
    context: Literal["none", "fixed", "bahdanau", "luong"] = "luong"
    score: Literal["general", "dot", "concat"] = "general"
    heads: Annotated[int, Field(ge=1, le=64)] = 4
    input_feeding: bool = False
    cell: Literal["lstm", "gru", "rnn"] = "lstm"
    units: Width | None = None
    encoder_units: Width | None = None
    embedding_size: Width | None = None
    feed_forward_units: Width | None = None
    attention_units: Width | None = None
    encoder_layers: Depth | None = None
    decoder_layers: Depth | None = None
    bidirectional: bool = True
    reverse_source: bool = False
    hand_over: Literal["none", "top", "layers"] = "none"
    start_token: Literal["start", "end"] = "start"
    tie_output: bool = True
    dropout: Fraction | None = None
    source_vocabulary: Count | None = None
    target_vocabulary: Count | None = None
    vocabulary_digest: str | None = None

    @property
    def width(self) -> int:
        return self.units or 256

    @property
    def encoder_width(self) -> int:
        return self.encoder_units or self.width

    @property
    def embedding_width(self) -> int:
        return self.embedding_size or self.width

    @property
    def feed_forward_width(self) -> int:
        return (self.feed_forward_units or 2 * self.width) if self.blocks else 0

    @property
    def has_attention(self) -> bool:
        return self.context in ("bahdanau", "luong")


class TrainingConfig(Section):
    epochs: Count | None = None
    minutes: Annotated[float, Field(gt=0)] | None = None
    batch_size: Annotated[int, Field(ge=1, le=65_536)] | None = None
    accumulate: Count = 1
    optimizer: Literal["adamw", "muon"] | None = None
    embedding_rate: Annotated[float, Field(gt=0, le=100)] | None = None
    learning_rate: Annotated[float, Field(gt=0)] | None = None
    final_rate: Probability = 0.02
    weight_decay: Annotated[float, Field(ge=0)] = 0.05
    label_smoothing: Fraction = 0.1
    r_drop: Annotated[float, Field(ge=0)] | None = None
    ema: Fraction | None = None
    teacher_forcing: Probability = 1.0
    teacher_forcing_end: Probability | None = None
    teacher_forcing_steps: Count | None = None
    patience: Count = 8
    precision: Literal["float32", "mixed_bfloat16", "mixed_float16"] | None = None
    start_from: str | None = None
    anchor: Fraction | None = None
    transfer_from: str | None = None
    teacher: str | None = None
    teacher_share: Probability = 1.0
    teacher_prompt: str = ""
    teacher_beam: Annotated[int, Field(ge=1, le=16)] = 1
    teacher_time: Annotated[float, Field(gt=0, le=0.9)] = 0.35
    back_translator: str | None = None
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 1


class Config(Section):
    """Every setting of a run, in the sections `data`, `vocabulary`, `model` and `training`.

    It cannot be changed in place. docs/config.md lists the keys.
    """

    task: Literal["translation", "summary", "dialogue", "transduction"] | None = None
    source_language: str = ""
    target_language: str = ""
    credit: str = ""
    notes: str = ""
    data: DataConfig = DataConfig()
    vocabulary: VocabularyConfig = VocabularyConfig()
    model: ModelConfig = ModelConfig()
    training: TrainingConfig = TrainingConfig()

    @classmethod
    def load(
        cls, recipe: str | Path | Config | None = None, settings: Mapping[str, Any] | None = None
    ) -> Config:
        """Read a recipe, apply some settings to it, and check the result.

        Args:
            recipe: A preset's name, a TOML file or a `Config`. Without it, the defaults.
            settings: Values by key, such as {"model.cell": "gru"}.
        """
        values = recipe.model_dump() if isinstance(recipe, Config) else _read_recipe(recipe)
        try:
            return cls.model_validate(_nest({**_flatten(values), **_flatten(settings or {})}))
        except ValidationError as error:
            raise ConfigError("; ".join(map(_explain, error.errors()))) from None

    def updated(self, settings: Mapping[str, Any]) -> Config:
        """A copy with some changes.

        Args:
            settings: Values by key.
        """
        return Config.load(self, settings)

    def flat(self) -> dict[str, Any]:
        """Every value, by a key such as `model.cell`."""
        return _flatten(self.model_dump(mode="json"))

    @model_validator(mode="after")
    def _refuse_nonsense(self) -> Self:
        for broken, message in _conflicts(self):
            if broken:
                raise ValueError(message)
        return self


def parse_settings(assignments: Iterable[str]) -> dict[str, Any]:
    """Turn KEY=VALUE strings into settings; validation converts each value to its key's type."""
    settings: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise ConfigError(f"--set takes KEY=VALUE, not {assignment!r}")
        settings[key.strip()] = None if value == "auto" else value
    return settings


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def _conflicts(config: Config) -> list[tuple[bool, str]]:
    model, training, vocabulary = config.model, config.training, config.vocabulary
    luong = model.context == "luong"
    depths = {model.encoder_layers, model.decoder_layers}
    return [
        (model.blocks and not luong, "model.blocks=true needs model.context=luong"),
        (model.blocks and model.input_feeding, "model.input_feeding needs model.blocks=false"),
        (model.input_feeding and not luong, "model.input_feeding needs model.context=luong"),
        (model.score != "general" and not luong, "model.score needs model.context=luong"),
        (model.heads > 1 and not luong, "model.heads above 1 needs model.context=luong"),
        (
            model.heads > 1 and model.score != "general",
            f"model.score={model.score} needs model.heads=1",
        ),
        (model.width % model.heads > 0, "model.units must be a multiple of model.heads"),
        (
            model.score == "dot" and model.encoder_width != model.width,
            "model.score=dot needs model.encoder_units equal to model.units",
        ),
        (
            model.bidirectional and model.encoder_width % 2 > 0,
            "model.bidirectional needs an even model.encoder_units (or model.units)",
        ),
        (
            model.blocks and {model.encoder_width, model.embedding_width} != {model.width},
            "model.blocks=true needs model.encoder_units and model.embedding_size "
            "equal to model.units",
        ),
        (
            not model.blocks and model.feed_forward_units is not None,
            "model.feed_forward_units needs model.blocks=true",
        ),
        (
            model.tie_output and model.embedding_width != model.width,
            "model.tie_output needs model.embedding_size equal to model.units",
        ),
        (
            model.context == "none" and model.hand_over == "none",
            "with model.context=none and model.hand_over=none the decoder never sees the source",
        ),
        (
            model.hand_over == "layers" and (len(depths) > 1 or None in depths),
            "model.hand_over=layers needs equal model.encoder_layers and model.decoder_layers",
        ),
        (
            vocabulary.joint and vocabulary.source_unit != vocabulary.target_unit,
            "vocabulary.source_unit and vocabulary.target_unit differ: set vocabulary.joint=false",
        ),
        (
            bool(config.data.subword_sampling) and vocabulary.source_unit != "subword",
            "data.subword_sampling needs vocabulary.source_unit=subword",
        ),
        (
            bool(training.r_drop) and model.dropout == 0,
            "training.r_drop needs model.dropout above 0",
        ),
        (
            bool(training.transfer_from and training.start_from),
            "training.transfer_from does not go with training.start_from",
        ),
        (
            bool(config.data.text or training.teacher_prompt) and not training.teacher,
            "--text (data.text) and --prompt need a --teacher",
        ),
        (
            bool(config.data.target_text) != bool(training.back_translator),
            "data.target_text and training.back_translator go together",
        ),
        (
            bool(training.anchor) and not training.start_from,
            "training.anchor needs training.start_from",
        ),
        (
            training.teacher_forcing_steps is not None and training.teacher_forcing_end is None,
            "training.teacher_forcing_steps needs training.teacher_forcing_end",
        ),
    ]


def _read_recipe(recipe: str | Path | None) -> dict[str, Any]:
    if recipe is None:
        return {}
    path = PRESETS / f"{recipe}.toml" if recipe in preset_names() else Path(recipe)
    if not path.is_file():
        presets = ", ".join(preset_names())
        raise ConfigError(f"{recipe} is neither a config file nor a preset ({presets})")
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ConfigError(f"{path} is not TOML in UTF-8: {error}") from None
    base = values.pop("preset", None)
    if base is not None and base not in preset_names():
        raise ConfigError(f"{path}: preset must be one of {', '.join(preset_names())}")
    return {**_flatten(_read_recipe(base)), **_flatten(values)}


def _flatten(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        if isinstance(value, Mapping) and not prefix and "." not in key:
            flat |= _flatten(value, f"{key}.")
        else:
            flat[prefix + key] = value
    return flat


def _nest(flat: Mapping[str, Any]) -> dict[str, Any]:
    known = Config().flat()
    nested: dict[str, Any] = {}
    for key, value in flat.items():
        if key not in known:
            close = [name for name in known if name.endswith(f".{key}")]
            close += difflib.get_close_matches(key, known, n=1)
            hint = f"; did you mean {close[0]}?" if close else ""
            raise ConfigError(f"unknown config key {key}{hint}")
        section, _, name = key.rpartition(".")
        (nested.setdefault(section, {}) if section else nested)[name] = value
    return nested


def _explain(problem: Any) -> str:
    message = problem["msg"].removeprefix("Value error, ")
    key = ".".join(map(str, problem["loc"]))
    return f"{key}: {message}" if key else message
