"""Shortest paths on NumPy arrays, graphs and state spaces, with A* and its descendants.

>>> grid = pathstar.Grid.from_costs([[1, 9, 1], [1, 1, 1]], moves=4)
>>> route = grid.find((0, 0), (0, 2))
>>> route.cost, route.path.tolist()
(4.0, [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])
"""

from ._errors import (
    CostError,
    FormatError,
    MapError,
    NodeError,
    OptionError,
    OutsideError,
    PathstarError,
    PointError,
)
from ._graphs import HeuristicReport
from ._native import (
    Field,
    Graph,
    Grid,
    RoadRoute,
    Roads,
    Route,
    Routes,
    SlicedSearch,
    VoxelGrid,
    World,
    __version__,
    anytime,
    astar,
    load,
)
from ._options import (
    GraphBatchOptions,
    GraphOptions,
    GridBatchOptions,
    GridOptions,
    LoadOptions,
    ObstacleOptions,
    PrepareOptions,
    RoadOptions,
    RobotOptions,
    Rules,
    SearchOptions,
)
from ._roads import RoadRoutes, RoadTable, Step

__all__ = [
    "CostError",
    "Field",
    "FormatError",
    "Graph",
    "GraphBatchOptions",
    "GraphOptions",
    "Grid",
    "GridBatchOptions",
    "GridOptions",
    "HeuristicReport",
    "LoadOptions",
    "MapError",
    "NodeError",
    "ObstacleOptions",
    "OptionError",
    "OutsideError",
    "PathstarError",
    "PointError",
    "PrepareOptions",
    "RoadOptions",
    "RoadRoute",
    "RoadRoutes",
    "RoadTable",
    "Roads",
    "RobotOptions",
    "Route",
    "Routes",
    "Rules",
    "SearchOptions",
    "SlicedSearch",
    "Step",
    "VoxelGrid",
    "World",
    "__version__",
    "anytime",
    "astar",
    "load",
]
