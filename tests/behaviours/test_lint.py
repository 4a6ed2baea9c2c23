"""Each mistake is warned of, and the nearest tree that is right is not."""

import pytest

from behaviours.assets.problems import Report
from behaviours.lint.rules import lint_tree
from runtime.lint.checking import check_project
from tests.support.trees import KEYS, compiled, key, node, stub, tree, when
from tests.support.worlds import REST, SIGHT, project

WAIT, CLEAR = node("Wait", seconds=1), node("SetKey", key="a", value=False)
FOR_EVER, FORCE = node("Loop", until="never"), node("ForceSuccess")
EACH = node("ForEach", items="items", into="n")
PAIRS = {
    "goes on after target is lost": (
        stub("chase", on=[when("target")]),
        stub("chase", on=[when("target", "self")]),
    ),
    "is never reached, because Wait before it never fails": (
        node("Selector", WAIT, stub("s")),
        node("Selector", WAIT | {"decorators": [when("a")]}, stub("s")),
    ),
    "is never reached, because p before it never succeeds": (
        node("Sequence", stub("p", on=[node("Invert"), FORCE]), stub("s")),
        node("Sequence", stub("p", on=[FORCE, node("Invert")]), stub("s")),
    ),
    "turns a refusal into success": (
        node("Selector", stub("s"), stub("p", on=[when("a"), FORCE])),
        node("Sequence", stub("s"), stub("p", on=[when("a"), FORCE])),
    ),
    "clearing a aborts Sequence": (
        node("Sequence", CLEAR, WAIT, on=[when("a", "self")]),
        node("Sequence", WAIT, CLEAR, on=[when("a", "self")]),
    ),
    "nothing above it can abort it": (
        node("Selector", stub("s", on=[when("a")]), stub("p", on=[FOR_EVER])),
        node("Selector", stub("s", on=[when("a", "both")]), stub("p", on=[FOR_EVER])),
    ),
    "the background never starts": (node("SimpleParallel", CLEAR, WAIT), node("SimpleParallel", WAIT, CLEAR)),
    "before ForEach sets n": (
        stub("s", on=[EACH, when("n")]),
        node("Sequence", stub("s", on=[when("n")]), on=[EACH]),
    ),
    "has no children": (node("Sequence"), node("Slot", slot="s")),
    "can never succeed": (node("Parallel", WAIT, successes=2), node("Parallel", WAIT, WAIT, successes=2)),
    "only on a child of a RandomSelector": tuple(
        node(kind, stub("s", on=[node("Weight", weight=1)])) for kind in ("UtilitySelector", "RandomSelector")
    ),
    "shared only if it has a group": tuple(
        stub("s", on=[node("Cooldown", seconds=1, scope="team", group=group)]) for group in ("", "g")
    ),
}


def warnings(root):
    report = Report()
    lint_tree(
        compiled(tree(root, KEYS | {"target": {"type": "actor"}, "items": {"type": "list", "of": "int"}})),
        report,
    )
    return [problem.message for problem in report.problems]


@pytest.mark.parametrize("words", PAIRS)
def test_a_mistake_in_a_tree(words):
    wrong, right = PAIRS[words]
    assert [words in message for message in warnings(wrong)] == [True]
    assert warnings(right) == []


def messages(*agents, **more):
    return [
        problem.message
        for problem in check_project(project([{"at": [2, 2]} | one for one in agents], **more))
    ]


def test_a_key_that_is_read_and_never_written():
    assert messages({}) == ["it reads goal, which nothing writes and which has no default"]
    assert messages({}, {"keys": {"goal": [3, 3]}}) == []


@pytest.mark.parametrize("trees", [("given", "bare"), ("bare", "given")])
def test_a_shared_keys_default_in_one_tree_does_not_excuse_another(trees):
    go, spot = node("MoveTo", goal=key("spot")), {"type": "point", "scope": "world"}
    extra = {
        "trees/given.json": tree(go, {"spot": spot | {"default": None}}),
        "trees/bare.json": tree(go, {"spot": spot}),
    }
    found = messages(*({"tree": name} for name in trees), root=REST, extra=extra)
    assert found == ["it reads spot, which nothing writes and which has no default"]


@pytest.mark.parametrize(
    "bind, default, is_warned",
    [
        ({}, None, True),
        ({}, [4, 4], False),
        ({"spot": None}, None, False),
        ({"spot": key("self.home")}, None, False),
    ],
)
def test_a_subtree_whose_key_is_left_unbound(bind, default, is_warned):
    go = tree(node("MoveTo", goal=key("spot")), {"spot": {"type": "point", "default": default}})
    root = node("Sequence", node("RunSubtree", tree="go", bind=bind), REST)
    problems = check_project(project([{"at": [2, 2]}], root=root, extra={"trees/go.json": go}))
    assert [(one.file, one.place, one.message) for one in problems] == is_warned * [
        (
            "trees/main.json",
            ("root", "children", 0),
            "the subtree reads spot, which is not bound here and so is always none",
        )
    ]


def test_a_sense_that_can_detect_no_one():
    (message,) = messages({"sight": SIGHT}, {}, root=REST)
    assert message.startswith("a0 can see no one")
    assert messages({"sight": SIGHT}, {"team": "thieves"}, root=REST) == []


def test_a_lose_range_below_the_range():
    assert messages({"sight": SIGHT | {"lose_range": 3}}, {"team": "x"}, root=REST) == [
        "3 m is below the range of 8 m, so the range is used"
    ]


def test_a_waypoint_out_of_reach():
    level = {"tiles": ["....#..", "....#..", "....#.."], "patrols": {"p": {"points": [[1, 1], [6, 1]]}}}
    assert messages({"patrol": "p"}, root=REST, **level) == ["the waypoint is out of reach of a0"]
