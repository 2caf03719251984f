"""The examples that need no cluster."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from train_and_test import COPIES, LEVELS, balanced, build, evaluate
from variants import VARIANTS, solutions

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
    earlier = ninefold.generate(4, seed=1, level="easy", as_array=True)
    chosen = balanced(4, seed=1, unlike=earlier)
    assert ninefold.dedupe(chosen, against=earlier, by="solution").tolist() == [True] * 20


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_has_one_solution_that_obeys_its_houses(variant):
    puzzle, houses = VARIANTS[variant]
    [solution] = solutions(puzzle, houses)
    assert all(given in (".", digit) for given, digit in zip(puzzle, solution, strict=True))
    assert all(len({solution[cell] for cell in house}) == 9 for house in houses)
    assert ninefold.check(puzzle) != "unique"
