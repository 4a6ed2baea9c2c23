import copy
import random

import pytest

from behaviours.assets.problems import Report
from behaviours.engine.engine import Engine
from behaviours.lint.rules import lint_tree
from tests.support.damage import damaged
from tests.support.random_trees import Tide, TreeMaker
from tests.support.trees import compiled, key, node, problems_of, stub, tree, when

WAIT = node("Wait", seconds=1)


@pytest.mark.parametrize(
    "root, problem",
    [
        (node("Selecter"), 'root.type: unknown node type "Selecter"; did you mean "Selector"?'),
        ({"name": "x"}, 'root: the field "type" is missing'),
        (node("Sequence", 3), "root.children[0]: expected an object, got 3"),
        (node("Wait"), 'root.params.seconds: Wait needs the parameter "seconds"'),
        (node("Wait", seconds=-1), "root.params.seconds: -1 is negative"),
        (node("Wait", seconds="2"), 'root.params.seconds: expected a number, got "2"'),
        (node("Wait", seconds=1e300), "root.params.seconds: 1e+300 is past the limit of ±1e+12"),
        (
            node("Wait", seconds=key("a")),
            'root.params.seconds: needs a key of type float, but "a" is of type bool',
        ),
        (
            node("Wait", seconds=key("zz")),
            'root.params.seconds: unknown key "zz"; expected one of a, b, n, x',
        ),
        (node("Wait", seconds=1, deviaton=1), 'unknown Wait parameter "deviaton"; did you mean "deviation"?'),
        (WAIT | {"decorator": []}, 'root.decorator: unknown field "decorator"; did you mean "decorators"?'),
        (node("Wait", WAIT, seconds=1), "root.children: Wait takes no children, but has 1"),
        (node("SimpleParallel", WAIT), "root.children: SimpleParallel takes exactly 2 children, but has 1"),
        (
            node("Sequence", node("Invert")),
            'Invert is a modifier, so it belongs under a node\'s "decorators"',
        ),
        (
            stub("s", on=[node("Loop"), node("LoopWhile", key="a")]),
            "decorators[1]: a node can have only one loop",
        ),
        (
            stub("s", on=[when("a", "lower-priority")]),
            'unknown choice "lower-priority"; did you mean "lower_priority"?',
        ),
        (stub("s", on=[when("a", test="==")]), 'params.value: the test "==" needs a value to compare with'),
        (
            stub("s", on=[when("a", test="<", value=True)]),
            '"<" needs a number or an enum, but the key is of type bool',
        ),
        (node("SetKey", key="n", value=1.5), "root.params.value: expected a whole number, got 1.5"),
        (node("SetKey", key="self.health", value=1), 'the key "self.health" is read-only'),
        (
            node("Sequence", stub("s"), stub("s")),
            'children[1].id: duplicate id "s"; root.children[0] has it too',
        ),
        (node("RunSubtree", tree="main"), 'the tree "main" includes itself: main → main'),
        (
            node("RunSubtree", tree="../x"),
            'root.params.tree: trees/../x.json is missing: unknown tree "../x"',
        ),
    ],
)
def test_a_fault_is_reported_with_its_file_place_and_cause(root, problem):
    (found,) = problems_of(tree(root))
    assert found.startswith("trees/main.json: root")
    assert problem in found


@pytest.mark.parametrize(
    "declaration, problem",
    [
        ({"type": "flaot"}, 'keys.k.type: unknown choice "flaot"; did you mean "float"?'),
        ({"type": "enum"}, 'keys.k: an enum needs "values"'),
        ({"type": "list"}, 'keys.k: a list needs "of"'),
        ({"type": "point", "default": [1]}, "keys.k.default: expected a point [x, y], got [1]"),
    ],
)
def test_a_bad_key_is_reported(declaration, problem):
    assert problem in problems_of(tree(WAIT, {"k": declaration}))[0]


def test_a_blackboard_extends_another_and_can_change_a_default_but_not_a_type():
    base = {
        "keys": {"n": {"type": "int", "default": 1}, "m": {"type": "int", "default": 2, "scope": "world"}}
    }
    boards = {"base": base, "mid": {"extends": "base", "keys": {"n": {"type": "int", "default": 5}}}}
    keys = compiled(tree(WAIT, {}, blackboard="mid"), blackboards=boards).keys
    assert (keys["n"].default, keys["m"].default, keys["m"].scope) == (5, 2, "world")
    (clash,) = problems_of(tree(WAIT, {"n": {"type": "bool"}}, blackboard="mid"), blackboards=boards)
    assert "inherited as int with agent scope and cannot become bool" in clash


def test_blackboards_that_extend_each_other_are_reported():
    boards = {"p": {"extends": "q"}, "q": {"extends": "p"}}
    assert problems_of(tree(WAIT, blackboard="p"), blackboards=boards) == [
        'blackboards/q.json: extends: "p" extends itself: p → q → p'
    ]


def test_addresses_are_ids_under_subtree_uses_and_missing_ids_come_from_the_place():
    use = node("RunSubtree", id="use", tree="sub", on=[node("Invert")])
    plan = compiled(node("Sequence", WAIT, use, WAIT | {"id": "root.0"}), sub=tree(node("Selector", WAIT)))
    assert list(plan.parts) == ["root", "root.0'", "use", "use.d0", "use/root", "use/root.0", "root.0"]


def nested(levels):
    root = WAIT
    for _ in range(levels - 1):
        root = node("Sequence", root, on=[node("TimeLimit", seconds=9)])
    return root


def test_a_tree_at_the_limits_runs_and_one_past_them_is_refused():
    for root in (nested(100), node("Sequence", *[WAIT] * 19_999)):
        engine = Engine()
        mind = engine.add("a", compiled(root))
        engine.step()
        assert list(mind.running())[-1].name == "Wait"
    assert "limit of 100 levels" in problems_of(nested(101))[0]
    assert "limit of 20,000 nodes" in problems_of(node("Sequence", *[WAIT] * 20_000))[0]


def test_subtrees_that_double_at_each_level_are_refused_without_being_expanded():
    doubling = {
        f"t{n}": tree(node("Sequence", *[node("RunSubtree", tree=f"t{n + 1}")] * 2)) for n in range(40)
    }
    assert (
        "limit of 20,000 nodes" in problems_of(node("RunSubtree", tree="t0"), **doubling, t40=tree(WAIT))[0]
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_damaged_tree_is_refused_or_runs_and_never_crashes(seed):
    rng = random.Random(seed)
    trees = TreeMaker(rng).trees()
    for _ in range(15):
        main, report = damaged(copy.deepcopy(trees["main"]), rng), Report()
        plan = compiled({"root": None} | main, extra_nodes=[Tide], report=report, sub=trees["sub"])
        assert (plan is None) == bool(report.errors)
        if plan and all(part.values.get("period") != 0 for part in plan.parts.values()):
            engine = Engine()
            engine.add("a", plan)
            for _ in range(30):
                engine.step()


@pytest.mark.parametrize(
    "root, warns",
    [
        (node("Selector", stub("a", on=[when("a", "lower_priority")]), WAIT), False),
        (node("Selector", node("Selector", stub("a", on=[when("a", "lower_priority")])), WAIT), False),
        (node("Selector", WAIT, stub("a", on=[when("a", "lower_priority")])), True),
        (node("Selector", node("Sequence", stub("a", on=[when("a", "lower_priority")])), WAIT), True),
    ],
)
def test_the_linter_says_where_lower_priority_has_no_effect(root, warns):
    report = Report()
    lint_tree(compiled(root), report)
    assert sum("has no effect" in problem.message for problem in report.problems) == warns
