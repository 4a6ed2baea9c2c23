import numpy as np
import pytest

from behaviours.engine.editing import change_tree
from tests.support.trees import KEYS, Run, compiled, key, node, stub, trace, tree, when

COMMIT = node("Commit")
ENDINGS = {
    "success": lambda **more: stub("work", 3, **more),
    "failure": lambda **more: stub("work", 3, "failure", **more),
    "abort": lambda **more: node("Sequence", stub("work", **more), on=[node("TimeLimit", seconds=0.05)]),
}


def writes(root, name, frames=6):
    run = Run(node("Sequence", root, on=[node("Cooldown", seconds=9)]))
    run.step(frames)
    return [(event.frame, event.detail) for event in run.events("write") if event.subject == name]


@pytest.mark.parametrize("ending", ENDINGS.values(), ids=ENDINGS)
class TestHoweverTheNodeEnds:
    def test_a_service_enters_first_and_leaves_once(self, ending):
        service = node("UpdateKeys", entering="n = 10", each="n += 1", leaving="n *= 2", interval=2 / 60)
        assert writes(ending(services=[service]), "n") == [(0, 10), (0, 11), (2, 12), (3, 24)]

    def test_a_held_key_goes_back(self, ending):
        assert writes(ending(on=[node("HoldKey", key="a", value=True)]), "a") == [(0, True), (3, False)]

    def test_keys_are_cleared(self, ending):
        root = node(
            "Sequence", node("SetKey", key="n", value=4), ending(on=[node("ClearKeys", keys=["n", "x"])])
        )
        assert writes(root, "n") == [(0, 4), (3, 0)]


def test_a_refused_node_holds_and_clears_nothing():
    scopes = [node("HoldKey", key="n", value=1), node("ClearKeys", keys=["n"]), when("a")]
    assert writes(node("Sequence", node("SetKey", key="n", value=4), stub("no", on=scopes)), "n") == [(0, 4)]


def test_a_service_with_nothing_to_repeat_never_wakes_its_agent():
    run = Run(stub("work", services=[node("UpdateKeys", leaving="n = 1")]))
    run.step(200)
    assert run.passes == 1


@pytest.mark.parametrize("deviation, shortest, longest", [(0.05, 3, 9), (0.2, 1, 18)])
def test_a_services_deviation_varies_its_interval_down_to_a_frame(deviation, shortest, longest):
    service = node("UpdateKeys", each="n += 1", interval=0.1, deviation=deviation)
    gaps = np.diff([frame for frame, _ in writes(stub("work", services=[service]), "n", 590)])
    assert (gaps.min(), gaps.max()) == (shortest, longest)


def test_overlapping_holds_end_in_any_order_and_a_write_meanwhile_waits():
    short, long = (
        stub(name, frames, on=[node("HoldKey", key="n", value=frames)])
        for name, frames in (("s", 2), ("l", 4))
    )
    assert writes(node("Parallel", short, long), "n") == [(0, 2), (0, 4), (4, 0)]
    assert writes(node("Parallel", long, short, node("SetKey", key="n", value=9)), "n") == [
        (0, 4),
        (0, 2),
        (2, 4),
        (4, 9),
    ]


def test_editing_a_hold_changes_it_and_removing_it_lets_go():
    run = Run(stub("work", on=[node("HoldKey", key="n", value=1)]))
    run.step()
    for on, value in (([node("HoldKey", key="n", value=2)], 2), ([], 0)):
        change_tree(run.mind, compiled(stub("work", on=on)))
        assert (run.step(), run.mind.keys["n"].value) == ([], value)


