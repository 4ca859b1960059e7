"""Times each feature through the command line, Python and HTTP, at three sizes.

    pip install .
    python python/benchmarks/interfaces.py [--only PATTERN] [--seed N] [--inputs FOLDER]

The large size is ten times the usual one, and the small size a thousandth. Each job runs in a new
process, on every core, with its loading and its output. A command's time includes starting it.
Python's leaves out the imports, and the making of the arrays that a user would already have. A
request's leaves out starting the server. A time is the least of up to five runs, and memory is the
process's peak. It needs Linux or macOS.

This process stays free of NumPy, as a child's peak memory is never reported below its parent's.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

SCALES = (0.001, 1, 10)
COMMAND = Path(sys.executable).with_name("pathstar")

ACROSS = "--from 4,4 --to {end},{end}"
FIND = "find((4, 4), ({end}, {end}))"
ROBOT = "floor.yaml --radius 0.1 --inflation-radius 0.5"
LOAD_ROBOT = "load('floor.yaml', radius=0.1, inflation_radius=0.5)"
DRIVE = "--from 0.225,0.225 --to {metres},{metres}"
STREETS = "streets.csv --undirected --nodes places.csv"
LOAD_STREETS = "load('streets.csv', undirected=True, nodes='places.csv')"
TRIP = "--from n0 --to n{last}"
SEARCH = "search?size={side},{side}&from=4,4&to={end},{end}"
ROWS = "np.loadtxt({!r}, {}, delimiter=',', skiprows=1)".format


class Feature(NamedTuple):
    """A command's arguments; Python, timed after any `|`; and requests, each a path and a file."""

    name: str
    command: str = ""
    python: str = ""
    http: str = ""


