"""The package's public names."""

from ._arguments import Options
from ._around import minimize_all, neighbors, singles, solve_all
from ._cover import cover
from ._datasets import canon, dedupe, minimize, shuffle
from ._files import read
from ._generate import generate
from ._rating import ExplainerRating, Rating, Step, explain, rate
from ._scoring import Judgement, score, verify
from ._search import Verdict, check, count, solve

__all__ = [
    "ExplainerRating",
    "Judgement",
    "Options",
    "Rating",
    "Step",
    "Verdict",
    "canon",
    "check",
    "count",
    "cover",
    "dedupe",
    "explain",
    "generate",
    "minimize",
    "minimize_all",
    "neighbors",
    "rate",
    "read",
    "score",
    "shuffle",
    "singles",
    "solve",
    "solve_all",
    "verify",
]
