"""What this machine trains fastest with."""

import tensorflow as tf


def device_and_precision() -> tuple[str, str]:
    gpus = tf.config.list_physical_devices("GPU")
    if not gpus:
        return "cpu", "float32"
    capability = tf.config.experimental.get_device_details(gpus[0]).get("compute_capability")
    return "gpu", "mixed_bfloat16" if capability and capability >= (8, 0) else "float32"
