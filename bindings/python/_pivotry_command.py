"""Starts the wheel's `pivotry` command. It lies outside the package, so as not to import numpy."""

import os
import signal
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "pivotry", "_binaries", "pivotry")
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited.
    os.execv(program, [program, *sys.argv[1:]])
