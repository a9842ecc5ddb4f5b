"""A trained model with all that it needs to translate, to and from a folder."""

import io
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tfs2s.config import Config
from tfs2s.model import Seq2Seq
from tfs2s.options import SearchOptions
from tfs2s.storage import folder
from tfs2s.storage.description import Description
from tfs2s.vocabulary.profile import Profile
from tfs2s.vocabulary.vocabulary import Vocabulary


@dataclass(frozen=True)
class Bundle:
    model: Seq2Seq  # in float32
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
        )

    def write(self, path: Path, weights_dtype: str = "float32") -> None:
        """Write everything but the `.tflite` and the card."""
        (path / folder.SOURCE_VOCABULARY).write_bytes(self.vocabulary.source_model)
        (path / folder.TARGET_VOCABULARY).write_bytes(self.vocabulary.target_model)
        weights = {k: v.astype(weights_dtype) for k, v in self.model.weight_values().items()}
        np.savez(path / folder.WEIGHTS, allow_pickle=False, **weights)
        self.write_manifest(path)

    def write_manifest(self, path: Path) -> None:
        # The paths and URLs of corpora are the trainer's own business, and may hold secrets.
        private = {"data": {"train", "dev"}, "training": {"start_from", "transfer_from", "teacher"}}
        config = self.model.config.model_dump(mode="json", exclude=private)
        folder.write_manifest(
            path, {"config": config, "profile": asdict(self.profile), "results": self.results}
        )


def load_model(model: str | os.PathLike[str]) -> Bundle:
    """Open a model folder or a shipped name as a Keras model, its vocabulary and its limits."""
    stored = folder.Folder(folder.locate(model))
    try:
        config = Config.load(settings=stored.manifest["config"])
        vocabulary = Vocabulary(
            stored.read(folder.SOURCE_VOCABULARY),
            stored.read(folder.TARGET_VOCABULARY),
            config.vocabulary.normalize,
        )
        network = Seq2Seq(config, dtype="float32")
        network.assign_weights(
            dict(np.load(io.BytesIO(stored.read(folder.WEIGHTS)), allow_pickle=False))
        )
        return Bundle(
            network, vocabulary, Profile(**stored.manifest["profile"]), stored.manifest["results"]
        )
    except (ValueError, TypeError, KeyError) as error:
        cause = str(error).splitlines()[0]
        raise stored.damaged(f"{folder.MANIFEST} does not fit its files ({cause})") from error
