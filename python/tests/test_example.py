"""The example that builds a training and a test set."""

from collections import Counter
from pathlib import Path

import numpy as np
from train_and_test import COPIES, LEVELS, balanced, build, evaluate

import ninefold


def test_the_sets_are_balanced_and_do_not_leak(tmp_path: Path) -> None:
    build(tmp_path, per_level=20)
    with np.load(tmp_path / "train.npz") as train, np.load(tmp_path / "test.npz") as test:
        for saved, per_level in (train, 20 * COPIES), (test, 5):
            assert Counter(saved["ratings"]["level"].tolist()) == dict.fromkeys(LEVELS, per_level)
            assert (ninefold.rate(saved["puzzles"])["level"] == saved["ratings"]["level"]).all()
            assert (ninefold.verify(saved["puzzles"], saved["solutions"]) == "correct").all()
            assert ninefold.dedupe(saved["puzzles"], exact=True).all()
        for name in "puzzles", "solutions":
            assert ninefold.dedupe(test[name], against=train[name]).all()
            assert ninefold.dedupe(train[name]).sum() == 20 * len(LEVELS)

    results = evaluate(tmp_path)
    assert list(results) == LEVELS
    assert all(0 <= solved <= cells <= 1 for solved, cells in results.values())
    assert 0.9 < results["extreme"][1] < results["easy"][1]


def test_a_shared_seed_leaks_nothing_either() -> None:
    padded = ninefold.generate(50, seed=1, clues=45, as_array=True)
    unchecked = ninefold.generate(4, seed=1, level="easy", as_array=True)
    assert not ninefold.dedupe(unchecked, against=padded, by="solution").all()
    chosen = balanced(4, seed=1, unlike=padded)
    assert ninefold.dedupe(chosen, against=padded, by="solution").tolist() == [True] * 20
