"""pathstar's server beside OSRM's, and a soak test, on Linux.

Usage: roads.py PATHSTAR EXTRACT.osm.pbf [compare | alone | soak]

The queries are those of NAME.osrm.csv beside the extract. `compare` needs the `osrm-bindings`
wheel. Both servers listen on loopback, and one client asks them in turn over kept-alive sockets.
"""

import csv
import importlib.util
import json
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path

Command = Sequence[str | Path]

MALFORMED = ["/route/v1/driving/", "/route/v1/driving/1,2;3", "/table/v1/x/%ff", "/a/b/c/d?e=%"]
HEAD = b"GET %b HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: keep-alive\r\n\r\n"
LENGTH = re.compile(rb"\n[Cc]ontent-[Ll]ength: (\d+)\r\n(?:.+\r\n)*?\r\n")


class Client:
    """As little as HTTP allows, so that the server's time is what counts."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def get(self, path: str) -> bytes:
        self.socket.sendall(HEAD % path.encode())
        answer = self.receive()
        while not (head := LENGTH.search(answer)):
            answer += self.receive()
        while len(answer) < head.end() + int(head[1]):
            answer += self.receive()
        return answer[head.end() :]

    def receive(self) -> bytes:
        if part := self.socket.recv(1 << 16):
            return part
        raise ConnectionError("the server closed the connection")


def run(commands: list[Command]) -> str:
    began, processor, memory = time.perf_counter(), 0.0, 0
    for command in commands:
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, command
        processor += usage.ru_utime + usage.ru_stime
        memory = max(memory, usage.ru_maxrss)
    return f"{time.perf_counter() - began:.2f} s, {processor:.2f} s of CPU, {memory / 1024:.0f} MiB"


@contextmanager
def serve(command: Command) -> Iterator[tuple[int, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*command, "--port", str(port)], stdout=quiet, stderr=quiet) as server:
        try:
            while server.poll() is None:
                with suppress(ConnectionError):
                    Client(port).get(MALFORMED[0])
                    break
                time.sleep(0.05)
            yield port, server.pid
        finally:
            server.terminate()


def mebibytes(pid: int, field: str) -> float:
    kibibytes = re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    return round(int(kibibytes) / 1024, 1)


def microseconds(port: int, paths: list[str]) -> float:
    client = Client(port)
    began = time.perf_counter()
    answers = [client.get(path) for path in paths]
    elapsed = time.perf_counter() - began
    assert sum(json.loads(it)["code"] == "Ok" for it in answers) >= 0.99 * len(paths)
    return elapsed / len(paths) * 1e6


def soak(port: int, pid: int, paths: list[str], seconds: int = 60) -> None:
    first = Client(port)
    expected = {path: first.get(path) for path in paths + MALFORMED}
    deadline = time.monotonic() + seconds

    def ask(seed: int) -> int:
        client, choose, count = Client(port), random.Random(seed), 0
        while time.monotonic() < deadline:
            path = choose.choice(paths if count % 5 else MALFORMED)
            assert client.get(path) == expected[path], path
            count += 1
            if count % 100 == 0:
                client.socket.sendall(choose.choice([b"\x00\xff\r\n\r\n", b"GET /rou"]))
                client = Client(port)
        return count

    with ThreadPoolExecutor(64) as pool:
        counts, memory = pool.map(ask, range(64)), []
        while time.monotonic() < deadline:
            time.sleep(seconds / 6)
            memory.append(mebibytes(pid, "VmRSS"))
        print(f"{sum(counts)} answers, all as expected; MiB over time: {memory}")


def main(pathstar: str, source: str, mode: str = "compare") -> None:
    queries = source.replace(".osm.pbf", ".osrm.csv")
    with open(queries, newline="") as file:
        ends = [(",".join(row[:2]), ",".join(row[2:4])) for row in csv.reader(file)][1:]
    routes = [f"/route/v1/driving/{start};{goal}" for start, goal in ends]
    table = "/table/v1/driving/" + ";".join(start for start, _ in ends[:100])
    work = {
        "route": routes,
        "route with steps": [f"{path}?steps=true&overview=full" for path in routes],
        "100 x 100 table": [table] * 5,
        "table with distances": [f"{table}?annotations=duration,distance"] * 5,
    }
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        extract = Path(shutil.copy(source, folder))
        stem = str(extract).replace(".osm.pbf", ".osrm")
        prepared = Path(folder, "map.pathstar")
        print("pathstar import:", run([[pathstar, "prepare", extract, "-o", prepared]]))
        servers = {"pathstar": stack.enter_context(serve([pathstar, "serve", prepared]))}
        if mode == "soak":
            return soak(*servers["pathstar"], list(dict.fromkeys(chain(*work.values()))))
        if mode == "compare":
            spec = importlib.util.find_spec("osrm")
            assert spec and spec.origin, "pip install osrm-bindings"
            home = Path(spec.origin).parent
            extraction: Command = [
                home / "bin/osrm-extract",
                "-p",
                home / "share/profiles/car.lua",
                extract,
            ]
            print("OSRM import:", run([extraction, [home / "bin/osrm-contract", stem]]), flush=True)
            routed: Command = [home / "bin/osrm-routed", "-i", "127.0.0.1", "-l", "ERROR", stem]
            servers["OSRM"] = stack.enter_context(serve(routed))
        for name, paths in work.items():
            rounds = [[microseconds(port, paths) for port, _ in servers.values()] for _ in range(7)]
            for (server, (_, pid)), *times in zip(servers.items(), *rounds, strict=True):
                peak = mebibytes(pid, "VmHWM")
                print(f"{server} {name}: {min(times):.0f} µs; {peak} MiB at most so far")


if __name__ == "__main__":
    main(*sys.argv[1:])
