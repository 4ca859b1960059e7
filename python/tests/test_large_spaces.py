"""IDA*, anytime search and the limits, over Python objects."""

import dataclasses
import math
import random
import tracemalloc

import numpy as np
import pathstar
import pytest
from scipy.sparse.csgraph import dijkstra


def random_problem(seed, nodes):
    """Callbacks with an admissible, inconsistent heuristic, and the least cost from node 0."""
    rng = random.Random(seed)
    costs = np.zeros((nodes, nodes))
    for _ in range(3 * nodes):
        costs[rng.randrange(nodes), rng.randrange(nodes)] = 0.1 + rng.random()
    remaining = dijkstra(costs.T, indices=nodes - 1)
    estimates = [truth * rng.uniform(0.5, 1) for truth in remaining]
    steps = [{int(to): row[to] for to in row.nonzero()[0]} for row in costs]
    return (steps.__getitem__, estimates.__getitem__, lambda n: n == nodes - 1), remaining[0]


def test_ida_finds_the_least_cost():
    for seed in range(100):
        callbacks, least = random_problem(seed, 20)
        route = pathstar.astar(0, *callbacks, algorithm="ida")
        assert (route.algorithm, route.cost) == ("ida", pytest.approx(least))


def test_anytime_bounds_hold_and_end_at_one():
    for seed in range(100):
        callbacks, least = random_problem(seed, 60)
        seen = []
        route, bound = pathstar.anytime(0, *callbacks, on_better=lambda *new, s=seen: s.append(new))
        assert route.cost == pytest.approx(least)
        assert all(better.cost <= factor * least + 1e-9 for better, factor in seen)
        assert (bound, bool(seen)) == ((1, True) if route else (math.inf, False))


def branches(number):
    return [(2 * number, 1), (2 * number + 1, 1)]


def test_an_exception_in_on_better_arrives():
    with pytest.raises(ZeroDivisionError):
        pathstar.anytime(1, branches, None, lambda n: n == 9, on_better=lambda *_: 1 / 0)


@pytest.mark.parametrize(
    "limit", [{"max_cost": 5}, {"max_expansions": 99}, {"max_memory": 0}, {"timeout": 0.01}]
)
def test_limits_end_an_endless_search(limit):
    endless = (1, branches, None, lambda _: False)
    assert pathstar.astar(*endless, algorithm="ida", **limit).status == "limit"
    assert pathstar.anytime(*endless, **limit)[0].status == "limit"


@dataclasses.dataclass(frozen=True)
class Heavy:
    own: tuple
    shared: bytes


def test_max_memory_counts_what_states_own_and_not_what_they_share():
    shared, limit = bytes(10**6), 4 * 10**6

    def successors(state):
        return [(Heavy((n, bytes(2000)), shared), 1) for n, _ in branches(state.own[0])]

    tracemalloc.start()
    route = pathstar.astar(Heavy((1,), shared), successors, None, lambda _: False, max_memory=limit)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert route.status == "limit"
    assert 0.8 * limit < peak < 1.05 * limit
