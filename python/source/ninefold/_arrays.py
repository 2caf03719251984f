"""Columns, tensors and nested lists as NumPy arrays, and the grids that an array holds."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import LARGEST_SIDE

if TYPE_CHECKING:
    from ._columns import Column


class SourceType:
    """As the kind of a column of results, this stands for the type of the column of puzzles."""


def column_of(values: object) -> "Column | None":
    """`values` as a column, if it is one. Lists and arrays are spared the import of narwhals."""
    if isinstance(values, np.ndarray | np.generic) or not hasattr(values, "__array__"):
        return None
    from ._columns import Column

    return Column.of(values)


def or_none(results: list[Any], found: NDArray[np.bool_]) -> list[Any]:
    """Puts None in the list wherever nothing was found."""
    for index in np.flatnonzero(~found).tolist():
        results[index] = None
    return results


def numbers_or_items(values: Any) -> NDArray[Any] | list[Any]:
    """An array if `values` is or can become one of numbers, and otherwise a list of its items.

    A masked cell is a blank.
    """
    if not hasattr(values, "__array__"):
        return list(values)
    array = np.asarray(np.ma.filled(values, 0) if isinstance(values, np.ndarray) else values)
    # An empty column may have any type.
    return list(array) if array.dtype.kind in "OUT" or array.shape == (0,) else array


def stack(rows: list[Any]) -> NDArray[Any]:
    """Nested lists as one array. It raises ValueError unless they are of equal length."""
    array = np.array(rows)
    # A column of lists of lists comes as arrays of arrays.
    return np.array(array.tolist()) if array.dtype == object else array


def is_nested(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str | bytes)


def layout(array: NDArray[Any], side: int | None, is_batch: bool) -> tuple[int, bool]:
    """The side of an array's grids, and whether it is one grid with no batch axis.

    `side` is the one that `box` asks for, and `is_batch` says that the first axis counts puzzles.
    """
    *leading, width = array.shape or (0,)
    root = math.isqrt(width)
    # Unless asked for, rows of 1, 4 or 9 cells are more likely part of a grid than whole grids.
    is_flat = len(leading) <= 1 and root**2 == width and (root == side if side else root >= 4)
    is_square = leading[-1:] == [width] and side in (None, width) and 1 <= width <= LARGEST_SIDE
    if is_square and len(leading) == 2:
        return width, False
    if is_square and len(leading) == 1 and not is_batch:
        if is_flat and array.max() <= root and array.any(axis=1).all():
            raise ValueError(
                f"the shape {array.shape} may be one {width}x{width} puzzle, or {width} of "
                f"{root}x{root}; pass box= to say which"
            )
        return width, True
    if is_flat and root <= LARGEST_SIDE:
        return root, not leading
    expected = "(n, N*N), (n, N, N), (N*N,) or (N, N)"
    sides = f"N = {side}, as box asks" if side else f"N up to {LARGEST_SIDE}"
    raise ValueError(f"expected the shape {expected} with {sides}, not {array.shape}")
