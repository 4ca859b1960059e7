"""Prints the mean seconds that dijkstra3d takes on a voxel map: MAP, then queries on stdin."""

import sys
import time
from pathlib import Path

import dijkstra3d  # type: ignore[import-not-found]
import numpy as np

path = Path(sys.argv[1])
size = [int(side) for side in path.read_text().split(maxsplit=4)[1:4]]
field = np.ones(size, dtype=np.float32, order="F")
field[tuple(np.loadtxt(path, dtype=int, skiprows=1).T)] = np.inf
queries = np.loadtxt(sys.stdin, dtype=int).tolist()
started = time.perf_counter()
for query in queries:
    dijkstra3d.dijkstra(field, query[:3], query[3:], compass=True, compass_norm=1.0)
print((time.perf_counter() - started) / len(queries))
