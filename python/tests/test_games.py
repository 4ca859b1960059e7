"""The features for games, each with a value worked out by hand."""

import copy
import gc
import math
import pickle

import numpy as np
import pytest
from matplotlib.figure import Figure
from pathstar import CostError, Grid, OptionError, OutsideError, PointError


def drawn(*rows, **rules):
    cost = {".": 1, "#": math.inf}
    return Grid.from_costs([[cost.get(c) or int(c) for c in row] for row in rows], **rules)


def test_a_pickle_keeps_rules_and_fixtures():
    grid = Grid.from_walls(np.zeros((4, 6)), moves="hex", hex_layout="even-q", wrap="x")
    grid.set_link((0, 1), (3, 4), 0.25)
    grid.set_wall_between((2, 0), (2, 5))
    grid.set_one_way((1, 2), "north")
    for twin in (pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid)):
        assert (twin.rules["wrap"], twin.rules["hex_layout"]) == ("x", "even-q")
        assert twin.links == [((0, 1), (3, 4), 0.25)]
        assert twin.walls_between == [((2, 0), (2, 5))]
        assert twin.one_way_cells == [((1, 2), "north")]
    grid.set_link((0, 1), (3, 4), math.inf)
    grid.set_wall_between((2, 5), (2, 0), False)
    grid.set_one_way((1, 2), None)
    assert (grid.links, grid.walls_between, grid.one_way_cells) == ([], [], [])


@pytest.mark.parametrize("max_cost", [None, 2])
@pytest.mark.parametrize("goals", [[(0, 0), (199, 150)], [(5, 5)]])
def test_a_field_pickles(goals, max_cost):
    costs = np.ones((200, 151))
    costs[5, 5:9] = math.inf
    field = Grid.from_costs(costs).field_to(goals, max_cost=max_cost)
    twin = pickle.loads(pickle.dumps(field))
    for name in ("status", "expanded", "distances", "flow", "cells"):
        np.testing.assert_array_equal(getattr(twin, name), getattr(field, name))


@pytest.mark.parametrize(
    ("layout", "cost"), [("odd-r", 2), ("even-r", 1), ("odd-q", 2), ("even-q", 1)]
)
def test_hexagons(layout, cost):
    assert drawn("..", "..", moves="hex", hex_layout=layout).find((0, 0), (1, 1)).cost == cost


def test_units():
    doors = drawn(".......", ".......", "#.###..", ".......", ".......", moves=4)
    assert doors.find((0, 0), (3, 0), size=2).cost == 13
    assert drawn("..#", "2..", moves=4).find((0, 0), (1, 2), turn_cost=5).cost == 9
    assert drawn(".3.").find((0, 0), (0, 2), terrain_costs={3: 0.5}).cost == 1.5
    field = drawn("....", "....", "....", moves=4)
    assert len(field.find((0, 0), (2, 3), straightest=True, waypoints=True).path) == 3
    assert field.find((0, 0), (2, 3), smooth=True).cost == pytest.approx(math.hypot(2, 3))


@pytest.mark.parametrize("form", [list, tuple, set, iter, np.array, np.uint8, np.asfortranarray])
def test_lists_of_cells(form):
    grid = drawn("....", "....", "....", moves=4)
    assert grid.find((0, 0), (0, 2), blocked=form([(0, 1), (1, 1)])).cost == 6
    route = grid.find(form([(0, 0), (2, 0)]), form([(1, 3), (2, 2)]))
    assert route.path.tolist() == [[2, 0], [2, 1], [2, 2]]


