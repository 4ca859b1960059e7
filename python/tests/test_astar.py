"""Search over Python objects."""

import gc
import math
import weakref

import pathstar
import pytest


def onwards(number):
    return [(number + 1, 1), (number + 2, 3)]


@pytest.mark.parametrize("form", [list, iter, dict, lambda steps: map(list, steps)])
def test_forms_of_successors(form):
    route = pathstar.astar(0, lambda n: form(onwards(n)), None, lambda n: n == 3)
    assert (route.path, route.cost, route.guarantee) == ([0, 1, 2, 3], 3, "optimal")


def test_states_with_equal_hashes_stay_apart():
    assert hash(-1) == hash(-2)
    route = pathstar.astar(0, lambda n: [(n - 1, 1)], lambda n: 0, lambda n: n == -3)
    assert (route.path, route.guarantee) == ([0, -1, -2, -3], "if_admissible")


def test_no_path():
    route = pathstar.astar("a", lambda _: [("b", math.inf)], None, "b".__eq__)
    assert (bool(route), route.status, route.cost, route.path) == (0, "unreachable", math.inf, [])


@pytest.mark.parametrize("algorithm", ["astar", "greedy", "ida"])
@pytest.mark.parametrize("place", ["successors", "heuristic", "is_goal", "hash", "eq"])
@pytest.mark.parametrize("error", [KeyError("mine"), StopIteration(), KeyboardInterrupt()])
def test_an_exception_arrives_unchanged_and_ends_the_calls(algorithm, place, error):
    calls = []

    def call(name, result):
        calls.append(name)
        if name == place and calls.count(name) == 4:
            calls.append("raised")
            raise error
        return result

    class State(int):
        def __hash__(self):
            return call("hash", int(self))

        def __eq__(self, other):
            return call("eq", int(self) == int(other))

    with pytest.raises(type(error)) as caught:
        pathstar.astar(
            State(0),
            lambda n: call("successors", [(State(n + 1), 1), (State(n - 1), 1)]),
            lambda n: call("heuristic", 0),
            lambda n: call("is_goal", False),
            algorithm=algorithm,
        )
    assert caught.value is error
    assert calls[-1] == "raised"


@pytest.mark.parametrize(
    ("step", "estimate", "words"),
    [
        ((1, -1), 0, "negative"),
        ((1, math.nan), 0, "NaN"),
        ((1, "2"), 0, "numbers as costs"),
        (1, 0, "pairs"),
        ((1, 1), None, "heuristic must give a number"),
    ],
)
def test_bad_costs(step, estimate, words):
    with pytest.raises(pathstar.CostError, match=words):
        pathstar.astar(0, lambda _: [step], lambda _: estimate, bool)


def test_a_state_that_holds_its_route_is_collected():
    class Agent:
        pass

    agent = Agent()
    agent.route = pathstar.astar(agent, list, None, bool)
    alive = weakref.ref(agent)
    del agent
    gc.collect()
    assert alive() is None
