"""Judging answers, such as those of a model."""

import math
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._answers import read_answers
from ._batch import Box, Integer, Puzzles, read

Judgement: TypeAlias = Literal["correct", "wrong", "incomplete", "invalid"]

# In the order of the codes from `_native.verify`.
_JUDGEMENTS = np.array(["correct", "wrong", "incomplete", "invalid"])


@overload
def verify(puzzles: str, answers: object, *, box: Box = ...) -> Judgement: ...
@overload
def verify(puzzles: NDArray[Integer], answers: object, *, box: Box = ...) -> NDArray[np.str_]: ...
@overload
def verify(puzzles: Iterable[str], answers: object, *, box: Box = ...) -> list[Judgement]: ...
@overload
def verify(puzzles: Puzzles, answers: object, *, box: Box = ...) -> Any: ...
def verify(puzzles: Puzzles, answers: object, *, box: Box = None) -> Any:
    """Whether each answer is "correct", "wrong" or "incomplete"; "invalid" if givens clash.

    Any solution is correct. An answer may be of any kind that a puzzle may, and one that cannot be
    read as a grid of the puzzle's size is wrong.
    """
    batch = read(puzzles, box)
    return batch.values(_JUDGEMENTS.take(batch.ask(_native.verify, read_answers(answers, batch))))


@overload
def score(puzzles: str, answers: object, *, box: Box = ...) -> float | None: ...
@overload
def score(puzzles: NDArray[Integer], answers: object, *, box: Box = ...) -> NDArray[np.float64]: ...
@overload
def score(puzzles: Iterable[str], answers: object, *, box: Box = ...) -> list[float | None]: ...
@overload
def score(puzzles: Puzzles, answers: object, *, box: Box = ...) -> Any: ...
def score(puzzles: Puzzles, answers: object, *, box: Box = None) -> Any:
    """The share of each puzzle's blanks that its answer has right, from 0 to 1.

    Any solution gets 1, and an answer that cannot be read or fills no blank gets 0. Others are
    compared with the puzzle's only solution. If there is no such solution, or givens clash, the
    score is None, or in an array, nan.
    """
    batch = read(puzzles, box)
    scores = batch.ask(_native.score, read_answers(answers, batch))
    if batch.gives_arrays:
        return batch.values(scores)
    return batch.objects([None if math.isnan(share) else share for share in scores.tolist()])
