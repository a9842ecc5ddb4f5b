"""Editing a converted model, and writing it back small."""

from collections.abc import Mapping
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from tfs2s.litert.metadata import CHECKSUM, checksum, entry_places

Model = Any  # the schema's ModelT


def unpack(content: bytes) -> Model:
    model = schema.ModelT.InitFromPackedBuf(content, 0)
    for buffer in model.buffers:
        if buffer.offset > 1:  # the converter puts its data after the flatbuffer
            buffer.data = np.frombuffer(content, np.uint8, buffer.size, buffer.offset)
        buffer.offset = buffer.size = 0
    return model


def operator_kind(model: Model, operator: Any) -> int:
    code = model.operatorCodes[operator.opcodeIndex]
    return max(code.builtinCode, code.deprecatedBuiltinCode)


def add_buffer(model: Model, content: bytes) -> int:
    model.buffers.append(schema.BufferT(data=np.frombuffer(content, np.uint8)))
    return len(model.buffers) - 1


def add_tensor(graph: Any, kind: int, shape: Any, buffer: int = 0) -> int:
    graph.tensors.append(schema.TensorT(np.array(shape, np.int32), kind, buffer, hasRank=True))
    return len(graph.tensors) - 1


def operator_code(model: Model, kind: int, version: int) -> int:
    for index, code in enumerate(model.operatorCodes):
        if (code.builtinCode, code.version) == (kind, version):
            return index
    model.operatorCodes.append(schema.OperatorCodeT(kind, version=version, builtinCode=kind))
    return len(model.operatorCodes) - 1


def new_operator(model: Model, name: str, version: int, inputs: list[int], output: int) -> Any:
    code = operator_code(model, getattr(schema.BuiltinOperator, name.upper()), version)
    operator = schema.OperatorT(code, np.array(inputs, np.int32), np.array([output], np.int32))
    operator.builtinOptionsType = getattr(schema.BuiltinOptions, f"{name}Options")
    operator.builtinOptions = getattr(schema, f"{name}OptionsT")()
    return operator


def pack(model: Model, metadata: Mapping[str, bytes]) -> bytes:
    """Serialise with `metadata` and a checksum, storing nothing twice."""
    entries = {**metadata, CHECKSUM: b"tfs\xff"}  # unlike any other buffer, so it is not shared
    model.metadata = [schema.MetadataT(k, add_buffer(model, v)) for k, v in entries.items()]
    builder = _SharingBuilder()
    builder.Finish(model.Pack(builder), b"TFL3")
    content = builder.Output()
    place = entry_places(content)[CHECKSUM]
    content[place] = checksum(content, place)
    return bytes(content)


class _SharingBuilder(flatbuffers.Builder):
    """Points equal vectors and tables (shapes, scales, tensors, options) at one copy."""

    def __init__(self) -> None:
        super().__init__(1 << 20)
        self._vectors: dict[tuple[str, bytes], int] = {}
        self._tables: dict[tuple, int] = {}
        self._fields: list[tuple[str, tuple]] = []

    def CreateNumpyVector(self, vector: np.ndarray) -> int:
        key = (vector.dtype.str, vector.tobytes())
        if key not in self._vectors:
            if vector.dtype == np.uint8:
                self.Prep(16, vector.nbytes)  # weights must be aligned
            self._vectors[key] = super().CreateNumpyVector(vector)
        return self._vectors[key]

    # A table's fields are noted first, and written only if no equal table has been.
    def StartObject(self, count: int) -> None:
        self._fields = [("StartObject", (count,))]

    def PrependSlot(self, *field: Any) -> None:
        self._fields.append(("PrependSlot", field))

    def PrependUOffsetTRelativeSlot(self, *field: Any) -> None:
        self._fields.append(("PrependUOffsetTRelativeSlot", field))

    def EndObject(self) -> int:
        key = tuple(self._fields)
        if key not in self._tables:
            for method, arguments in key:
                getattr(super(), method)(*arguments)
            self._tables[key] = super().EndObject()
        return self._tables[key]
