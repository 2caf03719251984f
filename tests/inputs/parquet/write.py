"""Writes the Parquet files in this folder, with pyarrow and pandas, from the layouts beside it."""

import csv
import datetime
import decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

HERE = Path(__file__).parent

with open(HERE.parent / "layouts" / "kaggle-3m.csv", newline="") as file:
    rows = list(csv.DictReader(file))
types = {"id": int, "puzzle": str, "solution": str, "clues": int, "difficulty": float}
table = pa.table({name: [kind(row[name]) for row in rows] for name, kind in types.items()})
for codec in ["snappy", "zstd", "gzip"]:
    pq.write_table(table, HERE / f"{codec}.parquet", compression=codec, row_group_size=2)

puzzles = table["puzzle"].to_pylist()
cells = [[int(symbol) for symbol in puzzle.replace(".", "0")] for puzzle in puzzles]
kinds = {
    "note": ['a "b", c\nd', None, "e", None],
    "day": [datetime.date(2020, 1, 2), None, None, None],
    "Question": [*puzzles, None],
    "flat": pa.array([*cells, None], pa.list_(pa.uint8())),
    "rows": [*([grid[at : at + 9] for at in range(0, 81, 9)] for grid in cells), None],
}
pq.write_table(pa.table(kinds), HERE / "kinds.parquet", data_page_version="2.0")

moment = datetime.datetime(2024, 2, 29, 12, 30, 15, 250000)
solutions = table["solution"].to_pylist()
typed = {
    "when": pa.array([moment, None, moment], pa.timestamp("us", "Europe/Paris")),
    "price": pa.array([decimal.Decimal("-0.05"), 12, None], pa.decimal128(9, 2)),
    "meta": [{"name": "a", "tags": ["x", None]}, None, {"name": None, "tags": []}],
    "level": pa.array(["easy", "hard", "easy"]).dictionary_encode(),
    "counts": pa.array([[("a", 1)], [], None], pa.map_(pa.string(), pa.int8())),
    "puzzle": pa.array(cells, pa.list_(pa.int8(), 81)),
    "solution": pa.array(solutions, pa.large_string()),
}
pq.write_table(pa.table(typed), HERE / "typed.parquet", compression="lz4", row_group_size=2)

# What pandas and Spark write, and parts of one dataset whose types differ.
levels = pd.Categorical(["hard", "easy", "hard"], ["easy", "medium", "hard"], ordered=True)
frame = {"puzzle": [puzzles[0], puzzles[0], puzzles[1]], "level": levels}
pd.DataFrame(frame, pd.RangeIndex(100, 103, name="id")).to_parquet(HERE / "pandas.parquet")
far = {"puzzle": puzzles[:1], "until": [datetime.datetime(9999, 12, 31)]}
pq.write_table(pa.table(far), HERE / "spark.parquet", flavor="spark", store_schema=False)
for name, took, note in [
    ("seconds", pa.array([90], pa.duration("s")), "a"),
    ("microseconds", pa.array([90_000_000], pa.duration("us")), None),
]:
    part = {"puzzle": puzzles[:1], "took": took, "note": [note]}
    pq.write_table(pa.table(part), HERE / f"{name}.parquet")
at = pa.array([datetime.datetime(2024, 1, 2)], pa.timestamp("ns"))
pq.write_table(pa.table({"puzzle": puzzles[:1], "x": [-12.5], "at": at}), HERE / "numbers.parquet")
pq.write_table(table, HERE / "brotli.parquet", compression="brotli")
