"""Each program in its best ordinary use: set up once for a map, then asked for many paths.

Points are given in the program's own order, and paths are converted, outside the timing.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pathstar
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from w9_pathfinding import envs, pf

Costs = NDArray[np.float32]  # Walls are inf.

# tcod's Pathfinder takes whole numbers, so everyone's square root of 2 is 99/70.
STRAIGHT = 70
DIAGONALS = {"4": 0, "8": 99, "king": 70}


@dataclass
class Finder:
    name: str
    find: Callable[[Any, Any], Any]
    takes_xy: bool = False
    omits_start: bool = False
    gives_route: bool = False

    def paths(self, calls: list[tuple[Any, Any]]) -> Iterator[Any]:
        """No wrapper stands between the loop and the call, as it would show in a short query."""
        find = self.find
        if self.gives_route:
            return (find(start, goal).path for start, goal in calls)
        return (find(start, goal) for start, goal in calls)


def rules(moves: str) -> pathstar.Rules:
    """The peers' cost model: a diagonal may cut corners."""
    if moves == "4":
        return {"moves": 4}
    return {"corners": "always", "diagonal_cost": DIAGONALS[moves] / STRAIGHT}


def ours(costs: Costs, moves: str) -> Finder:
    grid = pathstar.Grid.from_costs(costs, **rules(moves))
    return Finder("pathstar", grid.find, gives_route=True)


def ours_from_scratch(costs: Costs, moves: str) -> Finder:
    chosen = rules(moves)
    build = pathstar.Grid.from_costs
    return Finder("pathstar", lambda start, goal: build(costs, **chosen).find(start, goal).path)


def pyastar(costs: Costs, moves: str) -> list[Finder]:
    if moves == "8":
        return []
    diagonal = moves == "king"
    return [Finder("pyastar2d", lambda a, b: pyastar2d.astar_path(costs, a, b, diagonal))]


def tcod_finders(costs: Costs, moves: str) -> list[Finder]:
    weights = np.where(np.isinf(costs), 0, costs)
    older = tcod.path.AStar(weights, diagonal=DIAGONALS[moves] / STRAIGHT)
    finders = [Finder("tcod AStar", lambda a, b: older.get_path(*a, *b), omits_start=True)]
    if np.array_equal(weights, weights.astype(np.int8)):
        graph = tcod.path.SimpleGraph(
            cost=weights.astype(np.int8),
            cardinal=STRAIGHT,
            diagonal=DIAGONALS[moves],
            greed=int(costs.min()),
        )
        newer = tcod.path.Pathfinder(graph)

        def find(start: Any, goal: Any) -> Any:
            newer.clear()
            newer.add_root(start)
            return newer.path_to(goal)

        finders.append(Finder("tcod Pathfinder", find))
    return finders


def w9_finders(costs: Costs, moves: str) -> list[Finder]:
    grid = envs.Grid(np.where(np.isinf(costs), -1, costs).tolist())
    if moves != "4":
        grid.diagonal_movement = envs.DiagonalMovement.always
        grid.diagonal_movement_cost_multiplier = DIAGONALS[moves] / STRAIGHT
    finders = []
    for kind in (pf.AStar, pf.BiAStar):
        finder = kind(grid)
        finders.append(Finder(f"w9 {kind.__name__}", finder.find_path, takes_xy=True))
    return finders
