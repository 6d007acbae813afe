"""A real server in a process of its own, on loopback."""

import re
import subprocess
import sys
from contextlib import closing, contextmanager

from slopewise.core.assignment import load_assignment
from slopewise.grader.online import OnlineStore, Rules


@contextmanager
def running(folder, *options):
    """Gives the process, with its `address` and its `teacher` link."""
    command = [sys.executable, "-m", "slopewise", "serve", str(folder), "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            process.teacher, process.address = re.search(
                r"((https?://[^/]+)/\S+)", process.stdout.readline()
            ).groups()
            yield process
        finally:
            process.kill()


def put_online(folder, **rules):
    """Each student's access, in the order of the sheets."""
    with closing(OnlineStore(folder)) as store:
        store.set_rules(Rules(**rules))
        return list(store.access([each.code for each in load_assignment(folder).outlines]).values())
