"""The exceptions that bad input raises. Finding no path is a status, not an error."""


class PathstarError(Exception):
    """The base of pathstar's exceptions, each of which is a `ValueError` or a `LookupError` too.

    >>> issubclass(pathstar.CostError, pathstar.PathstarError)
    True
    """

    __module__ = "pathstar"


class MapError(PathstarError, ValueError):
    """An array cannot be a map: it is empty, too large, not a rectangle or not numbers.

    >>> pathstar.Grid.from_walls([[]])
    Traceback (most recent call last):
    pathstar.MapError: the map is empty
    """

    __module__ = "pathstar"


class CostError(PathstarError, ValueError):
    """A cell, an edge, a step or an estimate has a cost that cannot be searched.

    >>> pathstar.Grid.from_costs([[1, 0]])
    Traceback (most recent call last):
    pathstar.CostError: cell [0, 1] has a cost that is zero; ... pass wall=0
    """

    __module__ = "pathstar"


class OptionError(PathstarError, ValueError):
    """A keyword's value is out of range, or conflicts with another.

    >>> pathstar.Grid.from_walls([[0]], diagonal_cost=3)
    Traceback (most recent call last):
    pathstar.OptionError: diagonal_cost must be from 1 to 2, not 3
    """

    __module__ = "pathstar"


class PointError(PathstarError, ValueError):
    """A point is not an integer for each axis.

    >>> pathstar.Grid.from_walls([[0]]).find((0, 0), (0.5, 0))
    Traceback (most recent call last):
    pathstar.PointError: goal must be two integers, (y, x), not (0.5, 0)
    """

    __module__ = "pathstar"


class OutsideError(PathstarError, IndexError):
    """A point is not on the map.

    >>> pathstar.Grid.from_walls([[0]]).find((0, 0), (2, 3))
    Traceback (most recent call last):
    pathstar.OutsideError: [2, 3] is outside the map, whose shape is (1, 1)
    """

    __module__ = "pathstar"


class NodeError(PathstarError, LookupError):
    """A graph has no such node or edge.

    >>> pathstar.Graph.from_edges([("s", "g")]).find("s", "nowhere")
    Traceback (most recent call last):
    pathstar.NodeError: the graph has no node 'nowhere'
    """

    __module__ = "pathstar"


class FormatError(PathstarError, ValueError):
    """The content of a file or a pickle is wrong or ambiguous.

    >>> import os
    >>> pathstar.load(os.devnull)
    Traceback (most recent call last):
    pathstar.FormatError: ...: the file is empty
    """

    __module__ = "pathstar"
