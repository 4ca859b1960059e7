"""Random mixes of the features for games, beside SciPy's Dijkstra on moves listed here."""

import math
import pickle

import numpy as np
import pathstar
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra

HEIGHT, WIDTH = 4, 6
CELLS = list(np.ndindex(HEIGHT, WIDTH))
WAYS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}

cells = st.sampled_from(CELLS)
prices = st.sampled_from([0.5, 2, 7, math.inf])
scenes = st.fixed_dictionaries(
    {
        "costs": st.lists(st.sampled_from([1, 1, 2, 3, math.inf]), min_size=24, max_size=24),
        "wrap": st.sampled_from(["none", "x", "y", "xy"]),
        "links": st.dictionaries(st.tuples(cells, cells), prices, max_size=2),
        "fences": st.sets(st.sampled_from([((y, x), (y, x + 1)) for y, x in CELLS if x < 5])),
        "one_way": st.dictionaries(cells, st.sampled_from(list(WAYS)), max_size=3),
        "blocked": st.lists(cells, max_size=3),
        "terrain_costs": st.dictionaries(st.integers(1, 3), prices, max_size=2),
    }
)


def all_distances(costs, wrap, links, fences, one_way, blocked, terrain_costs):
    cost = {cell: terrain_costs.get(c, c) for cell, c in zip(CELLS, costs, strict=True)}
    cost |= dict.fromkeys(blocked, math.inf)
    moves = list(links.items())
    for a in CELLS:
        for dy, dx in WAYS.values():
            y, x = a[0] + dy, a[1] + dx
            b = (y % HEIGHT if "y" in wrap else y, x % WIDTH if "x" in wrap else x)
            is_against = any(WAYS.get(one_way.get(end)) == (-dy, -dx) for end in (a, b))
            if b in cost and not is_against and tuple(sorted([a, b])) not in fences:
                moves.append(((a, b), cost[b]))
    table = np.full((len(CELLS), len(CELLS)), math.inf)
    for (a, b), price in moves:
        if cost[a] + cost[b] < math.inf:
            entry = CELLS.index(a), CELLS.index(b)
            table[entry] = min(table[entry], price)
    distances = dijkstra(table)
    distances[[cost[cell] == math.inf for cell in CELLS]] = math.inf
    return distances


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(scenes, st.lists(cells, min_size=1, max_size=3), st.lists(cells, min_size=1, max_size=3))
def test_every_kind_of_query_agrees(scene, starts, goals):
    grid = pathstar.Grid.from_walls(np.zeros((HEIGHT, WIDTH)), moves=4, wrap=scene["wrap"])
    grid[:, :] = np.reshape(scene["costs"], grid.shape)
    for ends, cost in scene["links"].items():
        grid.set_link(*ends, cost)
    for sides in scene["fences"]:
        grid.set_wall_between(*sides)
    for cell, way in scene["one_way"].items():
        grid.set_one_way(cell, way)
    grid = pickle.loads(pickle.dumps(grid))
    unit = {name: scene[name] for name in ("blocked", "terrain_costs")}
    truth = all_distances(**scene)
    rows, columns = ([CELLS.index(cell) for cell in ends] for ends in (starts, goals))
    table, close = truth[rows][:, columns], np.testing.assert_allclose

    close(grid.matrix(starts, goals, **unit), table)
    close(grid.field_from(starts, **unit).distances.ravel(), truth[rows].min(axis=0))
    close(grid.field_to(goals, **unit).distances.ravel(), truth[:, columns].min(axis=1))
    route, search = grid.find(starts, goals, **unit), grid.sliced(starts, goals, **unit)
    while (sliced := search.advance(2)) is None:
        pass
    close([route.cost, sliced.cost], table.min())
    assert grid.is_walkable(route.path, **unit) == bool(route)
