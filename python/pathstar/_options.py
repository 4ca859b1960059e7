"""The keywords that functions take, for type checkers and for `help`.

They are the command line's options, with underscores. `None` stands for the default.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike


class Rules(TypedDict, total=False):
    """How a unit moves: keywords of `Grid.from_costs`, `Grid.from_walls` and `load`.

    moves: 8 (the default) or 4 neighbours, "hex", or "any" for straight lines at any angle; in
        3D, 26 (the default), 18 or 6.
    corners: a diagonal passes a wall's corner "never" (the default), with "one-side" free, or
        "always".
    diagonal_cost: the length of a diagonal move, from 1 to 2; by default the square root of 2.
    wrap: the edges that join: "none" (the default), "x" (left and right), "y" or "xy".
    hex_layout: the rows ("odd-r", the default, or "even-r") or columns that are shifted.
    radius: keep this far from walls and the map's edge. The walls can then not be edited.
    climb_cost: in 3D, added for each unit of height gained.

    >>> king: pathstar.Rules = {"corners": "always", "diagonal_cost": 1}
    >>> pathstar.Grid.from_walls([[0, 1], [1, 0]], **king).find((0, 0), (1, 1)).cost
    1.0
    """

    moves: Literal[8, 4, "hex", "any", 26, 18, 6] | None
    corners: Literal["never", "one-side", "always"] | None
    diagonal_cost: float | None
    wrap: Literal["none", "x", "y", "xy"] | None
    hex_layout: Literal["odd-r", "even-r", "odd-q", "even-q"] | None
    radius: float | None
    climb_cost: float | None


class RobotOptions(Rules, total=False):
    """The keywords of `World.from_occupancy`: those of `Rules`, and these. Lengths are in metres.

    clearance: keep the radius from every part of a cell ("strict", the default), or only between
        centres, as "nav2" does.
    inflation_radius: cells up to this far from a wall cost more, the nearer the dearer.
    cost_scaling: how fast that cost falls; by default 3.
    unknown: "forbid" (the default) or "allow" paths through unknown space.

    >>> robot: pathstar.RobotOptions = {"radius": 0.3, "inflation_radius": 1}
    """

    clearance: Literal["strict", "nav2"] | None
    inflation_radius: float | None
    cost_scaling: float | None
    unknown: Literal["forbid", "allow"] | None


class ObstacleOptions(RobotOptions, total=False):
    """The keywords of `World.from_obstacles`: those of `RobotOptions` but `unknown`, and these.

    resolution: the side of the cells that the obstacles are turned into.
    geographic: coordinates are longitude and latitude, and lengths are metres.
    bounds: the least x and y, then the greatest, to stay within.
    ceiling: the greatest height, which makes the map 3D.

    >>> drone: pathstar.ObstacleOptions = {"resolution": 2, "ceiling": 90, "radius": 4}
    """

    resolution: float | None
    geographic: bool | None
    bounds: Sequence[float] | None
    ceiling: float | None


class PrepareOptions(TypedDict, total=False):
    """The keywords of `Grid.prepare` and `Graph.prepare`.

    max_memory: the most bytes for the index; by default 200 million.
    threads: how many to use; by default one for each core.
    progress: show a bar on standard error, if that is a terminal.

    >>> pathstar.Graph.from_edges([("s", "g")]).prepare(max_memory=0)
    'no index, ...'
    """

    max_memory: int | None
    threads: int | None
    progress: bool | None


class LoadOptions(ObstacleOptions, total=False):
    """The keywords of `load`: those of `Rules`, `RobotOptions` and `ObstacleOptions`, and these.

    values: what numbers other than 0 are, where the file leaves it open.
    kind: what a table holds; needed only for an edge list without a header.
    undirected: let every edge of a graph lead both ways.
    nodes: a file of `id,x,y`, `id,lon,lat` or estimates `id,h`.
    cost_column: the column or attribute that holds the costs; by default "cost" or "weight".
    unweighted: let every edge cost 1.
    profile: who travels on roads: "car" (the default), "bike", "foot" or a TOML file.
    speeds: a CSV of new speeds for roads, with `way,speed` or `from,to,speed`.

    >>> options: pathstar.LoadOptions = {"values": "costs", "moves": 4}
    """

    values: Literal["walls", "free", "costs"] | None
    kind: Literal["grid", "graph"] | None
    undirected: bool | None
    nodes: str | PathLike[str] | None
    cost_column: str | None
    unweighted: bool | None
    profile: str | PathLike[str] | None
    speeds: str | PathLike[str] | None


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
    partial: without a path, go to the reachable cell nearest the goal.
    snap: move a blocked start or goal to the nearest free cell within this distance.
    size: the agent covers this many cells each way, and is named by its top-left one.
    terrain_costs: new costs for the cells whose cost is a key; `inf` keeps the unit out.
    blocked: cells that are walls for this query only.
    turn_cost: added at each change of direction.
    straightest: of the cheapest paths, take one with the fewest turns.
    smooth: replace stretches of the path by straight segments that cost no more.

    >>> quick: pathstar.GridOptions = {"weight": 2, "waypoints": True}
    >>> pathstar.Grid.from_walls([[0, 0, 0]]).find((0, 0), (0, 2), **quick).path.tolist()
    [[0, 0], [0, 2]]
    """

    heuristic: Literal["auto", "manhattan", "chebyshev", "octile", "euclidean", "zero"] | None
    waypoints: bool | None
    partial: bool | None
    snap: float | None
    size: int | None
    terrain_costs: dict[int, float] | None
    blocked: ArrayLike | Iterable[Sequence[int]] | None
    turn_cost: float | None
    straightest: bool | None
    smooth: bool | None


