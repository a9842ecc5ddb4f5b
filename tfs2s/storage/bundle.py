"""A trained model with all that it needs to translate, to and from a folder."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tfs2s.config import Config
from tfs2s.errors import ConfigError
from tfs2s.layers.omission import OmissionHead
from tfs2s.model import Seq2Seq
from tfs2s.model.blueprint import blueprint_of, rebuild
from tfs2s.model.precision import all_layers
from tfs2s.options import SearchOptions
from tfs2s.storage import folder
from tfs2s.storage.description import Description
from tfs2s.storage.weights import pack_weights, unpack_weights
from tfs2s.vocabulary.profile import Profile
from tfs2s.vocabulary.vocabulary import Vocabulary

if TYPE_CHECKING:
    from tfs2s.data.prepare import TrainingData

type AnyModel = Seq2Seq | Bundle | str | os.PathLike[str]

_HEAD = "omission/"


@dataclass(frozen=True)
class Bundle:
    """What `load_model` returns: a trained model with all that it needs to translate.

    Attributes:
        model: The Keras model, in float32.
        vocabulary: The SentencePiece models of both sides.
        profile: The lengths that it met in training, from which its limits follow.
        results: The dev scores of the run that made it.
    """

    model: Seq2Seq
    vocabulary: Vocabulary
    profile: Profile
    results: dict[str, Any] = field(default_factory=dict)  # of the run that made it

    def description(self, options: SearchOptions) -> Description:
        config, profile = self.model.config, self.profile
        return Description(
            source_language=config.source_language,
            target_language=config.target_language,
            task=config.task or "translation",
            target_uses_spaces=profile.target_uses_spaces,
            max_source_bytes=profile.max_source_bytes,
            max_source_tokens=profile.max_source_tokens,
            familiar_source_bytes=profile.familiar_source_bytes,
            beam=options.beam,
            alpha=options.alpha,
            has_attention=config.model.has_attention,
            credit=config.credit,
            notes=config.notes,
        )

    def write(self, path: Path, compact: bool = False) -> None:
        """Write all but the `.tflite` and the card. `compact` points into the `.tflite` there."""
        (path / folder.SOURCE_VOCABULARY).write_bytes(self.vocabulary.source_model)
        (path / folder.TARGET_VOCABULARY).write_bytes(self.vocabulary.target_model)
        weights = self.model.weight_values()
        if head := self.model.omission_head:
            weights |= {_HEAD + name: np.asarray(value) for name, value in vars(head).items()}
        tflite = (path / folder.TFLITE).read_bytes() if compact else None
        (path / folder.WEIGHTS).write_bytes(pack_weights(weights, tflite))

        # The paths and URLs of corpora are the trainer's own business, and may hold secrets.
        private = {
            "data": {"train", "dev", "text", "target_text"},
            "training": {"start_from", "anchor", "transfer_from", "back_translator"}
            | {"teacher", "teacher_prompt"},
        }
        manifest = {
            "config": self.model.config.model_dump(mode="json", exclude=private),
            "blueprint": blueprint_of(self.model),
            "frozen": [name for name, w in self.model.named_weights().items() if not w.trainable],
            "profile": asdict(self.profile),
            "results": self.results,
        }
        folder.write_manifest(path, manifest)


def load_model(
    model: str | os.PathLike[str], custom_objects: Mapping[str, Any] | None = None
) -> Bundle:
    """Open a model folder or a shipped name as a Keras model, its vocabulary and its limits.

    Args:
        model: A folder or a shipped name.
        custom_objects: By name, classes of your own that the model needs and that are not
            registered with Keras. Nothing is ever imported on a folder's word.
    """
    stored = folder.Folder(folder.locate(model))
    manifest = stored.manifest
    try:
        config = Config.load(settings=manifest["config"])
        source, target = map(stored.read, (folder.SOURCE_VOCABULARY, folder.TARGET_VOCABULARY))
        vocabulary = Vocabulary(source, target, config.vocabulary)
        profile = Profile(**manifest["profile"])
        config = config.updated({"model.vocabulary_digest": vocabulary.digest})
        network = rebuild(manifest.get("blueprint"), config, "float32", custom_objects)
        weights = unpack_weights(stored.read(folder.WEIGHTS), lambda: stored.read(folder.TFLITE))
        head = {k.removeprefix(_HEAD): weights.pop(k) for k in [*weights] if k.startswith(_HEAD)}
        network.assign_weights(weights)
        _freeze(network, manifest.get("frozen", []))
        network.vocabulary, network.profile = vocabulary, profile
        network.omission_head = OmissionHead(**head) if head else None
        network.is_pretrained = True
        return Bundle(network, vocabulary, profile, manifest["results"])
    except (ValueError, TypeError, KeyError) as error:
        cause = str(error).splitlines()[0]
        raise stored.damaged(f"{folder.MANIFEST} does not fit its files ({cause})") from error


def as_bundle(model: AnyModel, data: TrainingData | None = None) -> Bundle:
    """The caller's own object, with the vocabulary that it was trained on."""
    if isinstance(model, str | os.PathLike):
        model = load_model(model)
    if isinstance(model, Bundle) and model.model.vocabulary is None:
        return model
    network = model.model if isinstance(model, Bundle) else model
    if not isinstance(network, Seq2Seq):
        raise ConfigError(f"this needs a Seq2Seq or a model folder, not {type(model).__name__}")
    if data is not None:
        network.adopt(data)
    if network.vocabulary is None or network.profile is None:
        raise ConfigError("the model's vocabulary is not known: give data=, as prepare returned it")
    network.build_own_layers()
    return Bundle(network, network.vocabulary, network.profile)


def _freeze(model: Seq2Seq, names: list[str]) -> None:
    weights = model.named_weights()
    frozen = {id(weights[name]) for name in names}
    for layer in all_layers(model):
        if layer.trainable_weights and frozen.issuperset(map(id, layer.weights)):
            layer.trainable = False
    for name in names:
        weights[name].trainable = False
