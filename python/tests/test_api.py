"""Every function, on every kind of input."""

import doctest
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import ninefold

UNIQUE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
UNSOLVABLE = "531" + UNIQUE[3:]
INVALID = "55" + UNIQUE[2:]
# The four blanks lie on a rectangle whose digits can be swapped.
TWO = "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179"
MIXED = [UNIQUE, UNSOLVABLE, TWO, INVALID]
VERDICTS = ["unique", "unsolvable", "multiple", "invalid"]
INTEGERS = ["u1", "i1", "u2", ">i2", "u4", "i4", "u8", "i8"]


def array(puzzles: list[str], dtype: str = "u1") -> NDArray[np.integer[Any]]:
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in puzzles], dtype)


def test_a_string_gets_one_answer() -> None:
    assert ninefold.solve(UNIQUE) == ninefold.solve(UNIQUE.replace(".", "0") + "\n") == SOLUTION
    assert ninefold.solve(UNSOLVABLE) is None
    assert ninefold.check(TWO) == "multiple"
    assert ninefold.count(TWO) == 2


def test_a_bad_puzzle_does_not_spoil_a_list() -> None:
    assert ninefold.solve([UNSOLVABLE, UNIQUE, INVALID]) == [None, SOLUTION, None]
    assert ninefold.check(MIXED) == VERDICTS
    assert ninefold.count(MIXED) == [1, 0, 2, 0]


def test_any_iterable_of_strings_is_a_list() -> None:
    assert ninefold.check(iter(MIXED)) == ninefold.check(tuple(MIXED)) == VERDICTS
    assert list(ninefold.check(np.array(MIXED))) == VERDICTS


@pytest.mark.parametrize("dtype", INTEGERS)
@pytest.mark.parametrize("shape", [(3, 81), (3, 9, 9)])
def test_an_array_keeps_its_shape_and_type(dtype: str, shape: tuple[int, ...]) -> None:
    puzzles = array([UNSOLVABLE, UNIQUE, INVALID], dtype).reshape(shape)
    before = puzzles.copy()
    expected = array(["0" * 81, SOLUTION, "0" * 81], dtype).reshape(shape)
    np.testing.assert_array_equal(ninefold.solve(puzzles), expected, strict=True)
    assert ninefold.check(puzzles).tolist() == ["unsolvable", "unique", "invalid"]
    assert ninefold.count(puzzles).tolist() == [0, 1, 0]
    np.testing.assert_array_equal(puzzles, before)


def test_a_view_is_read_as_it_looks() -> None:
    puzzles = array([UNIQUE, INVALID] * 2).reshape(4, 9, 9)[::2].transpose(0, 2, 1)
    puzzles.flags.writeable = False
    assert (ninefold.solve(puzzles) == array([SOLUTION]).reshape(9, 9).T).all()


def test_a_masked_cell_is_blank() -> None:
    assert ninefold.check(np.ma.masked_equal(array([UNSOLVABLE]), 1)).tolist() == ["multiple"]


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_one_grid_needs_no_batch_axis(shape: tuple[int, ...]) -> None:
    puzzle = array([UNIQUE]).reshape(shape)
    assert ninefold.solve(puzzle).tolist() == array([SOLUTION]).reshape(shape).tolist()
    assert ninefold.check(puzzle) == "unique"


def test_other_sizes() -> None:
    assert ninefold.count("." * 16) == 288
    assert ninefold.count(np.zeros((2, 4, 4), int)).tolist() == [288, 288]
    with pytest.raises(ValueError, match="3x3 boxes"):
        ninefold.rate("." * 16)
    with pytest.raises(ValueError, match="3x3 boxes"):
        ninefold.canon("." * 64)


@pytest.mark.parametrize("name", ["solve", "check", "count", "rate", "canon"])
def test_no_puzzles_get_no_answers(name: str) -> None:
    function = getattr(ninefold, name)
    assert function([]) == []
    assert len(function(np.zeros((0, 9, 9), int))) == 0


def test_answers_keep_their_order_in_a_large_batch() -> None:
    picks = np.random.default_rng(1).integers(4, size=150_000)
    assert (ninefold.check(array(MIXED)[picks]) == np.array(VERDICTS)[picks]).all()


def test_count_stops_at_its_limit() -> None:
    assert ninefold.count("." * 81, limit=50) == 50
    assert ninefold.count("." * 16, limit=None) == 288
    with pytest.raises(ValueError, match="limit"):
        ninefold.count(UNIQUE, limit=-1)


def test_only_unique_puzzles_are_rated() -> None:
    rating, *others = ninefold.rate(MIXED)
    assert rating is not None
    assert (rating.level, others) == ("easy", [None] * 3)
    ratings = ninefold.rate(array(MIXED))
    assert ratings[0].tolist() == rating
    assert np.isnan(ratings["score"]).tolist() == [False, True, True, True]


