"""Judging answers, shuffling, and dropping repeats."""

from typing import Any

import numpy as np
import pytest
from test_api import INVALID, MIXED, SOLUTION, TWO, UNIQUE, UNSOLVABLE, array

import ninefold

DIGITS = list(map(int, SOLUTION))
GARBLED = [
    None,
    float("nan"),
    b"\xff",
    "",
    "\ud800",
    "no idea",
    SOLUTION[:80],
    "." * 16,
    DIGITS[:80],
]
BAD_CELLS = [None, "?", 10, -1, 9 + 256, 9.5, 2**70, float("inf")]


@pytest.mark.parametrize("cell", BAD_CELLS)
def test_a_bad_cell_costs_that_cell_alone(cell: object) -> None:
    answer = [*DIGITS[:2], cell, *DIGITS[3:]]
    assert ninefold.verify(UNIQUE, answer) != "correct"
    assert ninefold.score([UNIQUE] * 2, [DIGITS, answer]) == [1, 50 / 51]


@pytest.mark.parametrize("answer", GARBLED)
def test_a_garbled_answer_is_wrong_and_spoils_no_other(answer: object) -> None:
    assert (ninefold.verify(UNIQUE, answer), ninefold.score(UNIQUE, answer)) == ("wrong", 0)
    assert ninefold.verify([UNIQUE] * 2, [answer] * 2) == ["wrong"] * 2
    assert ninefold.verify([UNIQUE] * 3, [answer, DIGITS, SOLUTION]) == ["wrong", *["correct"] * 2]
    assert ninefold.score([UNIQUE] * 2, [DIGITS, answer]) == [1, 0]


def test_an_answer_may_be_of_another_kind_than_its_puzzle() -> None:
    grid = np.reshape(DIGITS, (9, 9))
    for answer in SOLUTION, SOLUTION.encode(), DIGITS, grid, grid.tolist(), grid / 1, str(grid):
        assert ninefold.verify(UNIQUE, answer) == "correct"
        assert ninefold.verify(array([UNIQUE]), [answer]).tolist() == ["correct"]
    assert ninefold.verify(UNIQUE, np.ma.masked_equal(grid, 4)) == "incomplete"
    assert ninefold.verify([UNIQUE], np.ma.masked_equal([grid], 4)) == ["incomplete"]


@pytest.mark.parametrize(
    ("puzzles", "answers", "error", "message"),
    [
        ([UNIQUE] * 2, [SOLUTION], ValueError, "2 puzzles, but 1 answers"),
        ([UNIQUE], np.zeros((1, 81, 9)), ValueError, r"81 numbers .* \(1, 81, 9\)"),
        ([UNIQUE] * 81, SOLUTION, TypeError, "a list of answers"),
        (UNIQUE, 7, TypeError, "a number is no grid"),
    ],
)
def test_answers_that_do_not_line_up_are_refused(
    puzzles: Any, answers: object, error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        ninefold.verify(puzzles, answers)


def test_a_score_counts_only_the_blanks() -> None:
    one_right, one_wrong = UNIQUE[:2] + "4" + UNIQUE[3:], SOLUTION[:2] + "1" + SOLUTION[3:]
    assert ninefold.score([UNIQUE] * 3, [UNIQUE, one_right, one_wrong]) == [0, 1 / 51, 50 / 51]
    assert ninefold.score([SOLUTION] * 2, [SOLUTION, one_wrong]) == [1, 0]


def test_a_score_needs_a_correct_answer_or_one_solution() -> None:
    puzzles, answers = [TWO, TWO, UNSOLVABLE, INVALID], [SOLUTION, "1" * 81, SOLUTION, SOLUTION]
    assert ninefold.score(puzzles, answers) == [1, None, None, None]
    assert np.isnan(ninefold.score(array(puzzles), answers)).tolist() == [False, True, True, True]


def test_scores_keep_their_order_in_a_large_batch() -> None:
    random = np.random.default_rng(1)
    puzzles = ninefold.generate(500, seed=1, as_array=True)[random.integers(500, size=20_000)]
    solutions, blanks = ninefold.solve(puzzles), puzzles == 0
    is_spoilt = blanks & (random.random(puzzles.shape) < 0.005)
    expected = (blanks & ~is_spoilt).sum(axis=(1, 2)) / blanks.sum(axis=(1, 2))
    answers = np.where(is_spoilt, solutions % 9 + 1, solutions)
    np.testing.assert_array_equal(ninefold.score(puzzles, answers), expected)


def test_copies_keep_the_kind_and_line_up_with_their_originals() -> None:
    puzzles = array(MIXED, "i8").reshape(4, 9, 9)
    copies, solutions = ninefold.shuffle(puzzles, array([SOLUTION] * 4), seed=1, copies=2)
    assert (copies.shape, copies.dtype, solutions.shape) == ((8, 9, 9), np.int64, (8, 81))
    assert (ninefold.check(copies) == ninefold.check(puzzles).repeat(2)).all()
    assert ninefold.verify(copies, solutions)[:2].tolist() == ["correct"] * 2
    assert (copies[6:] == puzzles[3]).all()
    assert ninefold.shuffle(UNIQUE, seed=1) == ninefold.shuffle(UNIQUE, seed=1, copies=2)[0]
    assert ninefold.shuffle(puzzles[0], seed=1, copies=2).tolist() == copies[:2].tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"copies": 0}, "copies must be from 1"),
        ({"solutions": [SOLUTION] * 2}, "1 puzzles, but 2 solutions"),
        ({"solutions": ["." * 16]}, "solutions must be 9x9"),
        ({"solutions": np.full((1, 81), 10, np.uint8)}, "value 10"),
    ],
)
def test_a_bad_shuffle_is_refused(arguments: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        ninefold.shuffle([UNIQUE], seed=1, **arguments)


def test_one_seed_shares_no_grid_across_options() -> None:
    train, test = (ninefold.generate(5, seed=42, clues=clues) for clues in (45, 28))
    assert ninefold.dedupe(test, against=train, by="solution") == [True] * 5


def test_puzzles_match_by_solution() -> None:
    train = ninefold.generate(5, seed=42, clues=45)
    test = ninefold.minimize(train)
    assert ninefold.dedupe(test, against=train) == [True] * 5
    assert ninefold.dedupe(test, against=train, by="solution") == [False] * 5
    with pytest.raises(ValueError, match="by must be one of puzzle, solution"):
        ninefold.dedupe(test, by="grid")
    with pytest.raises(ValueError, match="against must be 9x9"):
        ninefold.dedupe(test, against=["." * 16])


def test_the_classes_of_4x4() -> None:
    puzzles = ninefold.generate(30_000, seed=1, box=(2, 2), as_array=True)
    assert ninefold.dedupe(puzzles).sum() == 36
    grids = ninefold.solve(puzzles[ninefold.dedupe(puzzles, by="solution", exact=True)])
    assert (len(grids), ninefold.dedupe(grids).sum()) == (288, 2)


@pytest.mark.parametrize("empty", [[], np.zeros((0, 36), int)])
def test_no_puzzles_get_no_results(empty: Any) -> None:
    results = [
        *[ninefold.verify(empty, empty), ninefold.score(empty, empty), ninefold.minimize(empty)],
        *[*ninefold.shuffle(empty, empty, seed=1), ninefold.dedupe(empty, against=[UNIQUE])],
    ]
    assert list(map(len, results)) == [0] * 6
