"""Signals, the GIL and forks. Each runs in a process of its own, so that a hang is a failure."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")

# The timer is a Python thread, so it can send the signal only if the call has released the GIL.
INTERRUPTED = """
import os, signal, threading, ninefold, numpy as np
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    {call}
except KeyboardInterrupt:
    print(ninefold.count("." * 16))
"""

FORKED = """
import multiprocessing, ninefold
ninefold.count(["." * 16] * 100)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(ninefold.count, [["." * 16] * 100])[0])
"""


def output_of(code: str) -> str:
    return subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60)


@pytest.mark.parametrize(
    "call",
    [
        "ninefold.count('.' * 81, limit=None)",
        "ninefold.count(['.' * 256] * 100, limit=None)",
        "ninefold.generate(10**6, clues=20)",
        "ninefold.dedupe(np.zeros((10**6, 36), 'u1'), box=(1, 6))",
        "ninefold.rate(ninefold.generate(100, seed=1) * 10**4)",
    ],
)
def test_ctrl_c_stops_a_long_call_and_the_next_one_works(call: str) -> None:
    assert output_of(INTERRUPTED.format(call=call)) == "288\n"


def test_a_forked_child_gets_threads_of_its_own() -> None:
    assert output_of(FORKED) == "288\n"
