"""The examples in docstrings and in `python/examples` run."""

import doctest
import inspect
import math
from pathlib import Path

import matplotlib
import numpy as np
import pathstar
import pytest
from distributed import Client

ROOT = Path(__file__).parents[2]
matplotlib.use("agg")


def public_names():
    yield "pathstar", pathstar
    for name in pathstar.__all__:
        if not name.startswith("_"):
            value = getattr(pathstar, name)
            yield name, value
            members = vars(value) if inspect.isclass(value) else ()
            yield from ((f"{name}.{key}", getattr(value, key)) for key in members if key[0] != "_")


@pytest.mark.parametrize(("name", "value"), list(public_names()))
def test_docstring(name, value, monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {"pathstar": pathstar, "np": np, "math": math}
    test = doctest.DocTestParser().get_doctest(value.__doc__, names, name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 0) == (0, True)


def test_dask_example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "python/examples")
    import dask_batch

    random = np.random.default_rng(0)
    grid = pathstar.Grid.from_costs(random.integers(0, 5, (40, 40)), wall=0, moves=4)
    starts, goals = random.integers(0, 40, (2, 250, 2))
    with dask_batch.local_cluster() as cluster, Client(cluster) as client:
        assert cluster.scheduler_address.startswith("tcp://127.0.0.1:")
        costs = dask_batch.costs_on_cluster(client, grid, starts, goals, chunk=30)
    np.testing.assert_array_equal(costs, grid.find_many(starts, goals).costs)
