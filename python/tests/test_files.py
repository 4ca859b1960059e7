"""`load`, pickles and the installed command."""

import contextlib
import copy
import json
import math
import pickle
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pathstar
import pytest
from numpy.testing import assert_array_equal
from pathstar import FormatError, Grid

MAPS = Path(__file__).parents[2] / "examples" / "maps"


def test_load(tmp_path):
    (tmp_path / "room.txt").write_text("..S\n#..\n.G.\n")
    grid = pathstar.load(tmp_path / "room.txt", moves=4)
    assert (grid.starts, grid.goals, grid.reading) == ([(0, 2)], [(2, 1)], "symbols")
    assert (grid[1, 0], grid.rules["moves"]) == (math.inf, 4)
    assert pickle.loads(pickle.dumps(grid)).starts == [(0, 2)]


def test_names_that_look_alike_get_a_warning(tmp_path):
    (tmp_path / "towns.csv").write_text("from,to\nAsh,Elm\nELM,Oak\n")
    with pytest.warns(UserWarning, match="look alike"):
        pathstar.load(tmp_path / "towns.csv")


@pytest.mark.parametrize("name", ["rooms.txt", "towns.csv", "village.osm"])
def test_a_failed_save_leaves_the_old_file(tmp_path, name):
    resource = pytest.importorskip("resource")
    saved, file = pathstar.load(MAPS / name), tmp_path / "map.pathstar"
    file.write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError, match="too large"), contextlib.ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
        saved.save(file)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_load_speaks_python(tmp_path):
    file = tmp_path / "map.npy"
    with pytest.raises(FileNotFoundError, match=r"map\.npy"):
        pathstar.load(file)
    np.save(file, [[0, 5, 1]])
    with pytest.raises(FormatError, match='values="costs"'):
        pathstar.load(file)
    assert_array_equal(pathstar.load(str(file), values="costs"), [[math.inf, 5, 1]])
    np.save(file, [[2, 5, math.nan]])
    with pytest.raises(FormatError, match=r"cell \[0, 2\] is NaN"):
        pathstar.load(file)


def facts(route):
    names = ["status", "cost", "algorithm", "guarantee", "factor", "expanded"]
    return [getattr(route, name) for name in names], np.asarray(route.path).tolist()


@pytest.mark.parametrize("cost", [1, 255, 256, 0.1])
@pytest.mark.parametrize("clone", [copy.copy, lambda value: pickle.loads(pickle.dumps(value))])
def test_pickles(cost, clone):
    costs = [[1, math.inf, cost], [2, 3, 4]]
    grid = Grid.from_costs(costs, corners="one-side", diagonal_cost=1.5)
    twin = clone(grid)
    routes = grid.find_many((0, 0), [(0, 2), (0, 1)], weight=2)
    grid[0, 0] = 9
    assert_array_equal(twin, costs)
    assert twin.rules == grid.rules
    assert [facts(route) for route in clone(routes)] == [facts(route) for route in routes]
    for route in [*routes, pathstar.astar(0, lambda n: [(n + 1, 1)], lambda _: 0, bool)]:
        assert facts(clone(route)) == facts(route)


def test_a_pickled_route_leaves_its_map_behind():
    route = Grid.from_walls(np.zeros((500, 500))).find((0, 0), (0, 1))
    assert len(pickle.dumps(route)) < 300


def test_version_1_states_still_open():
    state = {"shape": (1, 3), "rules": {"moves": 4}, "cells": b"\x01\x07\x00"}
    state |= {"starts": [], "goals": [], "reading": None, "prepared": None}
    state |= {"links": [], "walls_between": [], "one_way_cells": []}
    assert_array_equal(Grid._restore(1, state), [[1, 7, math.inf]])
    route = ("found", 0.0, [False] * 3, "jps", "optimal", None, 0, b"\x01\0\0\0\x02\0\0\0")
    assert pathstar.Route._restore(1, route).path.tolist() == [[1, 2]]
    with pytest.raises(FormatError, match="format version 99"):
        Grid._restore(99, state)
    with pytest.raises(FormatError, match="damaged"):
        Grid._restore(1, state | {"cells": b"\x01"})


def test_errors_pickle():
    error = pickle.loads(pickle.dumps(pathstar.OutsideError("where")))
    assert (type(error), error.args) == (pathstar.OutsideError, ("where",))


@pytest.mark.parametrize(
    "command",
    [
        [shutil.which("pathstar", path=sysconfig.get_path("scripts"))],
        [sys.executable, "-mpathstar"],
    ],
)
@pytest.mark.parametrize(
    ("cells", "status", "cost"), [("S.G", 0, 2), ("S#G", 1, None), ("S?G", 2, None)]
)
def test_the_command(command, cells, status, cost):
    arguments = [*command, "find", "-", "--format", "json"]
    done = subprocess.run(arguments, input=cells, text=True, capture_output=True)
    assert (done.returncode, json.loads(done.stdout or "{}").get("cost")) == (status, cost)


def test_saving_never_replaces_a_file_of_another_kind(tmp_path):
    source = tmp_path / "map.txt"
    source.write_text("..\n")
    for map_ in (pathstar.load(source), pathstar.Graph.from_edges([(1, 2)])):
        with pytest.raises(pathstar.OptionError, match=r"must end in \.pathstar"):
            map_.save(source)
    assert source.read_text() == "..\n"


@pytest.mark.parametrize("name", ["Grid", "Graph", "World"])
def test_calling_a_class_names_its_constructors(name):
    with pytest.raises(TypeError, match=rf"use {name}\.from_"):
        getattr(pathstar, name)([[1]], moves=4)
