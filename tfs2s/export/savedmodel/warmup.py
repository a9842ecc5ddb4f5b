"""The requests that TF Serving replays before it lets a version take traffic.

Their few protobuf fields are written out here, because `tensorflow-serving-api`, which defines
them, would tie the TensorFlow release to its own.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import tensorflow as tf

WARMUP = "assets.extra/tf_serving_warmup_requests"


def write_warmup(path: Path, inputs: Mapping[str, Sequence[str]], texts: Sequence[str]) -> None:
    """`inputs` names the inputs of each signature; all are given `texts`."""
    tensor = tf.make_tensor_proto(texts, tf.string).SerializeToString()
    (path / WARMUP).parent.mkdir()
    with tf.io.TFRecordWriter(str(path / WARMUP)) as records:
        for signature, names in inputs.items():
            request = _field(1, _field(3, signature.encode()))  # model_spec.signature_name
            for name in names:
                request += _field(2, _field(1, name.encode()) + _field(2, tensor))  # inputs[name]
            records.write(_field(6, _field(1, request)))  # PredictionLog.predict_log.request


def _field(number: int, content: bytes) -> bytes:
    head, length = [number << 3 | 2], len(content)
    while length > 0x7F:
        head.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*head, length]) + content
