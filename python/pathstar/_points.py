"""Brings points, in whatever form people hold them, to plain arrays with a row for each."""

from collections.abc import Iterator, Set, ValuesView
from typing import Any

import numpy as np

from ._arrays import Array, _is_masked
from ._errors import PointError

_NOT_FOR_NUMPY = (Set, ValuesView, Iterator)


def are_several(points: Any) -> bool:
    """Whether this is meant as a collection of points, and not as one."""
    if isinstance(points, list | tuple):
        return not points or isinstance(points[0], list | tuple | np.ndarray)
    return isinstance(points, _NOT_FOR_NUMPY) or np.ndim(points) > 1 or np.shape(points) == (0,)


def _checked(role: str, points: Any, axes: list[str], dtype: np.dtype[Any]) -> Array:
    """One point, or a row for each."""
    count = len(axes)
    # NumPy's `where` gives this, and with as many points as axes it would pass for rows.
    first = points[0] if type(points) is tuple and len(points) == count else None
    if isinstance(first, np.ndarray) and first.dtype.kind in "iu":
        raise PointError(
            f"{role} is a tuple of arrays, which is ambiguous; "
            "give a list of points, or the rows that np.argwhere gives"
        )
    many = "two" if count == 2 else "three"
    numbers, kinds = ("integers", "iu") if dtype.kind == "i" else ("numbers", "iuf")
    expected = f"{role} must be a point ({', '.join(axes)}) or a row of {many} {numbers} for each"
    try:
        array: Array = np.asarray(list(points) if isinstance(points, _NOT_FOR_NUMPY) else points)
    except ValueError as error:
        raise PointError(expected) from error
    if array.shape in ((0,), (0, count)):
        return np.empty((0, count), dtype)
    if array.dtype.kind not in kinds or array.ndim > 2 or array.shape[-1:] != (count,):
        raise PointError(f"{expected}, not {array.dtype} of shape {array.shape}")
    if array.ndim == 1 and isinstance(points, Set):
        raise PointError(f"{expected}, but a set of numbers has no order")
    if _is_masked(points) and np.ma.is_masked(points):
        raise PointError(f"{expected}, but some are masked")
    return array


def point_rows(role: str, points: Any, axes: list[str], dtype: np.dtype[Any]) -> Array:
    """A row for each point."""
    return np.array(_checked(role, points, axes, dtype), dtype, order="C", ndmin=2)


def query_rows(starts: Any, goals: Any, axes: list[str], dtype: np.dtype[Any]) -> Array:
    """A row for each query's start, followed by one for its goal."""
    starts, goals = _checked("starts", starts, axes, dtype), _checked("goals", goals, axes, dtype)
    counts = {len(points) for points in (starts, goals) if points.ndim == 2} or {1}
    if len(counts) > 1:
        raise PointError(f"starts and goals differ in number: {len(starts)} and {len(goals)}")
    ends: Array = np.empty((2 * counts.pop(), len(axes)), dtype)
    ends[::2], ends[1::2] = starts, goals
    return ends
