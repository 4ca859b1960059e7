"""Brings whatever NumPy can read to the few plain forms that the native module takes.

A plain array is in C order, aligned, and in the machine's byte order. Common arrays already are,
and pass without a copy.
"""

from collections.abc import Iterator, Sequence, Set, ValuesView
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import CostError, MapError, OptionError, PointError

Array = NDArray[Any]

_COST_TYPES = frozenset(map(np.dtype, ["float64", "float32", "int64", "int32", "uint8"]))

# Copying this many columns at a time keeps a transposition in the cache.
_STRIP = 32


def _numbers(values: ArrayLike) -> Array:
    """An array of real numbers, which may be masked."""
    try:
        has_masked_rows = isinstance(values, list | tuple) and any(map(_is_masked, values))
        array: Array = np.ma.array(values) if has_masked_rows else np.asanyarray(values)
    except ValueError as error:
        raise MapError("the map's rows must be numbers, and all of one length") from error
    if array.dtype.kind == "O" and array.ndim > 0:
        try:
            return array.astype(np.float64)
        except (TypeError, ValueError, OverflowError) as error:
            raise MapError(f"the map's cells must be real numbers: {error}") from error
    if array.dtype.kind not in "biuf":
        found = array.dtype if array.ndim else type(values).__name__
        raise MapError(f"the map must be an array of real numbers or booleans, not {found}")
    return array


def _is_masked(array: object) -> bool:
    # Plain arrays are spared the import of `numpy.ma`.
    return type(array) not in (np.ndarray, list) and isinstance(array, np.ma.MaskedArray)


def _unmasked(array: Array, wall: float) -> Array:
    """The array with `wall` in its masked cells."""
    if _is_masked(array):
        return np.where(np.ma.getmaskarray(array), wall, np.asarray(array))
    return np.asarray(array)


def _plain(array: Array, dtype: DTypeLike) -> Array:
    if array.dtype == dtype and array.flags.c_contiguous and array.flags.aligned:
        return array
    if array.ndim > 2:
        return np.array(array, dtype, order="C")
    plain = np.empty(array.shape, dtype)
    strip = _STRIP if abs(array.strides[0]) < abs(array.strides[1]) else array.shape[1]
    for left in range(0, array.shape[1], strip):
        plain[:, left : left + strip] = array[:, left : left + strip]
    return plain


def as_map(cells: ArrayLike) -> Array:
    array = _numbers(cells)
    if array.ndim not in (2, 3):
        raise MapError(
            f"a map has two dimensions or three, but this array's shape is {array.shape}"
        )
    return array


def plain_walls(array: Array) -> Array:
    """A byte for each cell, which is zero where it is free."""
    array = _unmasked(array, True)
    if array.dtype.kind == "f" and np.isnan(array).any():
        index = np.argwhere(np.isnan(array))[0].tolist()
        raise MapError(f"cell {index} is NaN, which is neither free (0) nor a wall")
    return _plain(array.astype(bool, copy=False), bool).view(np.uint8)


def plain_costs(array: Array, wall: float | None) -> tuple[Array, float | None]:
    """The costs in one of `_COST_TYPES`, and `wall` as they would hold it."""
    if wall is not None:
        if not isinstance(wall, Real | np.bool_):
            raise OptionError(f"wall must be a number, not {wall!r}")
        with np.errstate(over="ignore"):
            wall = float(array.dtype.type(wall) if array.dtype.kind == "f" else wall)
    array = _unmasked(array, np.inf)
    dtype = array.dtype.newbyteorder("=")
    try:
        with np.errstate(over="raise"):
            return _plain(array, dtype if dtype in _COST_TYPES else np.float64), wall
    except FloatingPointError as error:
        raise CostError("a cost is too large for float64") from error


def plain_patch(costs: ArrayLike, shape: Sequence[int]) -> Array:
    """The costs for an edit of that shape, in one row."""
    array = _numbers(costs)
    if array.dtype.kind == "b":
        raise CostError("an edit takes costs, not booleans; a wall is inf, and a free cell 1")
    try:
        patch = np.broadcast_to(_unmasked(array, np.inf), shape)
    except ValueError:
        message = f"costs of shape {array.shape} do not fit cells of shape {tuple(shape)}"
        raise MapError(message) from None
    return patch.astype(np.float64).ravel()


def _points(role: str, points: Any, fractions: bool = False) -> Array:
    # NumPy's `where` and `nonzero` give this, and with two cells it would pass for two points.
    if type(points) is tuple and len(points) == 2 and isinstance(points[0], np.ndarray):
        raise PointError(
            f"{role} is a pair of arrays, which is ambiguous; "
            "give a list of points, or the rows that np.argwhere gives"
        )
    numbers = "numbers" if fractions else "integers"
    expected = f"{role} must be a point (y, x) or a row of two {numbers} for each point"
    try:
        array: Array = np.asarray(points)
    except ValueError as error:
        raise PointError(expected) from error
    if array.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    kinds = "iuf" if fractions else "iu"
    if array.dtype.kind not in kinds or array.ndim > 2 or array.shape[-1:] != (2,):
        raise PointError(f"{expected}, not {array.dtype} of shape {array.shape}")
    if _is_masked(points) and np.ma.is_masked(points):
        raise PointError(f"{expected}, but some are masked")
    return array


def point_rows(role: str, points: Any) -> Array | None:
    """A plain row for each of several points; `None` if this is no collection of points."""
    if isinstance(points, Set | ValuesView | Iterator):
        points = list(points)
    if isinstance(points, list | tuple):
        is_several = not points or isinstance(points[0], list | tuple | np.ndarray)
    else:
        is_several = np.ndim(points) > 1 or np.shape(points) == (0,)
    if not is_several:
        return None
    return np.array(_points(role, points), np.int64, order="C")


def query_table(starts: ArrayLike, goals: ArrayLike, fractions: bool = False) -> Array:
    """A row for each query: its start, then its goal."""
    starts, goals = _points("starts", starts, fractions), _points("goals", goals, fractions)
    counts = {len(points) for points in (starts, goals) if points.ndim == 2} or {1}
    if len(counts) > 1:
        raise PointError(f"there are {len(starts)} starts but {len(goals)} goals")
    table: Array = np.empty((counts.pop(), 4), np.float64 if fractions else np.int64)
    table[:, :2], table[:, 2:] = starts, goals
    return table


def fractional_rows(role: str, points: ArrayLike) -> Array:
    """A plain row of floats for each of one or several points."""
    return np.array(_points(role, points, fractions=True).reshape(-1, 2), np.float64, order="C")
