from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import Box
from ._batch import Cells, Marks, Mask, Request

__all__ = [
    "FILLER",
    "GARBLED",
    "VERDICTS",
    "VERSION",
    "canon",
    "check",
    "check_directly",
    "count",
    "count_directly",
    "cover",
    "dedupe",
    "explain",
    "generate",
    "minimize",
    "minimize_all",
    "neighbors",
    "parse",
    "parse_answers",
    "rate",
    "rate_depth",
    "rate_explainer",
    "read",
    "run_command",
    "score",
    "score_directly",
    "shuffle",
    "singles",
    "solve",
    "solve_all",
    "solve_directly",
    "verify",
    "verify_directly",
    "write",
]

_Grids: TypeAlias = tuple[Cells, Mask]
_Lists: TypeAlias = tuple[Cells, list[int | None]]
_Triples: TypeAlias = list[tuple[int, int, int]]

FILLER: int
GARBLED: int
VERDICTS: list[str]
VERSION: str

def parse(texts: list[Any], has_nulls: bool) -> tuple[Cells, Marks | None]: ...
def parse_answers(items: list[Any], size: int) -> Cells: ...
def write(rows: Cells) -> list[str]: ...
def solve_directly(puzzles: object) -> Any: ...
def check_directly(puzzles: object) -> Any: ...
def count_directly(puzzles: object, limit: int) -> Any: ...
def verify_directly(puzzles: object, answers: object) -> Any: ...
def score_directly(puzzles: object, answers: object) -> Any: ...
def solve(request: Request) -> _Grids: ...
def check(request: Request) -> NDArray[np.uint8]: ...
def count(request: Request, limit: int) -> tuple[NDArray[np.uint64], Mask]: ...
def rate(request: Request) -> list[tuple[float, str, str] | None]: ...
def rate_explainer(request: Request) -> list[tuple[float, float, float] | None]: ...
def rate_depth(request: Request) -> list[int | None]: ...
def explain(request: Request) -> list[list[tuple[str, _Triples, _Triples, str]] | None]: ...
def canon(request: Request) -> _Grids: ...
def minimize(request: Request) -> _Grids: ...
def singles(request: Request) -> _Grids: ...
def solve_all(request: Request, limit: int) -> _Lists: ...
def minimize_all(request: Request, limit: int) -> _Lists: ...
def neighbors(request: Request, minus: int, plus: int, minimal: bool) -> _Lists: ...
def verify(request: Request, answers: Cells) -> NDArray[np.uint8]: ...
def score(request: Request, answers: Cells) -> NDArray[np.float64]: ...
def dedupe(request: Request, against: Cells, by: str, exact: bool) -> Mask: ...
def shuffle(
    request: Request, seed: int, copies: Cells, solutions: tuple[Cells, Cells] | None
) -> None: ...
def generate(
    places: tuple[int, int],
    seed: int,
    boxes: tuple[int, int],
    layout: tuple[tuple[int, int] | None, str],
    difficulty: tuple[list[str], list[str], tuple[float, float] | None],
    threads: int | None,
) -> Cells: ...
def cover(
    options: list[list[int]], primary: int, secondary: int, limit: int
) -> list[list[int]]: ...
def read(
    path: str,
    boxes: Box,
    alphabet: str | None,
    column: str | None,
    answer_column: str | None,
    threads: int | None,
) -> tuple[Cells, Marks | None, Cells | None, list[str]]: ...
def run_command(words: list[str]) -> NoReturn: ...
