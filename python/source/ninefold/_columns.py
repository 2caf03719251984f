"""The columns of pandas, polars and pyarrow, and results like them, through narwhals."""

from dataclasses import dataclass, replace
from typing import Any, get_args, get_origin, get_type_hints

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from ._arrays import SourceType, numbers_or_items, or_none

_DTYPES = {str: nw.String, int: nw.Int64, float: nw.Float64, bool: nw.Boolean}

# narwhals gives pandas the types of NumPy, whose integers and booleans have no null.
_PANDAS_DTYPES = {str: str, int: "Int64", float: "float64", bool: "boolean"}


@dataclass(frozen=True)
class Column:
    """A column of grids, and the rows that its results are to have.

    The `kind` of a result is its Python type, such as `list[str]`.
    """

    series: "nw.Series[Any]"
    # An array, or a list with None for each null.
    items: NDArray[Any] | list[Any]
    present: NDArray[np.bool_]
    # pandas has one, and the others do not.
    index: Any
    # narwhals takes only the chunked arrays of pyarrow.
    was_unchunked: bool

    @staticmethod
    def of(values: Any) -> "Column | None":
        """None for what is no column, and for one of plain numbers, which is a single grid."""
        pyarrow = nw.dependencies.get_pyarrow()
        was_unchunked = pyarrow is not None and isinstance(values, pyarrow.Array)
        native = pyarrow.chunked_array([values]) if was_unchunked else values
        series = nw.from_native(native, series_only=True, pass_through=True)
        if not isinstance(series, nw.Series):
            return None
        present = ~series.is_null().to_numpy().astype(bool)
        if series.dtype.is_numeric() and present.any():
            return None
        items = numbers_or_items(native) if present.all() else or_none(series.to_list(), present)
        return Column(series, items, present, nw.maybe_get_index(series), was_unchunked)

    def repeated(self, times: int) -> "Column":
        """For results that have so many rows for each of this column's."""
        index = None if self.index is None else self.index.repeat(times)
        return replace(self, present=self.present.repeat(times), index=index)

    def without_nulls(self) -> "Column":
        """For results that a null has too."""
        return replace(self, present=np.ones_like(self.present))

    def like(self, results: list[Any], kind: Any) -> Any:
        """A column of results, or a frame if they are named tuples. None becomes a null."""
        results = or_none(results, self.present)
        if _is_named_tuple(kind):
            columns = {
                name: self._series(name, [it and it[place] for it in results], its_kind)
                for place, (name, its_kind) in enumerate(get_type_hints(kind).items())
            }
            return self._native(nw.from_dict(columns))
        if any(map(_is_named_tuple, get_args(kind))):
            results = [items and [it._asdict() for it in items] for items in results]
        column = self._native(self._series(self.series.name, results, kind))
        return column.combine_chunks() if self.was_unchunked else column

    def grids(self, grids: NDArray[Any], found: NDArray[np.bool_]) -> Any:
        """A column of this one's type, made without a Python object for each cell if possible."""
        if self.series.implementation.is_polars():
            frame = nw.from_dict({"grid": grids, "found": found & self.present}, backend="polars")
            chosen = nw.when(nw.col("found")).then(nw.col("grid")).cast(self.series.dtype)
            return frame.select(chosen).get_column("grid").alias(self.series.name).to_native()
        takes_arrays = grids.ndim == 2 and isinstance(self.items[0], np.ndarray)
        return self.like(
            or_none(list(grids) if takes_arrays else grids.tolist(), found), SourceType
        )

    def _series(self, name: str, values: list[Any], kind: Any) -> "nw.Series[Any]":
        library = nw.get_native_namespace(self.series)
        if self.index is None:
            return nw.new_series(name, values, self._dtype(kind), backend=library)
        native = library.Series(values, dtype=_PANDAS_DTYPES.get(kind, object), name=name)
        series: nw.Series[Any] = nw.from_native(native, series_only=True)
        return series

    def _native(self, result: Any) -> Any:
        native = result.to_native()
        if self.index is not None:
            native.index = self.index
        return native

    def _dtype(self, kind: Any) -> Any:
        if kind is SourceType:
            return self.series.dtype
        if get_origin(kind) in (list, tuple):
            return nw.List(self._dtype(get_args(kind)[0]))
        if _is_named_tuple(kind):
            return nw.Struct({name: self._dtype(it) for name, it in get_type_hints(kind).items()})
        return _DTYPES[kind]


def _is_named_tuple(kind: Any) -> bool:
    return hasattr(kind, "_fields")
