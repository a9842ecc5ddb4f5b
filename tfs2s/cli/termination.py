"""Ending cleanly when a scheduler asks."""

import signal
import sys


def exit_on_sigterm() -> None:
    """Unwind as after an error, so that children are stopped and scratch folders removed."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
