"""What this machine trains fastest with."""

import os
import re
from pathlib import Path

import tensorflow as tf

_CPU_FEATURES = Path("/proc/cpuinfo")
# oneDNN's other route, `onednn_fusion_type`, compiles sooner but aborts on some shapes.
_ONEDNN_FLAGS = "--xla_cpu_use_onednn=true --xla_cpu_experimental_onednn_custom_call=true"


def device_and_precision() -> tuple[str, str]:
    gpus = tf.config.list_physical_devices("GPU")
    if gpus:
        details = tf.config.experimental.get_device_details(gpus[0])
        has_bfloat16 = details.get("compute_capability", (0, 0)) >= (8, 0)
    else:
        features = _CPU_FEATURES.read_text() if _CPU_FEATURES.exists() else ""
        has_bfloat16 = bool(re.search(r"\b(avx512_bf16|amx_bf16)\b", features))
    return "gpu" if gpus else "cpu", "mixed_bfloat16" if has_bfloat16 else "float32"


def prefer_onednn() -> None:
    """On a CPU, bfloat16 gains only with oneDNN's products. XLA reads its flags at first use."""
    if device_and_precision() == ("cpu", "mixed_bfloat16"):
        os.environ.setdefault("XLA_FLAGS", _ONEDNN_FLAGS)
