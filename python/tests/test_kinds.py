"""Nested lists, columns, flat arrays of other sizes, and results that go into files and frames."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from test_api import MIXED, SOLUTION, UNIQUE, UNSOLVABLE, VERDICTS, array

import ninefold

FLAT, SQUARE = array(MIXED).tolist(), array(MIXED).reshape(4, 9, 9).tolist()
COLUMNS = [
    pa.array,
    lambda rows: pa.chunked_array([pa.array(rows)[:1], pa.array(rows)[1:]]),
    pl.Series,
    pd.Series,
]


def values(column):
    """A column of any of the libraries as a list, with None for each null."""
    if isinstance(column, pd.Series):
        column = pa.Array.from_pandas(column)
    return column.to_list() if isinstance(column, pl.Series) else column.to_pylist()


def test_nested_lists_get_nested_lists() -> None:
    solution = array([SOLUTION])[0]
    assert ninefold.solve(FLAT[:2]) == [solution.tolist(), None]
    assert ninefold.solve(SQUARE[:2]) == [solution.reshape(9, 9).tolist(), None]
    assert ninefold.solve(FLAT[0]) == solution.tolist()
    assert ninefold.solve(SQUARE[0]) == solution.reshape(9, 9).tolist()
    assert ninefold.check(list(array(MIXED))) == VERDICTS
    assert ninefold.rate(SQUARE) == ninefold.rate(MIXED)
    assert ninefold.explain(SQUARE[0]) == ninefold.explain(UNIQUE)


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("rows", [MIXED, FLAT, SQUARE])
def test_columns(column: Callable[[Any], Any], rows: list[Any]) -> None:
    assert values(ninefold.check(column(rows))) == VERDICTS
    answers = column([None, *rows[1:]])
    assert list(ninefold.verify([UNIQUE] * 4, answers)) == ["wrong", *["incomplete"] * 2, "wrong"]
    assert values(ninefold.check(column([*rows[:2], None]))) == [*VERDICTS[:2], None]
    solution = ninefold.solve(rows[0])
    assert values(ninefold.solve(column([*rows[:2], None]))) == [solution, None, None]


def test_a_column_gives_a_column_or_a_frame_with_its_index():
    frame = pd.DataFrame({"puzzle": MIXED, "answer": SOLUTION}, index=[7, 5, 3, 1])
    verdicts = ninefold.verify(frame.puzzle, frame.answer)
    assert verdicts.to_dict() == {7: "correct", 5: "wrong", 3: "correct", 1: "invalid"}
    assert ninefold.rate(frame.puzzle).level.isna().to_dict() == {7: 0, 5: 1, 3: 1, 1: 1}
    assert ninefold.rate(pl.Series(MIXED))["level"].to_list() == ["easy", None, None, None]
    assert ninefold.rate(pa.array(MIXED))["score"].null_count == 3


def test_columns_of_other_arrow_types() -> None:
    for column in [
        pa.array(MIXED, pa.large_string()),
        pa.array(MIXED).dictionary_encode(),
        pa.array(FLAT, pa.list_(pa.uint8(), 81)),
        pl.Series(MIXED, dtype=pl.Categorical),
        pl.Series(SQUARE, dtype=pl.Array(pl.UInt8, (9, 9))),
    ]:
        assert values(ninefold.check(column)) == VERDICTS


@pytest.mark.parametrize("box", [(2, 2), (1, 5), (2, 3)])
def test_flat_arrays_of_other_sizes(box: tuple[int, int]) -> None:
    grids = ninefold.generate(36, seed=1, box=box, as_array=True)
    flat, solutions = grids.reshape(36, -1), ninefold.solve(grids).reshape(36, -1)
    assert ninefold.solve(flat).tolist() == solutions.tolist()
    assert ninefold.solve(flat[0]).tolist() == solutions[0].tolist()


def test_box_settles_a_doubt() -> None:
    flat = ninefold.generate(16, seed=1, box=(2, 2), as_array=True).reshape(16, 16)
    with pytest.raises(ValueError, match="one 16x16 puzzle, or 16 of 4x4; pass box="):
        ninefold.check(flat)
    assert ninefold.check(flat, box=(2, 2)).tolist() == ["unique"] * 16
    assert ninefold.check(pa.array(flat.tolist())).to_pylist() == ["unique"] * 16
    assert ninefold.check(flat, box=(4, 4)) == "invalid"
    assert ninefold.count(np.diag(np.arange(16)), limit=1).shape == ()
    assert ninefold.count(np.zeros((9, 9), int), box=(1, 3)).tolist() == [12] * 9


@pytest.mark.parametrize(
    ("puzzles", "box", "message"),
    [
        ([FLAT[0], FLAT[1], FLAT[2][:80]], None, "index 2"),
        (SQUARE[0][:8], None, r"not \(8, 9\)"),
        (FLAT, (2, 3), "N = 6, as box asks"),
        ([UNSOLVABLE], (2, 3), "does not suit"),
        (FLAT, (0, 3), "box must hold"),
    ],
)
def test_a_shape_that_does_not_fit_is_named(puzzles: Any, box: Any, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        ninefold.check(puzzles, box=box)


def test_ratings_are_saved_whole_without_a_pickle(tmp_path: Path) -> None:
    puzzles = [UNIQUE, ninefold.generate(seed=1, technique="house-forcing-chains")]
    np.save(tmp_path / "ratings.npy", ninefold.rate(array(puzzles)), allow_pickle=False)
    loaded = np.load(tmp_path / "ratings.npy")
    assert loaded.tolist() == ninefold.rate(puzzles)
    assert "house-forcing-chains" in loaded["technique"]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_ratings_make_a_frame_though_some_are_missing(frame: Callable[[Any], Any]) -> None:
    ratings = frame(ninefold.rate(MIXED[::-1], as_array=True))
    assert list(ratings.columns) == ["score", "level", "technique"]
    assert ratings["level"].to_list() == ["", "", "", "easy"]
