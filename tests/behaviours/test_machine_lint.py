import pytest

from behaviours.assets.problems import Report
from behaviours.lint.rules import lint_tree
from tests.support.trees import compiled, node, problems_of, stub


def to(state, kind="Transition", **params):
    return {"type": kind, "params": {"to": state, **params}}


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


def test_disabling_a_state_leaves_the_tree_running():
    root = machine(rest("x", to("y", when="a")), rest("y") | {"disabled": True})
    assert compiled(root)
    assert 'because "y" is disabled' in problems_of(root)[0]
