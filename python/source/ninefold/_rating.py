"""How hard puzzles are for a person, and the steps that a person would take."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Box, Integer, Puzzles, read

# Text of a fixed width, since an array of objects can be saved only as a pickle.
_RATING = np.dtype([("score", "f8"), ("level", "U7"), ("technique", "U24")])
_EXPLAINER_RATING = np.dtype([("er", "f8"), ("ep", "f8"), ("ed", "f8")])

_Own: TypeAlias = Literal["own"]
_Scale: TypeAlias = Literal["own", "explainer", "depth"]


class Rating(NamedTuple):
    """How hard a puzzle is for a person: a score up to 12, its band, and the hardest step."""

    score: float
    level: str
    technique: str


class ExplainerRating(NamedTuple):
    """Sudoku Explainer's hardest step, its hardest up to the first placement, and its first."""

    er: float
    ep: float
    ed: float


class Step(NamedTuple):
    """One deduction. A placement or an elimination is a row, a column and a digit, all from 1."""

    technique: str
    placements: list[tuple[int, int, int]]
    eliminations: list[tuple[int, int, int]]
    text: str


@overload
def rate(
    puzzles: Puzzles, *, scale: _Own = ..., as_array: Literal[True], box: Box = ...
) -> NDArray[np.void]: ...
@overload
def rate(
    puzzles: str, *, scale: _Own = ..., as_array: Literal[False] = ..., box: Box = ...
) -> Rating | None: ...
@overload
def rate(
    puzzles: NDArray[Integer], *, scale: _Own = ..., as_array: Literal[False] = ..., box: Box = ...
) -> NDArray[np.void]: ...
@overload
def rate(
    puzzles: Iterable[str], *, scale: _Own = ..., as_array: Literal[False] = ..., box: Box = ...
) -> list[Rating | None]: ...
@overload
def rate(
    puzzles: str, *, scale: Literal["explainer"], as_array: Literal[False] = ..., box: Box = ...
) -> ExplainerRating | None: ...
@overload
def rate(
    puzzles: str, *, scale: Literal["depth"], as_array: Literal[False] = ..., box: Box = ...
) -> int | None: ...
@overload
def rate(puzzles: Puzzles, *, scale: _Scale = ..., as_array: bool = ..., box: Box = ...) -> Any: ...
def rate(
    puzzles: Puzzles, *, scale: _Scale = "own", as_array: bool = False, box: Box = None
) -> Any:
    """The rating of each 9x9 puzzle, or None for one that is not unique.

    That is a `Rating` on the scale "own", an `ExplainerRating` on "explainer", and the
    trial-and-error depth on "depth".

    An array, or anything with `as_array`, gets a structured array with the rating's fields, or a
    plain one of depths. None is then nan for a number and "" for a name. pandas and polars make a
    frame of that.
    """
    batch = read(puzzles, box)
    ratings: list[Any]
    missing: object
    dtype: np.dtype[Any]
    if scale == "own":
        ratings = [Rating(*it) if it else None for it in batch.ask(_native.rate)]
        missing, dtype = (np.nan, "", ""), _RATING
    elif scale == "explainer":
        ratings = [ExplainerRating(*it) if it else None for it in batch.ask(_native.rate_explainer)]
        missing, dtype = (np.nan,) * 3, _EXPLAINER_RATING
    elif scale == "depth":
        ratings = batch.ask(_native.rate_depth)
        missing, dtype = np.nan, np.dtype("f8")
    else:
        raise ValueError(f"scale must be 'own', 'explainer' or 'depth', not {scale!r}")
    if as_array or batch.gives_arrays:
        table = np.array([missing if it is None else it for it in ratings], dtype)
        return table.reshape(()) if batch.single else table
    return batch.objects(ratings)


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
