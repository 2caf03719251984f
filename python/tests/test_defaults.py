"""What would be a false result is either right, or raises with its remedy."""

import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from test_api import MIXED, SOLUTION, TWO, UNIQUE, array

import ninefold

EMPTY = "." * 81
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


@pytest.mark.parametrize(
    ("answers", "remedy"),
    [
        (pd.read_csv(io.StringIO(f"answer\n{SOLUTION}\n{SOLUTION}")).answer.map(int), "dtype=str"),
        (list(pa.array([SOLUTION] * 2)), "as_py"),
        ([[{"role": "assistant", "content": SOLUTION}]] * 2, "content"),
        (np.zeros((2, 81, 9)), "argmax"),
    ],
)
def test_answers_that_cannot_be_judged_raise(answers, remedy):
    with pytest.raises((TypeError, ValueError), match=remedy):
        ninefold.verify([UNIQUE] * 2, answers)


def test_one_puzzle_may_have_many_answers():
    assert ninefold.verify(UNIQUE, [SOLUTION, UNIQUE, ""]) == ["correct", "incomplete", "wrong"]
    assert ninefold.score(array([UNIQUE])[0], array([SOLUTION] * 8)).tolist() == [1] * 8


def test_only_a_correct_answer_scores_1():
    assert ninefold.score(UNIQUE, f"Solution: {SOLUTION}.") == 1
    for other in "1.":
        assert ninefold.score(UNIQUE, other + SOLUTION[1:]) == 50 / 51
    one_bad_cell = array([SOLUTION], "i8")[0]
    one_bad_cell[2] = -1
    assert ninefold.score(UNIQUE, one_bad_cell) == 50 / 51


@pytest.mark.parametrize("function", [ninefold.count, ninefold.solve_all])
def test_the_default_limit_raises_and_a_given_one_does_not(function):
    with pytest.raises(ValueError, match="limit=N"):
        function(EMPTY)
    found = function(EMPTY, limit=10)
    assert (found if function is ninefold.count else len(found)) == 10


def test_pencil_marks_narrow_a_puzzle():
    marks = "".join(digit if cell in (".", digit) else "." for cell in TWO for digit in "123456789")
    blank = TWO.index(".") * 9
    narrowed = marks[:blank] + "1........" + marks[blank + 9 :]
    assert ninefold.check([marks, narrowed]) == ["multiple", "unique"]
    allowed = np.array([symbol != "." for symbol in narrowed]).reshape(81, 9)
    assert ninefold.solve(allowed).tolist() == array([SOLUTION])[0].tolist()


def test_a_search_can_be_bounded():
    assert ninefold.check([HARD, UNIQUE], max_guesses=1, threads=1) == ["gave-up", "unique"]
    assert ninefold.count(HARD, max_guesses=1) is None


def test_the_size_of_a_batch_changes_no_result():
    puzzles = [*MIXED, HARD, "1" + EMPTY[1:]] * 100
    for function in ninefold.solve, ninefold.check:
        whole = function(puzzles)
        for size in 1, 2, 6, 60:
            assert function(puzzles[:size]) == whole[:size]


def test_a_file_is_read_with_its_answers(tmp_path):
    path = tmp_path / "puzzles.csv"
    path.write_text(f"quizzes,solutions\n{UNIQUE},{SOLUTION}\n")
    puzzles, answers = ninefold.read(path)
    for found, expected in (puzzles, UNIQUE), (answers, SOLUTION):
        np.testing.assert_array_equal(found, array([expected]).reshape(1, 9, 9), strict=True)
    path.write_text(f"{UNIQUE}\n{TWO}\n")
    assert ninefold.read(path)[1] is None
    path.write_text(f"{UNIQUE}\n{TWO}\n{TWO[1:]}\n")
    with pytest.raises(ValueError, match=r"puzzles\.csv:3"):
        ninefold.read(path)
    path.write_text(f"puzzle,solution,prediction\n{UNIQUE},{SOLUTION},{UNIQUE}\n")
    with pytest.raises(ValueError, match="answer_column="):
        ninefold.read(path)


def test_exact_cover():
    options = [["a", "b"], ["b", "c"], ["c", 1], ["a", 1]]
    assert sorted(ninefold.cover(options, secondary=[1])) == [[0, 2], [1, 3]]
    assert len(ninefold.cover(options, secondary=[1], limit=1)) == 1
    with pytest.raises(ValueError, match="index 1 names 'b' twice"):
        ninefold.cover([["a"], ["b", "b"]])
