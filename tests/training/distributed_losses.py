"""Prints the losses of three updates, on one device or spread out. Run by test_devices.py."""

import json
import sys

import tensorflow as tf

MODE = sys.argv[1]
if MODE == "replicas":
    cpu = tf.config.list_physical_devices("CPU")[0]
    tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)

import keras  # noqa: E402

import tfs2s  # noqa: E402
from tests.models import random_ids, random_model  # noqa: E402
from tfs2s.training import devices  # noqa: E402

# The first rows are much longer, so that a mean of the devices' own means would be wrong.
source, target = random_ids([6, 6, 5, 6, 2, 1, 2, 3], 30), random_ids([7, 1, 7, 6, 1, 2, 1, 1], 20)
batches = tf.data.Dataset.from_tensors(((source, target), target))


def losses(dataset, optimizer="adamw"):
    model = random_model(settings={"training.optimizer": optimizer})
    model.compile(model.recipe_optimizer(0.02, use_ema=True))
    return model.fit(dataset, epochs=3, verbose=0, shuffle=False).history["loss"]


if MODE == "hosts":
    address, index = sys.argv[2], int(sys.argv[3])
    keras.distribution.initialize(address, 2, index)
    keras.distribution.set_distribution(keras.distribution.DataParallel(auto_shard_dataset=False))
    print(json.dumps([losses(devices.for_host(batches, index, 2))]))
else:
    alone = [losses(batches, optimizer) for optimizer in ("adamw", "muon")]
    with tf.distribute.MirroredStrategy(["CPU:0", "CPU:1"]).scope():
        spread = [losses(devices.for_replicas(batches, 2), each) for each in ("adamw", "muon")]
        settings = {"model.units": 16, "model.encoder_layers": 1, "training.epochs": 1}
        tfs2s.train(tfs2s.toy.pairs(100), settings=settings, out=sys.argv[2])
    print(json.dumps([alone, spread]))
