"""Builds a training and a test set with no leak between them, and scores a model by level.

python train_and_test.py FOLDER [PUZZLES_PER_LEVEL]
"""

import sys
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

import ninefold

Grids: TypeAlias = NDArray[np.uint8]

LEVELS = ["easy", "medium", "hard", "expert", "extreme"]
COPIES = 8


def balanced(per_level: int, seed: int, unlike: Grids) -> Grids:
    """So many puzzles of each level. No two, and none of `unlike`, have equivalent solutions.

    Equivalent puzzles have equivalent solutions, so that rules out a leak by puzzle too.
    """
    chosen = unlike
    for level in LEVELS:
        wanted, start = len(chosen) + per_level, 0
        while missing := wanted - len(chosen):
            new = ninefold.generate(missing, seed=seed, start=start, level=level, as_array=True)
            is_new = ninefold.dedupe(new, against=chosen, by="solution")
            chosen, start = np.concatenate([chosen, new[is_new]]), start + missing
    return chosen[len(unlike) :]


def build(folder: Path, per_level: int) -> None:
    """Saves train.npz and test.npz, each with puzzles, solutions and ratings."""
    train = balanced(per_level, seed=1, unlike=np.zeros((0, 9, 9), np.uint8))
    test = balanced(max(per_level // 4, 1), seed=2, unlike=train)
    puzzles, solutions = ninefold.shuffle(train, ninefold.solve(train), seed=3, copies=COPIES)
    # A symmetry never changes a rating.
    ratings = ninefold.rate(train).repeat(COPIES)
    np.savez(folder / "train.npz", puzzles=puzzles, solutions=solutions, ratings=ratings)
    solutions, ratings = ninefold.solve(test), ninefold.rate(test)
    np.savez(folder / "test.npz", puzzles=test, solutions=solutions, ratings=ratings)


def noisy_model(puzzles: Grids) -> Grids:
    """Stands in for a network: it guesses at some blanks, and at more of them in a hard puzzle."""
    random = np.random.default_rng(4)
    chance = ninefold.rate(puzzles)["score"].reshape(-1, 1, 1) / 200
    is_guessed = (puzzles == 0) & (random.random(puzzles.shape) < chance)
    guesses = random.integers(1, 10, puzzles.shape, np.uint8)
    return np.where(is_guessed, guesses, ninefold.solve(puzzles))


def evaluate(folder: Path) -> dict[str, tuple[float, float]]:
    """For each level, the share of puzzles that the model solves, and its mean score."""
    with np.load(folder / "test.npz") as test:
        puzzles, levels = test["puzzles"], test["ratings"]["level"]
    answers = noisy_model(puzzles)
    is_correct = ninefold.verify(puzzles, answers) == "correct"
    scores = ninefold.score(puzzles, answers)
    return {it: (is_correct[levels == it].mean(), scores[levels == it].mean()) for it in LEVELS}


if __name__ == "__main__":
    folder, *per_level = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    build(Path(folder), int(per_level[0]) if per_level else 400)
    for level, (solved, cells) in evaluate(Path(folder)).items():
        print(f"{level:8} {solved:6.1%} of puzzles {cells:6.1%} of cells")
