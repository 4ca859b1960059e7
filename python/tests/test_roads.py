"""Road maps from Python, and the real routingpy client against `pathstar serve`."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pathstar
import pytest
import routingpy

VILLAGE = Path(__file__).parents[2] / "examples/maps/village.osm"
WEST, CHURCH, MILL = (8.0, 49.0), (8.002, 49.002), (8.006, 49.001)
SHORT, LONG = 368, 952
TRIANGLE = {
    "type": "Polygon",
    "coordinates": [[(8.001, 49.001), (8.003, 49.001), (8.003, 49.0011)]],
}


@pytest.mark.parametrize(
    ("options", "metres"),
    [
        ({}, SHORT),
        ({"via": MILL}, LONG),
        ({"via": np.array([MILL, MILL])}, LONG),
        ({"avoid": "toll", "avoid_way": np.array([103])}, LONG),
        ({"avoid_area": (8.001, 49.001, 8.003, 49.0011)}, LONG),
        ({"avoid_area": [TRIANGLE]}, LONG),
    ],
)
def test_options(options, metres):
    route = pathstar.load(VILLAGE, profile="bike").find(WEST, CHURCH, **options)
    assert round(route.distance) == metres
    assert sum(step.distance for step in route.steps) == pytest.approx(route.distance)
    assert route.__geo_interface__["geometry"]["coordinates"][-1] == list(CHURCH)


def test_batches_tables_and_copies_agree(tmp_path):
    roads = pathstar.load(VILLAGE)
    points = np.random.default_rng(0).uniform(WEST, MILL, (60, 2))
    costs = [roads.find(WEST, point).cost for point in points]
    assert roads.find_many(WEST, points, threads=2).costs == pytest.approx(costs)
    roads.save(tmp_path / "village.pathstar")
    for copy in (pickle.loads(pickle.dumps(roads)), pathstar.load(tmp_path / "village.pathstar")):
        assert copy.prepared
        assert copy.matrix(WEST, points)[0] == pytest.approx(costs)
    assert (roads.table(points, threads=2).durations == roads.matrix(points, threads=1)).all()


@pytest.mark.parametrize("options", [{"via": MILL}, {"avoid_way": 101}])
def test_a_route_pickles(options):
    route = pathstar.load(VILLAGE).find((8.0005, 49.0001), CHURCH, **options)
    copy = pickle.loads(pickle.dumps(route))
    for name in ("status", "cost", "steps", "moved", "algorithm", "expanded", "__geo_interface__"):
        assert getattr(copy, name) == getattr(route, name)
    assert copy.to_gpx() == route.to_gpx()


def test_new_speeds_and_errors():
    roads = pathstar.load(VILLAGE)
    with pytest.warns(match="1 of the speeds"):
        roads.set_speeds({(3, 5): 0, 999: 50})
    assert not roads.find(WEST, CHURCH)
    with pytest.raises(pathstar.OutsideError, match="swapped"):
        roads.find(WEST[::-1], CHURCH)
    with pytest.raises(pathstar.PointError):
        roads.find((1, 2, 3), CHURCH)
    with pytest.raises(pathstar.OptionError, match="ferry"):
        roads.find(WEST, CHURCH, avoid="hills")


def test_routingpy_gets_directions_and_a_matrix(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    command = [sys.executable, "-m", "pathstar", "serve", VILLAGE, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            client = routingpy.OSRM(server.stdout.readline().strip().rstrip("/"))
            for geometries in (None, "polyline6", "geojson"):
                route = client.directions([WEST, CHURCH], steps=True, geometries=geometries)
                assert route.distance == pytest.approx(LONG, abs=1)
                assert tuple(route.geometry[-1]) == CHURCH
            matrix = client.matrix([WEST, CHURCH])
            assert np.round(matrix.distances).tolist() == [[0, LONG], [SHORT, 0]]
            assert matrix.durations[0][1] == pytest.approx(route.duration, abs=1)
        finally:
            server.terminate()
