"""Writes the inputs of `interfaces.py`: python interface_inputs.py FOLDER SCALE SEED

At scale 1 a grid has 1,024 x 1,024 cells, a voxel map 128 x 128 x 128, a graph 50,000 nodes, and a
list of nearby queries 100,000 rows. Every map keeps its rim free, so its corners are joined.
"""

import json
import math
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pathstar
from numpy.random import Generator
from numpy.typing import NDArray

RIM = 8
METRES_PER_CELL = 0.05


def table(name: str, header: str, rows: Any, formats: str = "%d") -> None:
    np.savetxt(name, rows, formats, ",", header=header, comments="")


def boxes(random: Generator, side: int, axes: int, count: int) -> tuple[NDArray[np.bool_], Any]:
    """Walls made of random boxes, and the lowest corner and the size of each."""
    walls = np.zeros([side] * axes, bool)
    sizes = random.integers(2, min(24, side // 2), (count, axes))
    corners = random.integers(0, side, (count, axes))
    for corner, size in zip(corners, sizes, strict=True):
        walls[tuple(map(slice, corner, corner + size))] = True
    return walls, zip(corners.tolist(), sizes.tolist(), strict=True)


def with_free_rim(walls: NDArray[np.bool_], rim: int) -> NDArray[np.bool_]:
    return np.pad(walls[(slice(rim, -rim),) * walls.ndim], rim)


def write_grids(random: Generator, scale: float) -> dict[str, Any]:
    side = round(1024 * math.sqrt(scale))
    walls, buildings = boxes(random, side, 2, side * side // 700)
    walls = with_free_rim(walls, RIM)
    np.save("town.npy", walls)
    rows = np.column_stack([np.where(walls, ord("#"), ord(".")), np.full(side, ord("\n"))])
    Path("town.txt").write_bytes(rows.astype(np.uint8).tobytes())
    np.save("terrain.npy", random.integers(1, 10, (side, side), np.uint8))
    np.save("scatter.npy", with_free_rim(random.random((side, side)) < 0.1, RIM))
    grid = pathstar.Grid.from_walls(walls)
    grid.prepare()
    grid.save("town.pathstar")

    # The playground sends a map as runs of equal cost.
    firsts = np.flatnonzero(np.diff(walls.ravel(), prepend=True))
    runs = np.empty(len(firsts), "<u4,<f8")
    runs["f0"] = np.diff(firsts, append=walls.size)
    runs["f1"] = np.where(walls.ravel()[firsts], np.inf, 1)
    runs.tofile("town.runs")

    header = f"P5 {side} {side} 255\n".encode()
    Path("floor.pgm").write_bytes(header + np.where(walls, 0, 254).astype(np.uint8).tobytes())
    Path("floor.yaml").write_text(
        f"image: floor.pgm\nresolution: {METRES_PER_CELL}\norigin: [0, 0, 0]\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    features = [
        {
            "type": "Feature",
            "properties": {"height": 2 * w},
            "geometry": {
                "type": "Polygon",
                "coordinates": [[[x, y], [x + w, y + 1], [x + w, y + h], [x + 1, y + h], [x, y]]],
            },
        }
        for (x, y), (w, h) in [*buildings, ((side // 2, side // 2), (3, 3))]
        if min(x, y) > RIM and max(x + w, y + h) < side - RIM
    ]
    Path("town.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))

    free = np.argwhere(~walls)[:, ::-1]
    ends = "from_x,from_y,to_x,to_y"
    table("far.csv", ends, random.choice(free, 200).reshape(-1, 4))
    starts = random.choice(free, round(100_000 * scale))
    goals = np.clip(starts + random.integers(-20, 21, starts.shape), 0, side - 1)
    table("near.csv", ends, np.hstack([starts, goals]))
    np.save("near.npy", np.stack([starts, goals])[..., ::-1])
    points = random.choice(free, 12)
    table("points.csv", "x,y", points)
    metres = (np.column_stack([points[:, 0], side - 1 - points[:, 1]]) + 0.5) * METRES_PER_CELL
    table("metres.csv", "x,y", metres, "%.3f")
    return {"side": side, "end": side - 5, "metres": round((side - 4.5) * METRES_PER_CELL, 3)}


def write_voxels(random: Generator, scale: float) -> dict[str, Any]:
    side = round(128 * scale ** (1 / 3))
    walls = with_free_rim(boxes(random, side, 3, side**3 // 40_000 + 1)[0], 1)
    np.save("space.npy", walls)
    points = random.choice(np.argwhere(~walls)[:, ::-1], 40)
    table("flights.csv", "from_x,from_y,from_z,to_x,to_y,to_z", points.reshape(-1, 6))
    table("pads.csv", "x,y,z", points[:6])
    return {"top": side - 1}


def write_graph(random: Generator, scale: float) -> dict[str, Any]:
    """A jittered lattice that lacks a third of its edges, as streets do."""
    side = round(math.sqrt(50_000 * scale))
    nodes = np.arange(side * side).reshape(side, side)
    places = np.argwhere(nodes >= 0) + random.random((nodes.size, 2)) * 0.8
    across = np.column_stack([nodes[:, :-1].ravel(), nodes[:, 1:].ravel()])
    ends = np.vstack([across, np.column_stack([nodes[:-1].ravel(), nodes[1:].ravel()])])
    on_rim = (ends[:, 1] < side) | (ends[:, 0] % side == side - 1)
    ends = ends[on_rim | (random.random(len(ends)) < 0.67)]
    lengths = np.linalg.norm(places[ends[:, 0]] - places[ends[:, 1]], axis=1)
    edges = np.column_stack([ends, lengths * random.uniform(1, 2, len(ends))])
    np.save("streets.npy", edges)
    table("streets.csv", "from,to,cost", edges, "n%d,n%d,%.4f")
    used = np.unique(ends)
    table("places.csv", "id,x,y", np.column_stack([used, places[used]]), "n%d,%.4f,%.4f")
    crow = 0.9 * np.linalg.norm(places[used] - places[-1], axis=1)
    table("estimates.csv", "id,h", np.column_stack([used, crow]), "n%d,%.4f")
    table("trips.csv", "from,to", random.choice(used, (5000, 2)), "n%d,n%d")
    table("stops.csv", "id", random.choice(used, min(side, len(used)), replace=False), "n%d")
    graph = pathstar.load("streets.csv", undirected=True, nodes="places.csv")
    assert isinstance(graph, pathstar.Graph)
    graph.prepare()
    graph.save("streets.pathstar")
    return {"last": nodes.size - 1}


def main() -> None:
    folder, scale, seed = sys.argv[1:]
    os.chdir(folder)
    random = np.random.default_rng(int(seed))
    facts: dict[str, Any] = {}
    for write in (write_grids, write_voxels, write_graph):
        facts |= write(random, float(scale))
    Path("facts.json").write_text(json.dumps(facts))


if __name__ == "__main__":
    main()