class GridMatrixOptions(GridOptions, total=False):
    threads: int | None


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


class GraphOptions(SearchOptions, total=False):
    """The keywords of `Graph.find`: those of `SearchOptions`, and these.

    heuristic: the estimate of the cost to come; "auto" (the default) never overestimates. A
        mapping from nodes, or a sequence in their order, is checked before it is used. A function
        of a node is taken on trust.
    avoid_node: a node, or a list of them, that the path may not touch.
    avoid_edge: the number of an edge, or a list of them, that it may not take.

    >>> pathstar.Graph.from_edges([("s", "g", 3), ("s", "g", 8)]).find("s", "g", avoid_edge=0).cost
    8.0
    """

    heuristic: (
        Literal["auto", "euclidean", "landmarks", "zero"]
        | Mapping[Any, float]
        | Iterable[float]
        | Callable[[Any], float]
        | None
    )
    avoid_node: Hashable | Iterable[Hashable] | None
    avoid_edge: int | Iterable[int] | None


class GraphBatchOptions(GraphOptions, BatchOptions, total=False):
    """The keywords of `Graph.find_many`: those of `GraphOptions`, and these.

    threads: how many to use; by default one for each core.
    paths: `False` keeps only the costs, and leaves each path empty.

    >>> pathstar.Graph.from_edges([("s", "g")]).find_many(["s"], ["g"], paths=False).costs
    array([1.])
    """


class GraphMatrixOptions(GraphOptions, total=False):
    threads: int | None


class RoadOptions(SearchOptions, total=False):
    """The keywords of `Roads.find`: those of `SearchOptions`, and these.

    prefer: "fastest" (the default) or "shortest".
    snap: the most metres from a point to its road; by default 2000.
    turn_at_via: whether a route may turn round at a via point; by default the profile decides.
    avoid: "ferry", "motorway", "toll" or "tunnel", or a list of them.
    avoid_way: the OpenStreetMap id of a closed way, or a list of them.
    avoid_area: a box `(west, south, east, north)`, GeoJSON polygons or their file, or a list.

    >>> roads = pathstar.load("examples/maps/village.osm")
    >>> roads.find((8.0, 49.0), (8.006, 49.002), avoid_way=102).status
    'unreachable'
    """

    prefer: Literal["fastest", "shortest"] | None
    snap: float | None
    turn_at_via: bool | None
    avoid: str | Iterable[str] | None
    avoid_way: int | Iterable[int] | None
    avoid_area: Any


class RoadMatrixOptions(RoadOptions, total=False):
    threads: int | None


class RoadBatchOptions(RoadOptions, BatchOptions, total=False):
    pass
