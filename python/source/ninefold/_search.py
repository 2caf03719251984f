"""The questions that one search of each puzzle settles.

Each function first tries the direct path, which serves a few plain puzzles with no set-up.
"""

from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from . import _native
from ._arguments import DEFAULT_LIMIT, Options, most, past_default_limit
from ._batch import Integer, Puzzles, Texts
from ._kinds import as_batch

Verdict: TypeAlias = Literal["unique", "multiple", "unsolvable", "invalid", "gave-up"]


@overload
def solve(puzzles: str, **options: Unpack[Options]) -> str | None: ...
@overload
def solve(puzzles: NDArray[Integer], **options: Unpack[Options]) -> NDArray[Integer]: ...
@overload
def solve(puzzles: Texts, **options: Unpack[Options]) -> list[str | None]: ...
@overload
def solve(puzzles: Puzzles, **options: Unpack[Options]) -> Any: ...
def solve(puzzles: Puzzles, **options: Unpack[Options]) -> Any:
    """A solution of each puzzle. If none is found, that is None, or in an array, zeros."""
    if not options and (result := _native.solve_directly(puzzles)) is not NotImplemented:
        return result
    batch = as_batch(puzzles, options)
    return batch.grids(*batch.ask(_native.solve))


@overload
def check(puzzles: str, **options: Unpack[Options]) -> Verdict: ...
@overload
def check(puzzles: NDArray[Integer], **options: Unpack[Options]) -> NDArray[np.str_]: ...
@overload
def check(puzzles: Texts, **options: Unpack[Options]) -> list[Verdict]: ...
@overload
def check(puzzles: Puzzles, **options: Unpack[Options]) -> Any: ...
def check(puzzles: Puzzles, **options: Unpack[Options]) -> Any:
    """Whether each puzzle is "unique", "multiple" or "unsolvable".

    It is "invalid" if givens clash, and "gave-up" if `max_guesses` were not enough.
    """
    if not options and (result := _native.check_directly(puzzles)) is not NotImplemented:
        return result
    batch = as_batch(puzzles, options)
    return batch.verdicts(batch.ask(_native.check))


@overload
def count(puzzles: str, *, limit: int | None = ...) -> int: ...
@overload
def count(puzzles: Texts, *, limit: int | None = ...) -> list[int]: ...
@overload
def count(
    puzzles: NDArray[Integer], *, limit: int | None = ..., **options: Unpack[Options]
) -> NDArray[np.uint64]: ...
@overload
def count(puzzles: Puzzles, *, limit: int | None = ..., **options: Unpack[Options]) -> Any: ...
def count(
    puzzles: Puzzles, *, limit: int | None = DEFAULT_LIMIT, **options: Unpack[Options]
) -> Any:
    """The number of solutions of each puzzle, up to `limit`. None, or 0, is no limit.

    If no limit is given, a puzzle with over a million solutions raises ValueError. One for which
    `max_guesses` are not enough gets None, or in an array, is masked.
    """
    bound = most(limit)
    if not options and (result := _native.count_directly(puzzles, bound)) is not NotImplemented:
        return result
    batch = as_batch(puzzles, options)
    counts, ended = batch.ask(_native.count, bound)
    if limit is DEFAULT_LIMIT and counts.max(initial=0) > limit:
        raise past_default_limit(int(counts.argmax()), "solutions")
    if batch.gives_arrays and batch.settings.max_guesses is not None:
        return batch.array(np.ma.masked_array(counts, ~ended))
    return batch.values(counts, int, ended)
