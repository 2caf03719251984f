"""Solve, rate and generate Sudoku puzzles by the million, and build and score datasets of them.

Each function takes one puzzle or many, as strings, nested lists, arrays of integers or columns of a
data frame, and answers in kind. `box` is the height and width of a box, where those are not the
usual ones or the shape of an array leaves a doubt. All functions release the GIL, use every core
and stop on Ctrl-C.

>>> import ninefold
>>> ninefold.solve("1.....2..3.....4")
'1243342143122134'
"""

from . import _native
from ._around import minimize_all, neighbors, singles, solve_all
from ._datasets import canon, dedupe, minimize, shuffle
from ._generate import generate
from ._rating import ExplainerRating, Rating, Step, explain, rate
from ._scoring import Judgement, score, verify
from ._search import Verdict, check, count, solve

__all__ = [
    "ExplainerRating",
    "Judgement",
    "Rating",
    "Step",
    "Verdict",
    "canon",
    "check",
    "count",
    "dedupe",
    "explain",
    "generate",
    "minimize",
    "minimize_all",
    "neighbors",
    "rate",
    "score",
    "shuffle",
    "singles",
    "solve",
    "solve_all",
    "verify",
]
__version__: str = _native.VERSION
