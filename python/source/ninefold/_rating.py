"""How hard puzzles are for a person, and the steps that a person would take."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Box, Integer, Puzzles, read

# Text of a fixed width, since an array of objects can be saved only as a pickle.
_RATING = np.dtype([("score", "f8"), ("level", "U7"), ("technique", "U24")])


class Rating(NamedTuple):
    """How hard a puzzle is for a person: a score up to 12, its band, and the hardest step."""

    score: float
    level: str
    technique: str


class Step(NamedTuple):
    """One deduction. A placement or an elimination is a row, a column and a digit, all from 1."""

    technique: str
    placements: list[tuple[int, int, int]]
    eliminations: list[tuple[int, int, int]]
    text: str


@overload
def rate(puzzles: Puzzles, *, as_array: Literal[True], box: Box = ...) -> NDArray[np.void]: ...
@overload
def rate(puzzles: str, *, as_array: Literal[False] = ..., box: Box = ...) -> Rating | None: ...
@overload
def rate(
    puzzles: NDArray[Integer], *, as_array: Literal[False] = ..., box: Box = ...
) -> NDArray[np.void]: ...
@overload
def rate(
    puzzles: Iterable[str], *, as_array: Literal[False] = ..., box: Box = ...
) -> list[Rating | None]: ...
@overload
def rate(puzzles: Puzzles, *, as_array: bool = ..., box: Box = ...) -> Any: ...
def rate(puzzles: Puzzles, *, as_array: bool = False, box: Box = None) -> Any:
    """The rating of each 9x9 puzzle, or None for one that is not unique.

    An array, or anything with `as_array`, gets a structured array with the fields of `Rating`, and
    (nan, "", "") for None. pandas and polars make a frame of that.
    """
    batch = read(puzzles, box)
    ratings = batch.ask(_native.rate)
    if as_array or batch.gives_arrays:
        table = np.array([rating or (np.nan, "", "") for rating in ratings], _RATING)
        return table.reshape(()) if batch.single else table
    return batch.objects([Rating(*rating) if rating else None for rating in ratings])


@overload
def explain(puzzles: str, *, box: Box = ...) -> list[Step] | None: ...
@overload
def explain(puzzles: NDArray[Integer], *, box: Box = ...) -> Any: ...
@overload
def explain(puzzles: Iterable[str], *, box: Box = ...) -> list[list[Step] | None]: ...
@overload
def explain(puzzles: Puzzles, *, box: Box = ...) -> Any: ...
def explain(puzzles: Puzzles, *, box: Box = None) -> Any:
    """The list of steps that solves each 9x9 puzzle, or None for one that is not unique."""
    batch = read(puzzles, box)
    walks = batch.ask(_native.explain)
    return batch.objects([None if it is None else list(map(Step._make, it)) for it in walks])
