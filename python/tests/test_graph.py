"""Graphs, against SciPy and networkx."""

import itertools
import math
import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pathstar
import pytest
from scipy.sparse import coo_array, csgraph

MAPS = Path(__file__).parents[2] / "examples/maps"
ROADS = [("s", "g", 9), ("s", "a", 3), ("a", "g", 4)]


@pytest.mark.parametrize("seed", range(12))
def test_costs_match_scipy(seed):
    random = np.random.default_rng(seed)
    undirected, points = seed % 2 == 1, random.random((900, 2))
    tails, heads = random.integers(0, 900, (2, 1900))
    lengths = np.hypot(*(points[tails] - points[heads]).T)
    costs = lengths * random.uniform(1, 2, 1900) if seed % 3 else random.integers(0, 3, 1900)
    matrix = coo_array((costs, (tails, heads)), shape=(900, 900))
    graph = pathstar.Graph.from_scipy(matrix, undirected=undirected, positions=points)
    starts, goals = random.integers(0, 900, (2, 400))
    expected = csgraph.dijkstra(matrix, directed=not undirected, indices=starts)[:, goals]
    np.testing.assert_allclose(graph.matrix(starts, goals), expected, rtol=1e-12)
    edges = graph.edges
    for options in ({}, {"heuristic": "landmarks"}, {"algorithm": "bidirectional"}):
        routes = graph.find_many(starts, goals, **options)
        np.testing.assert_allclose(routes.costs, expected.diagonal(), rtol=1e-12)
        for route in filter(None, routes):
            steps = [set(step) for step in itertools.pairwise(route.path)]
            assert steps == [set(edges[edge][:2]) for edge in route.edges]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_k_paths_match_networkx(kind):
    random, source = np.random.default_rng(1), kind(nx.grid_2d_graph(20, 20))
    for *_, attributes in source.edges(data=True):
        attributes["weight"] = random.random()
    routes = pathstar.Graph.from_networkx(source).find_paths((0, 3), (19, 15), 25)
    expected = nx.shortest_simple_paths(source, (0, 3), (19, 15), "weight")
    assert [route.path for route in routes] == list(itertools.islice(expected, 25))


def test_a_multigraph_reads_alike_from_memory_and_from_graphml(tmp_path):
    source = nx.MultiDiGraph(crs="epsg:4326")
    source.add_nodes_from([(1, {"x": 8.4, "y": 49.5}), (2, {"x": 8.5, "y": 49.5})])
    source.add_edges_from([(1, 2, {"length": 8}), (1, 2, {"length": 3.5, "name": "A & B"})])
    nx.write_graphml(source, tmp_path / "roads.graphml")
    for read, given in [
        (pathstar.Graph.from_networkx, source),
        (pathstar.load, tmp_path / "roads.graphml"),
    ]:
        with pytest.raises(pathstar.FormatError, match='among "length" with cost_column'):
            read(given)
        route = read(given, cost_column="length").find(1, 2, heuristic="euclidean")
        assert (route.cost, route.edges) == (3.5, [1])
        assert read(given, unweighted=True).find(1, 2).cost == 1


def test_a_cost_that_only_some_edges_have_is_an_error():
    with pytest.raises(pathstar.CostError, match="from 2 to 3"):
        pathstar.Graph.from_networkx(nx.Graph([(1, 2, {"weight": 5}), (2, 3)]))


def test_heuristics_of_the_user():
    graph = pathstar.Graph.from_edges(ROADS)
    too_high = {"s": 0, "a": 50, "g": 0}
    answers = [
        graph.find("s", "g", heuristic=too_high),
        graph.find("s", "g", heuristic=too_high, algorithm="astar"),
        graph.find("s", "g", heuristic=too_high.get),
    ]
    expected = [(7, "optimal"), (9, "none"), (9, "if_admissible")]
    assert [(route.cost, route.guarantee) for route in answers] == expected
    report = graph.check_heuristic("g", too_high.get)
    assert not report and report.inconsistencies == [(2, "a", "g", 4, (50, 0))]
    with pytest.raises(ZeroDivisionError):
        graph.find_many(["s", "a"], "g", heuristic=lambda node: 1 / 0, threads=2)


def test_a_heuristic_may_edit_its_graph():
    graph = pathstar.Graph.from_edges(ROADS)

    def close_the_short_way(node):
        graph["a", "g"] = math.inf
        return 0

    assert graph.find("s", "g", heuristic=close_the_short_way).cost == 7
    assert graph.find("s", "g").cost == 9


def test_a_failed_edit_changes_nothing():
    graph = pathstar.Graph.from_edges(ROADS)
    with pytest.raises(pathstar.CostError, match='from "a" to "g"'):
        graph.set_costs([0, 2], [1, -1])
    assert graph.edges == ROADS and graph["s", "g"] == 9


@pytest.mark.parametrize(
    "graph",
    [
        pathstar.load(MAPS / "towns.csv", nodes=MAPS / "towns.nodes.csv", undirected=True),
        pathstar.load(MAPS / "towns.csv", nodes=MAPS / "towns.estimates.csv"),
        pathstar.Graph.from_edges(np.array([[5, 7, 0.5], [7, 2, 1.5]])),
        pathstar.Graph.from_scipy(coo_array([[0, 2], [0, 0]])),
    ],
)
def test_pickles(graph):
    copy, ends = pickle.loads(pickle.dumps(graph)), (graph.nodes[0], graph.nodes[-1])
    assert (copy.nodes, copy.edges, copy.directed) == (graph.nodes, graph.edges, graph.directed)
    route, twin = graph.find(*ends), pickle.loads(pickle.dumps(copy.find(*ends)))
    assert (twin.path, twin.edges, twin.expanded) == (route.path, route.edges, route.expanded)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda graph: graph.find("sa", "g"), pathstar.NodeError, "no node 'sa'"),
        (lambda graph: graph["g", "s"], pathstar.NodeError, "no edge from 'g' to 's'"),
        (lambda graph: graph.find("s", "g", avoid_edge=3), pathstar.NodeError, "no edge 3"),
        (lambda graph: graph.find("s", "g", avoid_edge=(0, 1)), pathstar.OptionError, "numbers"),
        (lambda graph: graph.set_costs([True, False], 1), pathstar.OptionError, "numbers"),
        (lambda graph: graph.find_many(["s"] * 2, ["g"] * 3), pathstar.OptionError, "2 starts"),
        (lambda graph: graph.matrix(["s"], timeout=1), pathstar.OptionError, "timeout"),
        (lambda graph: graph.from_edges([("s", "g", 1), ("g", "s")]), pathstar.MapError, "every"),
        (lambda graph: graph.from_edges(ROADS, positions={}), pathstar.NodeError, "'s' is missing"),
        (lambda graph: graph.from_scipy(np.eye(2)), pathstar.MapError, "sparse"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call(pathstar.Graph.from_edges(ROADS))


def test_from_edges_never_drops_or_invents_costs():
    assert pathstar.Graph.from_edges({(u, v): cost for u, v, cost in ROADS}).edges == ROADS
    with pytest.raises(pathstar.MapError, match="keys"):
        pathstar.Graph.from_edges({"s": ["g"]})
    weighted = [(1, 2, {"weight": 4})]
    for edges in nx.Graph(weighted).edges, nx.MultiGraph(weighted).edges, nx.grid_2d_graph(2, 2):
        with pytest.raises(pathstar.MapError, match="from_networkx"):
            pathstar.Graph.from_edges(edges)
