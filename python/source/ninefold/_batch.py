"""Puzzles of any accepted kind as one array of cells, and answers back in that kind."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native

Puzzles: TypeAlias = str | Iterable[str] | NDArray[np.integer[Any]]
Cells: TypeAlias = NDArray[np.uint8]
T = TypeVar("T")


class Text:
    """One string, or many."""

    def __init__(self, puzzles: str | Iterable[str]) -> None:
        self.single = isinstance(puzzles, str)
        self.cells = _native.parse([puzzles] if isinstance(puzzles, str) else list(puzzles))

    def search(self, question: Callable[[Cells], T]) -> T:
        return question(self.cells)

    def in_kind(self, answers: list[T]) -> T | list[T]:
        return answers[0] if self.single else answers

    def grids(self, cells: Cells) -> str | list[str | None] | None:
        """Grids as text, with None where a puzzle that has clues got only zeros."""
        answered = np.logical_or(cells.any(axis=1), ~self.cells.any(axis=1))
        answers = zip(_native.write(cells), answered.tolist(), strict=True)
        return self.in_kind([text if is_answer else None for text, is_answer in answers])

    def values(self, values: NDArray[Any]) -> Any:
        return self.in_kind(values.tolist())


class Array:
    """An array of integers."""

    def __init__(self, puzzles: NDArray[Any]) -> None:
        if puzzles.dtype.kind not in "iu":
            raise TypeError(f"expected an array of integers, not of {puzzles.dtype}")
        self.puzzles, self.side = puzzles, _side(puzzles.shape)
        self.single = puzzles.shape in [(81,), (self.side, self.side)]

    @property
    def cells(self) -> Cells:
        _check_range(self.puzzles, self.side)
        return self._as_bytes()

    def search(self, question: Callable[[Cells], T]) -> T:
        """The solver checks bytes itself, on every core; our check is left to name the place."""
        if self.puzzles.dtype == np.uint8:
            with suppress(ValueError):
                return question(self._as_bytes())
        return question(self.cells)

    def _as_bytes(self) -> Cells:
        return np.ascontiguousarray(self.puzzles, np.uint8).reshape(-1, self.side**2)

    def grids(self, cells: Cells) -> NDArray[Any]:
        return cells.reshape(self.puzzles.shape).astype(self.puzzles.dtype, copy=False)

    def values(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(()) if self.single else values


def read(puzzles: Puzzles) -> Text | Array:
    """Tells the kinds apart. An array of strings counts as a list, and a masked cell as blank."""
    if isinstance(puzzles, np.ndarray) and puzzles.dtype.kind not in "OUT":
        return Array(np.asarray(np.ma.filled(puzzles, 0)))
    return Text(puzzles)


def _side(shape: tuple[int, ...]) -> int:
    match shape:
        case (81,) | (_, 81):
            return 9
        case (rows, columns) | (_, rows, columns) if rows == columns and 1 <= rows <= 25:
            return rows
    raise ValueError(
        f"expected the shape (n, 81), (81,), or (n, N, N) or (N, N) with N up to 25, not {shape}"
    )


def _check_range(puzzles: NDArray[np.integer[Any]], side: int) -> None:
    """This comes before the cast to bytes, which would turn 257 into 1."""
    negative = puzzles.dtype.kind == "i" and puzzles.min(initial=0) < 0
    if negative or puzzles.max(initial=0) > side:
        first = np.argmax((puzzles < 0) | (puzzles > side))
        index = tuple(map(int, np.unravel_index(first, puzzles.shape)))
        raise ValueError(f"the value {puzzles[index]} at index {index} is not from 0 to {side}")
