"""The engine that runs an exported SavedModel: in a v1 session, as TF Serving does.

`tf.saved_model.load` would run whatever restoring and initialising ops the file names. This runs
only the signatures, once their ops are vetted, and reads the weights itself.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from google.protobuf.message import DecodeError
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel
from tensorflow.core.protobuf.trackable_object_graph_pb2 import TrackableObjectGraph

from tfs2s.errors import ModelError
from tfs2s.export.savedmodel import versions
from tfs2s.export.savedmodel.ops import vetted_subgraph
from tfs2s.hypotheses import Hypothesis, hypotheses
from tfs2s.options import SearchOptions
from tfs2s.storage.description import Description, glossary_from_json

_BATCH = 64
_DAMAGE = (OSError, ValueError, TypeError, LookupError, DecodeError, tf.errors.OpError)

Row = dict[str, Any]


class SavedModelEngine:
    """Safe to call from several threads. Of the search options, it heeds n_best and alignments."""

    def __init__(self, path: Path, threads: int | None = None) -> None:
        if not (path / versions.DESCRIPTION).is_file():
            raise ModelError(f"{path} is damaged, or was not exported by tfs2s")
        self.description = Description.from_json((path / versions.DESCRIPTION).read_bytes(), path)
        self.glossary: dict[str, str] = {}
        try:
            if self.description.glossary_entries:
                self.glossary = glossary_from_json((path / versions.GLOSSARY).read_bytes(), path)
            self._pieces = json.loads((path / versions.PIECES).read_bytes())
            self._open(path, threads)
            for name, (inputs, _) in self._signatures.items():  # the first run is the slow one
                self.run(name, **dict.fromkeys(inputs, ("a",)))
        except _DAMAGE as error:
            raise ModelError(f"{path} is damaged: its graph or weights cannot be read") from error

    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        listing = "n_best" if options.n_best > 1 else "serving_default"
        results = []
        for row in self.run("alignments" if options.alignments else listing, source=sentences):
            aligned = None
            if options.alignments:
                aligned = (self._pieces, row["source_ids"], row["target_ids"], row["attention"])
            targets, scores = np.atleast_1d(row["target"], row["score"])
            listed = targets[: options.n_best], scores, row["status"]
            results.append(hypotheses(*listed, aligned, row.get("omission")))
        return results

    def run(self, signature: str, **inputs: Sequence[str | bytes]) -> list[Row]:
        """The outputs for each row. Rows run in batches of like length."""
        feeds, fetches = self._signatures[signature]
        order = np.argsort(list(map(len, inputs["source"])), kind="stable").tolist()
        rows: list[Row] = [{}] * len(order)
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            values = {feeds[name]: [inputs[name][index] for index in batch] for name in feeds}
            outputs = self._session.run(fetches, values)
            for place, index in enumerate(batch):
                rows[index] = {name: output[place] for name, output in outputs.items()}
        return rows

    def _open(self, path: Path, threads: int | None) -> None:
        (stored,) = SavedModel.FromString((path / versions.GRAPH).read_bytes()).meta_graphs
        names = ["serving_default", "n_best", "score"]
        self._signatures = {
            name: [
                {key: tensor.name for key, tensor in side.items()}
                for side in (stored.signature_def[name].inputs, stored.signature_def[name].outputs)
            ]
            for name in names + ["alignments"] * self.description.has_attention
        }
        outputs = [name for _, fetches in self._signatures.values() for name in fetches.values()]
        with tf.Graph().as_default() as graph:
            tf.import_graph_def(vetted_subgraph(stored.graph_def, outputs, path), name="")
            weights = dict(_weights(path))
            assignments, values = [], {}
            for handle in [op for op in graph.get_operations() if op.type == "VarHandleOp"]:
                value = tf.compat.v1.placeholder(handle.get_attr("dtype"))
                values[value] = weights[handle.get_attr("shared_name").decode()]
                assignments.append(
                    tf.raw_ops.AssignVariableOp(resource=handle.outputs[0], value=value)
                )
        settings = tf.compat.v1.ConfigProto(intra_op_parallelism_threads=threads or 0)
        self._session = tf.compat.v1.Session(graph=graph, config=settings)
        self._session.run(assignments, values)


def _weights(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    checkpoint = tf.train.load_checkpoint(str(path / "variables" / "variables"))
    index = TrackableObjectGraph.FromString(checkpoint.get_tensor("_CHECKPOINTABLE_OBJECT_GRAPH"))
    for node in index.nodes:
        for stored in node.attributes:
            yield stored.full_name, checkpoint.get_tensor(stored.checkpoint_key)
