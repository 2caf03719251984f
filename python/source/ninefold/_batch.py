"""Puzzles of any accepted kind as one array of cells, and results back in that kind."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import pair
from ._arrays import LARGEST_SIDE, is_nested, layout, numbers_or_items, stack

Puzzles: TypeAlias = str | Iterable[Any] | ArrayLike
Box: TypeAlias = tuple[int, int] | None
Cells: TypeAlias = NDArray[np.uint8]
Integer = TypeVar("Integer", bound=np.integer[Any])
T = TypeVar("T")
P = ParamSpec("P")
Question: TypeAlias = Callable[Concatenate[tuple[Cells, Box], P], T]


class Batch(ABC):
    """So many puzzles of one size. If there is a `single` one, results have no batch axis."""

    box: Box
    count: int
    side: int
    single: bool
    gives_arrays = False

    @property
    @abstractmethod
    def cells(self) -> Cells:
        """A row for each puzzle, with every digit in range."""

    def ask(self, question: Question[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return question((self.cells, self.box), *args, **kwargs)

    def objects(self, results: list[T]) -> T | list[T]:
        return results[0] if self.single else results

    def values(self, values: NDArray[Any]) -> Any:
        if self.gives_arrays:
            return values.reshape(()) if self.single else values
        return self.objects(values.tolist())

    def grids(self, cells: Cells, may_be_empty: bool = False) -> Any:
        """A grid for each puzzle. Outside an array, a row of zeros is None.

        With `may_be_empty`, zeros are the grid of a puzzle that has no clues.
        """
        grids = self._write(cells)
        if not self.gives_arrays:
            # The only 1x1 puzzle is unique without a clue.
            is_grid = np.logical_or(cells.any(axis=1), self.side == 1)
            if may_be_empty:
                is_grid |= ~self.cells.any(axis=1)
            grids = [it if ok else None for it, ok in zip(grids, is_grid.tolist(), strict=True)]
        return grids[0] if self.single else grids

    def copies(self, cells: Cells, each: int) -> Any:
        """So many grids for each puzzle."""
        grids = self._write(cells)
        return grids[0] if self.single and each == 1 else grids

    def lists(self, cells: Cells, counts: list[int]) -> Any:
        """For each puzzle, as many grids as its count."""
        grids, bounds = self._write(cells), accumulate(counts, initial=0)
        return self.objects([grids[start:end] for start, end in pairwise(bounds)])

    @abstractmethod
    def _write(self, cells: Cells) -> Any:
        """Rows of cells as grids of the puzzles' kind."""


class Text(Batch):
    """One string, or many."""

    def __init__(self, texts: list[str], box: Box, single: bool = False) -> None:
        self.texts, self.box, self.count, self.single = texts, box, len(texts), single
        self._cells = _native.parse(texts)
        found = math.isqrt(self._cells.shape[1])
        self.side = math.prod(box) if box else found
        if texts and found != self.side:
            raise ValueError(f"box={box} does not suit these puzzles, which are {found}x{found}")

    @property
    def cells(self) -> Cells:
        return self._cells.reshape(self.count, self.side**2)

    def copies(self, cells: Cells, each: int) -> Any:
        """A copy writes its blanks as its original does, if that has a symbol for each cell."""
        places = zip(map(str.strip, self.texts), self.cells.argmin(axis=1).tolist(), strict=True)
        blanks = [text[place] if len(text) == self.side**2 else "." for text, place in places]
        grids = [it.replace(".", blanks[n // each]) for n, it in enumerate(self._write(cells))]
        return grids[0] if self.single and each == 1 else grids

    def _write(self, cells: Cells) -> list[str]:
        return _native.write(cells)


class Numbers(Batch):
    """An array of integers, or nested lists that were made into one."""

    def __init__(self, array: NDArray[Any], box: Box, gives_arrays: bool, is_batch: bool) -> None:
        if array.dtype.kind not in "iu":
            raise TypeError(f"expected an array of integers, not of {array.dtype}")
        self.array, self.box, self.gives_arrays = array, box, gives_arrays
        self.side, self.single = layout(array, math.prod(box) if box else None, is_batch)
        self.count = 1 if self.single else len(array)

    @property
    def cells(self) -> Cells:
        _check_range(self.array, self.side)
        return self._as_bytes()

    def ask(self, question: Question[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The solver checks bytes itself, on every core; our check is left to name the place."""
        if self.array.dtype == np.uint8:
            with suppress(ValueError):
                return question((self._as_bytes(), self.box), *args, **kwargs)
        return super().ask(question, *args, **kwargs)

    def _as_bytes(self) -> Cells:
        return np.ascontiguousarray(self.array, np.uint8).reshape(-1, self.side**2)

    def _write(self, cells: Cells) -> Any:
        grids = cells.reshape(-1, *self.array.shape[0 if self.single else 1 :])
        return grids.astype(self.array.dtype, copy=False) if self.gives_arrays else grids.tolist()


def read(puzzles: Puzzles, box: Box) -> Batch:
    """Tells the kinds apart. An array or a column of strings counts as a list."""
    if box is not None:
        box = pair("box", box)
        if not 1 <= math.prod(box) <= LARGEST_SIDE:
            raise ValueError(f"box must hold from 1 to {LARGEST_SIDE} cells, not {box}")
    if isinstance(puzzles, str):
        return Text([puzzles], box, single=True)
    items = numbers_or_items(puzzles)
    if isinstance(items, np.ndarray):
        return Numbers(items, box, gives_arrays=True, is_batch=False)
    if not items or not (is_nested(items[0]) or isinstance(items[0], int | np.integer)):
        return Text(items, box)
    is_column = hasattr(puzzles, "__array__")
    return Numbers(_stack_puzzles(items), box, gives_arrays=is_column, is_batch=is_column)


def _stack_puzzles(items: list[Any]) -> NDArray[Any]:
    try:
        return stack(items)
    except ValueError:
        pass
    for index, item in enumerate(items):
        with suppress(ValueError):
            stack([items[0], item])
            continue
        raise ValueError(f"the item at index {index} is ragged, or not of the size of the first")
    raise ValueError("the lists are not of equal length")


def _check_range(puzzles: NDArray[np.integer[Any]], side: int) -> None:
    """This comes before the cast to bytes, which would turn 257 into 1."""
    negative = puzzles.dtype.kind == "i" and puzzles.min(initial=0) < 0
    if negative or puzzles.max(initial=0) > side:
        first = np.argmax((puzzles < 0) | (puzzles > side))
        index = tuple(map(int, np.unravel_index(first, puzzles.shape)))
        raise ValueError(f"the value {puzzles[index]} at index {index} is not from 0 to {side}")
