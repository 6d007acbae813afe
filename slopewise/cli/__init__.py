"""The command line: a thin caller of the public functions."""

import atexit
import gc

from slopewise.cli.commands import main

__all__ = ["main"]

# A command makes millions of small objects and few cycles, so it looks for garbage seldom, and not at exit.
gc.set_threshold(50_000, 10, 10)
atexit.register(gc.freeze)
