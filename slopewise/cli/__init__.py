"""The command line: a thin caller of the public functions."""

import atexit
import gc

from slopewise.cli.commands import main
from slopewise.core.parallel import tune_own_process

__all__ = ["main"]

tune_own_process()
# At exit all is freed anyway, so there is no need to look for garbage.
atexit.register(gc.freeze)
