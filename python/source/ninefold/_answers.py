"""Answers of any kind as one array of cells.

What a model may get wrong, such as a bad number, a missing cell or a reply with no grid, is judged.
What only its caller can get wrong, such as the type of the answers, raises.
"""

import math
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import column_of, is_nested, numbers_or_items, stack
from ._batch import Batch, Cells
from ._kinds import AS_TEXT

_TAKE_DIGITS = "pass a digit for each cell, such as logits.argmax(-1) + 1"


def line_up(answers: Any, batch: Batch) -> Cells:
    """A row for each puzzle. A single puzzle with many answers becomes a batch of its copies."""
    side, column = batch.side, column_of(answers)
    items = _items(answers) if column is None else column.items
    if batch.single:
        if items is None or (column is None and _is_one_answer(items, side)):
            return _of_items([answers if items is None else items], side)
        batch.repeat(len(items), column)
    elif items is None:
        found = type(answers).__name__
        raise TypeError(f"{batch.count} puzzles take a list of answers, not one {found}")
    if len(items) != batch.count:
        raise ValueError(f"there are {batch.count} puzzles, but {len(items)} answers")
    if isinstance(items, np.ndarray) and items.ndim > 1:
        return _of_array(items, side)
    return _of_items(list(items), side, may_be_ragged=column is not None)


def _items(answers: object) -> NDArray[Any] | list[Any] | None:
    """None if there is just one value."""
    has_items = isinstance(answers, Iterable) or hasattr(answers, "__array__")
    if not has_items or isinstance(answers, str | bytes | Mapping | np.generic):
        return None
    return numbers_or_items(answers)


def _is_one_answer(items: NDArray[Any] | list[Any], side: int) -> bool:
    """Whether the items are the cells or the rows of one answer, and not an answer each."""
    size = side**2
    if isinstance(items, np.ndarray):
        return items.ndim < 2 or items.shape == (side, side) or math.prod(items.shape[1:]) != size
    if all(isinstance(item, str) for item in items):
        is_cut = len(items) in (side, size) and max(map(len, items)) < size
        return is_cut and bool((_of_texts(["\n".join(items)], side) != _native.GARBLED).any())

    def is_whole(item: object) -> bool:
        if isinstance(item, str | bytes):
            return len(item) > 2
        return len(_leaves(item)) > max(side, size // 2)

    return not (any(map(is_whole, items)) or all(map(_is_missing, items)))


def _of_items(items: list[Any], side: int, may_be_ragged: bool = False) -> Cells:
    """`may_be_ragged` says that an array among them stands for a list, of any length."""
    if items and is_nested(items[0]):
        with suppress(ValueError):
            return _of_array(stack(items), side)
    cells = _of_texts(items, side)
    for index, item in enumerate(items):
        if not isinstance(item, str):
            try:
                cells[index] = _of_item(item, side, may_be_ragged)
            except (TypeError, ValueError) as error:
                raise type(error)(f"the answer at index {index}: {error}") from None
    return cells


def _of_item(item: Any, side: int, may_be_ragged: bool) -> Cells | int:
    """The cells of an answer that is not a string."""
    if _is_missing(item):
        return _native.GARBLED
    if isinstance(item, bytes):
        return _of_texts([item.decode(errors="replace")], side)
    if isinstance(item, Real):
        raise TypeError(f"a number is no grid; {AS_TEXT}")
    leaves, size = _leaves(item), side**2
    for leaf in leaves:
        if not (isinstance(leaf, str | Real) or _is_missing(leaf)):
            remedy = 'pass the reply as a string, such as message["content"] or scalar.as_py()'
            raise TypeError(f"a {type(leaf).__name__} cannot be judged; {remedy}")
    if leaves and all(isinstance(leaf, str) for leaf in leaves):
        if len(leaves) not in (side, size):
            raise TypeError("it is a list of texts; pass one string each, or one column of a frame")
        return _of_texts([" ".join(leaves) if len(leaves) == size else "\n".join(leaves)], side)
    if len(leaves) == size:
        return _of_array(np.array([list(map(_number, leaves))]), side)
    is_array = hasattr(item, "shape") and not may_be_ragged
    if is_array or len(leaves) in (size * side, size * (side + 1)):
        raise ValueError(f"expected {size} numbers, not {len(leaves)}; {_TAKE_DIGITS}")
    return _native.GARBLED


def _of_texts(texts: list[Any], side: int) -> Cells:
    return _native.parse_answers(texts, side**2)


def _of_array(array: NDArray[Any], side: int) -> Cells:
    """A number that is no byte, such as 257, -1 or 2.5, garbles its cell."""
    size = side**2
    if array.dtype.kind not in "iuf" or array.size != len(array) * size:
        found = f"{array.dtype} in the shape {array.shape}"
        raise ValueError(f"expected {size} numbers for each answer, not {found}; {_TAKE_DIGITS}")
    if array.dtype != np.uint8:
        with np.errstate(invalid="ignore"):
            cells = array.astype(np.uint8)
            is_garbled = cells != array
            if 2 * np.count_nonzero(array[is_garbled] % 1 > 0) > array.size:
                raise ValueError(f"most of the numbers are not whole; {_TAKE_DIGITS}")
        cells[is_garbled] = _native.GARBLED
        array = cells
    return np.ascontiguousarray(array).reshape(-1, size)


def _leaves(item: Any) -> list[Any]:
    """The values in nested lists and arrays, in order. A masked one is 0."""
    if hasattr(item, "__array__"):
        item = np.ma.filled(item, 0).tolist()
    if isinstance(item, list | tuple):
        return [leaf for part in item for leaf in _leaves(part)]
    return [item]


def _number(leaf: Any) -> float:
    """The number in a cell, or one that is no digit."""
    try:
        return float(leaf)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _is_missing(item: object) -> bool:
    is_nan = isinstance(item, float | np.floating) and math.isnan(item)
    return is_nan or item is None or item is getattr(sys.modules.get("pandas"), "NA", None)
