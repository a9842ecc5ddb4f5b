"""TensorFlow's converter, run as a program, because it can abort its process.

It is given a traced SavedModel, so it needs none of the user's code.
"""

import gc
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from tfs2s.child import REFUSED, run_module
from tfs2s.errors import ExportError


def convert(module: Any, function: Any) -> bytes:
    """The float32 flatbuffer of a traced function, whose variables `module` holds."""
    import tensorflow as tf

    with tempfile.TemporaryDirectory() as scratch:
        options = tf.saved_model.SaveOptions(experimental_custom_gradients=False)
        tf.saved_model.save(module, scratch, function, options)
        run_module(__name__, scratch, Path(scratch, "out"))
        return Path(scratch, "out").read_bytes()


def _convert(saved_model: str) -> bytes:
    import tensorflow as tf

    converter = tf.lite.TFLiteConverter.from_saved_model(saved_model)
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS]
    converter.experimental_enable_resource_variables = False
    converter._experimental_enable_dynamic_update_slice = True
    # Or it would take the file apart and put it together again in Python, three times.
    converter._experimental_use_buffer_offset = True
    try:
        return converter.convert()
    except Exception as error:  # its own class is not public
        pattern = r"'tf\.(\w+)' op is neither a custom op nor a flex op"
        if not (lacking := sorted(set(re.findall(pattern, str(error))))):
            raise
        raise ExportError(
            f"the model uses {', '.join(lacking)}, for which LiteRT has no builtin op"
        ) from error


if __name__ == "__main__":
    # TensorFlow imports in half the time without these, and without the garbage collector.
    sys.modules.update(keras=None, jax=None)  # type: ignore[call-overload]
    gc.disable()
    try:
        Path(sys.argv[2]).write_bytes(_convert(sys.argv[1]))
    except (ExportError, OSError) as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(REFUSED)
