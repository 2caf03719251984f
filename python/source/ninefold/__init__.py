"""Solve, rate and generate Sudoku puzzles by the million, and build and score datasets of them.

Each function takes one puzzle or many, as strings, nested lists, arrays of integers or columns of a
data frame, and answers in kind. All release the GIL during long work, and stop on Ctrl-C. Those
that take puzzles also take the `Options` `box`, `max_guesses` and `threads`.

>>> import ninefold
>>> ninefold.solve("1.....2..3.....4")
'1243342143122134'
"""

from . import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._api import *
else:
    # The command starts by importing this package, and must not wait for NumPy.
    def _load() -> dict[str, object]:
        from importlib import import_module

        api, names = import_module("._api", __name__), globals()
        names.update({name: getattr(api, name) for name in api.__all__}, __all__=api.__all__)
        return names

    def __getattr__(name: str) -> object:
        if (name.startswith("_") and name != "__all__") or name not in (names := _load()):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return names[name]

    def __dir__() -> list[str]:
        return list(_load())


__version__: str = _native.VERSION
