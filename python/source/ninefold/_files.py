"""Reading files of puzzles."""

import math
import os
import re
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Box, natural, settings_of
from ._kinds import DIGIT_BITS


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    answer_column: str | int | None = None,
    alphabet: str | None = None,
    box: Box = None,
    threads: int | None = None,
) -> tuple[NDArray[Any], NDArray[np.uint8] | None]:
    """The puzzles of any file or folder that the command reads, and their answers or None.

    Both are uint8 arrays of shape (n, N, N), except that pencil marks come as booleans of shape
    (n, 9, 9, 9). A record with no answer has zeros for it. A malformed one raises ValueError.

    The other arguments are the command's options, so a column has a name, or a number from 1.
    """
    settings = settings_of({"box": box, "threads": threads})
    columns = _column("column", column), _column("answer_column", answer_column)
    os.stat(path)  # For the usual exception if it is missing.
    try:
        cells, marks, answers, messages = _native.read(
            os.fspath(path), settings.box, alphabet, *columns, settings.threads
        )
    except ValueError as error:
        raise ValueError(_with_keywords(str(error))) from None
    for message in messages:
        warnings.warn(_with_keywords(message), stacklevel=2)
    side = math.isqrt(cells.shape[1])
    puzzles = cells if marks is None else _allowed(marks)
    shape = len(cells), side, side
    return (
        puzzles.reshape(shape + puzzles.shape[2:]),
        None if answers is None else answers.reshape(shape),
    )


def _column(name: str, column: str | int | None) -> str | None:
    if column is None or isinstance(column, str):
        return column
    return str(natural(name, column, least=1))


def _allowed(marks: NDArray[np.uint32]) -> NDArray[np.bool_]:
    return np.stack([marks & bit != 0 for bit in DIGIT_BITS], axis=-1)


def _with_keywords(message: str) -> str:
    """The command's message, with `answer_column=` for `--answer-column` and so on."""
    option = r"(?<!\S)--(column|answer-column|alphabet|box)\b"
    return re.sub(option, lambda found: found[1].replace("-", "_") + "=", message)
