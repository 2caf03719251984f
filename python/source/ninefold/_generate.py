"""New puzzles."""

import numbers
import secrets
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import natural, pair, thread_count

_Names: TypeAlias = str | Iterable[str] | None


@overload
def generate(
    n: None = ...,
    *,
    seed: int | None = ...,
    start: int = ...,
    box: tuple[int, int] = ...,
    clues: int | tuple[int, int] | None = ...,
    symmetry: str = ...,
    level: _Names = ...,
    technique: _Names = ...,
    score: float | tuple[float, float] | None = ...,
    threads: int | None = ...,
    as_array: Literal[False] = ...,
) -> str: ...
@overload
def generate(
    n: int,
    *,
    seed: int | None = ...,
    start: int = ...,
    box: tuple[int, int] = ...,
    clues: int | tuple[int, int] | None = ...,
    symmetry: str = ...,
    level: _Names = ...,
    technique: _Names = ...,
    score: float | tuple[float, float] | None = ...,
    threads: int | None = ...,
    as_array: Literal[False] = ...,
) -> list[str]: ...
@overload
def generate(
    n: int | None = ...,
    *,
    seed: int | None = ...,
    start: int = ...,
    box: tuple[int, int] = ...,
    clues: int | tuple[int, int] | None = ...,
    symmetry: str = ...,
    level: _Names = ...,
    technique: _Names = ...,
    score: float | tuple[float, float] | None = ...,
    threads: int | None = ...,
    as_array: Literal[True],
) -> NDArray[np.uint8]: ...
def generate(
    n: int | None = None,
    *,
    seed: int | None = None,
    start: int = 0,
    box: tuple[int, int] = (3, 3),
    clues: int | tuple[int, int] | None = None,
    symmetry: str = "none",
    level: _Names = None,
    technique: _Names = None,
    score: float | tuple[float, float] | None = None,
    threads: int | None = None,
    as_array: bool = False,
) -> Any:
    """One new puzzle, or a list of `n`, each with exactly one solution.

    A seed fixes an endless list, the one that `ninefold generate` prints; `start` is the place in
    it to begin at. With `as_array`, the result is a uint8 array of shape (n, N, N), or (N, N) for
    one puzzle. The other arguments are the command's options.
    """
    start, length = natural("start", start), natural("n", 1 if n is None else n)
    height, width = pair("box", box)
    cells = _native.generate(
        places=(start, natural("start + n", start + length)),
        seed=secrets.randbits(64) if seed is None else natural("seed", seed),
        boxes=(height, width),
        layout=(None if clues is None else _clue_range(clues), symmetry),
        difficulty=(_list(level), _list(technique), None if score is None else _score_range(score)),
        threads=thread_count(threads),
    )
    side = height * width
    puzzles = cells.reshape(length, side, side) if as_array else _native.write(cells)
    return puzzles[0] if n is None else puzzles


def _clue_range(clues: int | tuple[int, int]) -> tuple[int, int]:
    fewest, most = pair("clues", clues if isinstance(clues, tuple | list) else (clues, clues))
    if fewest > most:
        raise ValueError(f"clues must be a number or a rising pair, not {clues}")
    return fewest, most


def _score_range(score: float | tuple[float, float]) -> tuple[float, float]:
    ends = score if isinstance(score, tuple | list) else (score, score)
    if len(ends) != 2 or not all(isinstance(end, numbers.Real) for end in ends):
        raise TypeError(f"score must be a number or a pair of numbers, not {score!r}")
    if not ends[0] <= ends[1]:
        raise ValueError(f"score must be a number or a rising pair, not {score}")
    return ends[0], ends[1]


def _list(names: _Names) -> list[str]:
    return [names] if isinstance(names, str) else list(() if names is None else names)
