"""Building a dataset: equivalent puzzles, repeated ones, and clues that are not needed."""

from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from . import _native
from ._arguments import Options, natural
from ._batch import Batch, Cells, Integer, Puzzles, Texts
from ._kinds import as_batch

_By: TypeAlias = Literal["puzzle", "solution"]

_MOST_COPIES = 1_000_000


@overload
def canon(puzzles: str, **options: Unpack[Options]) -> str | None: ...
@overload
def canon(puzzles: NDArray[Integer], **options: Unpack[Options]) -> NDArray[Integer]: ...
@overload
def canon(puzzles: Texts, **options: Unpack[Options]) -> list[str | None]: ...
@overload
def canon(puzzles: Puzzles, **options: Unpack[Options]) -> Any: ...
def canon(puzzles: Puzzles, **options: Unpack[Options]) -> Any:
    """The minlex form of each puzzle: the same for any two that a symmetry relates.

    Puzzles must be 9x9, or at most 6x6. One whose givens clash gets None, or in an array, zeros.
    """
    batch = as_batch(puzzles, options)
    return batch.grids(*batch.ask(_native.canon))


@overload
def minimize(puzzles: str, **options: Unpack[Options]) -> str | None: ...
@overload
def minimize(puzzles: NDArray[Integer], **options: Unpack[Options]) -> NDArray[Integer]: ...
@overload
def minimize(puzzles: Texts, **options: Unpack[Options]) -> list[str | None]: ...
@overload
def minimize(puzzles: Puzzles, **options: Unpack[Options]) -> Any: ...
def minimize(puzzles: Puzzles, **options: Unpack[Options]) -> Any:
    """Each puzzle without the clues that it does not need.

    One that is not unique gets None, or in an array, zeros.
    """
    batch = as_batch(puzzles, options)
    return batch.grids(*batch.ask(_native.minimize))


@overload
def dedupe(
    puzzles: str,
    *,
    against: Puzzles | None = ...,
    by: _By = ...,
    exact: bool = ...,
    **options: Unpack[Options],
) -> bool: ...
@overload
def dedupe(
    puzzles: NDArray[Integer],
    *,
    against: Puzzles | None = ...,
    by: _By = ...,
    exact: bool = ...,
    **options: Unpack[Options],
) -> NDArray[np.bool_]: ...
@overload
def dedupe(
    puzzles: Texts,
    *,
    against: Puzzles | None = ...,
    by: _By = ...,
    exact: bool = ...,
    **options: Unpack[Options],
) -> list[bool]: ...
@overload
def dedupe(
    puzzles: Puzzles,
    *,
    against: Puzzles | None = ...,
    by: _By = ...,
    exact: bool = ...,
    **options: Unpack[Options],
) -> Any: ...
def dedupe(
    puzzles: Puzzles,
    *,
    against: Puzzles | None = None,
    by: _By = "puzzle",
    exact: bool = False,
    **options: Unpack[Options],
) -> Any:
    """Whether to keep each puzzle: True unless it matches an earlier one, or one of `against`.

    Puzzles, or with `by="solution"` their solutions, match if a symmetry relates them, or with
    `exact`, if they are identical. By solution, a puzzle that is not unique is compared as a
    puzzle. One whose givens clash matches nothing.
    """
    batch = as_batch(puzzles, options)
    excluded = _cells_like(batch, "against", as_batch([] if against is None else against, options))
    return batch.values(batch.ask(_native.dedupe, excluded, by, bool(exact)), bool)


@overload
def shuffle(
    puzzles: NDArray[Integer],
    solutions: None = ...,
    *,
    seed: int,
    copies: int = ...,
    **options: Unpack[Options],
) -> NDArray[Integer]: ...
@overload
def shuffle(
    puzzles: Puzzles,
    solutions: None = ...,
    *,
    seed: int,
    copies: int = ...,
    **options: Unpack[Options],
) -> Any: ...
@overload
def shuffle(
    puzzles: Puzzles,
    solutions: Puzzles,
    *,
    seed: int,
    copies: int = ...,
    **options: Unpack[Options],
) -> tuple[Any, Any]: ...
def shuffle(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    seed: int,
    copies: int = 1,
    **options: Unpack[Options],
) -> Any:
    """Random equivalents, `copies` of each puzzle in turn, as `ninefold shuffle` makes them.

    With `solutions`, the result is a pair: the puzzles, and the solutions transformed alike. A
    puzzle whose givens clash is copied as it is.
    """
    seed, copies = natural("seed", seed), natural("copies", copies)
    if not 1 <= copies <= _MOST_COPIES:
        raise ValueError(f"copies must be from 1 to {_MOST_COPIES}, not {copies}")
    batch = as_batch(puzzles, options)
    new_puzzles = np.empty((batch.count * copies, batch.side**2), np.uint8)
    if solutions is None:
        batch.ask(_native.shuffle, seed, new_puzzles, None)
        return batch.copies(new_puzzles, copies)
    solved, new_solutions = as_batch(solutions, options), np.empty_like(new_puzzles)
    if solved.count != batch.count:
        raise ValueError(f"there are {batch.count} puzzles, but {solved.count} solutions")
    pair = _cells_like(batch, "solutions", solved), new_solutions
    batch.ask(_native.shuffle, seed, new_puzzles, pair)
    return batch.copies(new_puzzles, copies), solved.copies(new_solutions, copies)


def _cells_like(batch: Batch, name: str, other: Batch) -> Cells:
    """The cells of `other`, whose grids must have the size of the puzzles."""
    if other.side != batch.side and other.count and batch.count:
        sizes = f"{batch.side}x{batch.side} as the puzzles are, not {other.side}x{other.side}"
        raise ValueError(f"{name} must be {sizes}")
    if other.marks is not None:
        raise ValueError(f"{name} cannot have pencil marks")
    other.check_digits()
    return other.cells if batch.count else other.cells[:0]