def test_each_scale_answers_in_kind() -> None:
    deep = "...6..1.4......3...1...9.8......8....8.15.9..6..4.....4.29....7.37..5...........2"
    rating = ninefold.rate(deep, scale="explainer")
    assert rating is not None
    assert (rating.er, rating.ep, rating.ed) == (9.5, 9.2, 2.6)
    assert ninefold.rate([deep, *MIXED], scale="depth") == [2, 0, None, None, None]
    ratings = ninefold.rate(array([deep, INVALID]), scale="explainer")
    np.testing.assert_array_equal(ratings["ep"], [9.2, np.nan])
    depths = ninefold.rate([deep, UNIQUE, INVALID], scale="depth", as_array=True)
    np.testing.assert_array_equal(depths, [2, 0, np.nan])
    unknown: Any = "se"
    with pytest.raises(ValueError, match="'own', 'explainer' or 'depth', not 'se'"):
        ninefold.rate(deep, scale=unknown)


def test_equivalent_puzzles_share_a_canonical_form() -> None:
    form = ninefold.canon(UNIQUE)
    assert form == ninefold.canon(UNIQUE[::-1].translate(str.maketrans("123", "231"))) != UNIQUE
    assert (ninefold.canon(array([UNIQUE])) == array([str(form)])).all()
    assert ninefold.canon(["." * 81, INVALID]) == ["." * 81, None]


def test_generated_puzzles_depend_on_the_seed_and_their_number() -> None:
    puzzles = ninefold.generate(20, seed=1)
    assert ninefold.check(puzzles) == ["unique"] * 20
    assert ninefold.generate(seed=1) == puzzles[0] != ninefold.generate(seed=2)
    assert ninefold.generate(5, seed=1, start=15) == puzzles[15:]
    assert (ninefold.generate(20, seed=1, as_array=True).reshape(20, 81) == array(puzzles)).all()
    assert ninefold.generate() != ninefold.generate()


def test_a_recipe_is_met_or_refused() -> None:
    clues = ninefold.generate(5, seed=1, clues=30, symmetry="rotate180", as_array=True) > 0
    assert (clues.sum(axis=(1, 2)) == 30).all()
    assert (clues == clues[:, ::-1, ::-1]).all()
    with pytest.raises(ValueError, match="17"):
        ninefold.generate(clues=(10, 16))
    with pytest.raises(ValueError, match="one of easy, medium"):
        ninefold.generate(level="tough")
    with pytest.raises(MemoryError):
        ninefold.generate(2**60)
    assert ninefold.rate(ninefold.generate(3, level="hard", as_array=True))["level"][2] == "hard"
    assert len(ninefold.generate(box=(2, 3))) == 36


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (1, 5), (3, 3)])
def test_what_is_generated_can_be_checked(box: tuple[int, int]) -> None:
    assert ninefold.check(ninefold.generate(4, seed=1, box=box)) == ["unique"] * 4
    grids = ninefold.generate(4, seed=1, box=box, as_array=True)
    assert ninefold.check(grids).tolist() == ["unique"] * 4
    assert ninefold.check(ninefold.generate(seed=1, box=box, as_array=True)).tolist() == "unique"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"box": (3, 2)}, ValueError, r"box must be \(2, 3\) for 6x6"),
        ({"box": (-1, 3)}, ValueError, "box must be from 0"),
        ({"box": "3x3"}, TypeError, "box must be a pair"),
        ({"clues": range(30, 32)}, TypeError, "clues must be an integer"),
        ({"clues": (36, 30)}, ValueError, "rising"),
        ({"score": (5, 4)}, ValueError, "rising"),
        ({"score": "4-5"}, TypeError, "score must be a number"),
        ({"technique": "xwing"}, ValueError, "technique must be one of .* x-wing, "),
        ({"seed": "1"}, TypeError, "seed must be an integer"),
        ({"n": 1e3}, TypeError, "n must be an integer"),
    ],
)
def test_a_bad_argument_is_named(
    arguments: dict[str, Any], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        ninefold.generate(**arguments)


@pytest.mark.parametrize(("dtype", "value"), [("u1", 10), ("i1", -1), ("i8", 257), ("u8", 2**63)])
def test_a_value_out_of_range_is_named_with_its_index(dtype: str, value: int) -> None:
    puzzles = np.zeros((3, 9, 9), dtype)
    puzzles[2, 4, 7] = value
    for name in "solve", "check", "rate", "canon":
        with pytest.raises(ValueError, match=rf"value {value} at index \(2, 4, 7\)"):
            getattr(ninefold, name)(puzzles)


@pytest.mark.parametrize(
    ("puzzles", "error", "message"),
    [
        ([UNIQUE, UNIQUE[:80]], ValueError, "puzzle at index 1: 80 cells"),
        ([UNIQUE, "..A" + UNIQUE[3:]], ValueError, "puzzle at index 1: the cell at index 2"),
        ([UNIQUE, "." * 16], ValueError, "puzzle at index 1: .* size"),
        (["F.0" + "." * 253], ValueError, "puzzle at index 0: the cell at index 2"),
        ([UNIQUE, None], TypeError, "puzzle at index 1: expected a string"),
        (np.zeros((2, 80), int), ValueError, r"not \(2, 80\)"),
        (np.zeros((2, 81)), TypeError, "float64"),
    ],
)
def test_what_is_no_puzzle_is_refused(puzzles: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        ninefold.check(puzzles)


def test_the_manual_and_the_docstrings_are_right() -> None:
    manual = Path(__file__).parents[2] / "docs" / "python.md"
    for results in doctest.testfile(str(manual), module_relative=False), doctest.testmod(ninefold):
        assert results.attempted > 0
        assert results.failed == 0
