"""Brings whatever NumPy can read to the few plain forms that the native module takes.

A plain array is in C order, aligned, and in the machine's byte order. Common arrays already are,
and pass without a copy.
"""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._errors import CostError, MapError, OptionError

Array = np.ndarray[Any, np.dtype[Any]]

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