FEATURES = [
    Feature("Grid: info", "info town.txt", "load('town.txt')", "open?name=town.txt town.txt"),
    Feature(
        "Grid: find, as text",
        f"find town.txt {ACROSS}",
        f"a = np.load('town.npy') | Grid.from_walls(a).{FIND}",
        f"{SEARCH} town.runs",
    ),
    Feature(
        "Grid: find on terrain",
        f"find terrain.npy {ACROSS} --format json",
        f"a = np.load('terrain.npy') | Grid.from_costs(a).{FIND}",
    ),
    Feature(
        "Grid: 100 long queries",
        "batch town.txt far.csv",
        f"q = {ROWS('far.csv', 'int')} | load('town.txt').find_many(q[:, 1::-1], q[:, :1:-1])",
    ),
    Feature(
        "Grid: short queries, JSON paths",
        "batch town.txt near.csv --paths --format json",
        "q = np.load('near.npy') | sum(len(it.path) for it in load('town.txt').find_many(*q))",
    ),
    Feature("Grid: short queries, CSV paths", "batch town.txt near.csv --paths --format csv"),
    Feature(
        "Grid: short queries, costs",
        "batch town.txt near.csv",
        "q = np.load('near.npy') | load('town.txt').find_many(*q, paths=False).costs",
    ),
    Feature(
        "Grid: matrix on terrain",
        "matrix terrain.npy points.csv",
        f"p = {ROWS('points.csv', 'int')} | load('terrain.npy').matrix(p[:, ::-1])",
    ),
    Feature(
        "Grid: field, arrays",
        "field town.txt --to 4,4 -o out.npy --flow flow.npy",
        "f = load('town.txt').field_to((4, 4)); f.distances, f.flow",
    ),
    Feature("Grid: field, CSV", "field town.txt --to 4,4 --format csv"),
    Feature("Grid: field, JSON", "field town.txt --to 4,4 --format json"),
    Feature(
        "Grid: prepare",
        "prepare town.txt -o out.pathstar",
        "g = load('town.txt'); g.prepare(); g.save('out.pathstar')",
    ),
    Feature("Grid: open prepared", f"find town.pathstar {ACROSS}", f"load('town.pathstar').{FIND}"),
    Feature("Grid: pickle", python="g = load('terrain.npy') | pickle.loads(pickle.dumps(g))"),
    Feature(
        "Grid: PNG",
        f"find town.txt {ACROSS} --image out.png",
        f"load('town.txt').{FIND}._repr_png_()",
    ),
    Feature("Grid: SVG of terrain", f"find terrain.npy {ACROSS} --image out.svg"),
    Feature("Grid: heat map", "field town.txt --to 4,4 --image out.png"),
    Feature(
        "Grid: trace",
        f"find town.txt {ACROSS} --trace out.json",
        http=f"{SEARCH}&trace=true town.runs",
    ),
    Feature(
        "Any angle: town",
        f"find town.txt {ACROSS} --moves any",
        f"load('town.txt', moves='any').{FIND}",
        f"{SEARCH}&moves=any town.runs",
    ),
    Feature("Any angle: scattered walls", f"find scatter.npy {ACROSS} --moves any"),
    Feature("Any angle: matrix", "matrix town.txt points.csv --moves any"),
    Feature("Robot: grid with a radius", f"find town.txt {ACROSS} --radius 2"),
    Feature(
        "Robot: find",
        f"find {ROBOT} {DRIVE} --smooth",
        LOAD_ROBOT + ".find((0.225, 0.225), ({metres}, {metres}), smooth=True)",
        "open?name=floor.yaml&radius=0.1&companion=floor.pgm floor.yaml floor.pgm",
    ),
    Feature(
        "Robot: matrix",
        f"matrix {ROBOT} metres.csv",
        f"p = {ROWS('metres.csv', 'float')} | {LOAD_ROBOT}.matrix(p)",
    ),
    Feature("Robot: PNG", f"find {ROBOT} {DRIVE} --image out.png"),
    Feature(
        "Polygons: find",
        f"find town.geojson {ACROSS} --resolution 1 --radius 1 --format geojson",
        f"load('town.geojson', resolution=1, radius=1).{FIND}.geojson",
    ),
    Feature(
        "Polygons: flight",
        "find town.geojson --from 4,4,5 --to {end},{end},5 --resolution 2 --ceiling 60 --radius 2",
    ),
    Feature(
        "Voxels: find",
        "find space.npy --from 0,0,0 --to {top},{top},{top}",
        "a = np.load('space.npy') | Grid.from_walls(a).find((0, 0, 0), ({top},) * 3)",
    ),
    Feature("Voxels: 20 queries", "batch space.npy flights.csv"),
    Feature(
        "Voxels: matrix",
        "matrix space.npy pads.csv",
        f"p = {ROWS('pads.csv', 'int')} | load('space.npy').matrix(p[:, ::-1])",
    ),
    Feature(
        "Graph: find",
        f"find {STREETS} {TRIP}",
        LOAD_STREETS + ".find('n0', 'n{last}').path",
        "open?name=streets.csv&undirected=true&companion=nodes.csv streets.csv places.csv",
    ),
    Feature("Graph: from an array", python="a = np.load('streets.npy') | Graph.from_edges(a)"),
    Feature(
        "Graph: check",
        "check streets.csv --undirected --nodes estimates.csv --to n{last}",
        "load('streets.csv', undirected=True, nodes='estimates.csv').check_heuristic('n{last}')",
    ),
    Feature("Graph: prepare", f"prepare {STREETS} -o out.pathstar"),
    Feature(
        "Graph: 5,000 prepared paths",
        "batch streets.pathstar trips.csv --paths --format json",
        f"q = {ROWS('trips.csv', 'str')}.T.tolist() | load('streets.pathstar').find_many(*q)",
    ),
    Feature(
        "Graph: prepared matrix",
        "matrix streets.pathstar stops.csv",
        f"p = {ROWS('stops.csv', 'str')}.tolist() | load('streets.pathstar').matrix(p)",
    ),
    Feature("Graph: PNG", f"find {STREETS} {TRIP} --image out.png"),
    Feature("Graph: SVG, no places", f"find streets.csv --undirected {TRIP} --image out.svg"),
]

