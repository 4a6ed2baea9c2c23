import re

import pytest

from behaviours.assets.problems import Report
from behaviours.lint.rules import lint_tree
from tests.support.random_machines import MachineMaker, RichMachineMaker
from tests.support.random_runs import SEEDS, Case
from tests.support.trees import compiled, node, part, problems_of, stub


def to(state, kind="Transition", **params):
    return part(kind, to=state, **params)


def rest(name, *decorators):
    return node("Wait", id=name, name=name, seconds=5, on=decorators)


def machine(*states, **more):
    return node("StateMachine", *states, **{"otherwise": "repeat", **more})


def warnings_of(root):
    report = Report()
    lint_tree(compiled(root), report)
    return [problem.message for problem in report.problems]


BACK = rest("y", to("x", when="b"))
FINAL = rest("y", node("FinalState"))
ANY = "FromAnyState"

SOUND = {
    "two states": machine(rest("x", to("y", when="a")), BACK),
    "a final state": machine(rest("x", to("y", after=1)), FINAL),
    "a last state that ends it": machine(rest("x", to("y", on="end")), rest("y"), otherwise="end"),
    "from any state": machine(rest("x"), BACK, on=[to("y", ANY, when="a")]),
    "a sooner one listed later": machine(rest("x", to("y", after=2), to("x", after=1)), BACK),
    "an urgent one listed later": machine(
        rest("x", to("y", when="a"), to("x", when="a", urgent=True)), BACK, least_time=1
    ),
    "a way out": machine(machine(rest("i", to("y", when="a")), id="x"), BACK),
    "a quicker look at the world listed later": machine(
        rest("x", to("y", when="time() > 1", interval=1), to("x", when="time() > 1")), BACK
    ),
    "one after a way out that another layer can forestall": machine(
        node(
            "Parallel",
            machine(rest("i", to("y", when="a"))),
            machine(rest("j", to("y", when="b"), to("j", when="b"))),
            id="x",
        ),
        BACK,
    ),
    "a state that only a delay keeps running": machine(
        node("Delay", stub("i", 0), id="x", msec=500, on=[to("y", when="a")]), BACK, otherwise="end"
    ),
    "an endless state that is skipped": machine(
        rest("x", node("Loop"), node("While", condition="a"), to("y", on="success")), BACK
    ),
    "an endless state": machine(rest("x", node("Loop", until="never"), to("y", when="a")), BACK),
}
MISTAKES = {
    "never reached": machine(rest("x", to("x", on="end"), node("FinalState")), BACK),
    "no transition leads out": machine(rest("x", to("y", when="a")), rest("y", to("y", when="b"))),
    "transition to y is tested first": machine(rest("x", to("y", when="n>1"), to("x", when="n > 1")), BACK),
    "transition to x is tested first": machine(rest("x", to("x", on="end"), to("y", on="success")), BACK),
    "holds whenever it does": machine(
        rest("x", to("x", when="a", after=1)), BACK, on=[to("y", ANY, when="a")]
    ),
    "to y is tested first, and holds": machine(
        machine(rest("i", to("y", when="time() > 1"), to("i", when="time() > 1")), id="x"), BACK
    ),
    "x never fails": machine(rest("x", to("y", on="failure")), BACK),
    "ends in the frame that it starts": machine(stub("x", 0, on=[to("y", when="a")]), BACK, otherwise="end"),
    "left after one frame": machine(rest("x", to("y")), BACK),
    "only on a child of a StateMachine": node("Sequence", rest("x", to("x"))),
    "only on a StateMachine": rest("x", to("x", ANY)),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_machine_has_no_warning(name):
    assert warnings_of(SOUND[name]) == []


@pytest.mark.parametrize("words", MISTAKES)
def test_each_mistake_in_a_machine_has_its_one_warning(words):
    (message,) = warnings_of(MISTAKES[words])
    assert words in message


def test_states_that_only_lead_to_each_other_are_never_reached():
    island = machine(rest("s", node("FinalState")), rest("x", to("y", when="a")), BACK)
    assert [message.partition(":")[0] for message in warnings_of(island)] == [
        "this state is never reached"
    ] * 2


def test_a_transition_to_no_state_is_an_error_that_suggests_one():
    (problem,) = problems_of(machine(rest("calm", to("alret")), rest("alert")))
    assert "decorators[0].params.to" in problem and '"alret"' in problem and '"alert"' in problem


def test_a_transition_cannot_lead_into_a_state():
    (problem,) = problems_of(machine(rest("x", to("deep")), node("Sequence", rest("deep"), id="y")))
    assert '"deep" is not a state of this machine' in problem


def test_a_transition_to_a_disabled_state_hides_no_other():
    off = rest("z") | {"disabled": True}
    assert warnings_of(machine(rest("x", to("z", when="a"), to("y", when="a")), BACK, off)) == []


def test_disabling_a_state_leaves_the_tree_running():
    root = machine(rest("x", to("y", when="a")), rest("y") | {"disabled": True})
    assert compiled(root)
    assert 'because "y" is disabled' in problems_of(root)[0]


@pytest.mark.parametrize("maker", [MachineMaker, RichMachineMaker])
@pytest.mark.parametrize("seed", SEEDS[::15])
def test_what_lint_says_never_happens_does_not_happen_in_a_random_run(seed, maker):
    case = Case(seed, maker)
    case.run(engine := case.engine())
    for agent, plan in case.plans.items():
        taken = [event for event in engine.log.since(0, agent) if event.kind == "transition"]
        parts = [plan.parts[address] for event in taken for address in (event.subject, event.detail)]
        happened = {(one.file, one.place) for one in parts}
        lint_tree(plan, report := Report())
        for problem in report.problems:
            if re.search("never (taken|tested|reached)", problem.message):
                place = problem.place[:-2] if "params" in problem.place else problem.place
                assert (problem.file, place) not in happened, problem
