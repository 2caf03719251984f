"""Puzzles as one array of cells, and results back in the kind that the puzzles came in."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Box, Settings
from ._arrays import or_none

if TYPE_CHECKING:
    from ._columns import Column

Puzzles: TypeAlias = str | Iterable[Any] | ArrayLike
Texts: TypeAlias = Sequence[str]
Cells: TypeAlias = NDArray[np.uint8]
Marks: TypeAlias = NDArray[np.uint32]
Mask: TypeAlias = NDArray[np.bool_]
Integer = TypeVar("Integer", bound=np.integer[Any])
T = TypeVar("T")
P = ParamSpec("P")

_VERDICTS = np.array(_native.VERDICTS)
# A list made from these shares its strings.
_VERDICT_OBJECTS = _VERDICTS.astype(object)


class Request(NamedTuple):
    """What the native functions take."""

    cells: Cells
    marks: Marks | None
    box: Box
    max_guesses: int | None
    threads: int | None


class Batch(ABC):
    """Puzzles of one size. If there is a `single` one, results have no batch axis."""

    # A row for each puzzle. A null has one too, whose givens clash.
    cells: Cells
    settings: Settings
    single: bool
    # The type of a grid in a column of results.
    grid_kind: Any
    # For each cell, bit d - 1 allows digit d.
    marks: Marks | None = None
    column: "Column | None" = None
    gives_arrays = False

    @property
    def count(self) -> int:
        return len(self.cells)

    @property
    def side(self) -> int:
        return math.isqrt(self.cells.shape[1])

    def check_digits(self) -> None:  # noqa: B027
        """Raises for a cell that is out of range, in a kind that has not yet looked for one."""

    def repeat(self, times: int, column: "Column | None") -> None:
        """Turns a single puzzle into a batch of copies, whose results may go into a column."""
        self.single, self.cells = False, self.cells.repeat(times, axis=0)
        if self.marks is not None:
            self.marks = self.marks.repeat(times, axis=0)
        if column is not None:
            self.column, self.gives_arrays = column.without_nulls(), False

    def ask(
        self, question: Callable[Concatenate[Request, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        try:
            return question(Request(self.cells, self.marks, *self.settings), *args, **kwargs)
        except ValueError:
            # The solver checks the digits on every core, but cannot name the place as users would.
            self.check_digits()
            raise

    def objects(self, results: list[Any], kind: Any) -> Any:
        """A result for each puzzle, which is None or of this type."""
        if self.column is not None:
            return self.column.like(results, kind)
        return results[0] if self.single else results

    def array(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(()) if self.single else values

    def values(self, values: NDArray[Any], kind: type, found: Mask | None = None) -> Any:
        """A value for each puzzle. Outside an array, one that was not `found` is None."""
        if self.gives_arrays:
            return self.array(values)
        results = values.tolist()
        return self.objects(results if found is None else or_none(results, found), kind)

    def verdicts(self, codes: NDArray[np.uint8]) -> Any:
        return self.values((_VERDICTS if self.gives_arrays else _VERDICT_OBJECTS).take(codes), str)

    def grids(self, cells: Cells, found: Mask) -> Any:
        """A grid for each puzzle. Outside an array, one that was not `found` is None."""
        grids = self._write(cells)
        if self.gives_arrays:
            return grids[0] if self.single else grids
        return self.objects(or_none(grids, found), self.grid_kind)

    def copies(self, cells: Cells, each: int) -> Any:
        """So many grids for each puzzle. This must be the batch's last result."""
        self._stand_for_copies(each)
        return self.grids(cells, np.ones(len(cells), bool))

    def _stand_for_copies(self, each: int) -> None:
        self.single &= each == 1
        if self.column is not None:
            self.column = self.column.repeated(each)

    def lists(self, cells: Cells, counts: list[int | None]) -> Any:
        """For each puzzle, as many grids as its count, or None if it has no count."""
        grids, bounds = self._write(cells), accumulate((it or 0 for it in counts), initial=0)
        lists = [
            None if count is None else grids[start:end]
            for count, (start, end) in zip(counts, pairwise(bounds), strict=True)
        ]
        return self.objects(lists, list[self.grid_kind])  # type: ignore[name-defined]

    @abstractmethod
    def _write(self, cells: Cells) -> Any:
        """Rows of cells as grids of the puzzles' kind: an array of them, or else a list."""
