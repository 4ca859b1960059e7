"""Voxels, occupancy grids and obstacles."""

import math
import pickle
from pathlib import Path

import matplotlib
import numpy as np
import pathstar
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

EXAMPLES = Path(__file__).parents[2] / "examples/robots"
FENCE = {"type": "LineString", "coordinates": [[0.5, -5], [0.5, 5]]}
matplotlib.use("agg")


def copied(value):
    return pickle.loads(pickle.dumps(value))


def six_way_costs(costs, start):
    ids = np.arange(costs.size).reshape(costs.shape)
    lows = np.concatenate([np.delete(ids, -1, axis).ravel() for axis in range(3)])
    highs = np.concatenate([np.delete(ids, 0, axis).ravel() for axis in range(3)])
    tails, heads = np.r_[lows, highs], np.r_[highs, lows]
    graph = coo_array((costs.ravel()[heads], (tails.astype("i"), heads.astype("i"))))
    return dijkstra(graph.tocsr(), indices=ids[start])


@pytest.mark.parametrize("order", "CF")
def test_voxels_are_in_index_order(order):
    costs = np.random.default_rng(1).choice([0.5, 1, 3, math.inf], (4, 5, 7)).copy(order)
    costs[1, 2, 3] = 1
    grid = pathstar.Grid.from_costs(costs, moves=6)
    assert (grid.shape, grid[3, 0, 6]) == (costs.shape, costs[3, 0, 6])
    for each in (grid, copied(grid)):
        np.testing.assert_array_equal(each, costs)
        routes = each.find_many((1, 2, 3), np.argwhere(costs > 0))
        np.testing.assert_allclose(routes.costs, six_way_costs(costs, (1, 2, 3)))
    for route in filter(None, copied(routes)):
        assert costs[tuple(route.path[1:].T)].sum() == route.cost


def test_voxel_walls_and_radius_survive_a_pickle():
    walls = np.zeros((7, 7, 9), bool)
    walls[3, 3, 4] = True
    for grid in (
        pathstar.Grid.from_walls(walls, radius=1),
        pathstar.Grid.from_costs(np.where(walls, 0, 2), wall=0, radius=1),
    ):
        cells = list(np.ndindex(walls.shape))
        again = copied(grid)
        assert [again[cell] for cell in cells] == [grid[cell] for cell in cells]
        assert (grid[3, 3, 3], grid[3, 3, 2] < math.inf) == (math.inf, True)


def test_voxel_errors_speak_in_index_order():
    grid = pathstar.Grid.from_walls(np.zeros((2, 3, 9)))
    with pytest.raises(pathstar.OutsideError, match=r"\[8, 0, 0\].*\(2, 3, 9\).*swapped"):
        grid.find((0, 0, 0), (8, 0, 0))
    with pytest.raises(pathstar.PointError, match=r"\(z, y, x\)"):
        grid.find((0, 0), (1, 1))
    with pytest.raises(pathstar.CostError, match=r"\[0, 0, 1\]"):
        pathstar.Grid.from_costs([[[1, -1]]])
    with pytest.raises(pathstar.OptionError, match="moves 8"):
        pathstar.Grid.from_walls([[[0]]], moves=8)
    with pytest.raises(pathstar.OptionError, match="climb_cost"):
        pathstar.Grid.from_walls([[0]], climb_cost=1)


def test_a_radius_on_a_plain_grid_rules_out_edits(tmp_path):
    built = pathstar.Grid.from_walls(np.zeros((3, 4)), radius=1)
    built.save(tmp_path / "hall.pathstar")
    opened = pathstar.load(tmp_path / "hall.pathstar")
    for grid in (built, copied(built), opened, copied(opened)):
        assert (np.isfinite(grid).sum(), grid.rules["radius"]) == (2, 1)
        with pytest.raises(pathstar.OptionError, match="radius"):
            grid[1, 1] = math.inf


@pytest.mark.parametrize("choices", [[1, 1, math.inf], [0.5, 1, 3, math.inf]])
def test_a_voxel_matrix_agrees_with_scipy(choices):
    random = np.random.default_rng(2)
    costs = random.choice(choices, (4, 5, 7))
    points = random.choice(np.argwhere(costs < math.inf), 12)
    columns = np.ravel_multi_index(points.T, costs.shape)
    expected = np.array([six_way_costs(costs, tuple(point))[columns] for point in points])
    grid = pathstar.Grid.from_costs(costs, moves=6)
    np.testing.assert_allclose(grid.matrix(points), expected)
    np.testing.assert_allclose(grid.matrix(points[:2], points), expected[:2])


