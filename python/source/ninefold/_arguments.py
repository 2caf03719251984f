"""Checks of the arguments that are not puzzles."""

import math
import operator
from typing import NamedTuple, TypeAlias, TypedDict

LARGEST = 2**64 - 1
LARGEST_SIDE = 25

Box: TypeAlias = tuple[int, int] | None


class Options(TypedDict, total=False):
    """The keyword arguments of every function that takes puzzles.

    box: the height and width of a box, where those are not the usual ones or the shape of an array
        leaves a doubt.
    max_guesses: give up on a puzzle that needs more guesses than this.
    threads: use no more threads than this.
    """

    box: Box
    max_guesses: int | None
    threads: int | None


class Settings(NamedTuple):
    """Options that have been checked."""

    box: Box
    max_guesses: int | None
    threads: int | None

    @property
    def side(self) -> int | None:
        """The side of the grid, if `box` settles it."""
        return self.box and math.prod(self.box)


def settings_of(options: Options) -> Settings:
    for name in options:
        if name not in Settings._fields:
            raise TypeError(f"got an unexpected keyword argument {name!r}")
    box, max_guesses, threads = (
        options.get("box"),
        options.get("max_guesses"),
        options.get("threads"),
    )
    if box is not None:
        box = pair("box", box)
        if not 1 <= math.prod(box) <= LARGEST_SIDE:
            raise ValueError(f"box must hold from 1 to {LARGEST_SIDE} cells, not {box}")
    if max_guesses is not None:
        max_guesses = natural("max_guesses", max_guesses)
    return Settings(box, max_guesses, thread_count(threads))


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else natural("threads", threads, least=1)


def pair(name: str, value: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"{name} must be a pair of integers, not {value!r}")
    return natural(name, value[0]), natural(name, value[1])


def natural(name: str, value: int, least: int = 0) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not least <= number <= LARGEST:
        raise ValueError(f"{name} must be from {least} to 2**64 - 1, not {number}")
    return number


class _Default(int):
    """A number that can be told from an equal one which the caller gave."""


DEFAULT_LIMIT: int = _Default(1_000_000)


def most(limit: int | None) -> int:
    """How far to search. None or 0 is no limit, and one more than the default shows its breach."""
    if limit is DEFAULT_LIMIT:
        return DEFAULT_LIMIT + 1
    return natural("limit", 0 if limit is None else limit) or LARGEST


def past_default_limit(index: int, what: str) -> ValueError:
    """A result that a limit cut short would pass for a whole one, unless the caller chose it."""
    return ValueError(
        f"the puzzle at index {index} has more than {DEFAULT_LIMIT:,} {what}; "
        "pass limit=N to stop at N, or limit=None for no limit"
    )
