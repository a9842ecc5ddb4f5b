"""The JSON of TF Serving's REST API. No message here repeats a user's text."""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tfs2s.server.limits import Refusal
from tfs2s.server.servable import Inputs, Outputs, Signature

_PATH = re.compile(r"(/v1/models/)([^/:]+)(.*)", re.IGNORECASE)


class Prediction(NamedTuple):
    signature: Signature
    rows: list[Inputs]
    in_columns: bool

    def response(self, outputs: Sequence[Outputs]) -> dict[str, Any]:
        if not self.in_columns:
            return {"predictions": outputs}
        names = self.signature.outputs
        return {"outputs": {name: [row[name] for row in outputs] for name in names}}


def canonical_path(path: str) -> str:
    """All but the model's name may be in any case."""
    match = _PATH.fullmatch(path)
    return match[1].lower() + match[2] + match[3].lower() if match else path


def read_prediction(body: bytes, signatures: Mapping[str, Signature], max_batch: int) -> Prediction:
    try:
        # Bytes that are not UTF-8 stay with their row, which then gets its own status.
        request = json.loads(body.decode("utf-8-sig", "surrogateescape"))
    except (ValueError, RecursionError) as error:
        raise Refusal(400, f"JSON Parse error: {error}") from None
    if not isinstance(request, dict) or ("instances" in request) == ("inputs" in request):
        raise Refusal(400, "The body must be an object with either 'instances' or 'inputs'")
    name = request.get("signature_name", "")
    if not isinstance(name, str) or (name := name or "serving_default") not in signatures:
        known = ", ".join(sorted(signatures))
        raise Refusal(400, f"Serving signature name not found in signature def; there are {known}")

    names = signatures[name].inputs
    if in_columns := "inputs" in request:
        columns = [_batch(column, max_batch) for column in _named(request["inputs"], names)]
        if len(set(map(len, columns))) > 1:
            raise Refusal(400, "All inputs must have the same number of rows")
        rows = list(zip(*columns, strict=True))
    else:
        rows = _instances(_batch(request["instances"], max_batch), names)
    return Prediction(signatures[name], [tuple(map(_text, row)) for row in rows], in_columns)


def version_status(version: int, error: str = "") -> dict[str, Any]:
    return {
        "version": str(version),
        "state": "END" if error else "AVAILABLE",
        "status": {"error_code": "UNKNOWN" if error else "OK", "error_message": error},
    }


def metadata(name: str, version: int, signatures: Mapping[str, Signature]) -> dict[str, Any]:
    definitions = {
        key: {
            "inputs": {name: _tensor(name, "STRING") for name in signature.inputs},
            "outputs": {name: _tensor(name, *kind) for name, kind in signature.outputs.items()},
            "method_name": "tensorflow/serving/predict",
            "defaults": {},
        }
        for key, signature in signatures.items()
    }
    return {
        "model_spec": {"name": name, "signature_name": "", "version": str(version)},
        "metadata": {"signature_def": {"signature_def": definitions}},
    }


def _tensor(name: str, dtype: str, *axes: int) -> dict[str, Any]:
    shape = {"dim": [{"size": str(n), "name": ""} for n in (-1, *axes)], "unknown_rank": False}
    return {"dtype": f"DT_{dtype}", "tensor_shape": shape, "name": f"{name}:0"}


def _batch(values: Any, most: int) -> list[Any]:
    if not isinstance(values, list):
        raise Refusal(400, "Expected a list, with one value for each row")
    if len(values) > most:
        raise Refusal(400, f"The batch has {len(values)} rows, and the limit is {most}")
    return values


def _instances(values: list[Any], names: tuple[str, ...]) -> list[tuple[Any, ...]]:
    """TF Serving refuses a further key in an instance, though it ignores one anywhere else."""
    if not values:
        raise Refusal(400, "No values in 'instances' array")
    for index, value in enumerate(values):
        failure = f"Failed to process element: {index} of 'instances' list"
        if _has_names(value) != _has_names(values[0]):
            raise Refusal(400, f"{failure}: either every element names its inputs, or none does")
        if _has_names(value) and value.keys() != set(names):
            raise Refusal(400, f"{failure}: keys must be equal to: {','.join(names)}")
    return [_named(value, names) for value in values]


def _has_names(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() != {"b64"}


def _named(value: Any, names: tuple[str, ...]) -> tuple[Any, ...]:
    """A lone input may leave out its name."""
    if not _has_names(value):
        value = {names[0]: value}
    if missing := [name for name in names if name not in value]:
        raise Refusal(400, f"Missing named input: {missing[0]}")
    return tuple(value[name] for name in names)


def _text(value: Any) -> bytes:
    match value:
        case str():
            return value.encode(errors="surrogatepass")
        case {"b64": str(encoded)} if len(value) == 1:
            digits = "".join(encoded.split())
            try:
                return base64.b64decode(digits + "=" * (-len(digits) % 4), validate=True)
            except ValueError:
                raise Refusal(400, "Unable to base64 decode") from None
    raise Refusal(400, 'Each value must be a string, or {"b64": string}')
