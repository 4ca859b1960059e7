"""Every way to hold the same map gives the same grid."""

import math
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pathstar import CostError, Grid, MapError, OptionError

INF = math.inf
NUMBERS = np.random.default_rng(0).integers(0, 9, (37, 70))


def unaligned(array):
    return np.frombuffer(b"?" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "c": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 3, axis=1)[:, ::3],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "unaligned": unaligned,
    "lists": np.ndarray.tolist,
    "rows": list,
    "objects": lambda array: array.astype(object),
    "unmasked": np.ma.array,
}


@pytest.mark.parametrize("dtype", "?bBhHiIlLqQefdg")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_dtypes_and_layouts(dtype, layout):
    numbers = NUMBERS.astype(dtype)
    array = LAYOUTS[layout](numbers)
    assert_array_equal(Grid.from_costs(array, wall=0), np.where(numbers, numbers, INF))
    assert_array_equal(Grid.from_walls(array), np.where(numbers, INF, 1))


def test_masked_cells_are_walls_whatever_they_hide():
    array = np.ma.array([[math.nan, 2.0], [0.0, 3.0]], mask=[[1, 0], [1, 0]])
    assert_array_equal(Grid.from_costs(array), [[INF, 2], [INF, 3]])
    assert_array_equal(Grid.from_costs(list(array)), [[INF, 2], [INF, 3]])
    assert_array_equal(Grid.from_costs(np.ma.masked_equal([[7, 2]], 7)), [[INF, 2]])
    assert_array_equal(Grid.from_walls(np.ma.array([[0, 0]], mask=[[0, 1]])), [[1, INF]])


@pytest.mark.parametrize("dtype", "efd")
@pytest.mark.parametrize("wall", [math.nan, -999.9, 0.1])
def test_wall_is_compared_as_the_array_holds_it(dtype, wall):
    assert_array_equal(Grid.from_costs(np.array([[wall, 2]], dtype), wall=wall), [[INF, 2]])


def test_other_numbers_keep_their_value():
    assert_array_equal(Grid.from_costs([[Fraction(1, 4), 10**30]]), [[0.25, 1e30]])
    assert_array_equal(Grid.from_walls([[256, 0.5, -1, -0.0]]), [[INF, INF, INF, 1]])


def test_the_array_is_copied():
    array = np.ones((1, 2))
    grid = Grid.from_costs(array)
    array[0, 1] = 5
    grid[0, 0] = 7
    assert (grid[0, 1], array[0, 0]) == (1, 1)


@pytest.mark.parametrize(
    ("cost", "words"), [(0, "zero.*wall=0"), (-1, "negative.*wall=-1"), (math.nan, "NaN")]
)
def test_a_bad_cost_is_named_in_index_order(cost, words):
    costs = np.ones((2, 5), order="F")
    costs[1, 4] = cost
    with pytest.raises(CostError, match=rf"cell \[1, 4\].*{words}"):
        Grid.from_costs(costs)


@pytest.mark.parametrize("build", [Grid.from_costs, Grid.from_walls])
@pytest.mark.parametrize(
    ("array", "words"),
    [
        ([[]], "empty"),
        ([1, 2], r"shape is \(2,\)"),
        (np.ones((2, 2, 2, 2)), "dimensions"),
        ([[1, 2], [3]], "one length"),
        ([["1", "2"]], "real numbers"),
        ([[1j]], "complex"),
        (None, "NoneType"),
        (np.broadcast_to(1, (10**6, 10**6)), "too large"),
    ],
)
def test_what_is_no_map(build, array, words):
    with pytest.raises(MapError, match=words):
        build(array)


def test_nan_is_no_wall_unless_asked():
    with pytest.raises(MapError, match=r"cell \[0, 1\] is NaN"):
        Grid.from_walls([[0, math.nan]])
    with pytest.raises(OptionError, match="wall must be a number"):
        Grid.from_costs([[1]], wall="0")
