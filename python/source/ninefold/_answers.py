"""Answers of any kind as one array of cells. Unlike a puzzle, a garbled answer is no error."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import is_nested, numbers_or_items, stack
from ._batch import Batch, Cells


def read_answers(answers: object, batch: Batch) -> Cells:
    """A row for each puzzle. It raises only if the answers as a whole do not suit the puzzles."""
    size = batch.side**2
    if batch.single:
        if isinstance(answers, list | tuple) and answers and isinstance(answers[0], str):
            raise TypeError("one puzzle takes one answer, not a list of strings")
        return _of_items(
            [answers.filled(0) if isinstance(answers, np.ma.MaskedArray) else answers], size
        )
    if isinstance(answers, str | bytes):
        raise TypeError(f"{batch.count} puzzles take a list of answers, not one string")
    items = numbers_or_items(answers)
    if len(items) != batch.count:
        raise ValueError(f"there are {batch.count} puzzles, but {len(items)} answers")
    # A column with nothing but missing answers has one number or None for each.
    if isinstance(items, list) or items.ndim == 1:
        return _of_items(list(items), size)
    if not _holds_grids(items, size):
        found = f"{items.dtype} in the shape {items.shape}"
        raise ValueError(f"expected {size} numbers for each answer, not {found}")
    return _of_numbers(items, size)


def _of_items(items: list[Any], size: int) -> Cells:
    if items and is_nested(items[0]) and (cells := _of_lists(items, size)) is not None:
        return cells
    texts = [it.decode(errors="replace") if isinstance(it, bytes) else it for it in items]
    cells = _native.parse_answers(texts, size)
    for index in np.flatnonzero(cells[:, 0] == _native.GARBLED).tolist():
        if is_nested(items[index]) and (row := _of_lists([items[index]], size)) is not None:
            cells[index] = row
    return cells


def _of_lists(items: list[Any], size: int) -> Cells | None:
    """None unless every item is a grid of numbers."""
    with suppress(ValueError):
        array = stack(items)
        return _of_numbers(array, size) if _holds_grids(array, size) else None
    return None


def _holds_grids(array: NDArray[Any], size: int) -> bool:
    return array.dtype.kind in "iuf" and array.size == len(array) * size


def _of_numbers(array: NDArray[Any], size: int) -> Cells:
    """A number that is no byte, such as 257, -1 or 2.5, garbles its answer."""
    if array.dtype != np.uint8:
        with np.errstate(invalid="ignore"):
            cells = array.astype(np.uint8)
        cells[cells != array] = _native.GARBLED
        array = cells
    return np.ascontiguousarray(array).reshape(-1, size)
