"""Routes on random maps, against SciPy's Dijkstra and move by move."""

import itertools
import math

import numpy as np
import pathstar
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
cell_costs = [
    st.sampled_from([1.0, 1.0, 1.0, math.inf]),
    st.sampled_from([1.0, 2.0, 9.0, 255.0, math.inf]),
    st.floats(1e-3, 1e3) | st.just(math.inf),
]
shapes = array_shapes(min_dims=2, max_dims=2, max_side=9)
maps = st.one_of([arrays(float, shapes, elements=cost, fill=st.nothing()) for cost in cell_costs])
rules = st.just({"moves": 4}) | st.fixed_dictionaries(
    {},
    optional={
        "corners": st.sampled_from(["never", "one-side", "always"]),
        "diagonal_cost": st.sampled_from([1, 1.5, 2]),
    },
)


def points(costs):
    return st.tuples(*(st.integers(0, side - 1) for side in costs.shape))


def legal_moves(costs, moves=8, corners="never", diagonal_cost=2**0.5):
    """The cost of each move, by the cells that it leaves and enters."""
    free = {cell for cell in np.ndindex(costs.shape) if costs[cell] < math.inf}
    sides_needed = {"never": 2, "one-side": 1, "always": 0}[corners]
    steps = {}
    for (y, x), dy, dx in itertools.product(free, (-1, 0, 1), (-1, 0, 1)):
        to = (y + dy, x + dx)
        if to not in free or to == (y, x):
            continue
        if not (dy and dx):
            steps[(y, x), to] = costs[to]
        elif moves == 8 and len({(y + dy, x), (y, x + dx)} & free) >= sides_needed:
            steps[(y, x), to] = costs[to] * diagonal_cost
    return steps


def distances(costs, steps, start):
    matrix = dok_array((costs.size, costs.size))
    for move, cost in steps.items():
        matrix[tuple(np.ravel_multi_index(cell, costs.shape) for cell in move)] = cost
    found = dijkstra(matrix.tocsr(), indices=np.ravel_multi_index(start, costs.shape))
    return np.where(costs[start] < math.inf, found.reshape(costs.shape), math.inf)


def check(route, steps, start, goal, optimum):
    assert route.cost == pytest.approx(optimum, rel=1e-9)
    assert bool(route) == (optimum < math.inf)
    path = [tuple(cell) for cell in route.path]
    if route:
        assert (path[0], path[-1]) == (start, goal)
        assert sum(steps[move] for move in itertools.pairwise(path)) == pytest.approx(route.cost)
    else:
        assert path == []


@seeded
@given(maps, rules, st.sampled_from(["auto", "astar", "dijkstra", "bidirectional"]), st.data())
def test_find(costs, rules, algorithm, data):
    start, goal = data.draw(points(costs)), data.draw(points(costs))
    route = pathstar.Grid.from_costs(costs, **rules).find(start, goal, algorithm=algorithm)
    steps = legal_moves(costs, **rules)
    check(route, steps, start, goal, distances(costs, steps, start)[goal])
    assert route.path.shape[1:] == (2,)


@seeded
@given(maps, rules, st.integers(1, 3), st.data())
def test_find_many_after_edits(costs, rules, threads, data):
    grid = pathstar.Grid.from_costs(costs, **rules)
    bound = st.none() | st.integers(0, 10)
    slices = st.builds(slice, bound, bound, st.none() | st.integers(1, 3))
    keys = st.tuples(*(slices | st.integers(0, side - 1) for side in costs.shape))
    for key in data.draw(st.lists(keys, max_size=4)):
        patches = arrays(float, costs[key].shape, elements=cell_costs[1])
        grid[key] = costs[key] = data.draw(st.one_of(*cell_costs, patches))
        np.testing.assert_array_equal(grid[key], costs[key], strict=True)
    np.testing.assert_array_equal(grid, costs)

    start, goals = data.draw(points(costs)), list(np.ndindex(costs.shape))
    steps = legal_moves(costs, **rules)
    optima = distances(costs, steps, start)
    routes = grid.find_many(start, goals, threads=threads)
    np.testing.assert_allclose(routes.costs, optima.ravel(), rtol=1e-9)
    for route, goal in zip(routes, goals, strict=True):
        check(route, steps, start, goal, optima[goal])


@seeded
@given(maps, rules, st.data())
def test_astar_on_callbacks(costs, rules, data):
    start, goal = data.draw(points(costs)), data.draw(points(costs))
    costs[start] = 1
    steps = legal_moves(costs, **rules)
    route = pathstar.astar(
        start,
        lambda cell: [(to, cost) for (source, to), cost in steps.items() if source == cell],
        lambda cell: costs.min() * max(abs(cell[0] - goal[0]), abs(cell[1] - goal[1])),
        goal.__eq__,
    )
    check(route, steps, start, goal, distances(costs, steps, start)[goal])
