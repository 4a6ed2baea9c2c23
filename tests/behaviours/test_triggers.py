from behaviours.engine.engine import Engine
from tests.support import trees
from tests.support.trees import Run, compiled, node, problems_of, stub, tree, when

KEYS = trees.KEYS | {"hit": {"type": "trigger", "of": "int", "expires": 0.1}}


def on_hit(abort="lower_priority", **params):
    return node("OnTrigger", key="hit", abort=abort, **params)


def trace(root, *more):
    return trees.trace(tree(root, KEYS), *more)


def test_the_same_value_fires_again_and_each_firing_starts_the_branch_once():
    root = node("Selector", stub("flinch", 2, on=[on_hit()]), stub("idle"))
    lines = trace(root, 12, "1:hit=5", "7:hit=5")
    assert [line for line in lines if "start" in line] == [
        "0 start idle",
        "1 start flinch",
        "4 start idle",
        "7 start flinch",
        "10 start idle",
    ]


def test_a_firing_while_the_branch_runs_restarts_it_or_waits_for_it():
    settings = "0:hit=1", "2:hit=1"
    assert trace(stub("flinch", 4, on=[on_hit("self")]), 9, *settings) == [
        "0 start flinch",
        "2 abort flinch",
        "2 start flinch",
        "6 success flinch",
    ]
    assert trace(stub("flinch", 4, on=[on_hit("none")]), 9, *settings) == [
        "0 start flinch",
        "4 success flinch",
        "5 start flinch",
    ]


def test_a_firing_waits_for_its_branch_until_it_expires():
    root = node("Selector", stub("flinch", on=[when("a"), on_hit()]), stub("idle"))
    assert trace(root, 12, "1:hit=1", "7:a=true")[-1] == "7 start flinch"
    assert trace(root, 12, "1:hit=1", "8:a=true") == ["0 start idle"]


def test_one_branch_uses_a_firing_up_for_all_the_others():
    root = node("Sequence", stub("first", 0, on=[on_hit("none")]), stub("second", 0, on=[on_hit("none")]))
    assert trace(root, 5, "1:hit=1") == ["1 start first", "1 success first"]


def test_the_value_is_copied_on_entry_and_can_be_read_after():
    run = Run(
        tree(
            node(
                "Sequence", node("Assign", script="x = hit * 2"), stub("rest"), on=[on_hit("none", into="n")]
            ),
            KEYS,
        )
    )
    run.step(hit=4)
    run.step(30, hit=9)
    assert [run.mind.keys[name].value for name in ("n", "x", "hit")] == [4, 8, 9]


def test_every_agent_of_the_team_gets_a_team_trigger():
    keys = {"whistle": {"type": "trigger", "scope": "team", "expires": 0}}
    listener = compiled(tree(stub("come", on=[node("OnTrigger", key="whistle")]), keys))
    caller = compiled(
        tree(node("Sequence", stub("wait", 3), node("Fire", key="whistle"), stub("rest")), keys)
    )
    engine = Engine()
    for name, plan in (("early", listener), ("caller", caller), ("late", listener), ("later", listener)):
        engine.add(name, plan)
    for _ in range(9):
        engine.step()
    assert [(e.agent, e.frame) for e in engine.log.since() if e.kind == "consume"] == [
        ("late", 3),
        ("later", 3),
        ("early", 4),
    ]


def test_wait_for_sleeps_until_its_condition_or_its_trigger():
    waits = (
        node("WaitFor", condition="n > 1"),
        stub("one", 0),
        node("WaitFor", trigger="hit", into="n"),
        stub("two"),
    )
    run = Run(tree(node("Sequence", *waits), KEYS))
    assert (run.step(60), run.passes) == ([], 1)
    assert (run.step(60, n=2), run.passes) == (["start one", "success one"], 1)
    assert run.step(hit=7) == ["start two"]
    assert run.mind.keys["n"].value == 7


def test_a_key_test_on_a_trigger_is_an_error_that_says_what_to_use():
    assert "use OnTrigger or WaitFor" in problems_of(tree(stub("s", on=[when("hit")]), KEYS))[0]
    assert (
        'needs a trigger, but "a" is of type bool'
        in problems_of(tree(stub("s", on=[node("OnTrigger", key="a")]), KEYS))[0]
    )
    assert "needs a key of type int" in problems_of(tree(stub("s", on=[on_hit(into="a")]), KEYS))[0]


def test_a_trigger_cannot_be_an_expressions_test():
    for condition in ("hit", "a and not hit"):
        assert "use OnTrigger" in problems_of(tree(node("WaitFor", condition=condition), KEYS))[0]
    assert problems_of(tree(node("WaitFor", condition="hit > 2"), KEYS)) == []


def test_clearing_a_trigger_uses_it_up_but_not_the_firing_that_restarts_the_node():
    def starts(abort):
        root = stub("flinch", 4, on=[on_hit(abort), node("ClearKeys", keys=["hit"])])
        return [line for line in trace(root, 12, "0:hit=1", "2:hit=2") if "start" in line]

    assert (starts("none"), starts("self")) == (["0 start flinch"], ["0 start flinch", "2 start flinch"])
