"""Points, keywords, batches, edits and pictures."""

import math

import numpy as np
import pathstar
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_array_equal
from pathstar import CostError, Grid, MapError, OptionError, OutsideError, PointError


@pytest.fixture
def grid():
    return Grid.from_walls(np.zeros((3, 6)), moves=4)


@pytest.mark.parametrize(
    "goal", [(2, 5), [2, 5], np.array([2, 5], np.uint8), (np.int16(2), np.uint64(5))]
)
def test_points(grid, goal):
    assert grid.find((0, 0), goal).path[-1].tolist() == [2, 5]
    assert grid.find_many([(0, 0)], np.array(goal, int)).costs.tolist() == [7]
    assert grid[goal] == 1


@pytest.mark.parametrize(
    ("goal", "error", "words"),
    [
        ((-1, 0), OutsideError, "negative"),
        ((5, 2), OutsideError, r"\[5, 2\].*\(3, 6\).*swapped"),
        ((2**32, 0), OutsideError, "outside"),
        ((1.0, 2.0), PointError, "integers"),
        ((1, 2, 3), PointError, "two"),
        ({1, 2}, PointError, "two"),
        ("12", PointError, "two"),
    ],
)
def test_bad_points(grid, goal, error, words):
    for use in (lambda: grid.find((0, 0), goal), lambda: grid.find_many((0, 0), [goal])):
        with pytest.raises(error, match=words):
            use()
    with pytest.raises(error, match=words):
        grid[goal] = 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"algorithm": "fast"}, "algorithm must be one of auto, astar"),
        ({"max_cost": -1}, "max_cost must be zero or more"),
        ({"max_expansions": 1.5}, "max_expansions must be a whole number"),
        ({"timeout": math.nan}, "timeout must be seconds"),
        ({"waypoints": "no"}, "waypoints must be True or False"),
        ({"algorithm": "dijkstra", "weight": 2}, "dijkstra cannot be used with weight"),
    ],
)
def test_bad_options(grid, options, words):
    with pytest.raises(OptionError, match=words):
        grid.find((0, 0), (1, 1), **options)


@pytest.mark.parametrize("limit", ["max_cost", "max_expansions", "max_memory", "timeout"])
def test_zero_means_zero_and_none_no_limit(grid, limit):
    statuses = [grid.find((0, 0), (2, 5), **{limit: most}).status for most in (0, None, math.inf)]
    assert statuses == ["limit", "found", "found"]


def test_a_long_way_between_near_points():
    costs = np.random.default_rng(0).integers(1, 3, (400, 3)).astype(float)
    costs[:-1, 1] = math.inf
    route = Grid.from_costs(costs).find((0, 0), (0, 2))
    assert route.cost == costs[np.isfinite(costs)].sum() - costs[0, 0]


def test_the_typed_keywords_are_those_read(grid):
    calls = {
        pathstar.ObstacleOptions: lambda **given: pathstar.World.from_obstacles({}, **given),
        pathstar.PrepareOptions: grid.prepare,
        pathstar.LoadOptions: lambda **given: pathstar.load("", **given),
        pathstar.SearchOptions: lambda **given: pathstar.astar(0, list, None, bool, **given),
        pathstar.GridOptions: lambda **given: grid.find((0, 0), (0, 0), **given),
        pathstar.GraphBatchOptions: lambda **given: pathstar.Graph.from_edges([]).find_many(
            [], [], **given
        ),
        pathstar.GridBatchOptions: lambda **given: grid.find_many([], [], **given),
    }
    for typed, call in calls.items():
        with pytest.raises(TypeError, match='unexpected keyword argument "typo"') as error:
            call(typo=1)
        read = str(error.value).split("its options are ")[1].split(", ")
        assert sorted(read) == sorted(typed.__annotations__)


def test_routes_are_a_sequence(grid):
    routes = grid.find_many([(0, 0), (1, 0), (2, 0)], (2, 5), threads=10**9)
    assert (len(routes), routes[-1].cost, routes[::-2].costs.tolist()) == (3, 5, [5, 7])
    with pytest.raises(IndexError):
        routes[-4]
    assert grid.find_many([], []).costs.shape == (0,)
    with pytest.raises(PointError, match="differ in number: 1 and 2"):
        grid.find_many([(0, 0)], [(0, 0), (1, 1)])
    with pytest.raises(OptionError, match="threads must be 1 or more"):
        grid.find_many([(0, 0)], [(0, 0)], threads=0)


@pytest.mark.parametrize(
    ("key", "value", "error", "words"),
    [
        (np.s_[1, 2], 0, CostError, r"\[1, 2\].*zero"),
        (np.s_[1, 2], True, CostError, "booleans"),
        (np.s_[1:, 2:4], [[2, 2], [2, -1]], CostError, r"\[2, 3\].*negative"),
        (np.s_[:, :], [2, 2], MapError, "do not fit"),
        (np.s_[-1:2, :], 2, OutsideError, "negative"),
        (np.s_[3, :], 2, OutsideError, "outside"),
        (1, 2, PointError, "two integers"),
    ],
)
def test_a_bad_edit_changes_nothing(grid, key, value, error, words):
    with pytest.raises(error, match=words):
        grid[key] = value
    assert_array_equal(grid, np.ones((3, 6)))


def test_a_slice_cannot_be_mistaken_for_a_view(grid):
    with pytest.raises(ValueError, match="read-only"):
        grid[0, :][1] = 5


def test_pictures(grid):
    route = grid.find((0, 1), (0, 3))
    assert route._repr_png_().startswith(b"\x89PNG")
    assert route._repr_png_() != grid._repr_png_()
    ax = Figure().subplots()
    assert route.plot(ax, color="red") is ax
    grid.find((0, 0), (2, 5), max_cost=0).plot(ax)
    assert [image.get_array().shape for image in ax.images] == [(3, 6)]
    assert ax.lines[0].get_xydata().tolist() == [[1, 0], [3, 0]]
    ax.figure.draw_without_rendering()
