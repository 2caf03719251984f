"""Checks of the arguments that are not puzzles."""

import operator

LARGEST = 2**64 - 1


def pair(name: str, value: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"{name} must be a pair of integers, not {value!r}")
    return natural(name, value[0]), natural(name, value[1])


def natural(name: str, value: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not 0 <= number <= LARGEST:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, not {number}")
    return number


def most(limit: int | None) -> int:
    """A limit, in which None or 0 is none."""
    return natural("limit", 0 if limit is None else limit) or LARGEST
