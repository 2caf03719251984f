"""Exact cover by dancing links."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from . import _native
from ._arguments import most


def cover(
    options: Iterable[Iterable[Hashable]],
    *,
    secondary: Iterable[Hashable] = (),
    limit: int | None = None,
) -> list[list[int]]:
    """The ways to choose options that hold each of their items exactly once, up to `limit` ways.

    The `secondary` items need not be held, but at most once. Each solution is a list of the
    indices of its options, in rising order.
    """
    if isinstance(options, Mapping):
        raise TypeError("options must be a list, not a mapping; pass its values()")
    lists, optional = [list(option) for option in options], dict.fromkeys(secondary)
    for index, option in enumerate(lists):
        if len(set(option)) < len(option):
            [(item, _)] = Counter(option).most_common(1)
            raise ValueError(f"the option at index {index} names {item!r} twice")
        if all(item in optional for item in option):
            raise ValueError(f"the option at index {index} has no primary item")
    primary = dict.fromkeys(item for option in lists for item in option if item not in optional)
    numbers = {item: number for number, item in enumerate([*primary, *optional])}
    numbered = [[numbers[item] for item in option] for option in lists]
    return _native.cover(numbered, len(primary), len(optional), most(limit))
