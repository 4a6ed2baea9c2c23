"""What the worked cases leave out."""

import math

import py_trees
import pytest
from py_trees.common import Status

from behaviours import Task, param, state
from behaviours.engine.engine import Engine
from tests.support.random_trees import Tide
from tests.support.trees import KEYS, Run, compiled, key, node, stub, trace, tree, when


def test_an_agent_sleeps_until_its_timer_or_a_watched_key():
    run = Run(
        node(
            "Selector", stub("chase", on=[when("a", "both")]), stub("idle", 100, on=[when("b", test="unset")])
        )
    )
    run.step(50)
    assert run.passes == 1
    run.step(10, b=True, n=4)
    assert run.passes == 0, "neither key can change what it is doing"
    assert run.step(10, a=True) == ["abort idle", "start chase"]
    assert run.passes == 1


@pytest.mark.parametrize(
    "root",
    [
        node("Selector", stub("go", on=[when("a")]), stub("other", on=[when("b")])),
        node("Sequence", stub("go", on=[when("a")]), on=[node("Loop", until="never")]),
        node("SimpleParallel", node("Wait", seconds=99), stub("go", on=[when("a")])),
    ],
    ids=["root", "loop", "background"],
)
def test_an_agent_whose_branches_are_refused_sleeps_and_logs_it_once(root):
    run = Run(root)
    run.step(100)
    assert run.passes == 1
    assert len([event for event in run.events("refuse") if event.subject == "go.d0"]) == 1
    assert run.step(a=True) == ["start go"]


def test_a_sleeper_notices_a_key_that_only_an_entry_reads():
    run = Run(node("Sequence", stub("go", on=[when("a")]), on=[node("TimeLimit", seconds=key("x"))]))
    run.step(5)
    run.step(x=-1)
    assert "negative" in run.mind.root.feedback_message


def test_a_value_that_changes_back_between_passes_is_not_noticed():
    root = node("Selector", stub("chase", on=[when("a", "both")]), stub("idle"))
    assert trace(root, 4, "2:a=true", "2:a=false") == ["0 start idle"]


def test_a_shared_write_reaches_later_agents_now_and_earlier_ones_next_frame():
    keys = {"alarm": {"type": "bool", "scope": "team"}}
    listener = compiled(tree(stub("go", on=[when("alarm")]), keys))
    caller = compiled(tree(node("Sequence", stub("wait", 3), node("SetKey", key="alarm", value=True)), keys))
    engine = Engine()
    for name, plan, team in [
        ("early", listener, "a"),
        ("caller", caller, "a"),
        ("late", listener, "a"),
        ("foe", listener, "b"),
    ]:
        engine.add(name, plan, team)
    for _ in range(9):
        engine.step()
    starts = {e.agent: e.frame for e in engine.log.since() if (e.kind, e.subject) == ("start", "go")}
    assert starts == {"late": 3, "early": 4}


def test_a_polled_condition_keeps_its_answer_however_often_the_agent_wakes():
    guard = node("Tide", period=5, interval=0.3, abort="self")
    busy = node("StubService", name="busy", interval=0)
    lines = trace(stub("swim", on=[guard], services=[busy]), 19, extra_nodes=[Tide])
    assert [line for line in lines if "swim" in line] == ["0 start swim", "18 abort swim"]


def test_a_bound_parameter_is_read_on_entry_and_a_condition_follows_its_key():
    root = node("Stub", name="go", seconds=key("x"), on=[when("n", "self", "<", value=key("x"))])
    assert trace(root, 40, "0:x=0.5", "1:x=9") == ["0 start go", "30 success go", "31 start go"]
    assert trace(root, 9, "0:x=0.5", "3:x=0") == ["0 start go", "3 abort go"]


@pytest.mark.parametrize(
    "value, cause", [(None, "it is unset"), (-1, "-1 is negative"), (math.nan, "it is not a number (NaN)")]
)
def test_a_bad_value_through_a_key_fails_the_task_with_a_reason(value, cause):
    run = Run(node("Selector", node("Wait", id="wait", seconds=key("x")), stub("next")))
    assert run.step(x=value) == ["start wait", "failure wait", "start next"]
    assert run.events("failure")[0].detail == f"seconds comes from the key x, and {cause}"


def test_a_nan_does_not_count_as_a_new_value_each_frame():
    root = stub(
        "go",
        on=[when("x", "self", notify="value")],
        services=[node("StubService", interval=0, key="x", values=[math.nan])],
    )
    assert [line for line in trace(root, 9, "0:x=NaN") if "go" in line] == ["0 start go"]


def test_a_wait_is_uniform_within_its_deviation_and_never_negative():
    run = Run(node("Wait", seconds=0.1, deviation=0.2))
    run.step(3000)
    lengths = [
        end.frame - start.frame
        for start, end in zip(run.events("start"), run.events("success"), strict=False)
    ]
    assert set(lengths) == set(range(19))
    assert lengths.count(0) / len(lengths) == pytest.approx(0.27, abs=0.06)