@pytest.mark.parametrize("rules", [{}, {"moves": "any"}, {"ceiling": 2, "climb_cost": 1}])
def test_a_world_matrix_holds_the_costs_of_its_routes(rules):
    world = pathstar.World.from_obstacles(FENCE, resolution=0.5, **rules)
    points = np.array([(-2, 0, 0.2), (3, 1, 1.7), (3, -4, 0.2)])[:, : 2 + ("ceiling" in rules)]
    for most in (None, 6):
        expected = [[world.find(a, b, max_cost=most).cost for b in points] for a in points]
        np.testing.assert_allclose(world.matrix(points, max_cost=most), expected)
    with pytest.raises(pathstar.OptionError, match="weight"):
        world.matrix(points, weight=2)


def test_an_occupancy_array_starts_at_the_bottom_and_may_be_turned():
    cells = np.array([[0, 50, 0], [0, 0, 0], [-1, -1, -1]], np.int8)
    origin = (10, 20, math.pi / 2)
    world = pathstar.World.from_occupancy(cells, 2, origin, radius=0, occupied_thresh=0.5)
    for each in (world, copied(world)):
        route = copied(each.find((9, 21), (9, 25), waypoints=True))
        np.testing.assert_allclose(route.path, [[9, 21], [7, 21], [7, 25], [9, 25]])
        np.testing.assert_allclose(np.cos(route.headings), [-1, 0, 1, 1], atol=1e-9)
        assert (route.cost, route.length, route.clearance) == pytest.approx((8, 8, 1))
    blocked = world.find((9, 21), (5, 21))
    assert (blocked.status, blocked.length, blocked.path.shape) == (
        "goal_blocked",
        math.inf,
        (0, 2),
    )


@pytest.mark.parametrize("cells", [[[0, 1]], [[False, True]], [[0, 255]], [[0, 0.4]], [0, 100]])
def test_what_is_not_occupancy_is_refused(cells):
    with pytest.raises(pathstar.MapError):
        pathstar.World.from_occupancy(cells, 1, radius=0)


def test_obstacles_have_no_edge_unless_bounds_give_one():
    world = pathstar.World.from_obstacles(FENCE, resolution=1)
    starts, goals = [(-0.5, 0.5), (-90.5, 40.5)], [(1.5, 0.5), (90.5, 40.5)]
    costs = copied(world).find_many(starts, goals).costs.tolist()
    assert costs == list(map(lambda *ends: world.find(*ends).cost, starts, goals)) == [14, 181]
    fenced = pathstar.World.from_obstacles(FENCE, resolution=1, bounds=(-3, -3, 3, 3))
    assert fenced.find(starts[0], goals[0]).status == "unreachable"
    with pytest.raises(pathstar.OutsideError):
        fenced.find(starts[1], goals[1])


def test_files_load_and_routes_draw(tmp_path):
    with pytest.raises(pathstar.OptionError, match=r"^radius is needed"):
        pathstar.load(EXAMPLES / "warehouse.yaml")
    robot = pathstar.load(EXAMPLES / "warehouse.yaml", radius=0.3)
    drone = pathstar.load(EXAMPLES / "town.geojson", resolution=4, ceiling=90)
    (tmp_path / "box.3dmap").write_text("voxel 3 1 2\n1 0 0\n")
    drive, flight, hop = (
        robot.find((-0.8, 0.2), (21.5, 11.8), smooth=True),
        drone.find((35, 60, 7), (355, 147, 7)),
        pathstar.load(tmp_path / "box.3dmap").find((0, 0, 0), (0, 0, 2)),
    )
    assert drone.find((35, 60, 7), (355, 147, 7), smooth=True).guarantee == "none"
    assert drive.clearance >= 0.3
    assert flight.geojson["geometry"]["coordinates"] == flight.path.tolist()
    assert (hop.cost, hop.length) == (4, None)
    for route in (drive, flight, hop):
        assert route._repr_png_().startswith(b"\x89PNG")
        assert route.plot().images
    matplotlib.pyplot.close("all")
