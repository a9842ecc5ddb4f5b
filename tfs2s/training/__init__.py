"""A whole training run: schedule, checkpoints, evaluation and logs."""
