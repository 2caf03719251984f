"""Rates a partitioned Parquet dataset on a Dask cluster.

python rate_with_dask.py SOURCE TARGET [SCHEDULER]
"""

import sys

import dask.dataframe as dd
import pandas as pd
from distributed import Client, LocalCluster

import ninefold

COLUMNS = {"score": "float64", "level": "string", "technique": "string"}


def rate_partition(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.assign(**ninefold.rate(frame["puzzle"]).astype(COLUMNS))


def rate_dataset(source: str, target: str) -> None:
    puzzles = dd.read_parquet(source)
    meta = rate_partition(puzzles.head(0))
    puzzles.map_partitions(rate_partition, meta=meta).to_parquet(target)


def local_cluster() -> LocalCluster:
    """Two workers that only this machine can reach. A call uses every core, so one thread each."""
    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address=None,
    )


if __name__ == "__main__":
    source, target, *scheduler = sys.argv[1:]
    with Client(scheduler[0] if scheduler else local_cluster()):
        rate_dataset(source, target)
