"""How fast the input pipeline alone makes batches, augmentation included.

    python benchmarks/pipeline_speed.py TABLE [TABLE ...]

Rates are real target tokens for each second of processor time, so they are for one core.
"""

import itertools
import sys
import time

import numpy as np

import tfs2s

STEPS = 300


def rate(batches):
    next(batches)
    started = time.process_time()
    tokens = sum(np.count_nonzero(target) for _, target in itertools.islice(batches, STEPS))
    return tokens / (time.process_time() - started)


if __name__ == "__main__":
    settings = {"data.train": [{"paths": [path]} for path in sys.argv[1:]]}
    data = tfs2s.prepare(settings=settings | {"training.batch_size": 1600})
    print(f"NumPy arrays: {rate(data.pipeline.from_step(0)):,.0f} target tokens a second")
    print(f"tf.data: {rate(data.train.repeat().as_numpy_iterator()):,.0f}")
