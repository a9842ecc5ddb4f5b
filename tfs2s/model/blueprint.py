"""How to make a model again: its classes by name, and their arguments as plain data.

Rebuilding imports nothing. It calls only Keras's own layers and classes that the caller has
already registered.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import keras

from tfs2s.config import Config
from tfs2s.errors import ModelError
from tfs2s.model.precision import all_layers, set_policy
from tfs2s.model.seq2seq import Seq2Seq

Blueprint = dict[str, Any]

_CONFIG = "tfs2s.Config"  # stands for the config, which is stored beside the blueprint
_DATA = re.compile("__(?:tuple|bytes|numpy|tensor|keras_tensor|slice|ellipsis)__")
_KERAS_PARTS = re.compile(
    r"keras(?:\.(?:layers|initializers|regularizers|constraints|activations|dtype_policies"
    r"|src\.models\.functional|src\.ops\.(?:core|math|nn|numpy)))?"
)
_ACTIVATION_HOMES = ("builtins", "keras.activations")
# These run code or read files that their arguments name.
_REFUSED = re.compile("Lambda|TFSMLayer|.*Wrapper|.*Lookup|TextVectorization|JaxLayer|FlaxLayer")


def blueprint_of(model: Seq2Seq) -> Blueprint | None:
    """None for the stock model, which its config describes whole."""
    try:
        described = keras.saving.serialize_keras_object(model)
        arguments, own = described["config"], model.config.model_dump(mode="json")
        if type(model) is Seq2Seq and not (arguments.get("attention") or arguments.get("encoder")):
            return None
        arguments = {name: _CONFIG if value == own else value for name, value in arguments.items()}
        names = {key: described[key] for key in ("class_name", "registered_name")}
        return json.loads(json.dumps(names | {"config": arguments}))
    except (NotImplementedError, TypeError) as error:
        cause = " ".join(str(error).split()[:24])
        raise ModelError(f"{type(model).__name__}'s arguments cannot be stored: {cause}") from error


def classes_in(model: Seq2Seq) -> dict[str, type]:
    return {keras.saving.get_registered_name(type(each)): type(each) for each in all_layers(model)}


def rebuild(
    blueprint: Blueprint | None,
    config: Config,
    dtype: str | None = "float32",
    custom_objects: Mapping[str, Any] | None = None,
) -> Seq2Seq:
    """A model with fresh weights."""
    if blueprint is None:
        return Seq2Seq(config, dtype=dtype)
    known = dict(_own_classes(blueprint, custom_objects or {}))
    model_class = known.get(blueprint["registered_name"])
    if not (isinstance(model_class, type) and issubclass(model_class, Seq2Seq)):
        raise ModelError(f"{blueprint['class_name']!a} is not a Seq2Seq")
    own = config.model_dump(mode="json")
    arguments = {name: own if v == _CONFIG else v for name, v in blueprint["config"].items()}
    with keras.saving.custom_object_scope(known):
        model = model_class.from_config(arguments)
    if dtype:
        set_policy(model, keras.dtype_policies.get(dtype))
    return model


def like(model: Seq2Seq, config: Config | None = None, dtype: str | None = "float32") -> Seq2Seq:
    """Another model of the same classes, with a copy of the weights."""
    twin = rebuild(blueprint_of(model), config or model.config, dtype, classes_in(model))
    twin.assign_weights(model.weight_values())
    return twin


def _own_classes(node: Any, given: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each name in a blueprint that is not Keras's own, with what the caller has under it."""
    if isinstance(node, dict) and "class_name" in node and (name := _own_name(node)):
        yield name, _registered(name, given)
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _own_classes(child, given)


def _own_name(node: dict[str, Any]) -> str | None:
    kind, module = node["class_name"], node.get("module") or ""
    if kind == "function":
        is_activation = node["config"] in dir(keras.activations) and node["config"][0] != "_"
        return None if is_activation and module in _ACTIVATION_HOMES else node["config"]
    from_keras = _KERAS_PARTS.fullmatch(module)
    if kind == "__lambda__" or (from_keras and _REFUSED.fullmatch(kind)):
        raise ModelError(f"a stored model cannot hold a {kind}: subclass Layer instead")
    return None if from_keras or _DATA.fullmatch(kind) else node.get("registered_name") or kind


def _registered(name: str, given: Mapping[str, Any]) -> Any:
    """A class that was saved without a package's name may have been registered with one since."""
    bare = name.rpartition(">")[2]
    found = given.get(name) or given.get(bare) or keras.saving.get_registered_object(name)
    later = [v for k, v in keras.saving.get_custom_objects().items() if k.endswith(f">{name}")]
    if not (found or later):
        raise ModelError(
            f"this model needs the class {bare!a}: import it and register it with "
            "@keras.saving.register_keras_serializable(), or give it to load_model in "
            "custom_objects. Its model.tflite translates without it"
        )
    return found or later[-1]
