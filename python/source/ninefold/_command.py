"""The `ninefold` command. It imports little, so as to start quickly."""

import os
import signal
import sys

from . import _native


def main() -> None:
    """Undoes what Python's start did differently from a program's, and runs the command."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    for stream in sys.stdin, sys.stdout, sys.stderr:
        # Otherwise the first file to be opened would take the place of the closed stream.
        if stream is None:
            os.open(os.devnull, os.O_RDWR)
    _native.run_command([os.path.abspath(sys.argv[0]), *sys.argv[1:]])
