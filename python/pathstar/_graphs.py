"""Other libraries' graphs as the arrays that `Graph` is built from, and the checker's report."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from numbers import Integral, Number
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._errors import CostError, MapError, NodeError, OptionError


class Overestimate(NamedTuple):
    """A node whose estimate is above the cost of its cheapest path to the goal."""

    node: Any
    estimate: float
    cost: float


class Inconsistency(NamedTuple):
    """An edge along which the estimate falls by more than the edge costs."""

    edge: int
    source: Any
    target: Any
    cost: float
    estimates: tuple[float, float]


class HeuristicReport:
    """What `Graph.check_heuristic` found, the worst faults first. It is true if admissible.

    overestimates: each has a `node`, its `estimate` and its true `cost`. With any, A* may miss the
        cheapest path, and `admissible` is false.
    inconsistencies: each has an `edge`, its `source`, `target` and `cost`, and their `estimates`.
        With any, A* may expand a node more than once, and `consistent` is false.

    >>> pathstar.Graph.from_edges([("s", "a"), ("a", "g")]).check_heuristic("g", [2, 0, 0])
    <HeuristicReport admissible=True consistent=False>
    """

    __module__ = "pathstar"

    def __init__(
        self, overestimates: list[Overestimate], inconsistencies: list[Inconsistency]
    ) -> None:
        self.overestimates = overestimates
        self.inconsistencies = inconsistencies
        self.admissible = not overestimates
        self.consistent = not overestimates and not inconsistencies

    def __bool__(self) -> bool:
        return self.admissible

    def __repr__(self) -> str:
        return f"<HeuristicReport admissible={self.admissible} consistent={self.consistent}>"


def report(nodes: list[Any], high: list[Any], steep: list[Any]) -> HeuristicReport:
    return HeuristicReport(
        [Overestimate(nodes[node], estimate, cost) for node, estimate, cost in high],
        [Inconsistency(edge, nodes[u], nodes[v], cost, tuple(h)) for edge, u, v, cost, h in steep],
    )


class Parts(NamedTuple):
    nodes: list[Any] | int
    tails: NDArray[np.uint32]
    heads: NDArray[np.uint32]
    costs: NDArray[np.float64]
    points: NDArray[np.float64] | None


def of_edges(edges: Any, positions: Any, nodes: Iterable[Hashable] = ()) -> Parts:
    # Iterating over these would drop the costs, or take nodes for edges and keys for costs.
    is_edge_view = isinstance(edges, Mapping) and callable(edges)
    if is_edge_view or hasattr(edges, "adj"):
        raise MapError("give a networkx graph to Graph.from_networkx, which reads its costs")
    if isinstance(edges, Mapping):
        edges = _rows_of_mapping(edges)
    elif hasattr(edges, "itertuples"):
        edges = edges.itertuples(index=False)
    elif isinstance(edges, np.ndarray):
        edges = _rows_of_array(edges)
    indices = {node: index for index, node in enumerate(nodes)}
    tails, heads, costs = [], [], []
    width = None
    for row in edges:
        width = width or len(row)
        if len(row) != width or width not in (2, 3) or isinstance(row, str):
            raise MapError(f"every edge must be (from, to, cost), or every one (from, to): {row!r}")
        tails.append(indices.setdefault(row[0], len(indices)))
        heads.append(indices.setdefault(row[1], len(indices)))
        try:
            costs.append(float(row[2]) if width == 3 else 1.0)
        except (TypeError, ValueError, OverflowError):
            edge = f"the edge from {row[0]!r} to {row[1]!r}"
            raise CostError(f"{edge} has no number for a cost, but {row[2]!r}") from None
    # Each NaN would be a node of its own.
    if any(node != node for node in indices):
        raise MapError("an end of an edge is NaN")
    if hasattr(positions, "items"):
        for node, _ in positions.items():
            indices.setdefault(node, len(indices))
    keys = list(indices)
    ends = np.array(tails, np.uint32), np.array(heads, np.uint32)
    return Parts(keys, *ends, np.array(costs, np.float64), _points(positions, keys))


def _rows_of_mapping(costs: Mapping[Any, Any]) -> Iterator[tuple[Any, ...]]:
    for ends, cost in costs.items():
        if not isinstance(ends, tuple) or len(ends) != 2:
            raise MapError(f"a mapping of edges must have (from, to) keys, not {ends!r}")
        yield *ends, cost


def _rows_of_array(edges: NDArray[Any]) -> Any:
    """Costs make an array one of floats, in which whole-numbered nodes are still integers."""
    if edges.ndim == 2 and edges.dtype.kind == "f" and not np.mod(edges[:, :2], 1).any():
        return zip(*edges[:, :2].astype(np.int64).T.tolist(), *edges[:, 2:].T.tolist(), strict=True)
    return edges.tolist()


def of_matrix(matrix: Any, positions: Any) -> Parts:
    if not hasattr(matrix, "tocsr"):
        raise MapError(
            "the matrix must be sparse, since a dense 0 could be a free edge or none; "
            "scipy.sparse.csr_array(matrix) drops the zeros"
        )
    count = matrix.shape[0]
    if matrix.shape != (count, count) or matrix.dtype.kind not in "biuf":
        raise MapError(f"the matrix must be square and real, not {matrix.shape} of {matrix.dtype}")
    entries = matrix.astype(np.float64).tocsr().tocoo()
    ends = entries.row.astype(np.uint32), entries.col.astype(np.uint32)
    return Parts(count, *ends, np.array(entries.data), _points(positions, range(count)))


def edge_attributes(graph: Any) -> tuple[list[str], list[bool]]:
    """The name of each attribute that some edge has, and whether it is ever a number."""
    numeric: dict[str, bool] = {}
    for _, _, attributes in graph.edges(data=True):
        for name, value in attributes.items():
            if isinstance(name, str) and not numeric.get(name):
                numeric[name] = _is_number(value)
    return list(numeric), list(numeric.values())


def _is_number(value: Any) -> bool:
    """Graphs read from files often hold their numbers as strings."""
    if isinstance(value, str):
        try:
            value = float(value)
        except ValueError:
            return False
    return isinstance(value, Number) and not isinstance(value, bool)


def node_positions(graph: Any, names: list[str]) -> dict[Any, Any] | None:
    """Every node's two attributes, or its one pair, if each node has them as numbers."""
    try:
        rows = [[values[name] for name in names] for _, values in graph.nodes(data=True)]
        points = np.array(rows, np.float64).reshape(len(rows), 2)
    except (KeyError, TypeError, ValueError):
        return None
    return dict(zip(graph, points.tolist(), strict=True)) if np.isfinite(points).all() else None


