"""The nodes that run as BehaviorTree.CPP's do: sleeping, saving, editing, time and commitment."""

import json
import os

import pytest

from behaviours.engine.editing import change_tree
from behaviours.engine.engine import Engine
from behaviours.trees.catalog import worldless_nodes
from tests.support.btcpp import Brought, RandomFile, file_of, run_here
from tests.support.trees import Run, compiled, key, node, problems_of, stub, trace

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 50)))


@pytest.mark.parametrize("seed", sorted({*SEEDS, 422}))  # 422 restores a node whose gate has since shut.
def test_sleeping_saving_and_swapping_in_the_same_tree_change_nothing(seed, tmp_path):
    case = RandomFile(seed, timed=True)
    brought = Brought(tmp_path, case.text).with_tasks(case.tasks)
    plan, cut = brought.plan(), 1 + seed * 7 % 30
    woken, polled, first, restored = Engine(), Engine(every_frame=True, retesting=True), Engine(), Engine()
    whole = run_here(plan, case.FRAMES, case.writes, woken)
    run_here(plan, case.FRAMES, case.writes, polled)
    assert list(woken.log.since()) == list(polled.log.since())

    before = run_here(plan, cut, case.writes, first)
    run_here(plan, 35, case.writes, restored)
    restored.load(json.loads(json.dumps(first.save())))
    assert before + run_here(plan, case.FRAMES, case.writes, restored) == whole
    assert restored.save() == woken.save()

    change_tree(first.minds[0], brought.plan())
    assert before + run_here(plan, case.FRAMES, case.writes, first) == whole


@pytest.mark.parametrize(
    "body",
    [
        '<ReactiveSequence><ScriptCondition code="!a"/><Long/></ReactiveSequence>',
        '<ReactiveFallback><Inverter><ScriptCondition code="!a"/></Inverter><Long/></ReactiveFallback>',
        '<ReactiveSequence><AlwaysFailure _while="a"/><Long/></ReactiveSequence>',
        '<WhileDoElse><ScriptCondition code="!a"/><Long/></WhileDoElse>',
        '<Parallel success_count="1"><AlwaysSuccess _skipIf="!a"/><Long/></Parallel>',
        '<Switch2 variable="{a}" case_1="0" case_2="1" _post="b := !a"><Long/><AlwaysSuccess/><Long/></Switch2>',
    ],
)
def test_an_agent_sleeps_under_a_reactive_node_until_a_key_changes(body, tmp_path):
    plan, engine = Brought(tmp_path, file_of(body)).with_tasks({"Long": (600, ["success"])}).plan(), Engine()
    assert run_here(plan, 100, None, engine) == ["0 start Long"]
    assert engine.visits <= 2
    assert run_here(plan, 101, {100: {"a": True}}, engine) == ["100 abort Long"]


def test_milliseconds_become_frames():
    assert trace(node("Timeout", stub("s", 6), msec=100), 7) == ["0 start s", "6 abort s"]
    assert trace(node("Timeout", stub("s", 6), msec=0), 7) == ["0 start s", "6 success s"]
    assert trace(node("Delay", stub("s"), msec=50), 9) == ["3 start s"]
    assert trace(node("Sequence", node("Sleep", msec=key("n")), stub("s")), 9, "0:n=1") == ["1 start s"]


def test_try_catch_runs_its_last_child_after_a_failure_and_still_fails():
    def tried(result, **params):
        return node("TryCatch", stub("a", 2, result), stub("b", 0), stub("mend", 1), **params)

    assert trace(tried("success"), 3) == ["0 start a", "2 success a", "2 start b", "2 success b"]
    assert trace(node("Selector", tried("failure"), stub("next")), 4)[2:] == [
        "2 start mend",
        "3 success mend",
        "3 start next",
    ]
    halted = node("Timeout", tried("success", catch_on_halt=True), msec=1)
    assert trace(halted, 2) == ["0 start a", "1 abort a", "1 start mend", "1 abort mend"]


def test_a_queue_in_a_key_is_used_up():
    keys = {"todo": {"type": "list", "of": "int", "default": [4, 5]}, "n": {"type": "int"}}
    run = Run({"keys": keys, "root": node("LoopQueue", stub("s", 0), queue=key("todo"), item="n")})
    assert run.step(9).count("start s") == 2
    assert (run.mind.keys["todo"].value, run.mind.keys["n"].value) == ((), 5)


@pytest.mark.parametrize(
    "above",
    [
        lambda child: node("ReactiveFallback", node("ScriptCondition", condition="a"), child),
        lambda child: node("WhileDoElse", node("ScriptCondition", condition="not a"), child),
        lambda child: node("Switch", child, node("AlwaysSuccess"), variable=key("a"), cases={"off": "0"}),
        lambda child: node("Precondition", child, condition="not a", retests=True),
        lambda child: node("SkippingParallel", node("WaitFor", condition="a"), child, successes=1),
        lambda child: node("Timeout", child, msec=30),
    ],
)
def test_a_committed_child_ends_before_the_abort_comes(above):
    root = above(node("Sequence", stub("swing", 5, on=[node("Commit")]), stub("after")))
    assert trace(root, 7, "2:a=true") == ["0 start swing", "5 success swing"]


def test_a_skipped_node_lets_any_parent_go_on():
    skipped = stub("s", on=[node("Unless", condition="true")])
    for parent in ("Sequence", "Selector"):
        assert trace(node(parent, skipped, stub("next")), 1) == ["0 start next"]


def test_a_sequence_with_memory_follows_its_child_through_an_edit():
    steps = [stub("one", 1), stub("two", 1, "failure")]
    run = Run(node("SequenceWithMemory", *steps))
    assert run.step(3)[-1] == "failure two"
    change_tree(run.mind, compiled(node("SequenceWithMemory", stub("new"), *steps)))
    assert run.step() == ["start two"]


def test_a_port_that_names_no_key_is_an_error():
    (problem,) = problems_of(node("Placeholder", stands_for="Go", ports={"to": key("gaol")}))
    assert 'root.params.ports: unknown key "gaol"' in problem


@pytest.mark.parametrize(
    ("kind", "given", "phrase"),
    [
        ("Repeat", {"count": -1}, "until it fails"),
        ("RetryUntilSuccessful", {"count": -1}, "with no limit"),
        ("RetryUntilSuccessful", {"count": 2}, "at most 2×"),
        ("Switch", {"variable": {"key": "mood"}, "cases": {"case_1": "calm"}}, "mood · case_1: calm"),
    ],
)
def test_a_card_says_what_the_settings_mean(kind, given, phrase):
    cls = worldless_nodes()[kind]
    assert cls.phrase({name: cls.params[name].text(raw) for name, raw in given.items()}) == phrase
