"""Each function gives what its command prints. That is the one which the wheel installs."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pytest
from test_api import INVALID, MIXED, SOLUTION, UNIQUE

import ninefold

PUZZLES = [*ninefold.generate(30, seed=1), *ninefold.generate(10, seed=1, clues=40), *MIXED]
SMALL = ninefold.generate(30, seed=1, box=(2, 3), clues=(9, 14))
FAILURES = ["unsolvable", "multiple", "invalid"]
PROGRAM = os.path.join(sysconfig.get_path("scripts"), "ninefold")


def command(arguments: str, lines: Iterable[str] = ()) -> list[str]:
    words = [PROGRAM, *arguments.split(), "--quiet"]
    stdin = "".join(f"{line}\n" for line in lines)
    run = subprocess.run(words, input=stdin, capture_output=True, text=True, check=False)
    assert run.returncode in (0, 1), run.stderr
    return run.stdout.splitlines()


@pytest.mark.parametrize("puzzles", [PUZZLES, SMALL])
@pytest.mark.parametrize("function", [ninefold.solve, ninefold.canon, ninefold.minimize])
def test_grids(function: Callable[..., object], puzzles: list[str]) -> None:
    printed = command(function.__name__, puzzles)
    assert function(puzzles) == [None if line in FAILURES else line for line in printed]


@pytest.mark.parametrize("puzzles", [PUZZLES[25:35] + MIXED, SMALL[:9]])
def test_around(puzzles: list[str]) -> None:
    printed = command("solve --singles", puzzles)
    assert ninefold.singles(puzzles) == [None if line in FAILURES else line for line in printed]
    for arguments, lists in [
        ("solve --all --limit 9", ninefold.solve_all(puzzles, limit=9)),
        ("minimize --all --limit 9", ninefold.minimize_all(puzzles, limit=9)),
        ("neighbors --minus 0", ninefold.neighbors(puzzles, minus=0)),
        ("neighbors --minimal", ninefold.neighbors(puzzles, minimal=True)),
    ]:
        rows = map(json.loads, command(f"{arguments} --format jsonl", puzzles))
        found = [(line, grid) for line, grids in enumerate(lists, 1) for grid in grids]
        assert found
        assert found == [(row["line"], row["answer"]) for row in rows if row["number"]]


def test_lists_come_in_kind() -> None:
    empty = np.zeros((2, 4, 4), np.int32)
    assert ninefold.solve_all(empty[0]).shape == (288, 4, 4)
    assert [it.shape for it in ninefold.solve_all(empty, limit=5)] == [(5, 4, 4)] * 2
    assert ninefold.minimize_all(empty[0]).shape == (0, 4, 4)
    assert ninefold.solve_all(UNIQUE) == [SOLUTION]
    assert ninefold.singles("." * 16) == "." * 16


def test_boxes_that_are_higher_than_wide() -> None:
    puzzles = command("generate -n 5 --seed 1 --box 3x2")
    assert ninefold.solve(puzzles, box=(3, 2)) == command("solve --box 3x2", puzzles)
    assert ninefold.canon(puzzles, box=(3, 2)) == command("canon --box 3x2", puzzles)
    assert ninefold.check(puzzles) != ["unique"] * 5


def test_verify_and_score() -> None:
    puzzles, answers = [], []
    for puzzle, solution in zip(PUZZLES, ninefold.solve(PUZZLES), strict=True):
        full = solution or SOLUTION
        half, swapped = full[:40] + puzzle[40:], full.translate(str.maketrans("12", "21"))
        for answer in full, " ".join(full), half, swapped, puzzle, "I give up", "":
            puzzles.append(puzzle)
            answers.append(answer)
    table = ["puzzle,solution", *map(",".join, zip(puzzles, answers, strict=True))]
    printed = list(map(json.loads, command("verify --format jsonl", table)))
    assert ninefold.verify(puzzles, answers) == [it["status"] for it in printed]
    assert {it["status"] for it in printed} == {"correct", "wrong", "incomplete", "invalid"}
    shares = [it["cells_right"] and it["cells_right"] / it["cells_blank"] for it in printed]
    assert ninefold.score(puzzles, answers) == shares


@pytest.mark.parametrize("blank", [".", "0"])
def test_shuffle(blank: str) -> None:
    for dotted in PUZZLES[:40], SMALL:
        puzzles, solutions = [it.replace(".", blank) for it in dotted], ninefold.solve(dotted)
        pairs = ninefold.shuffle(puzzles, solutions, seed=5, copies=3)
        table = ["puzzle,solution", *map(",".join, zip(puzzles, solutions, strict=True))]
        printed = command("shuffle --seed 5 --copies 3", table)
        assert list(map(",".join, zip(*pairs, strict=True))) == printed[1:]
    assert ninefold.shuffle(PUZZLES, seed=6) == command("shuffle --seed 6", PUZZLES)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("by", ["puzzle", "solution"])
def test_dedupe(by: str, exact: bool, tmp_path: Path) -> None:
    puzzles = [*PUZZLES, *ninefold.shuffle(PUZZLES[:20], seed=1), UNIQUE, INVALID]
    (tmp_path / "train").write_text("\n".join(PUZZLES[5:15]))
    kept = ninefold.dedupe(puzzles, against=PUZZLES[5:15], by=by, exact=exact)
    printed = command(f"dedupe --against {tmp_path}/train --by {by} {'--exact' * exact}", puzzles)
    assert [puzzle for puzzle, keep in zip(puzzles, kept, strict=True) if keep] == printed


def test_rate_and_explain() -> None:
    printed = list(map(json.loads, command("explain --format jsonl", PUZZLES)))
    for it, rating, steps in zip(
        printed, ninefold.rate(PUZZLES), ninefold.explain(PUZZLES), strict=True
    ):
        assert (rating or (None,) * 3) == (it["score"], it["level"], it["technique"])
        assert (steps is None) == (it["status"] in FAILURES)
        expected = [[step[key] for key in ninefold.Step._fields] for step in it["steps"]]
        assert json.loads(json.dumps(steps or [])) == expected


def test_generate() -> None:
    printed = command("generate -n 5 --seed 1 --technique wings,x-wing --score 4-4.5")
    assert ninefold.generate(5, seed=1, technique=["wings", "x-wing"], score=(4, 4.5)) == printed


def test_the_other_scales() -> None:
    ratings = ninefold.rate(PUZZLES, scale="explainer")
    printed = map(json.loads, command("rate --scale explainer --format jsonl", PUZZLES))
    expected = [(it["er"], it["ep"], it["ed"]) for it in printed]
    assert [rating or (None,) * 3 for rating in ratings] == expected
    printed = map(json.loads, command("rate --scale depth --format jsonl", PUZZLES))
    assert ninefold.rate(PUZZLES, scale="depth") == [it["depth"] for it in printed]


def test_the_command_starts_without_numpy_and_gives_its_exit_codes():
    traced = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    for puzzle, code in (UNIQUE, 0), (INVALID, 1), ("missing.txt", 2):
        words = [PROGRAM, "check", puzzle]
        run = subprocess.run(words, env=traced, capture_output=True, text=True, check=False)
        assert run.returncode == code
        assert "ninefold._native" in run.stderr
        assert "numpy" not in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_stops_the_command_as_it_does_the_binary(name):
    number = getattr(signal, name)
    if signal.getsignal(number) == signal.SIG_IGN:
        pytest.skip("the command would inherit this signal as ignored")
    with subprocess.Popen(
        [PROGRAM, "check"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as run:
        print(UNIQUE, file=run.stdin, flush=True)
        assert run.stdout.readline() == "unique\n"
        run.send_signal(number)
        assert run.wait() == 128 + number


def test_the_command_can_start_itself_for_a_race():
    rival = f"'{PROGRAM}' check"
    options = ["--runs", "6", "--min-time", "0", "--format", "json", "--vs", rival]
    report = json.loads(subprocess.check_output([PROGRAM, "bench", UNIQUE, *options]))
    assert [race["result"] for race in report["races"]] == ["ranked"]
