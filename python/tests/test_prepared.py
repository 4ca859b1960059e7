"""Indexes: building, saving, pickling and editing."""

import math
import pickle
import signal

import numpy as np
import pathstar
import pytest


def rooms(side=40):
    return pathstar.Grid.from_walls(np.random.default_rng(2).random((side, side)) < 0.2)


def streets(side=12):
    random = np.random.default_rng(3)
    steps = [((y, x), (y + d, x + 1 - d)) for y, x in np.ndindex(side, side) for d in (0, 1)]
    edges = [(*step, int(random.integers(1, 9))) for step in steps]
    return pathstar.Graph.from_edges(edges, undirected=True)


def test_a_grid_keeps_its_index_until_it_is_edited(tmp_path):
    grid, ends = rooms(), np.random.default_rng(4).integers(0, 40, (2, 200, 2))
    plain = grid.find_many(*ends).costs
    assert grid.prepare(threads=2).startswith("hub labels")
    grid.save(tmp_path / "a.pathstar")
    for each in (grid, pickle.loads(pickle.dumps(grid)), pathstar.load(tmp_path / "a.pathstar")):
        assert each.index == "labels"
        np.testing.assert_allclose(each.find_many(*ends).costs, plain)
    grid[20, :] = math.inf
    assert grid.index is None
    assert np.isinf(grid.find_many(*ends).costs[(ends[0, :, 0] < 20) & (ends[1, :, 0] > 20)]).all()


def test_a_graph_keeps_its_index_and_its_nodes(tmp_path):
    graph = streets()
    plain = graph.matrix(graph.nodes)
    graph.prepare()
    graph.save(tmp_path / "a.pathstar")
    copy, saved = pickle.loads(pickle.dumps(graph)), pathstar.load(tmp_path / "a.pathstar")
    assert (copy.nodes, saved.nodes) == (graph.nodes, list(map(str, graph.nodes)))
    for each in (graph, copy, saved):
        assert each.index == "hierarchy"
        np.testing.assert_array_equal(each.matrix(each.nodes), plain)
    graph[(0, 0), (0, 1)] = 0
    assert (graph.index, graph.find((0, 0), (0, 1)).cost) == (None, 0)


def test_what_a_file_cannot_hold_or_contradicts_is_refused(tmp_path):
    file = tmp_path / "a.pathstar"
    with pytest.raises(pathstar.NodeError, match="both"):
        pathstar.Graph.from_edges([(1, "1")]).save(file)
    with pytest.raises(pathstar.OptionError, match="moves any"):
        pathstar.Grid.from_walls([[0]], moves="any").save(file)
    pathstar.Grid.from_walls([[0]], moves=4).save(file)
    assert pathstar.load(file, corners="never").rules["moves"] == 4
    with pytest.raises(pathstar.OptionError, match="moves 8"):
        pathstar.load(file, moves=8)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("make", [lambda: rooms(1000), lambda: streets(300)])
def test_ctrl_c_stops_a_build(make, threads):
    subject = make()
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.02)
            subject.prepare(threads=threads)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert subject.index is None