class TestCommit:
    COMBO = (stub("swing", 4, on=[COMMIT]), stub("again", 4, on=[COMMIT]))
    ENDS = ("0 start swing", "4 success swing")

    def test_a_pre_emption_comes_the_frame_after_and_before_the_next_action(self):
        root = node("Selector", stub("flee", on=[when("a", "both")]), node("Sequence", *self.COMBO))
        assert trace(root, 9, "1:a=true") == [*self.ENDS, "5 start flee"]

    def test_an_abort_whose_reason_has_passed_does_not_happen(self):
        root = node("Selector", stub("flee", on=[when("a", "both")]), node("Sequence", *self.COMBO))
        assert trace(root, 6, "1:a=true", "3:a=false") == [*self.ENDS, "4 start again"]

    @pytest.mark.parametrize(
        "above, frame", [(when("a", "self", "unset"), 5), (node("TimeLimit", seconds=2 / 60), 4)]
    )
    def test_a_guard_or_time_limit_above_waits_too(self, above, frame):
        root = node("Selector", node("Sequence", *self.COMBO, on=[above]), stub("rest"))
        assert trace(root, 9, "1:a=true") == [*self.ENDS, f"{frame} start rest"]

    def test_a_decided_parallel_aborts_the_rest_and_waits(self):
        root = node(
            "Sequence",
            node("Parallel", node("Sequence", *self.COMBO), stub("quick", 1), stub("slow"), successes=1),
            stub("rest"),
        )
        assert trace(root, 9)[3:] == ["1 success quick", "1 abort slow", "4 success swing", "5 start rest"]

    def test_a_background_is_seen_through(self):
        root = node("Sequence", node("SimpleParallel", stub("walk", 1), self.COMBO[0]), stub("rest"))
        assert trace(root, 9)[2:] == ["1 success walk", "4 success swing", "5 start rest"]

    def test_a_utility_selector_waits(self):
        fight = node("Sequence", *self.COMBO, on=[node("Score", input="1")])
        root = node("UtilitySelector", fight, stub("flee", on=[node("Score", input="n")]), interval=2 / 60)
        assert trace(root, 9, "1:n=5") == [*self.ENDS, "5 start flee"]

    def test_its_own_guard_does_not_abort_it_but_its_own_time_limit_does(self):
        root = stub("swing", on=[COMMIT, when("a", "self", "unset"), node("TimeLimit", seconds=0.05)])
        assert trace(root, 9, "1:a=true") == ["0 start swing", "3 abort swing"]

    def test_the_agent_sleeps_while_an_abort_waits(self):
        run = Run(node("Selector", stub("flee", on=[when("a", "both")]), stub("swing", 100, on=[COMMIT])))
        run.step()
        assert (run.step(150, a=True), run.passes) == (["success swing", "start flee"], 3)

    @pytest.mark.parametrize("kind", ["Parallel", "SimpleParallel"])
    def test_overlapping_commits_cannot_keep_an_abort_waiting(self, kind):
        left, right = (stub(name, 4, on=[COMMIT]) for name in ("left", "right"))
        sides = (
            node("Sequence", left, on=[node("Loop")]),
            node("Sequence", stub("late", 2), node("Sequence", right, on=[node("Loop")])),
        )
        root = node("Selector", stub("flee", on=[when("a", "both")]), node(kind, *sides))
        assert trace(root, 30, "3:a=true")[4:] == ["4 success left", "6 success right", "7 start flee"]


def test_when_a_hold_ends_the_latest_that_remains_prevails():
    def holding(value, child):
        return node("Sequence", child, stub(f"after {value}", 2), on=[node("HoldKey", key="n", value=value)])

    nested = holding(1, holding(2, holding(3, stub("innermost", 2))))
    assert [value for _, value in writes(nested, "n", 12)] == [1, 2, 3, 2, 1, 0]


def test_decorators_end_in_the_reverse_of_the_order_that_they_began_in():
    run = Run(
        stub("work", 2, on=[node("HoldKey", key="a", value=True), node("HoldKey", key="b", value=True)])
    )
    run.step(3)
    assert [event.subject for event in run.events("write")][:4] == ["a", "b", "b", "a"]


def test_an_idle_composite_is_woken_by_a_key_that_it_reads_on_entry():
    root = node("Parallel", stub("work", on=[when("a")]), stub("other", on=[when("a")]), failures=key("n"))
    run = Run(tree(root, KEYS | {"n": {"type": "int", "default": 1}}))
    run.step(5)
    run.step(5)
    assert run.passes == 0
    run.step(1, n=2)
    assert run.passes == 1
