"""Threads, signals, forks and memory. Each script runs in its own process, so a hang fails."""

import os
import signal
import subprocess
import sys
import textwrap

import numpy as np
import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and POSIX signals")

# Uninterrupted, `endless` would run for hours.
PRELUDE = """
import math, os, signal, threading, time
import numpy as np
import pathstar

costs = np.random.default_rng(0).integers(1, 10, (1000, 1000))
grid = pathstar.Grid.from_costs(costs)

def endless(threads):
    grid.find_many((0, 0), [(999, 999)] * 300_000, threads=threads)

def after(seconds, handler):
    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, seconds)
"""


def run(script):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@posix
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_batch(threads):
    script = f"""
        after(0.2, signal.default_int_handler)
        try:
            endless({threads})
        except KeyboardInterrupt:
            print(grid.find((0, 0), (500, 500)).status)
    """
    assert run(script) == ["found"]


@posix
def test_ctrl_c_stops_one_search_from_within():
    # Only a handler that runs during the search finds the grid in use.
    script = """
        grid = pathstar.Grid.from_costs(np.tile(costs, (3, 3)))
        after(0.005, lambda *_: grid.__setitem__((0, 0), 2))
        try:
            grid.find((0, 0), (2999, 2999), algorithm="dijkstra")
        except RuntimeError as error:
            print(error)
    """
    assert "in use" in " ".join(run(script))


@posix
def test_other_threads_run_during_a_search_and_an_edit_waits():
    script = """
        def edit():
            time.sleep(0.3)
            print("asked")
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGALRM)).start()
            grid[0, 0] = 77
            print("edited")

        def stop(*_):
            print("stopping")
            raise KeyboardInterrupt

        signal.signal(signal.SIGALRM, stop)
        editor = threading.Thread(target=edit)
        editor.start()
        try:
            endless(1)
        except KeyboardInterrupt:
            editor.join()
            print(grid[0, 0])
    """
    assert run(script) == ["asked", "stopping", "edited", "77.0"]


def test_queries_see_whole_edits():
    script = """
        from concurrent.futures import ThreadPoolExecutor
        grid = pathstar.Grid.from_costs(np.ones((60, 60)), moves=4)

        def work(turn):
            grid[:, :] = np.full((60, 60), 1 + turn % 2)
            return grid.find((0, 0), (59, 59), algorithm="dijkstra").cost

        with ThreadPoolExecutor(6) as pool:
            print(*sorted(set(pool.map(work, range(600)))))
    """
    assert run(script) == ["118.0", "236.0"]


@posix
def test_batches_work_after_a_fork():
    script = """
        import multiprocessing

        def total(threads):
            return grid.find_many((0, 0), [(9, 9), (5, 30)] * 9, threads=threads).costs.sum()

        totals = [total(None), total(2)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            totals += pool.map(total, [None, 1, 2, 3])
        print(len(totals), len(set(totals)))
    """
    assert run(script) == ["6", "1"]


@posix
def test_ctrl_c_stops_the_command(tmp_path):
    np.save(tmp_path / "map.npy", np.random.default_rng(0).integers(1, 10, (1000, 1000)))
    command = [sys.executable, "-mpathstar", "batch", tmp_path / "map.npy", "-"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            # More than a pipe holds, so the command is running once this is written.
            process.stdin.write(b"from_x,from_y,to_x,to_y\n" + b"0,0,999,999\n" * 300_000)
            process.stdin.close()
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == -signal.SIGINT
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_stays_flat():
    script = """
        def resident():
            with open("/proc/self/statm") as pages:
                return int(pages.read().split()[1]) * os.sysconf("SC_PAGESIZE")

        def cycles(count):
            for _ in range(count):
                grid = pathstar.Grid.from_costs(costs[:8, :8], moves=4)
                grid.find((0, 0), (7, 7), waypoints=True).path
                grid.find_many((0, 0), (3, 3), threads=1).costs
                pathstar.astar(0.0, lambda n: [(n + 1, 1)], None, bool).path

        cycles(5_000)
        before = resident()
        cycles(100_000)
        print(resident() - before)
    """
    assert int(run(script)[0]) < 500_000
