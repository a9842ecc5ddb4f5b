"""What this machine trains fastest with."""

import os
import re
from pathlib import Path

import keras

_CPU_FEATURES = Path("/proc/cpuinfo")
# oneDNN's other route, `onednn_fusion_type`, compiles sooner but aborts on some shapes.
_CPU_FLAGS = {
    "--xla_cpu_use_onednn": "true",
    "--xla_cpu_experimental_onednn_custom_call": "true",
    "--xla_cpu_prefer_vector_width": "512",
}


def device_and_precision() -> tuple[str, str]:
    generation = _gpu_generation()
    if generation is None:
        features = _CPU_FEATURES.read_text() if _CPU_FEATURES.exists() else ""
        has_bfloat16 = bool(re.search(r"\b(avx512_bf16|amx_bf16)\b", features))
    else:
        has_bfloat16 = generation >= 8
    return "cpu" if generation is None else "gpu", "mixed_bfloat16" if has_bfloat16 else "float32"


def keep_freed_memory() -> None:
    """XLA frees its scratch memory after each step, and mapping it afresh is a third of the next.

    TensorFlow reads this when it makes its first tensor.
    """
    os.environ.setdefault("TF_CPU_ALLOCATOR_USE_BFC", "true")


def prefer_onednn() -> None:
    """On a CPU, bfloat16 gains only with oneDNN's products. XLA reads its flags at first use.

    Flags that the user has set stay as they are, beside ours.
    """
    on_tensorflow = keras.backend.backend() == "tensorflow"
    if on_tensorflow and device_and_precision() == ("cpu", "mixed_bfloat16"):
        theirs = os.getenv("XLA_FLAGS", "")
        ours = [f"{flag}={value}" for flag, value in _CPU_FLAGS.items() if flag not in theirs]
        os.environ["XLA_FLAGS"] = " ".join([*ours, theirs]).strip()


def _gpu_generation() -> int | None:
    """The major compute capability of the first GPU, if there is one."""
    if keras.backend.backend() == "jax":
        import jax

        device = jax.devices()[0]
        capability = getattr(device, "compute_capability", "8")  # a TPU has none, but has bfloat16
        return None if device.platform == "cpu" else int(capability.partition(".")[0])
    import tensorflow as tf

    for gpu in tf.config.list_physical_devices("GPU"):
        return tf.config.experimental.get_device_details(gpu).get("compute_capability", (0, 0))[0]
    return None
