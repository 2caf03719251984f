"""Writes the Parquet files in this folder, with pyarrow, from the layouts beside it."""

import csv
import datetime
from pathlib import Path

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