SCRIPT = """
import pickle, time, numpy as np
from pathstar import Graph, Grid, load
{}
began = time.perf_counter()
{}
print(time.perf_counter() - began)
"""


class Measure(NamedTuple):
    seconds: float
    megabytes: float


def peak_megabytes(child: subprocess.Popen[bytes]) -> float:
    """Waits for the child, which must succeed."""
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{child.args!r} ended with status {child.returncode}")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def run_command(arguments: str) -> Measure:
    with tempfile.TemporaryFile(dir=".") as out:
        began = time.perf_counter()
        megabytes = peak_megabytes(
            subprocess.Popen([COMMAND, *arguments.split()], stdout=out, stderr=subprocess.DEVNULL)
        )
        return Measure(time.perf_counter() - began, megabytes)


def run_python(code: str) -> Measure:
    script = SCRIPT.format(*code.rpartition(" | ")[::2])
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        assert child.stdout
        megabytes = peak_megabytes(child)
        return Measure(float(child.stdout.read()), megabytes)


def post(address: str, path: str, *files: str) -> float:
    """Sends the files as one body, of which any second is the companion, and reads the answer."""
    sizes = [os.path.getsize(name) for name in files]
    path += "".join(f"&companion_bytes={size}" for size in sizes[1:])
    began, connection = time.perf_counter(), HTTPConnection(address, blocksize=1 << 16)
    connection.putrequest("POST", f"/playground/{path}")
    connection.putheader("Content-Length", str(sum(sizes)))
    connection.endheaders()
    for name in files:
        with open(name, "rb") as file:
            connection.send(file)
    answer = connection.getresponse()
    opening = answer.read(1 << 12)
    assert answer.status == 200 and b'"refusal"' not in opening, opening
    while answer.read(1 << 16):
        pass
    connection.close()
    return time.perf_counter() - began


def run_request(request: str) -> Measure:
    serve = [str(COMMAND), "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            seconds = post(urlsplit(server.stdout.readline().decode()).netloc, *request.split())
        finally:
            server.terminate()
        return Measure(seconds, peak_megabytes(server))


def best(run: Callable[[str], Measure], job: str, folder: Path) -> Measure:
    os.chdir(folder)
    job = job.format(**json.loads(Path("facts.json").read_text()))
    began, measures = time.perf_counter(), [run(job)]
    while len(measures) < 5 and time.perf_counter() - began < 0.5:
        measures.append(run(job))
    return min(measures)


def inputs(root: Path, scale: float, seed: int) -> Path:
    folder = root.resolve() / f"{seed}-{scale}"
    if not (folder / "facts.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        script = Path(__file__).with_name("interface_inputs.py")
        subprocess.run([sys.executable, script, folder, str(scale), str(seed)], check=True)
    return folder


def report(folders: list[Path], only: str) -> None:
    print(
        "| Feature | Through | Small, ms | Usual, ms | Large, ms | Growth | Usual, MB | Large, MB |"
    )
    print("|---" * 8 + "|")
    interfaces = {"command": run_command, "Python": run_python, "HTTP": run_request}
    for name, *jobs in FEATURES:
        for (interface, run), job in zip(interfaces.items(), jobs, strict=True):
            if job and re.search(only, f"{name} {interface}", re.IGNORECASE):
                small, usual, large = (best(run, job, folder) for folder in folders)
                times = " | ".join(f"{it.seconds * 1e3:,.1f}" for it in (small, usual, large))
                memory = f"{usual.megabytes:.0f} | {large.megabytes:.0f}"
                growth = large.seconds / usual.seconds
                print(f"| {name} | {interface} | {times} | {growth:.1f} | {memory} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", default="", help="a pattern for a row's feature and interface")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--inputs", type=Path, help="a folder that keeps the inputs between runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = args.inputs or Path(scratch)
        report([inputs(root, scale, args.seed) for scale in SCALES], args.only)


if __name__ == "__main__":
    main()
