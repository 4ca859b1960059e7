"""Brings the arrays, points and shapes of robots and drones to plain forms."""

import json
from collections.abc import Iterator, Mapping, Set, ValuesView
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, _is_masked, _numbers, _unmasked, plain_costs
from ._errors import MapError, OptionError, PointError

_UNKNOWN = -1


def solid_costs(array: Array, wall: float | None) -> Array:
    """The costs as float64, with `inf` for `wall`."""
    costs, wall = plain_costs(array, wall)
    costs = costs.astype(np.float64, copy=False)
    if wall is None:
        return costs
    return np.where(np.isnan(costs) if np.isnan(wall) else costs == wall, np.inf, costs)


def as_occupancy(cells: ArrayLike) -> Array:
    array = _numbers(cells)
    if array.ndim != 2:
        raise MapError(
            f"an occupancy grid has two dimensions, but this array's shape is {array.shape}; "
            "reshape a message's data to (height, width)"
        )
    # As occupancies, true and 1 would be 1 in 100, and the robot would drive through the walls.
    if array.dtype.kind == "b" or (array.size and array.max() == 1):
        raise MapError("an occupied cell is 100, but the greatest value here is 1; multiply by 100")
    return array


def plain_occupancy(array: Array) -> Array:
    """Masked cells are unknown."""
    return np.require(_unmasked(array.astype(np.float64), _UNKNOWN), requirements=["C", "A"])


def origin_pose(origin: ArrayLike | None) -> list[float]:
    try:
        x, y, *yaw = (0.0, 0.0) if origin is None else np.asarray(origin, np.float64).tolist()
        (turn,) = yaw or [0.0]
        return [float(x), float(y), float(turn)]
    except (TypeError, ValueError):
        raise OptionError(f"origin must be (x, y) or (x, y, yaw), not {origin!r}") from None


def _geojson_part(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if hasattr(value, "__geo_interface__"):
        return value.__geo_interface__
    raise MapError(f"{type(value).__name__} is not GeoJSON, and has no __geo_interface__")


def geojson_text(obstacles: Any) -> str:
    if not isinstance(obstacles, Mapping) and not hasattr(obstacles, "__geo_interface__"):
        raise MapError(
            "the obstacles must be a GeoJSON dictionary or have a __geo_interface__; "
            "use pathstar.load for a file"
        )
    return json.dumps(obstacles, default=_geojson_part)


def _points(role: str, points: Any, axes: str, whole: bool) -> Array:
    count, numbers = len(axes.split()), "integers" if whole else "numbers"
    expected = f"{role} must be a point {axes} or a row of {count} {numbers} for each point"
    if isinstance(points, Set | ValuesView | Iterator):
        points = list(points)
    # NumPy's `where` gives this, and with as many points as axes it would pass for rows.
    if whole and type(points) is tuple and points and isinstance(points[0], np.ndarray):
        raise PointError(f"{role} is a tuple of arrays, which is ambiguous; use np.argwhere")
    try:
        array = np.asarray(points)
    except ValueError as error:
        raise PointError(expected) from error
    if array.shape in ((0,), (0, count)):
        return np.empty((0, count))
    kinds = "iu" if whole else "iuf"
    if array.dtype.kind not in kinds or array.ndim > 2 or array.shape[-1:] != (count,):
        raise PointError(f"{expected}, not {array.dtype} of shape {array.shape}")
    if _is_masked(points) and np.ma.is_masked(points):
        raise PointError(f"{expected}, but some are masked")
    return array


def point_rows(role: str, points: Any, axes: str, whole: bool) -> Array:
    """A row for each point."""
    return np.array(_points(role, points, axes, whole), np.float64, order="C", ndmin=2)


def query_rows(starts: Any, goals: Any, axes: str, whole: bool) -> Array:
    """A row for each query's start, followed by one for its goal."""
    starts, goals = _points("starts", starts, axes, whole), _points("goals", goals, axes, whole)
    if starts.ndim == goals.ndim == 2 and len(starts) != len(goals):
        raise PointError(f"there are {len(starts)} starts but {len(goals)} goals")
    ends = np.stack(np.broadcast_arrays(starts, goals), axis=-2)
    return np.array(ends.reshape(-1, starts.shape[-1]), np.float64, order="C")
