"""Keeping LiteRT's one start-up notice off standard error. No setting turns it off."""

import contextlib
import ctypes
import os
import sys
import threading
from collections.abc import Callable

_CLONE_FILES = 0x400  # from linux/sched.h


def quietly(start: Callable[[], object]) -> None:
    """Call `start` in a thread with a standard error of its own, where the system allows that.

    The process's own is never touched, so no other thread loses a line. `start` must keep no file
    open. It is not called where there is no such thread to be had.
    """

    def run() -> None:
        if ctypes.CDLL(None).unshare(_CLONE_FILES) == 0:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            with contextlib.suppress(Exception):  # the caller meets it again, where it can be seen
                start()

    if sys.platform == "linux":
        thread = threading.Thread(target=run)
        thread.start()
        thread.join()
