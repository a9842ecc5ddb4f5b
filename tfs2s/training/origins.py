"""Starting a run from trained models: a base to go on from, a teacher, or a parent."""

from typing import NamedTuple

import numpy as np

from tfs2s.config import Config
from tfs2s.data import inheritance
from tfs2s.data.prepare import TrainingData
from tfs2s.errors import ConfigError
from tfs2s.model import Seq2Seq
from tfs2s.model.blueprint import blueprint_of, like
from tfs2s.storage import folder
from tfs2s.storage.bundle import Bundle, load_model
from tfs2s.training.student import Student, weights_from_teacher
from tfs2s.training.transfer import transferred_weights


class Origins(NamedTuple):
    base: Bundle | None = None
    teacher: Bundle | None = None
    parent: Bundle | None = None

    @classmethod
    def of(cls, config: Config) -> Origins:
        recipe = config.training
        # Only a folder of ours has probabilities to give. Any other teacher just translates.
        is_ours = recipe.teacher and folder.is_model(recipe.teacher)
        names = recipe.start_from, recipe.teacher if is_ours else None, recipe.transfer_from
        base, teacher, parent = (load_model(name) if name else None for name in names)
        if base and teacher and base.vocabulary.pieces() != teacher.vocabulary.pieces():
            raise ConfigError(
                "training.start_from and training.teacher have different vocabularies"
            )
        if parent and teacher:
            raise ConfigError("training.transfer_from does not go with a teacher of tfs2s's own")
        cut_to_size = parent or (teacher and base)
        if cut_to_size and blueprint_of(cut_to_size.model):
            raise ConfigError("a model with classes of your own can only be fine-tuned, or teach")
        return cls(base, teacher, parent)

    @property
    def known(self) -> Seq2Seq | None:
        """The model whose vocabulary the run keeps."""
        bundle = self.base or self.teacher
        return bundle.model if bundle else None

    def inherited(self, config: Config) -> Config:
        if self.base:
            return inheritance.going_on_from(config, self.base.model.config, "training.start_from")
        if self.teacher:
            return inheritance.learning_from(config, self.teacher.model.config)
        if self.parent:
            return inheritance.transferring_from(config, self.parent.model.config)
        return config

    def first_model(self, data: TrainingData) -> Seq2Seq:
        config, dtype = data.config, data.config.training.precision
        if self.teacher:
            student = Student(config, self.teacher.model, dtype=dtype)
            start = self.base.model.weight_values() if self.base else None
            student.assign_weights(start or weights_from_teacher(student, self.teacher.model))
            return student
        model = self.plain_model(config, dtype)
        if self.parent:
            model.assign_weights(transferred_weights(model, data.vocabulary, self.parent))
        return model

    def plain_model(self, config: Config, dtype: str | None = "float32") -> Seq2Seq:
        """A model of the class that the run will write."""
        if not self.base:
            return Seq2Seq(config, dtype=dtype)
        model = like(self.base.model, config, dtype)
        model.omission_head = self.base.model.omission_head
        return model

    def anchored(
        self, weights: dict[str, np.ndarray], anchor: float | None
    ) -> dict[str, np.ndarray]:
        """Weights moved back toward the base's, which undoes more of the harm than of the gain."""
        if not (self.base and anchor):
            return weights
        before = self.base.model.weight_values()
        return {name: value + anchor * (before[name] - value) for name, value in weights.items()}
