from collections import Counter

import pytest

from behaviours.nodes.decorators.score import respond
from tests.support.trees import Run, node, stub, trace, when


def weight(expression):
    return node("Weight", weight=expression)


def score(expression, **params):
    return node("Score", input=expression, **params)


def starts(run, frames, **keys):
    return [line.removeprefix("start ") for line in run.step(frames, **keys) if line.startswith("start")]


def test_a_random_selector_picks_by_weight_and_leaves_out_a_weight_of_zero():
    children = stub("p", 0, on=[weight(3)]), stub("q", 0), stub("r", 0, on=[weight("n")])
    run = Run(node("RandomSelector", *children))
    counts = Counter(starts(run, 4000))
    assert (counts["p"] / 4000, counts["r"]) == (pytest.approx(0.75, abs=0.025), 0)
    assert Counter(starts(run, 4000, n=4))["r"] / 4000 == pytest.approx(0.5, abs=0.025)


def test_a_random_selector_tries_each_child_once_in_its_drawn_order():
    run = Run(node("RandomSelector", *(stub(name, 0, "failure") for name in "pqr")))
    orders = {"".join(starts(run, 1)) for _ in range(100)}
    assert orders == {"pqr", "prq", "qpr", "qrp", "rpq", "rqp"}


def test_a_random_selector_watches_the_children_that_it_has_passed():
    root = node("RandomSelector", stub("idle"), stub("flee", on=[weight("1e9"), when("a", "both")]))
    assert trace(root, 4, "2:a=true") == ["0 start idle", "2 abort idle", "2 start flee"]


def test_a_random_selector_whose_children_are_all_refused_sleeps():
    run = Run(node("RandomSelector", stub("p", on=[when("a")]), stub("q", on=[weight("n")])))
    run.step(50)
    assert run.passes == 1
    assert run.step(n=1) == ["start q"]


def utility(*children, **params):
    return node("UtilitySelector", *children, **{"interval": 0.1} | params)


def test_a_utility_selector_runs_the_best_then_the_next_then_the_unscored():
    fails = {
        name: stub(name, 0, "failure", on=on)
        for name, on in {"last": [], "low": [score(1)], "out": [score(0)]}.items()
    }
    best = stub("best", 0, "failure", on=[score(3), score(0.5)])
    assert starts(Run(utility(*fails.values(), best)), 1) == ["best", "low", "last"]


def test_it_switches_only_at_its_interval_and_only_past_its_hysteresis():
    root = utility(stub("rest", on=[score(0.5)]), stub("eat", on=[score("x")]), hysteresis=0.2)
    lines = trace(root, 30, "1:x=0.65", "7:x=0.75", "13:x=0.35", "19:x=0.25")
    assert lines == ["0 start rest", "12 abort rest", "12 start eat", "24 abort eat", "24 start rest"]


def test_it_sleeps_between_scorings():
    run = Run(utility(stub("rest", on=[score("x + 1")]), interval=0.5))
    run.step(61)
    assert run.passes == 3


def test_a_better_child_that_is_refused_or_has_failed_does_not_make_it_dither():
    children = (
        stub("locked", on=[score(9), when("a")]),
        stub("broken", 2, "failure", on=[score(5)]),
        stub("rest", on=[score(1)]),
    )
    assert trace(utility(*children), 40, "20:a=true") == [
        "0 start broken",
        "2 failure broken",
        "2 start rest",
        "24 abort rest",
        "24 start locked",
    ]


def test_a_child_whose_score_falls_to_zero_gives_way_to_the_fallback():
    root = utility(stub("idle"), stub("eat", on=[score("x")]))
    assert trace(root, 20, "0:x=0.05", "1:x=0", "7:x=0.01")[1:] == [
        "6 abort eat",
        "6 start idle",
        "12 abort idle",
        "12 start eat",
    ]


@pytest.mark.parametrize(
    "shape, quarter",
    [("linear", 0.75), ("smooth", 0.84375), ("ease_in", 0.9375), ("ease_out", 0.5625), ("step", 1)],
)
def test_a_curve_follows_its_shape_between_points_and_is_level_beyond_them(shape, quarter):
    curve = ((2, 1), (10, 0), (12, 0.5))
    assert [respond(value, curve, shape) for value in (-5, 2, 4, 10, 12, 99)] == [1, 1, quarter, 0, 0.5, 0.5]
