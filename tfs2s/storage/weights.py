"""A folder's `weights.npz`: named arrays, some of which may point into its `.tflite`."""

import io
from collections.abc import Callable, Mapping

import numpy as np

_PLACE, _SCALES = "@place", "@scales"


def to_int8(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rounded matrix, and the scale of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), np.float32(1e-8)) / 127
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def pack_weights(weights: Mapping[str, np.ndarray], tflite: bytes | None = None) -> bytes:
    """With `tflite`, a matrix that it holds in int8 is stored only as its place and scales."""
    arrays: dict = {}
    for name, value in weights.items():
        arrays |= (tflite and _pointer(name, value, tflite)) or {name: value}
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()


def unpack_weights(content: bytes, tflite: Callable[[], bytes]) -> dict[str, np.ndarray]:
    arrays = dict(np.load(io.BytesIO(content), allow_pickle=False))
    pointed = [name.removesuffix(_PLACE) for name in arrays if name.endswith(_PLACE)]
    file = tflite() if pointed else b""
    for name in pointed:
        start, width, transposed = arrays.pop(name + _PLACE).tolist()
        scales = arrays.pop(name + _SCALES)[:, None]
        matrix = (
            np.frombuffer(file, np.int8, len(scales) * width, start).reshape(-1, width) * scales
        )
        arrays[name] = matrix.T if transposed else matrix
    return arrays


def _pointer(name: str, value: np.ndarray, tflite: bytes) -> dict[str, np.ndarray]:
    for transposed, matrix in enumerate((value, value.T) if value.ndim == 2 else ()):
        rounded, scales = to_int8(matrix)
        if (start := tflite.find(rounded.tobytes())) >= 0:
            place = np.array([start, matrix.shape[1], transposed])
            return {name + _PLACE: place, name + _SCALES: scales}
    return {}
