"""Searching around a puzzle.

A function that finds many grids gives a list or an array of them for each puzzle. That is empty if
the puzzle cannot be searched, and None if `max_guesses` were not enough.
"""

from collections.abc import Callable
from typing import Any

from typing_extensions import Unpack

from . import _native
from ._arguments import DEFAULT_LIMIT, Options, most, natural, past_default_limit
from ._batch import Batch, Cells, Puzzles, Request
from ._kinds import as_batch


def solve_all(
    puzzles: Puzzles, *, limit: int | None = DEFAULT_LIMIT, **options: Unpack[Options]
) -> Any:
    """The solutions of each puzzle, up to `limit`. None, or 0, is no limit.

    If no limit is given, a puzzle with over a million raises ValueError.
    """
    return _limited(as_batch(puzzles, options), _native.solve_all, limit, "solutions")


def minimize_all(
    puzzles: Puzzles, *, limit: int | None = DEFAULT_LIMIT, **options: Unpack[Options]
) -> Any:
    """The minimal puzzles whose clues are among each unique puzzle's, limited as in `solve_all`."""
    return _limited(as_batch(puzzles, options), _native.minimize_all, limit, "minimal puzzles")


def singles(puzzles: Puzzles, **options: Unpack[Options]) -> Any:
    """Each puzzle after its naked and hidden singles.

    One that they show to have no solution gets None, or in an array, zeros.
    """
    batch = as_batch(puzzles, options)
    return batch.grids(*batch.ask(_native.singles))


def neighbors(
    puzzles: Puzzles,
    *,
    minus: int = 1,
    plus: int = 1,
    minimal: bool = False,
    **options: Unpack[Options],
) -> Any:
    """The unique puzzles that arise from each by removing `minus` clues and then adding `plus`.

    With `minimal`, only those that need every clue.
    """
    change = natural("minus", minus), natural("plus", plus)
    batch = as_batch(puzzles, options)
    return batch.lists(*batch.ask(_native.neighbors, *change, minimal))


def _limited(
    batch: Batch,
    question: Callable[[Request, int], tuple[Cells, list[int | None]]],
    limit: int | None,
    what: str,
) -> Any:
    cells, counts = batch.ask(question, most(limit))
    if limit is DEFAULT_LIMIT and most(limit) in counts:
        raise past_default_limit(counts.index(most(limit)), what)
    return batch.lists(cells, counts)
