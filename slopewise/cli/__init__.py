"""The command line: a thin caller of the public functions."""

import atexit
import gc

from slopewise.cli.commands import main
from slopewise.core.parallel import collect_garbage_seldom

__all__ = ["main"]

collect_garbage_seldom()
# Nor at exit, when all is freed anyway.
atexit.register(gc.freeze)
