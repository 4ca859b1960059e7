"""Brings the arrays and shapes of robots and drones to plain forms."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, _numbers, _unmasked, plain_costs
from ._errors import MapError, OptionError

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
