"""Times pathstar beside rustworkx's A* on road graphs, and checks every cost.

    pip install . --group peers
    python python/benchmarks/graphs.py FOLDER

FOLDER holds DIMACS graphs: each NAME.gr.gz with its NAME.co.gz and NAME.queries.csv. A time is the
least of several repeats on one thread, with the path built.
"""

import math
import operator
import statistics
import sys
import timeit
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import pathstar
import rustworkx

QUERIES = 100


def compare(queries_file: Path) -> float:
    name = queries_file.name.removesuffix(".queries.csv")
    arcs, places = (queries_file.with_name(f"{name}.{kind}.gz") for kind in ("gr", "co"))
    rows = np.loadtxt(arcs, comments=("c", "p"), usecols=(1, 2, 3), dtype=int).tolist()
    edges = [(u - 1, v - 1, float(cost)) for u, v, cost in rows]
    points = list(map(tuple, np.loadtxt(places, comments=("c", "p"), usecols=(2, 3)).tolist()))
    asked = np.loadtxt(queries_file, delimiter=",", skiprows=1, dtype=int)[:QUERIES].tolist()
    cheapest = {(u, v): cost for u, v, cost in sorted(edges, reverse=True)}

    def seconds(find: Callable[[int, int], Iterable[int]]) -> float:
        for start, goal, cost in asked:
            assert sum(cheapest[step] for step in pairwise(find(start - 1, goal - 1))) == cost
        runs = timeit.repeat(lambda: [find(a - 1, b - 1) for a, b, _ in asked], number=1, repeat=2)
        return min(runs) / len(asked)

    # At its best, each of rustworkx's three callbacks is a built-in, on points scaled beforehand.
    scale = min(cost / (math.dist(points[u], points[v]) or 1e-9) for u, v, cost in edges)
    peer: rustworkx.PyDiGraph[tuple[float, float], float] = rustworkx.PyDiGraph()
    peer.add_nodes_from([(x * scale, y * scale) for x, y in points])
    peer.add_edges_from(edges)

    def find_with_peer(start: int, goal: int) -> Iterable[int]:
        place = peer[goal]
        path: Iterable[int] = rustworkx.digraph_astar_shortest_path(
            peer, start, partial(operator.is_, place), float, partial(math.dist, place)
        )
        return path

    graph = pathstar.Graph.from_edges(edges, positions=dict(enumerate(points)))
    theirs, ours = seconds(find_with_peer), seconds(lambda a, b: graph.find(a, b).path)
    print(f"| {name} | {theirs * 1e6:.0f} | {ours * 1e6:.0f} | {theirs / ours:.1f} |", flush=True)
    return theirs / ours


def main() -> None:
    print("| Graph | rustworkx, µs | pathstar, µs | Times faster |\n|---|---|---|---|")
    ratios = [compare(file) for file in sorted(Path(sys.argv[1]).glob("*.queries.csv"))]
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
