"""The least that a sentence can cost: a model's int8 matrix products on LiteRT, alone."""

import statistics
import time
from pathlib import Path

import numpy as np
import tensorflow as tf
from ai_edge_litert.interpreter import Interpreter

import tfs2s
from tfs2s.export.tflite import flatbuffer
from tfs2s.export.tflite.quantization import quantize

BEAM = 5


def floor_seconds(folder: Path, source_tokens: float, target_tokens: float) -> float:
    """For a default-shaped model; both counts include the end token."""
    weights = tfs2s.load_model(folder).model.weight_values()
    each_position, each_source_step, each_target_step = [], [], [weights["embeddings/target"].T]
    for name, matrix in weights.items():
        if name.endswith("recurrent_kernel") and name.startswith("encoder"):
            each_source_step.append(matrix)
        elif name.endswith("kernel"):
            once = name.startswith("encoder") or "/key/" in name or "/value/" in name
            (each_position if once else each_target_step).append(matrix)
    return (
        _products(each_position, round(source_tokens))
        + source_tokens * _products(each_source_step, 1)
        + target_tokens * _products(each_target_step, BEAM)
    )


def _products(matrices: list[np.ndarray], rows: int) -> float:
    multiply = tf.function(lambda *xs: [x @ m for x, m in zip(xs, matrices, strict=True)])
    traced = multiply.get_concrete_function(*(tf.TensorSpec([rows, len(m)]) for m in matrices))
    model = flatbuffer.unpack(tf.lite.TFLiteConverter.from_concrete_functions([traced]).convert())
    quantize(model)
    interpreter = Interpreter(model_content=flatbuffer.pack(model, {}), num_threads=1)
    interpreter.allocate_tensors()
    for detail in interpreter.get_input_details():
        interpreter.set_tensor(detail["index"], np.ones(detail["shape"], np.float32))
    times = []
    for _ in range(500):
        start = time.perf_counter()
        interpreter.invoke()
        times.append(time.perf_counter() - start)
    return statistics.median(times)
