from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from types import GenericAlias
from typing import Any, Generic, Literal, SupportsIndex, TypeAlias, TypeVar, final, overload

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import Unpack

from ._graphs import HeuristicReport
from ._options import (
    GraphBatchOptions,
    GraphMatrixOptions,
    GraphOptions,
    GridBatchOptions,
    GridOptions,
    LoadOptions,
    Rules,
    SearchOptions,
)

__all__ = ["Graph", "Grid", "Route", "Routes", "__version__", "_run_command", "astar", "load"]

_Path_co = TypeVar("_Path_co", covariant=True)
_State = TypeVar("_State", bound=Hashable)
_Point: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
_Block: TypeAlias = tuple[slice, slice | SupportsIndex] | tuple[SupportsIndex, slice]
_Nodes: TypeAlias = Hashable | Iterable[Hashable]
_Positions: TypeAlias = Mapping[Any, ArrayLike] | ArrayLike | None
_Cells: TypeAlias = NDArray[np.intp]

__version__: str

@final
class Route(Generic[_Path_co]):
    @property
    def status(
        self,
    ) -> Literal["found", "unreachable", "start_blocked", "goal_blocked", "limit"]: ...
    @property
    def cost(self) -> float: ...
    @property
    def path(self) -> _Path_co: ...
    @property
    def edges(self) -> list[int] | None: ...
    @property
    def expanded(self) -> int: ...
    @property
    def algorithm(self) -> str: ...
    @property
    def guarantee(self) -> Literal["optimal", "bounded", "if_admissible", "none"]: ...
    @property
    def factor(self) -> float | None: ...
    def plot(self, ax: Axes | None = None, **style: Any) -> Axes: ...
    def __bool__(self) -> bool: ...
    @classmethod
    def __class_getitem__(cls, key: Any) -> GenericAlias: ...

@final
class Routes(Generic[_Path_co]):
    @property
    def costs(self) -> NDArray[np.float64]: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, key: SupportsIndex, /) -> Route[_Path_co]: ...
    @overload
    def __getitem__(self, key: slice, /) -> Routes[_Path_co]: ...
    def __iter__(self) -> Iterator[Route[_Path_co]]: ...
    @classmethod
    def __class_getitem__(cls, key: Any) -> GenericAlias: ...

@final
class Grid:
    @staticmethod
    def from_costs(
        costs: ArrayLike, *, wall: float | None = None, **rules: Unpack[Rules]
    ) -> Grid: ...
    @staticmethod
    def from_walls(walls: ArrayLike, **rules: Unpack[Rules]) -> Grid: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def starts(self) -> list[tuple[int, int]]: ...
    @property
    def goals(self) -> list[tuple[int, int]]: ...
    @property
    def reading(self) -> Literal["symbols", "walls", "free", "costs"] | None: ...
    def find(
        self, start: _Point, goal: _Point, **options: Unpack[GridOptions]
    ) -> Route[_Cells]: ...
    def find_many(
        self, starts: ArrayLike, goals: ArrayLike, **options: Unpack[GridBatchOptions]
    ) -> Routes[_Cells]: ...
    def plot(self, ax: Axes | None = None) -> Axes: ...
    @overload
    def __getitem__(self, key: _Point, /) -> float: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: _Block, /) -> NDArray[np.float64]: ...
    def __setitem__(self, key: _Point | _Block, value: ArrayLike, /) -> None: ...
    def __delitem__(self, key: Any, /) -> None: ...
    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[np.float64]: ...

@final
class Graph:
    @staticmethod
    def from_edges(
        edges: Iterable[Any],
        *,
        undirected: bool = False,
        positions: _Positions = None,
        geographic: bool = False,
    ) -> Graph: ...
    @staticmethod
    def from_scipy(
        matrix: Any,
        *,
        undirected: bool = False,
        positions: _Positions = None,
        geographic: bool = False,
    ) -> Graph: ...
    @staticmethod
    def from_networkx(
        graph: Any,
        *,
        cost_column: str | None = None,
        unweighted: bool = False,
        positions: _Positions = None,
        geographic: bool = False,
    ) -> Graph: ...
    @property
    def nodes(self) -> list[Any]: ...
    @property
    def edges(self) -> list[tuple[Any, Any, float]]: ...
    @property
    def directed(self) -> bool: ...
    def find(
        self, start: _Nodes, goal: _Nodes, **options: Unpack[GraphOptions]
    ) -> Route[list[Any]]: ...
    def find_many(
        self, starts: _Nodes, goals: _Nodes, **options: Unpack[GraphBatchOptions]
    ) -> Routes[list[Any]]: ...
    def find_paths(
        self, start: _Nodes, goal: _Nodes, paths_count: int, **options: Unpack[GraphOptions]
    ) -> Routes[list[Any]]: ...
    def matrix(
        self, sources: _Nodes, targets: _Nodes | None = None, **options: Unpack[GraphMatrixOptions]
    ) -> NDArray[np.float64]: ...
    def check_heuristic(
        self,
        goal: _Nodes,
        heuristic: Mapping[Any, float] | Iterable[float] | Callable[[Any], float] | None = None,
    ) -> HeuristicReport: ...
    def set_costs(self, edges: int | Iterable[int], costs: ArrayLike) -> None: ...
    def __getitem__(self, key: tuple[Hashable, Hashable], /) -> float: ...
    def __setitem__(self, key: tuple[Hashable, Hashable], value: float, /) -> None: ...
    def __delitem__(self, key: Any, /) -> None: ...
    def __contains__(self, key: object, /) -> bool: ...
    def __len__(self) -> int: ...

def load(path: str | PathLike[str], **options: Unpack[LoadOptions]) -> Grid | Graph: ...
def astar(
    start: _State,
    successors: Callable[[_State], Iterable[tuple[_State, float]] | dict[_State, float]],
    heuristic: Callable[[_State], float] | None,
    is_goal: Callable[[_State], object],
    **options: Unpack[SearchOptions],
) -> Route[list[_State]]: ...
def _run_command(args: Sequence[str]) -> int: ...
