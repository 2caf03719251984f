"""Solve, check, rate and generate Sudoku puzzles by the million.

Each function takes one string, a list of strings, or a NumPy array of integers of shape (n, 81) or
(n, 9, 9), and answers in kind. All of them release the GIL, use every core and stop on Ctrl-C.

>>> import ninefold
>>> ninefold.solve("1.....2..3.....4")
'1243342143122134'
"""

# mypy: disable-error-code="overload-overlap"
# A string is an iterable of strings too, and so is an array; the order of the overloads decides.

import operator
import secrets
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _batch, _native

__all__ = ["Rating", "Verdict", "canon", "check", "count", "generate", "rate", "solve"]
__version__: str = _native.VERSION

Verdict: TypeAlias = Literal["unique", "multiple", "unsolvable", "invalid"]
_Integer = TypeVar("_Integer", bound=np.integer[Any])

# In the order of the codes from `_native.check`.
_VERDICTS = np.array(["unsolvable", "unique", "multiple", "invalid"])
_LARGEST = 2**64 - 1
_RATING = np.dtype([("score", "f8"), ("level", "O"), ("technique", "O")])


class Rating(NamedTuple):
    """How hard a puzzle is for a person: a score up to 12, its band, and the hardest step."""

    score: float
    level: str
    technique: str


@overload
def solve(puzzles: str) -> str | None: ...
@overload
def solve(puzzles: NDArray[_Integer]) -> NDArray[_Integer]: ...
@overload
def solve(puzzles: Iterable[str]) -> list[str | None]: ...
def solve(puzzles: _batch.Puzzles) -> Any:
    """A solution of each puzzle. One that has none gets None, or in an array, zeros."""
    batch = _batch.read(puzzles)
    return batch.grids(batch.search(_native.solve))


@overload
def check(puzzles: str) -> Verdict: ...
@overload
def check(puzzles: NDArray[_Integer]) -> NDArray[np.str_]: ...
@overload
def check(puzzles: Iterable[str]) -> list[Verdict]: ...
def check(puzzles: _batch.Puzzles) -> Any:
    """Whether each puzzle is "unique", "multiple" or "unsolvable"; "invalid" if givens clash."""
    batch = _batch.read(puzzles)
    return batch.values(_VERDICTS.take(batch.search(_native.check)))


@overload
def count(puzzles: str, *, limit: int | None = ...) -> int: ...
@overload
def count(puzzles: NDArray[_Integer], *, limit: int | None = ...) -> NDArray[np.uint64]: ...
@overload
def count(puzzles: Iterable[str], *, limit: int | None = ...) -> list[int]: ...
def count(puzzles: _batch.Puzzles, *, limit: int | None = 1_000_000) -> Any:
    """The number of solutions of each puzzle, up to `limit`. None, or 0, is no limit."""
    most = _natural("limit", 0 if limit is None else limit) or _LARGEST
    batch = _batch.read(puzzles)
    return batch.values(batch.search(lambda cells: _native.count(cells, most)))


@overload
def rate(puzzles: str) -> Rating | None: ...
@overload
def rate(puzzles: NDArray[_Integer]) -> NDArray[np.void]: ...
@overload
def rate(puzzles: Iterable[str]) -> list[Rating | None]: ...
def rate(puzzles: _batch.Puzzles) -> Any:
    """The rating of each 9x9 puzzle, or None for one that is not unique.

    An array gets a structured array with the fields of `Rating`, and (nan, "", "") for None.
    """
    batch = _batch.read(puzzles)
    ratings = _native.rate(batch.cells)
    if isinstance(batch, _batch.Array):
        return batch.values(np.array([rating or (np.nan, "", "") for rating in ratings], _RATING))
    return batch.in_kind([Rating(*rating) if rating else None for rating in ratings])


@overload
def canon(puzzles: str) -> str | None: ...
@overload
def canon(puzzles: NDArray[_Integer]) -> NDArray[_Integer]: ...
@overload
def canon(puzzles: Iterable[str]) -> list[str | None]: ...
def canon(puzzles: _batch.Puzzles) -> Any:
    """The minlex form of each 9x9 puzzle: the same for any two that a symmetry relates.

    One whose givens clash gets None, or in an array, zeros.
    """
    batch = _batch.read(puzzles)
    return batch.grids(_native.canon(batch.cells))


@overload
def generate(
    n: None = ...,
    *,
    seed: int | None = ...,
    start: int = ...,
    box: tuple[int, int] = ...,
    clues: int | tuple[int, int] | None = ...,
    symmetry: str = ...,
    level: str | Iterable[str] | None = ...,
    as_array: Literal[False] = ...,
) -> str: ...
@overload
def generate(
    n: int,
    *,
    seed: int | None = ...,
    start: int = ...,
    box: tuple[int, int] = ...,
    clues: int | tuple[int, int] | None = ...,
    symmetry: str = ...,
    level: str | Iterable[str] | None = ...,
    as_array: Literal[False] = ...,
) -> list[str]: ...
@overload
def generate(
    n: int | None = ...,
    *,
    seed: int | None = ...,
    start: int = ...,
    box: tuple[int, int] = ...,
    clues: int | tuple[int, int] | None = ...,
    symmetry: str = ...,
    level: str | Iterable[str] | None = ...,
    as_array: Literal[True],
) -> NDArray[np.uint8]: ...
def generate(
    n: int | None = None,
    *,
    seed: int | None = None,
    start: int = 0,
    box: tuple[int, int] = (3, 3),
    clues: int | tuple[int, int] | None = None,
    symmetry: str = "none",
    level: str | Iterable[str] | None = None,
    as_array: bool = False,
) -> Any:
    """One new puzzle, or a list of `n`, each with exactly one solution.

    A seed fixes an endless list, the one that `ninefold generate` prints; `start` is the place in
    it to begin at. `box`, `clues`, `symmetry` and `level` are the command's options. With
    `as_array`, the result is a uint8 array of shape (n, N, N), or (N, N) for one puzzle.
    """
    start, length = _natural("start", start), _natural("n", 1 if n is None else n)
    height, width = _pair("box", box)
    cells = _native.generate(
        places=(start, _natural("start + n", start + length)),
        seed=secrets.randbits(64) if seed is None else _natural("seed", seed),
        boxes=(height, width),
        clues=None if clues is None else _clue_range(clues),
        symmetry=symmetry,
        levels=[level] if isinstance(level, str) else list(() if level is None else level),
    )
    side = height * width
    puzzles = cells.reshape(length, side, side) if as_array else _native.write(cells)
    return puzzles[0] if n is None else puzzles


def _clue_range(clues: int | tuple[int, int]) -> tuple[int, int]:
    fewest, most = _pair("clues", clues if isinstance(clues, tuple | list) else (clues, clues))
    if fewest > most:
        raise ValueError(f"clues must be a number or a rising pair, not {clues}")
    return fewest, most


def _pair(name: str, value: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"{name} must be a pair of integers, not {value!r}")
    return _natural(name, value[0]), _natural(name, value[1])


def _natural(name: str, value: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not 0 <= number <= _LARGEST:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, not {number}")
    return number
