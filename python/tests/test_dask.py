"""The Dask example, on a cluster of two worker processes."""

from pathlib import Path

import dask.dataframe as dd
import pandas as pd
from distributed import Client
from rate_with_dask import local_cluster, rate_dataset, rate_partition

import ninefold


def test_a_cluster_gives_the_same_results_as_one_process(tmp_path: Path) -> None:
    frame = pd.DataFrame({"puzzle": [*ninefold.generate(399, seed=1), "." * 81]})
    source, target = str(tmp_path / "puzzles"), str(tmp_path / "rated")
    dd.from_pandas(frame, npartitions=8).to_parquet(source)

    with local_cluster() as cluster, Client(cluster) as client:
        client.upload_file(str(Path(__file__).parents[1] / "examples" / "rate_with_dask.py"))
        rate_dataset(source, target)
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
        assert all(
            url.startswith("tcp://127.0.0.1:") for url in [cluster.scheduler_address, *tasks]
        )
    assert [count > 0 for count in tasks.values()] == [True, True]

    rated = pd.read_parquet(target).sort_index()
    assert rated.to_csv(index=False) == rate_partition(frame).to_csv(index=False)
    assert rated["score"].isna().tolist() == [False] * 399 + [True]