def test_modifiers_apply_from_the_last_listed_to_the_first():
    def then(*modifiers):
        return trace(node("Sequence", stub("a", 0, on=map(node, modifiers)), stub("b")), 1)[2:]

    assert then("ForceSuccess", "Invert") == ["0 start b"]
    assert then("Invert", "ForceSuccess") == []


def test_an_enum_is_unset_at_its_first_value_and_ordered_as_listed():
    keys = {"mood": {"type": "enum", "values": ["calm", "wary", "alert"]}}
    root = node(
        "Selector",
        stub("high", 0, on=[when("mood", test=">", value="wary")]),
        stub("some", 0, on=[when("mood")]),
    )
    lines = trace(tree(root, keys), 3, '1:mood="wary"', '2:mood="alert"')
    assert lines[::2] == ["1 start some", "2 start high"]


class TestSubtrees:
    SUB = tree(
        node(
            "Sequence", node("SetKey", key="b", value=True), stub("in", on=[when("n", "both", "==", value=3)])
        )
    )

    def test_keys_of_the_same_name_are_shared_and_others_are_private_to_each_use(self):
        uses = [node("RunSubtree", id=use, tree="sub", on=[node("ForceSuccess")]) for use in ("one", "two")]
        run = Run(tree(node("Sequence", *uses), {"b": KEYS["b"]}), sub=self.SUB)
        run.step()
        assert run.mind.keys["b"].value is True
        assert run.mind.keys["one/n"] is not run.mind.keys["two/n"]

    def test_bind_points_a_key_at_another_or_gives_it_a_value(self):
        run = Run(node("RunSubtree", id="use", tree="sub", bind={"b": key("a"), "n": 3}), sub=self.SUB)
        assert run.step() == [
            "start use",
            "start use/root",
            "start use/root.0",
            "success use/root.0",
            "start use/in",
        ]
        assert [run.mind.keys[name].value for name in "abn"] == [True, False, 0]

    def test_watchers_look_through_a_subtree(self):
        root = node("Selector", node("RunSubtree", tree="sub"), stub("idle"))
        assert trace(root, 3, "2:a=true", sub=tree(stub("in", on=[when("a", "both")])))[1:] == [
            "2 abort idle",
            "2 start in",
        ]


class Counter(Task):
    """Asks for no wake-up."""

    limit: int = param(3, doc="How many updates it takes.")
    calls: list[str] = state([])

    def initialise(self):
        self.calls.append("initialise")

    def update(self):
        self.calls.append("update")
        return Status.SUCCESS if self.calls.count("update") == self.limit else Status.RUNNING

    def terminate(self, new_status):
        self.calls.append(new_status.name)


def test_a_task_that_asks_for_no_wake_up_has_the_py_trees_life_cycle_every_frame():
    counters = node("Counter", id="ends"), node("Counter", id="cut", limit=9)
    run = Run(
        node("Parallel", *counters, successes=1, on=[node("Cooldown", seconds=9)]), extra_nodes=[Counter]
    )
    run.step(9)
    assert run.mind.parts["ends"].calls == ["initialise", "update", "update", "update", "SUCCESS"]
    assert run.mind.parts["cut"].calls == ["initialise", "update", "update", "INVALID"]


def test_py_trees_can_display_and_visit_a_running_tree():
    run = Run(node("Selector", stub("no", on=[when("a")]), node("Sequence", stub("done", 0), stub("now"))))
    run.step()
    root = run.mind.root
    assert all(isinstance(part, py_trees.behaviour.Behaviour) for part in root.iterate())
    text = py_trees.display.ascii_tree(root, show_status=True)
    assert [line.split()[:2] for line in text.replace(py_trees.console.bold, "").splitlines()][:3] == [
        ["{o}", "Selector"],
        ["-->", "no"],
        ["{-}", "Sequence"],
    ]
    assert len(py_trees.display.dot_tree(root).get_nodes()) >= 5
    snapshot, watched = py_trees.visitors.SnapshotVisitor(), py_trees.trees.BehaviourTree(root)
    watched.add_visitor(snapshot)
    watched.tick()
    assert [part.name for part in root.iterate() if part.id in snapshot.visited] == [
        "now",
        "Sequence",
        "Selector",
    ]
    assert root.tip().name == "now"


def test_a_declaration_cannot_take_a_name_that_the_engine_uses():
    with pytest.raises(TypeError, match=r"Clash\.status: that name is taken"):

        class Clash(Task):
            status: int = param(0, doc="")


def test_the_log_drops_its_oldest_frames_past_its_capacity():
    run = Run(stub("busy", 0))
    run.engine.log.capacity = 100
    run.step(1000)
    held = run.events("start")
    assert len(run.engine.log.records) <= 100
    assert [event.frame for event in held] == list(range(1000 - len(held), 1000))
