"""The plain results of queries on roads, and the forms that their arguments may take."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import OptionError, PointError

if TYPE_CHECKING:
    from ._native import RoadRoute


@dataclass(frozen=True)
class Step:
    """A maneuver, and the seconds and metres up to the next.

    >>> route = pathstar.load("examples/maps/village.osm").find((8.0, 49.0), (8.002, 49.0))
    >>> route.steps[0].maneuver, route.steps[0].name
    ('depart', 'High Street')
    """

    instruction: str
    maneuver: str
    turn: str | None
    exit: int | None
    name: str
    ref: str
    location: tuple[float, float]
    duration: float
    distance: float


@dataclass(frozen=True)
class RoadTable:
    """Seconds and metres, with a row for each source, and `inf` where there is no route.

    >>> pathstar.load("examples/maps/village.osm").table([(8.0, 49.0)])
    RoadTable(durations=array([[0.]]), distances=array([[0.]]))
    """

    durations: NDArray[np.float64]
    distances: NDArray[np.float64]


class RoadRoutes(list["RoadRoute"]):
    """The routes of `Roads.find_many`, with their `costs`, `durations` and `distances` as arrays.

    >>> pathstar.load("examples/maps/village.osm").find_many([(8.0, 49.0)], (8.0, 49.0)).costs
    array([0.])
    """

    def __init__(self, routes: Iterable[RoadRoute]) -> None:
        super().__init__(routes)
        self.costs: NDArray[np.float64] = np.array([route.cost for route in self])
        self.durations: NDArray[np.float64] = np.array([route.duration for route in self])
        self.distances: NDArray[np.float64] = np.array([route.distance for route in self])


def points(given: ArrayLike) -> NDArray[np.float64]:
    """One point or many, as rows."""
    fault = "expected (lon, lat), or a row of them for each point"
    try:
        array = np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise PointError(f"{fault}: {error}") from None
    if array.size and (array.ndim not in (1, 2) or array.shape[-1] != 2):
        raise PointError(f"{fault}, not the shape {array.shape}")
    return array.reshape(-1, 2)


def paired(starts: ArrayLike, goals: ArrayLike) -> tuple[NDArray[np.float64], ...]:
    ends = points(starts), points(goals)
    try:
        return tuple(np.broadcast_arrays(*ends))
    except ValueError:
        raise OptionError(f"there are {len(ends[0])} starts but {len(ends[1])} goals") from None


def listed(given: object) -> list[object]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def areas(given: Any) -> list[object]:
    """Each area as a box, a file's path or the bytes of GeoJSON."""
    shape = getattr(given, "__geo_interface__", given)
    if isinstance(shape, Mapping):
        return [json.dumps(dict(shape)).encode()]
    if isinstance(given, str | PathLike) or not isinstance(given, Iterable):
        return [given]
    items = list(given)
    if items and all(isinstance(item, Real) for item in items):
        if len(items) != 4:
            raise OptionError("a box in avoid_area is (west, south, east, north)")
        return [items]
    return [area for item in items for area in areas(item)]


def feature(route: RoadRoute, credit: str) -> dict[str, Any]:
    line = route.path.tolist()
    geometry = {"type": "LineString", "coordinates": line * 2 if len(line) == 1 else line}
    totals = {"duration": route.duration, "distance": route.distance} if route else {}
    return {
        "type": "Feature",
        "geometry": geometry if line else None,
        "properties": {"status": route.status, **totals, "attribution": credit},
    }


def warn_of_unmatched(count: int) -> None:
    if count:
        warnings.warn(f"{count} of the speeds are for no usable road", stacklevel=2)