def of_networkx(graph: Any, attribute: str | None, positions: Any) -> Parts:
    edges = graph.edges() if attribute is None else graph.edges(data=attribute)
    return of_edges(iter(edges), positions, graph)


def _points(positions: Any, nodes: list[Any] | range) -> NDArray[np.float64] | None:
    if positions is None:
        return None
    if isinstance(nodes, range) and not hasattr(positions, "items"):
        rows = positions
    else:
        rows = [_entry(positions, node, "positions") for node in nodes]
    try:
        return np.array(rows, np.float64).reshape(len(rows), 2)
    except (TypeError, ValueError):
        raise MapError("each position must be two numbers") from None


def _entry(mapping: Any, node: Any, what: str) -> Any:
    try:
        return mapping[node]
    except (LookupError, TypeError):
        raise NodeError(f"node {node!r} is missing from the {what}") from None


def estimates(heuristic: Any, nodes: list[Any]) -> list[float]:
    if callable(heuristic):
        return [heuristic(node) for node in nodes]
    if hasattr(heuristic, "items"):
        return [_entry(heuristic, node, "heuristic") for node in nodes]
    return list(heuristic)


def edge_numbers(edges: Any) -> list[int]:
    """One number or a list of them. A tuple is refused, since it looks like an edge's two ends."""
    is_many = isinstance(edges, Iterable) and not isinstance(edges, tuple)
    each: list[Any] = list(edges) if is_many else [edges]
    if not all(isinstance(edge, Integral) and not isinstance(edge, bool) for edge in each):
        raise OptionError("edges go by their numbers, as a route's `edges` lists them")
    numbers = [int(edge) for edge in each]
    if numbers and not 0 <= min(numbers) <= max(numbers) < 2**32:
        raise NodeError("an edge's number is out of range; they count from 0")
    return numbers


def changes(edges: Any, costs: Any) -> list[tuple[int, float]]:
    numbers = edge_numbers(edges)
    try:
        values = np.broadcast_to(np.asarray(costs, np.float64), len(numbers))
    except (TypeError, ValueError):
        raise CostError(f"costs must be one number, or {len(numbers)} of them") from None
    return list(zip(numbers, values.tolist(), strict=True))
