"""How hard puzzles are for a person, and the steps that a person would take."""

from typing import Any, Literal, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from . import _native
from ._arguments import Options
from ._batch import Integer, Puzzles, Texts
from ._kinds import as_batch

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
    puzzles: Puzzles, *, scale: _Own = ..., as_array: Literal[True], **options: Unpack[Options]
) -> NDArray[np.void]: ...
@overload
def rate(
    puzzles: str, *, scale: _Own = ..., as_array: Literal[False] = ..., **options: Unpack[Options]
) -> Rating | None: ...
@overload
def rate(
    puzzles: NDArray[Integer],
    *,
    scale: _Own = ...,
    as_array: Literal[False] = ...,
    **options: Unpack[Options],
) -> NDArray[np.void]: ...
@overload
def rate(
    puzzles: Texts, *, scale: _Own = ..., as_array: Literal[False] = ..., **options: Unpack[Options]
) -> list[Rating | None]: ...
@overload
def rate(
    puzzles: str,
    *,
    scale: Literal["explainer"],
    as_array: Literal[False] = ...,
    **options: Unpack[Options],
) -> ExplainerRating | None: ...
@overload
def rate(
    puzzles: str,
    *,
    scale: Literal["depth"],
    as_array: Literal[False] = ...,
    **options: Unpack[Options],
) -> int | None: ...
@overload
def rate(
    puzzles: Puzzles, *, scale: _Scale = ..., as_array: bool = ..., **options: Unpack[Options]
) -> Any: ...
def rate(
    puzzles: Puzzles, *, scale: _Scale = "own", as_array: bool = False, **options: Unpack[Options]
) -> Any:
    """The rating of each 9x9 puzzle, or None for one that is not unique.

    That is a `Rating` on the scale "own", an `ExplainerRating` on "explainer", and the
    trial-and-error depth on "depth".

    An array, or anything with `as_array`, gets a structured array with the rating's fields, or a
    plain one of depths. None is then nan for a number and "" for a name. A column gets a frame with
    those fields, or a column of depths.
    """
    batch = as_batch(puzzles, options)
    ratings: list[Any]
    missing: object
    kind: type
    dtype: np.dtype[Any]
    if scale == "own":
        ratings = [Rating(*it) if it else None for it in batch.ask(_native.rate)]
        kind, missing, dtype = Rating, (np.nan, "", ""), _RATING
    elif scale == "explainer":
        ratings = [ExplainerRating(*it) if it else None for it in batch.ask(_native.rate_explainer)]
        kind, missing, dtype = ExplainerRating, (np.nan,) * 3, _EXPLAINER_RATING
    elif scale == "depth":
        ratings = batch.ask(_native.rate_depth)
        kind, missing, dtype = int, np.nan, np.dtype("f8")
    else:
        raise ValueError(f"scale must be 'own', 'explainer' or 'depth', not {scale!r}")
    if as_array or batch.gives_arrays:
        return batch.array(np.array([missing if it is None else it for it in ratings], dtype))
    return batch.objects(ratings, kind)


@overload
def explain(puzzles: str, **options: Unpack[Options]) -> list[Step] | None: ...
@overload
def explain(puzzles: NDArray[Integer], **options: Unpack[Options]) -> Any: ...
@overload
def explain(puzzles: Texts, **options: Unpack[Options]) -> list[list[Step] | None]: ...
@overload
def explain(puzzles: Puzzles, **options: Unpack[Options]) -> Any: ...
def explain(puzzles: Puzzles, **options: Unpack[Options]) -> Any:
    """The list of steps that solves each 9x9 puzzle, or None for one that is not unique."""
    batch = as_batch(puzzles, options)
    walks = batch.ask(_native.explain)
    steps = [None if it is None else list(map(Step._make, it)) for it in walks]
    return batch.objects(steps, list[Step])
