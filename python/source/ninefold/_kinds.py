"""The kinds of value that puzzles come in: strings, numbers and arrays of pencil marks."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Options, Settings, settings_of
from ._arrays import SourceType, column_of, is_nested, layout, numbers_or_items, stack
from ._batch import Batch, Cells, Mask, Puzzles

if TYPE_CHECKING:
    from ._columns import Column

# The bit of each digit in a cell's pencil marks.
DIGIT_BITS = 1 << np.arange(9, dtype=np.uint32)

AS_TEXT = "read their column as text, as pandas.read_csv does with dtype=str"


def as_batch(puzzles: Puzzles, options: Options) -> Batch:
    """Tells the kinds apart. An array of strings counts as a list."""
    settings = settings_of(options)
    if isinstance(puzzles, str):
        return Text([puzzles], settings, single=True)
    column = column_of(puzzles)
    items = numbers_or_items(puzzles) if column is None else column.items
    if isinstance(items, np.ndarray):
        if items.dtype == bool and column is None:
            return PencilMarks(items, settings)
        return Numbers(items, settings, column, gives_arrays=column is None)
    first = next((item for item in items if item is not None), "")
    if not (is_nested(first) or isinstance(first, int | np.integer)):
        return Text(items, settings, column)
    if column is not None and not is_nested(first):
        raise TypeError(f"these puzzles are numbers; {AS_TEXT}")
    if column is not None and not column.present.all():
        filler = np.full_like(stack([first])[0], _native.FILLER)
        items = [filler if item is None else item for item in items]
    # An array of lists is not a column, but its first axis counts puzzles all the same.
    is_array = column is None and hasattr(puzzles, "__array__")
    return Numbers(_stack_puzzles(items), settings, column, is_array, is_batch=is_array)


class Text(Batch):
    """One string, or many."""

    grid_kind = str

    def __init__(
        self,
        texts: list[Any],
        settings: Settings,
        column: "Column | None" = None,
        single: bool = False,
    ) -> None:
        self.texts, self.settings, self.column, self.single = texts, settings, column, single
        self.cells, self.marks = _native.parse(texts, has_nulls=column is not None)
        if settings.side not in (None, self.side):
            if any(text is not None for text in texts):
                size = f"{self.side}x{self.side}"
                raise ValueError(
                    f"box={settings.box} does not suit these puzzles, which are {size}"
                )
            self.cells = np.full((len(texts), settings.side**2), _native.FILLER, np.uint8)

    def copies(self, cells: Cells, each: int) -> Any:
        """A copy writes its blanks as its original does, if that has a symbol for each cell."""
        texts, size = [(text or "").strip() for text in self.texts], self.side**2
        places = zip(texts, self.cells.argmin(axis=1).tolist(), strict=True)
        blanks = [text[place] if len(text) == size else "." for text, place in places]
        grids = [it.replace(".", blanks[n // each]) for n, it in enumerate(self._write(cells))]
        self._stand_for_copies(each)
        return self.objects(grids, str)

    def _write(self, cells: Cells) -> list[str]:
        return _native.write(cells)


class Numbers(Batch):
    """An array of integers, or nested lists that were made into one."""

    grid_kind = SourceType

    def __init__(
        self,
        numbers: NDArray[Any],
        settings: Settings,
        column: "Column | None",
        gives_arrays: bool,
        is_batch: bool = False,
    ) -> None:
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"expected an array of integers, not of {numbers.dtype}")
        self.numbers, self.settings = numbers, settings
        self.column, self.gives_arrays = column, gives_arrays
        side, self.single = layout(numbers, settings.side, is_batch or column is not None)
        self.grid_shape = numbers.shape[0 if self.single else 1 :]
        self.cells = np.ascontiguousarray(numbers, np.uint8).reshape(-1, side**2)
        # The cast would turn 257 into 1, which the solver could not notice.
        if numbers.dtype != np.uint8:
            self.check_digits()

    def check_digits(self) -> None:
        numbers, side = self.numbers, self.side
        has_negative = numbers.dtype.kind == "i" and numbers.min(initial=0) < 0
        if has_negative or numbers.max(initial=0) > side:
            first = np.argmax((numbers < 0) | (numbers > side))
            index = tuple(map(int, np.unravel_index(first, numbers.shape)))
            message = f"the value {numbers[index]} at index {index} is not from 0 to {side}"
            raise ValueError(message) from None

    def grids(self, cells: Cells, found: Mask) -> Any:
        if self.column is None:
            return super().grids(cells, found)
        return self.column.grids(self._shaped(cells), found)

    def _write(self, cells: Cells) -> Any:
        if self.gives_arrays:
            return self._shaped(cells)
        return cells.reshape(-1, *self.grid_shape).tolist()

    def _shaped(self, cells: Cells) -> NDArray[Any]:
        return cells.reshape(-1, *self.grid_shape).astype(self.numbers.dtype, copy=False)


class PencilMarks(Numbers):
    """An array of booleans whose last axis says which digits a cell of a 9x9 grid allows."""

    def __init__(self, allowed: Mask, settings: Settings) -> None:
        grid_shape = allowed.shape[:-1]
        if allowed.shape[-1:] != (9,) or not (
            grid_shape[-1:] == (81,) or grid_shape[-2:] == (9, 9)
        ):
            expected = "integers, or pencil marks of shape (..., 9, 9, 9) or (..., 81, 9)"
            raise TypeError(f"expected {expected}, not booleans of shape {allowed.shape}")
        givens = np.where(allowed.sum(axis=-1) == 1, allowed.argmax(axis=-1) + 1, 0)
        super().__init__(givens.astype(np.uint8), settings, None, gives_arrays=True)
        self.marks = (allowed @ DIGIT_BITS).reshape(self.cells.shape)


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
