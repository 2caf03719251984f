"""Times verify, score and shuffle against solve, on a uint8 array of the puzzles in FILE.

python benchmark_datasets.py FILE
"""

import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from benchmark import PUZZLES, seconds
from numpy.typing import NDArray

import ninefold

PAIRS = 5
SMALL_BATCH = 64
# The loop is slow, so it gets this share of the puzzles.
LOOP_SHARE = 100


def shuffle_in_a_loop(puzzles: NDArray[np.uint8]) -> NDArray[np.uint8]:
    random, copies = np.random.default_rng(1), np.empty_like(puzzles)
    for puzzle, copy in zip(puzzles.reshape(-1, 9, 9), copies.reshape(-1, 9, 9), strict=True):
        rows, columns = (
            np.concatenate([3 * group + random.permutation(3) for group in random.permutation(3)])
            for _ in range(2)
        )
        labels = np.concatenate([[0], random.permutation(9) + 1])
        copy[:] = labels[(puzzle.T if random.integers(2) else puzzle)[rows][:, columns]]
    return copies


def ratio(action: Callable[[], object], other: Callable[[], object], pairs: int = PAIRS) -> float:
    return statistics.median(seconds(action) / seconds(other) for _ in range(pairs))


def main(source: str) -> None:
    lines = np.frombuffer(Path(source).read_bytes(), np.uint8).reshape(-1, 82)
    puzzles = np.resize(np.maximum(lines[:, :81], ord("0")) - ord("0"), (PUZZLES, 81))
    solutions = ninefold.solve(puzzles)
    wrong, incomplete = solutions.copy(), solutions.copy()
    first_blanks = np.arange(PUZZLES), puzzles.argmin(axis=1)
    wrong[first_blanks], incomplete[first_blanks] = solutions[first_blanks] % 9 + 1, 0

    solve, shuffle = partial(ninefold.solve, puzzles), partial(ninefold.shuffle, puzzles, seed=1)
    calls: dict[str, Callable[[], object]] = {
        f"{function}, {name} answers": partial(getattr(ninefold, function), puzzles, answers)
        for function in ["verify", "score"]
        for name, answers in [("correct", solutions), ("wrong", wrong), ("incomplete", incomplete)]
    }
    calls |= {"shuffle": shuffle, "shuffle with solutions": partial(shuffle, solutions)}
    for name, call in calls.items():
        print(f"{name}: {ratio(call, solve):.2f} times as long as solve")

    few = puzzles[:SMALL_BATCH]
    verify = partial(ninefold.verify, few, wrong[:SMALL_BATCH])
    times = ratio(verify, partial(ninefold.solve, few), pairs=1001)
    print(f"verify, {SMALL_BATCH} puzzles: {times:.2f} times as long as solve")
    loop = partial(shuffle_in_a_loop, puzzles[: PUZZLES // LOOP_SHARE])
    print(f"shuffle: {LOOP_SHARE * ratio(loop, shuffle, pairs=3):.0f} times as fast as a loop")


if __name__ == "__main__":
    main(*sys.argv[1:])
