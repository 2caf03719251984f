"""Searching around a puzzle.

A function that finds many grids gives a list or an array of them for each puzzle. That is empty if
the puzzle cannot be searched.
"""

from typing import Any

from . import _native
from ._arguments import most, natural
from ._batch import Box, Puzzles, read


def solve_all(puzzles: Puzzles, *, limit: int | None = 1_000_000, box: Box = None) -> Any:
    """The solutions of each puzzle, up to `limit`. None, or 0, is no limit."""
    batch = read(puzzles, box)
    return batch.lists(*batch.ask(_native.solve_all, most(limit)))


def singles(puzzles: Puzzles, *, box: Box = None) -> Any:
    """Each puzzle after its naked and hidden singles.

    One that they show to have no solution gets None, or in an array, zeros.
    """
    batch = read(puzzles, box)
    return batch.grids(batch.ask(_native.singles), may_be_empty=True)


def minimize_all(puzzles: Puzzles, *, limit: int | None = 1_000_000, box: Box = None) -> Any:
    """The minimal puzzles whose clues are among each unique puzzle's, up to `limit`."""
    batch = read(puzzles, box)
    return batch.lists(*batch.ask(_native.minimize_all, most(limit)))


def neighbors(
    puzzles: Puzzles, *, minus: int = 1, plus: int = 1, minimal: bool = False, box: Box = None
) -> Any:
    """The unique puzzles that arise from each by removing `minus` clues and then adding `plus`.

    With `minimal`, only those that need every clue.
    """
    change = natural("minus", minus), natural("plus", plus)
    batch = read(puzzles, box)
    return batch.lists(*batch.ask(_native.neighbors, *change, minimal))
