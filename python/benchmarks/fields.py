"""Times a full distance map beside tcod's `dijkstra2d` and scikit-image's `MCP_Geometric`.

    pip install . --group peers
    python python/benchmarks/fields.py [--seed N]

Each side is set up once for a map. A time is the least of several repeats, and ends with the array
of distances in hand. Ours is checked against tcod's, which has the same cost model.
"""

import argparse
import secrets
import timeit
from collections.abc import Callable

import numpy as np
import pathstar
import tcod.path
from numpy.typing import NDArray
from skimage.graph import MCP_Geometric

Random = np.random.Generator
Costs = NDArray[np.int32]

# tcod's distances are whole numbers, so its moves are these lengths.
STRAIGHT, DIAGONAL = 70, 99


def noise(random: Random, side: int) -> Costs:
    return random.integers(1, 10, (side, side), dtype=np.int32)


def walls(random: Random, side: int) -> Costs:
    """Even ground with a fifth of the cells walls, which are 0."""
    return (random.random((side, side)) >= 0.2).astype(np.int32)


def terrain(random: Random, side: int) -> Costs:
    patches = random.choice([1, 2, 4, 8], (side // 8, side // 8))
    costs: Costs = patches.repeat(8, axis=0).repeat(8, axis=1).astype(np.int32)
    costs[random.random(costs.shape) < 0.1] = 0
    return costs


def least(run: Callable[[], object], cells: int) -> float:
    return min(timeit.repeat(run, number=1, repeat=max(2, 200_000 // cells)))


def compare(costs: Costs, diagonals: bool) -> list[float]:
    """The times of pathstar, tcod and scikit-image, from the middle of the map."""
    y = x = len(costs) // 2
    costs[y - 2 : y + 3, x - 2 : x + 3] = 1
    rules: pathstar.Rules = {"moves": 4}
    if diagonals:
        rules = {"corners": "always", "diagonal_cost": DIAGONAL / STRAIGHT}
    grid = pathstar.Grid.from_costs(costs, wall=0, **rules)
    mcp = MCP_Geometric(np.where(costs == 0, np.inf, costs), fully_connected=diagonals)

    def ours() -> NDArray[np.float64]:
        return grid.field_from((y, x)).distances

    def tcods() -> Costs:
        distances: Costs = tcod.path.maxarray(costs.shape, dtype=np.int32)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, costs, STRAIGHT, DIAGONAL * diagonals, out=distances)
        return distances

    expected = tcods()
    is_cut_off = expected == np.iinfo(np.int32).max
    np.testing.assert_allclose(ours(), np.where(is_cut_off, np.inf, expected / STRAIGHT), 1e-9)
    return [least(run, costs.size) for run in (ours, tcods, lambda: mcp.find_costs([(y, x)]))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    seed = parser.parse_args().seed
    random = np.random.default_rng(seed)
    print(f"seed {seed}; pathstar's time, and how many times faster than tcod and scikit-image")
    for side in (64, 1024):
        for moves in (4, 8):
            for make in (noise, terrain, walls):
                ours, *theirs = compare(make(random, side), moves == 8)
                ratios = "  ".join(f"{time / ours:5.1f}" for time in theirs)
                print(f"{side:5}  {moves} moves  {make.__name__:8} {ours * 1e3:8.3f} ms  {ratios}")


if __name__ == "__main__":
    main()