def test_bad_input_is_named():
    grid = drawn("...", "...")
    for error, words, call in [
        (PointError, "argwhere", lambda: grid.find((0, 0), np.nonzero(np.eye(2)))),
        (PointError, "at least one", lambda: grid.find((0, 0), [])),
        (OutsideError, r"\[2, 0\]", lambda: grid.find((0, 0), [(0, 1), (2, 0)])),
        (OutsideError, r"\[5, 0\]", lambda: grid.find((0, 0), (0, 1), blocked=[(5, 0)])),
        (OptionError, "blocked", lambda: grid.find((0, 0), (0, 1), blocked=[(-1, 0)])),
        (OptionError, "terrain_costs", lambda: grid.find((0, 0), (0, 1), terrain_costs={1.5: 1})),
        (OptionError, "turn_cost.*field", lambda: grid.field_to((0, 0), turn_cost=1)),
        (OptionError, "direction", lambda: grid.set_one_way((0, 0), "up")),
        (PointError, r"\[0, 0\] and \[0, 2\]", lambda: grid.set_wall_between((0, 0), (0, 2))),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_partial_and_snapped_survive_a_pickle():
    route = drawn("#..#.").find((0, 0), (0, 4), snap=1, partial=True)
    for each in (route, pickle.loads(pickle.dumps(route))):
        assert (bool(each), each.partial, each.snapped, each.cost) == (False, True, ("start",), 1)


def test_a_patch_is_pasted_whole_or_not_at_all():
    grid = drawn("....", "....", "....")
    grid[1:3, 1:4] = [[2, 3, 4], [5, 6, 7]]
    with pytest.raises(CostError, match=r"\[2, 2\]"):
        grid[1:3, 1:3] = [[9, 9], [9, -1]]
    assert np.asarray(grid).tolist() == [[1, 1, 1, 1], [1, 2, 3, 4], [1, 5, 6, 7]]


def test_a_sliced_search_follows_an_edit():
    grid = drawn(".2...", "33333", moves=4)
    search = grid.sliced((0, 0), (0, 4))
    assert (search.advance(2), search.expanded) == (None, 2)
    grid[0, 1] = math.inf
    assert search.advance(1000).cost == 12


def test_a_field_outlives_its_owner_uncopied():
    field = drawn(".5.", "#.2", moves=4).field_to((0, 2))
    distances = field.distances
    assert np.shares_memory(distances, field.distances)
    assert field.flow.tolist() == [[[0, 1], [0, 2], [0, 2]], [[1, 0], [1, 2], [0, 2]]]
    del field
    gc.collect()
    assert distances.tolist() == [[6, 1, 0], [math.inf, 3, 1]]
    assert not distances.flags.writeable


def test_a_range_on_a_large_map():
    field = Grid.from_walls(np.zeros((90, 80)), moves=4).field_from((50, 7), max_cost=1)
    assert field.cells.tolist() == [[49, 7], [50, 6], [50, 7], [50, 8], [51, 7]]
    assert np.argwhere(field.distances <= 1).tolist() == field.cells.tolist()


def test_any_angle():
    grid = drawn(".#.", "...", moves="any")
    route = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(grid)).find((0, 0), (0, 2))))
    assert route.path.tolist() == [[0, 0], [0.5, 0.5], [0.5, 1.5], [0, 2]]
    around = pytest.approx(1 + math.sqrt(2))
    assert grid.matrix([(0, 0)], [(0, 2), (0.25, 0)]).tolist() == [[around, 0.25]]
    grid[0, 1] = 1
    assert grid.find_many((0, 0), [(0, 2)]).costs.tolist() == [2]
    for call in (lambda: grid.find((0, 0), (0, 1), size=2), lambda: grid.field_to((0, 0))):
        with pytest.raises(OptionError, match="moves any"):
            call()


def test_a_plot_breaks_at_a_joined_edge():
    route = drawn(".....", wrap="x").find((0, 1), (0, 4))
    line = route.plot(Figure().subplots()).lines[0]
    np.testing.assert_array_equal(line.get_xdata(), [1, -0.5, np.nan, 4.5, 4])


def test_a_plot_staggers_hexagons():
    route = drawn("..", "..", moves="hex").find((0, 0), (1, 0))
    axes = route.plot(Figure().subplots())
    assert axes.lines[0].get_xydata().tolist() == [[0, 0], [0.5, 1]]
    assert len(axes.collections[0].get_paths()) == 4


@pytest.mark.parametrize("moves", [8, "any"])
def test_batches_and_matrices_never_guess(moves):
    grid = drawn("...", "...", moves=moves)
    with pytest.raises(PointError, match="ambiguous"):
        grid.find_many(np.where([[0, 0, 0], [1, 1, 0]]), (0, 0))
    with pytest.raises(OptionError, match="timeout"):
        grid.matrix([(0, 0), (0, 2)], timeout=0)
    assert grid.matrix((0, 0), [(0, 2), (1, 0)]).tolist() == [[2, 1]]
