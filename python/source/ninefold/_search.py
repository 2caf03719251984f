"""The questions that one search of each puzzle settles."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import most
from ._batch import Box, Integer, Puzzles, read

Verdict: TypeAlias = Literal["unique", "multiple", "unsolvable", "invalid"]

# In the order of the codes from `_native.check`.
_VERDICTS = np.array(["unsolvable", "unique", "multiple", "invalid"])


@overload
def solve(puzzles: str, *, box: Box = ...) -> str | None: ...
@overload
def solve(puzzles: NDArray[Integer], *, box: Box = ...) -> NDArray[Integer]: ...
@overload
def solve(puzzles: Iterable[str], *, box: Box = ...) -> list[str | None]: ...
@overload
def solve(puzzles: Puzzles, *, box: Box = ...) -> Any: ...
def solve(puzzles: Puzzles, *, box: Box = None) -> Any:
    """A solution of each puzzle. One that has none gets None, or in an array, zeros."""
    batch = read(puzzles, box)
    return batch.grids(batch.ask(_native.solve))


@overload
def check(puzzles: str, *, box: Box = ...) -> Verdict: ...
@overload
def check(puzzles: NDArray[Integer], *, box: Box = ...) -> NDArray[np.str_]: ...
@overload
def check(puzzles: Iterable[str], *, box: Box = ...) -> list[Verdict]: ...
@overload
def check(puzzles: Puzzles, *, box: Box = ...) -> Any: ...
def check(puzzles: Puzzles, *, box: Box = None) -> Any:
    """Whether each puzzle is "unique", "multiple" or "unsolvable"; "invalid" if givens clash."""
    batch = read(puzzles, box)
    return batch.values(_VERDICTS.take(batch.ask(_native.check)))


@overload
def count(puzzles: str, *, limit: int | None = ..., box: Box = ...) -> int: ...
@overload
def count(
    puzzles: NDArray[Integer], *, limit: int | None = ..., box: Box = ...
) -> NDArray[np.uint64]: ...
@overload
def count(puzzles: Iterable[str], *, limit: int | None = ..., box: Box = ...) -> list[int]: ...
@overload
def count(puzzles: Puzzles, *, limit: int | None = ..., box: Box = ...) -> Any: ...
def count(puzzles: Puzzles, *, limit: int | None = 1_000_000, box: Box = None) -> Any:
    """The number of solutions of each puzzle, up to `limit`. None, or 0, is no limit."""
    batch = read(puzzles, box)
    return batch.values(batch.ask(_native.count, most(limit)))
