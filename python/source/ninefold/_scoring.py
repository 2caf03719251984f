"""Judging answers, such as those of a model."""

from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from . import _native
from ._answers import line_up
from ._arguments import Options
from ._batch import Integer, Puzzles, Texts
from ._kinds import as_batch

Judgement: TypeAlias = Literal["correct", "wrong", "incomplete", "invalid"]


@overload
def verify(puzzles: str, answers: str, **options: Unpack[Options]) -> Judgement: ...
@overload
def verify(puzzles: str, answers: object, **options: Unpack[Options]) -> Any: ...
@overload
def verify(
    puzzles: NDArray[Integer], answers: object, **options: Unpack[Options]
) -> NDArray[np.str_]: ...
@overload
def verify(puzzles: Texts, answers: object, **options: Unpack[Options]) -> list[Judgement]: ...
@overload
def verify(puzzles: Puzzles, answers: object, **options: Unpack[Options]) -> Any: ...
def verify(puzzles: Puzzles, answers: object, **options: Unpack[Options]) -> Any:
    """Whether each answer is "correct", "wrong" or "incomplete"; "invalid" if givens clash.

    Any solution is correct. An answer may be of any kind that a puzzle may, and a single puzzle may
    have many. A text is answered by its last grid outside any <think> block, and is wrong if it
    has none.
    """
    if not options and (result := _native.verify_directly(puzzles, answers)) is not NotImplemented:
        return result
    batch = as_batch(puzzles, options)
    cells = line_up(answers, batch)
    return batch.verdicts(batch.ask(_native.verify, cells))


@overload
def score(puzzles: str, answers: str, **options: Unpack[Options]) -> float | None: ...
@overload
def score(puzzles: str, answers: object, **options: Unpack[Options]) -> Any: ...
@overload
def score(
    puzzles: NDArray[Integer], answers: object, **options: Unpack[Options]
) -> NDArray[np.float64]: ...
@overload
def score(puzzles: Texts, answers: object, **options: Unpack[Options]) -> list[float | None]: ...
@overload
def score(puzzles: Puzzles, answers: object, **options: Unpack[Options]) -> Any: ...
def score(puzzles: Puzzles, answers: object, **options: Unpack[Options]) -> Any:
    """The share of each puzzle's blanks that its answer has right, from 0 to 1.

    Each given that the answer changes or erases cancels one of them. Any solution gets 1, and an
    answer that has no grid or fills no blank gets 0. Others are compared with the puzzle's only
    solution. If there is no such solution, the score is None, or in an array, nan.
    """
    if not options and (result := _native.score_directly(puzzles, answers)) is not NotImplemented:
        return result
    batch = as_batch(puzzles, options)
    cells = line_up(answers, batch)
    scores = batch.ask(_native.score, cells)
    return batch.values(scores, float, ~np.isnan(scores))
