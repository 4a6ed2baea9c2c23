"""What a trace cannot show of a state machine: its sleep, live edits, its cost and its errors."""

import json
import sys

import py_trees
import pytest

from behaviours import Runner, load_tree
from behaviours.assets.problems import Report
from behaviours.engine.editing import change_tree
from behaviours.engine.engine import Engine
from behaviours.lint.rules import lint_tree
from tests.support.trees import KEYS, Run, compiled, key, node, part, problems_of, stub, tree

WITH_TRIGGER = KEYS | {"hit": {"type": "trigger"}}


def to(state, **params):
    return part("Transition", to=state, **params)


def machine(*states, **more):
    return node("StateMachine", *states, **more)


def leaving_by(*decorators, **more):
    return tree(machine(stub("x", on=decorators), stub("y"), **more), WITH_TRIGGER)


@pytest.mark.parametrize(
    ("root", "passes"),
    [
        (leaving_by(to("y", when="a")), 1),
        (leaving_by(to("y", trigger="hit")), 1),
        (leaving_by(to("y", on="end", when="time() > 9")), 1),
        (leaving_by(to("y", after=1)), 2),
        (leaving_by(to("y", when="not a"), least_time=1), 2),
        (leaving_by(to("y", when="time() > 9", interval=0.5)), 5),
        (leaving_by(on=[part("FromAnyState", to="x", when="not a")]), 1),
        (machine(stub("x", 0, on=[to("y", when="a")]), stub("y"), otherwise="wait"), 1),
        (machine(stub("x", on=[node("Check", condition="a")]), otherwise="repeat"), 2),
    ],
)
def test_an_agent_sleeps_until_a_transition_could_hold(root, passes):
    run = Run(root)
    run.step(120)
    assert run.passes == passes


def test_only_the_keys_of_the_present_states_transitions_wake_an_agent():
    run = Run(machine(stub("x", on=[to("y", when="a")]), stub("y", on=[to("x", when="b")])))
    run.step(5)
    assert (run.step(5, b=True, n=3), run.passes) == ([], 0)
    assert (run.step(5, a=True, b=False), run.passes) == (["abort x", "start y"], 1)
    assert (run.step(5, a=False), run.passes) == ([], 0)


def test_a_machine_that_only_remembers_its_first_state_logs_the_same_woken_or_polled():
    refused = node("Sequence", stub("x", on=[node("Check", condition="a")]), on=[node("Loop", until="never")])
    plan = compiled(machine(refused, remembers=True, on=[node("TimeLimit", seconds=0)]))
    woken, polled = Engine(), Engine(every_frame=True)
    for engine in (woken, polled):
        engine.add("ann", plan)
        for _ in range(5):
            engine.step()
    assert list(woken.log.since()) == list(polled.log.since())


X, Z = stub("x", on=[to("y", when="a")]), stub("z")
Y = stub("y", on=[to("x", when="b"), to("z", after=0.5)])


def edited_in_y(root):
    """A run that entered y in frame 10, and is edited before frame 20."""
    run = Run(machine(X, Y, Z))
    run.step(10)
    run.step(10, a=True)
    change_tree(run.mind, compiled(root))
    return run


@pytest.mark.parametrize(
    ("root", "at_once"),
    [
        (machine(stub("new"), X, Y, Z), []),
        (machine(Z, Y, X), []),
        (machine(stub("y", on=[to("z", after=0.5)]), Z), []),
        (machine(X, Y | {"decorators": Y["decorators"][::-1]}, Z), []),
        (machine(X, Y | {"decorators": [to("x", when="n > 0"), *Y["decorators"]]}, Z), []),
        (machine(X, Y, Z, otherwise="wait", remembers=True, on=[node("Invert")]), []),
        (machine(X, stub("y", 900, on=Y["decorators"]), Z), ["abort y", "start y"]),
        (machine(X, node("Wait", id="y", seconds=9, on=Y["decorators"]), Z), ["abort y", "start y"]),
    ],
)
def test_a_live_edit_keeps_an_agent_in_its_state_with_its_time(root, at_once):
    run = edited_in_y(root)
    assert run.step(20) == at_once
    assert run.step() == ["abort y", "start z"]


def test_a_transition_added_to_the_present_state_is_tested_in_the_next_frame():
    run = edited_in_y(machine(X, stub("y", on=[to("z", after=0.1, when="a")]), Z))
    assert run.step() == ["abort y", "start z"]


def test_a_machine_whose_state_is_removed_starts_in_its_first():
    assert edited_in_y(machine(Z, stub("x"))).step() == ["abort y", "start z"]


