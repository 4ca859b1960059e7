"""The keywords that functions take, for type checkers and for `help`.

They are the command line's options, with underscores. `None` stands for the default.
"""

from typing import Literal, TypedDict


class Rules(TypedDict, total=False):
    """How a unit moves: keywords of `Grid.from_costs`, `Grid.from_walls` and `load`.

    moves: 8 (the default) or 4 neighbours.
    corners: a diagonal passes a wall's corner "never" (the default), with "one-side" free, or
        "always".
    diagonal_cost: the length of a diagonal move, from 1 to 2; by default the square root of 2.

    >>> king: pathstar.Rules = {"corners": "always", "diagonal_cost": 1}
    >>> pathstar.Grid.from_walls([[0, 1], [1, 0]], **king).find((0, 0), (1, 1)).cost
    1.0
    """

    moves: Literal[8, 4] | None
    corners: Literal["never", "one-side", "always"] | None
    diagonal_cost: float | None


class LoadOptions(Rules, total=False):
    """The keywords of `load`: those of `Rules`, and this.

    values: what numbers other than 0 are, where the file leaves it open.

    >>> options: pathstar.LoadOptions = {"values": "costs", "moves": 4}
    """

    values: Literal["walls", "free", "costs"] | None


class SearchOptions(TypedDict, total=False):
    """Keywords of every search. Reaching a limit gives the status "limit".

    algorithm: "auto" (the default) is the fastest search that finds the shortest path.
    weight: search less, for a path of at most this many times the least cost.
    max_cost, max_expansions, max_memory (bytes), timeout (seconds): limits; by default none.

    >>> pathstar.astar(0, lambda n: [(n + 1, 1)], None, lambda n: n < 0, max_cost=99).status
    'limit'
    """

    algorithm: (
        Literal["auto", "astar", "dijkstra", "bfs", "greedy", "jps", "bidirectional", "ida"] | None
    )
    weight: float | None
    max_cost: float | None
    max_expansions: int | None
    max_memory: int | None
    timeout: float | None


class GridOptions(SearchOptions, total=False):
    """The keywords of `Grid.find`: those of `SearchOptions`, and these.

    heuristic: the estimate of the cost to come; "auto" (the default) never overestimates.
    waypoints: list only the start, the bends and the goal.

    >>> quick: pathstar.GridOptions = {"weight": 2, "waypoints": True}
    >>> pathstar.Grid.from_walls([[0, 0, 0]]).find((0, 0), (0, 2), **quick).path.tolist()
    [[0, 0], [0, 2]]
    """

    heuristic: Literal["auto", "manhattan", "chebyshev", "octile", "euclidean", "zero"] | None
    waypoints: bool | None


class BatchOptions(TypedDict, total=False):
    threads: int | None
    paths: bool | None


class GridBatchOptions(GridOptions, BatchOptions, total=False):
    """The keywords of `Grid.find_many`: those of `GridOptions`, and these.

    threads: how many to use; by default one for each core.
    paths: `False` keeps only the costs, and leaves each path empty.

    >>> pathstar.Grid.from_walls([[0, 0]]).find_many([(0, 0)], [(0, 1)], paths=False).costs
    array([1.])
    """
