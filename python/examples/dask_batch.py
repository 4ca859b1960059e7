"""Spreads a large batch of queries over a Dask cluster, sending the map once to each worker.

python dask_batch.py [SCHEDULER_ADDRESS]

Without an address it starts a cluster on this machine.
"""

import sys

import numpy as np
import pathstar
from distributed import Client, LocalCluster
from numpy.typing import NDArray

Points = NDArray[np.int64]
Costs = NDArray[np.float64]


def costs_of_chunk(grid: pathstar.Grid, starts: Points, goals: Points) -> Costs:
    # Dask already runs a task on each of a worker's cores, and they share the grid.
    return grid.find_many(starts, goals, threads=1, paths=False).costs


def costs_on_cluster(
    client: Client, grid: pathstar.Grid, starts: Points, goals: Points, chunk: int = 1000
) -> Costs:
    remote_grid = client.scatter(grid, broadcast=True)
    tasks = [
        client.submit(costs_of_chunk, remote_grid, starts[i : i + chunk], goals[i : i + chunk])
        for i in range(0, len(starts), chunk)
    ]
    return np.concatenate([np.empty(0), *client.gather(tasks)])


def local_cluster() -> LocalCluster:
    """Two worker processes on the loopback interface. Dask's web pages take any free port."""
    return LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")


def main() -> None:
    random = np.random.default_rng(1)
    grid = pathstar.Grid.from_costs(random.integers(1, 10, (256, 256)))
    starts, goals = random.integers(0, 256, (2, 10_000, 2))
    with Client(sys.argv[1] if len(sys.argv) > 1 else local_cluster()) as client:
        costs = costs_on_cluster(client, grid, starts, goals)
    print(f"{len(costs)} routes, of mean cost {costs.mean():.1f}")


if __name__ == "__main__":
    main()
