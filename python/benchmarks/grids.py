"""Times pathstar beside pyastar2d, tcod and w9-pathfinding, and checks every path's cost.

    pip install . --group peers
    python python/benchmarks/grids.py [--seed N] [--data FOLDER] [PART ...]

Maps and queries come from the seed, which is new in each run unless given. FOLDER adds weighted
maps, each a NAME.npy with queries in NAME.moves8.csv. A time is the least of several repeats on one
thread, with the path built.
"""

import argparse
import math
import secrets
import timeit
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pathstar
import peers
from numpy.typing import NDArray
from peers import Costs, Finder

Random = np.random.Generator
Queries = list[tuple[tuple[int, ...], tuple[int, ...]]]


def noise(random: Random, side: int) -> Costs:
    return random.integers(1, 10, (side, side)).astype(np.float32)


def float_noise(random: Random, side: int) -> Costs:
    return random.uniform(1, 10, (side, side)).astype(np.float32)


def terrain(random: Random, side: int) -> Costs:
    """Patches of four kinds of ground, with a tenth of the cells walls."""
    patches = random.choice([1, 2, 4, 8], (side // 8, side // 8))
    costs = patches.repeat(8, axis=0).repeat(8, axis=1)
    return np.where(random.random(costs.shape) < 0.1, math.inf, costs).astype(np.float32)


MAPS = {"noise": noise, "float noise": float_noise, "terrain": terrain}


def draw_queries(random: Random, costs: Costs, count: int) -> Queries:
    """Random pairs of different cells with a path between them under any rules."""
    grid = pathstar.Grid.from_costs(costs, moves=4)
    queries: Queries = []
    while len(queries) < count:
        start, goal = map(tuple, random.integers(0, len(costs), (2, 2)).tolist())
        if start != goal and grid.find(start, goal):
            queries.append((start, goal))
    return queries


def stored_maps(folder: str) -> dict[str, tuple[Costs, Queries]]:
    maps = {}
    for file in sorted(Path(folder).glob("*.npy")):
        table = file.with_suffix(".moves8.csv")
        rows = np.loadtxt(table, int, delimiter=",", skiprows=1, usecols=range(4)).tolist()
        queries: Queries = [((y, x), (to_y, to_x)) for x, y, to_x, to_y in rows]
        maps[file.name] = np.load(file).astype(np.float32), queries
    if not maps:
        raise SystemExit(f"{folder} holds no .npy map")
    return maps


def price(costs: Costs, moves: str, path: NDArray[np.intp]) -> float:
    steps = np.abs(np.diff(path, axis=0))
    assert (steps.max(axis=1) == 1).all(), "a step joins cells that are not neighbours"
    diagonal = peers.DIAGONALS[moves] / peers.STRAIGHT or math.inf
    return float(np.where(steps.min(axis=1) == 1, diagonal, 1) @ costs[tuple(path[1:].T)])


def measure(
    finder: Finder, costs: Costs, moves: str, queries: Queries, repeats: int
) -> tuple[float, NDArray[np.float64]]:
    """Microseconds for a query, and the cost of each path."""
    order = -1 if finder.takes_xy else 1
    calls = [(start[::order], goal[::order]) for start, goal in queries]
    seconds = min(timeit.repeat(lambda: deque(finder.paths(calls), 0), number=1, repeat=repeats))
    prices = []
    for (start, goal), found in zip(queries, finder.paths(calls), strict=True):
        path = np.array(found)[:, ::order]
        path = np.vstack([start, path]) if finder.omits_start else path
        assert (tuple(path[0]), tuple(path[-1])) == (start, goal), f"{finder.name} misses an end"
        prices.append(price(costs, moves, path))
    return seconds / len(calls) * 1e6, np.array(prices)


def race(
    label: str, finders: list[Finder], costs: Costs, moves: str, queries: Queries, repeats: int
) -> dict[str, float]:
    """Prints a row, and gives each peer's time as a multiple of the first finder's."""
    results = [measure(finder, costs, moves, queries, repeats) for finder in finders]
    (our_time, our_costs), cells, ratios = results[0], [], {}
    for finder, (time, prices) in zip(finders, results, strict=True):
        assert (our_costs <= prices * (1 + 1e-9)).all(), f"{finder.name} found a cheaper path"
        excess = (prices / our_costs).max() - 1
        note = f" (paths up to {excess:.1%} dearer)" if excess > 1e-4 else ""
        cells.append(f"{finder.name} {time:.{2 if time < 100 else 0}f}{note}")
        ratios[finder.name] = time / our_time
    print(f"  {label}: {', '.join(cells)}", flush=True)
    return ratios


def verdict(label: str, ratios: list[float], target: float) -> None:
    mean = math.prod(ratios) ** (1 / len(ratios))
    print(f"{label}: {mean:.2f}x (least {min(ratios):.2f}x, target {target}x)\n", flush=True)


def weighted(random: Random, stored: dict[str, tuple[Costs, Queries]]) -> None:
    for side, count, repeats, target in [(64, 200, 5, 3), (1024, 8, 2, 4)]:
        maps = {name: make(random, side) for name, make in MAPS.items()}
        queries = {name: draw_queries(random, costs, count) for name, costs in maps.items()}
        for name, (costs, listed) in stored.items():
            if len(costs) == side:
                maps[name], queries[name] = costs, listed[:count]
        for moves in peers.DIAGONALS:
            ratios = []
            for name, costs in maps.items():
                rivals = peers.pyastar(costs, moves)
                if moves != "king":
                    rivals += peers.tcod_finders(costs, moves) + peers.w9_finders(costs, moves)
                finders = [peers.ours(costs, moves), *rivals]
                row = race(name, finders, costs, moves, queries[name], repeats)
                judges = "pyastar2d" if moves == "king" else ("tcod", "w9")
                ratios.append(min(row[peer] for peer in row if peer.startswith(judges)))
            if moves == "king":
                verdict(f"{side}², king moves, against pyastar2d", ratios, 2)
            else:
                verdict(f"{side}², {moves} moves, against the best of tcod and w9", ratios, target)


def one_step(random: Random) -> None:
    """Between neighbours on even ground, so that the search is one step."""
    ratios = []
    for side in (64, 1024):
        costs = np.ones((side, side), np.float32)
        cells = random.integers(0, side - 1, (5000, 2)).tolist()
        queries: Queries = [((y, x), (y, x + 1)) for y, x in cells]
        for moves in ("4", "8"):
            finders = [peers.ours(costs, moves), peers.w9_finders(costs, moves)[0]]
            row = race(f"{side}², {moves} moves", finders, costs, moves, queries, 15)
            ratios.append(row["w9 AStar"])
    verdict("One step, against w9", ratios, 2)


def fresh(random: Random) -> None:
    ratios = []
    for name, make in MAPS.items():
        costs = make(random, 1024)
        queries = draw_queries(random, costs, 6)
        for moves in ("4", "king"):
            finders = [peers.ours_from_scratch(costs, moves), *peers.pyastar(costs, moves)]
            ratios.append(race(f"{name}, {moves}", finders, costs, moves, queries, 2)["pyastar2d"])
    verdict("Building a 1024² grid and one query, against pyastar2d", ratios, 1)


def build(random: Random) -> None:
    whole, fractions = noise(random, 1024), float_noise(random, 1024)
    from_costs, from_walls = pathstar.Grid.from_costs, pathstar.Grid.from_walls
    builds: dict[str, Callable[[], object]] = {
        dtype: partial(from_costs, whole.astype(dtype))
        for dtype in ("uint8", "int16", "int32", "int64", "float32", "float64")
    }
    builds["float32, fractions"] = partial(from_costs, fractions)
    builds["float32, Fortran order"] = partial(from_costs, np.asfortranarray(whole))
    builds["uint8, wall=1"] = partial(from_costs, whole.astype(np.uint8), wall=1)
    builds["bool, from_walls"] = partial(from_walls, whole == 1)
    for name, call in builds.items():
        print(f"  {name}: {min(timeit.repeat(call, number=1, repeat=20)) * 1e6:.0f}")
    print("Building a 1024² grid\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help="weighted, one-step, fresh or build; by default all"
    )
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--data", type=stored_maps, default={}, metavar="FOLDER")
    args = parser.parse_args()
    parts: dict[str, Callable[[Random], None]] = {
        "weighted": partial(weighted, stored=args.data),
        "one-step": one_step,
        "fresh": fresh,
        "build": build,
    }
    if not set(args.parts) <= set(parts):
        parser.error(f"the parts are {', '.join(parts)}")
    print(f"Seed {args.seed}; times in microseconds\n")
    for name in args.parts or parts:
        parts[name](np.random.default_rng(args.seed))


if __name__ == "__main__":
    main()
