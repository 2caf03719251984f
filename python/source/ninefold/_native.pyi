from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "GARBLED",
    "VERSION",
    "canon",
    "check",
    "count",
    "dedupe",
    "explain",
    "generate",
    "minimize",
    "parse",
    "parse_answers",
    "rate",
    "rate_depth",
    "rate_explainer",
    "score",
    "shuffle",
    "solve",
    "verify",
    "write",
]

_Cells: TypeAlias = NDArray[np.uint8]
_Batch: TypeAlias = tuple[_Cells, tuple[int, int] | None]
_Triples: TypeAlias = list[tuple[int, int, int]]

GARBLED: int
VERSION: str

def parse(texts: list[str]) -> _Cells: ...
def parse_answers(texts: list[object], size: int) -> _Cells: ...
def write(rows: _Cells) -> list[str]: ...
def solve(batch: _Batch) -> _Cells: ...
def check(batch: _Batch) -> NDArray[np.uint8]: ...
def count(batch: _Batch, limit: int) -> NDArray[np.uint64]: ...
def rate(batch: _Batch) -> list[tuple[float, str, str] | None]: ...
def rate_explainer(batch: _Batch) -> list[tuple[float, float, float] | None]: ...
def rate_depth(batch: _Batch) -> list[int | None]: ...
def explain(batch: _Batch) -> list[list[tuple[str, _Triples, _Triples, str]] | None]: ...
def canon(batch: _Batch) -> _Cells: ...
def minimize(batch: _Batch) -> _Cells: ...
def verify(batch: _Batch, answers: _Cells) -> NDArray[np.uint8]: ...
def score(batch: _Batch, answers: _Cells) -> NDArray[np.float64]: ...
def dedupe(batch: _Batch, against: _Cells, by: str, exact: bool) -> NDArray[np.bool_]: ...
def shuffle(
    batch: _Batch, seed: int, copies: _Cells, solutions: tuple[_Cells, _Cells] | None
) -> None: ...
def generate(
    places: tuple[int, int],
    seed: int,
    boxes: tuple[int, int],
    clues: tuple[int, int] | None,
    symmetry: str,
    difficulty: tuple[list[str], list[str], tuple[float, float] | None],
) -> _Cells: ...