def test_a_state_repeats_though_the_removed_one_before_it_let_the_agent_sleep():
    run = Run(machine(stub("x", on=[node("Check", condition="a")]), otherwise="repeat"))
    run.step(5)
    change_tree(run.mind, compiled(machine(stub("y", 0), otherwise="repeat")))
    assert run.step(3) == ["start y", "success y"] * 3


def test_a_way_out_that_waits_for_a_commit_is_dropped_with_its_transition():
    def root(*way_out):
        inner = machine(stub("i", on=way_out))
        return machine(node("Parallel", inner, stub("c", 5, on=[node("Commit")]), id="x"), stub("y"))

    run = Run(root(to("y", when="a")))
    run.step(2)
    assert run.step(a=True) == ["abort i"]
    change_tree(run.mind, compiled(root()))
    assert run.step(10) == ["start i", "success c"]


def ring(count, **params):
    return [stub(f"s{at}", 0, on=[to(f"s{(at + 1) % count}", **params)]) for at in range(count)]


def test_a_cycle_of_instant_states_longer_than_pythons_stack_goes_round_once_a_frame():
    run = Run(machine(*ring(2000, on="end")))
    once = [f"{event} s{at}" for at in range(2000) for event in ("start", "success")]
    assert [run.step(), run.step()] == [once, once]


def steps_of(work):
    """How many lines of Python it runs."""
    count = 0

    def counting(*_):
        nonlocal count
        count += 1
        return counting

    before = sys.gettrace()
    sys.settrace(counting)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


def chain_costs(count):
    states = ring(count, on="end")
    for state in states:
        state["decorators"].append(to("out", when="a"))
    root = machine(machine(*states, id="in", on=[part("FromAnyState", to="out", when="b")]), stub("out"))
    run = Run(root)
    works = (lambda: compiled(root), lambda: lint_tree(run.mind.plan, Report()), lambda: run.step(2))
    return [steps_of(work) for work in works]


def test_building_linting_and_running_a_chain_of_states_cost_in_proportion_to_it():
    for small, large in zip(chain_costs(20), chain_costs(200), strict=True):
        assert large < 11 * small


def test_agents_with_machines_cost_in_proportion_to_their_number():
    plan = compiled(machine(*ring(10, after=0.05), otherwise="wait"))

    def cost(count):
        engine = Engine()
        for number in range(count):
            engine.add(str(number), plan)
        return steps_of(lambda: [engine.step() for _ in range(30)])

    assert cost(50) < 11 * cost(5)


def test_a_machine_runs_in_someone_elses_loop(tmp_path):
    (tmp_path / "main.json").write_text(json.dumps(tree(machine(X, Y, Z, name="Mood"))))
    runner = Runner()
    agent = runner.add("ann", load_tree(tmp_path / "main.json"))
    runner.step()
    assert agent.running == ["Mood", "x"]
    agent.keys["a"] = True
    runner.step()
    assert agent.running == ["Mood", "y"]
    assert [event.detail for event in runner.events() if event.kind == "transition"] == ["y"]


def test_py_trees_shows_a_machine_and_its_present_state():
    root = edited_in_y(machine(X, Y, Z, name="Mood")).mind.root
    lines = py_trees.display.ascii_tree(root, show_status=True).splitlines()
    assert [name for name in ("Mood", "x", "y", "z") if any(f"{name} [*]" in line for line in lines)] == [
        "Mood",
        "y",
    ]
    assert root.tip().name == "y"
    assert len(py_trees.display.dot_tree(root).get_edges()) == 3


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("to", "why", 'unknown state "why"; expected one of x, y'),
        ("to", "", "unknown state"),
        ("to", None, "it is unset"),
        ("to", ["y"], "expected text"),
        ("to", True, "expected text"),
        ("to", key("n"), "cannot come from a key"),
        ("to", "root", "is not a state of this machine"),
        ("on", "sucess", 'did you mean "success"?'),
        ("on", key("a"), "cannot come from a key"),
        ("when", "a and", "column 6: expected a value"),
        ("when", "alarm", 'unknown key "alarm"'),
        ("when", "hit", "the trigger of a WaitFor or a Transition"),
        ("when", "random(0, 1) > 0.5", "cannot be random"),
        ("when", "a = true", "to compare, write"),
        ("when", [1], "expected an expression"),
        ("trigger", "a", "needs a trigger"),
        ("after", -1, "is negative"),
        ("do", "a", "column 2: expected"),
    ],
)
def test_a_bad_field_of_a_transition_is_an_error_with_its_place_and_cause(field, value, words):
    (problem,) = problems_of(leaving_by(part("Transition", **{"to": "y", field: value})))
    assert problem.startswith(f"trees/main.json: root.children[0].decorators[0].params.{field}: ")
    assert words in problem
