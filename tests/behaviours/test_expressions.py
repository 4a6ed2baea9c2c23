import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behaviours.expressions.compiling import compile_expression
from behaviours.expressions.functions import FUNCTIONS
from behaviours.expressions.installed import InstalledFunctions
from behaviours.expressions.parsing import renamed
from behaviours.expressions.tokens import ExpressionError
from runtime import Remove, Steer
from tests.support.trees import Run, node, problems_of, stub, trace, tree
from tests.support.worlds import REST, room, world_of

KEYS = {
    "n": {"type": "int", "default": 7},
    "x": {"type": "float", "default": 2.5},
    "gone": {"type": "float", "default": None},
    "a": {"type": "bool", "default": True},
    "mood": {"type": "enum", "values": ["calm", "wary", "alert"], "default": "wary"},
    "here": {"type": "point", "default": [3, 4]},
    "nowhere": {"type": "point"},
    "who": {"type": "actor"},
    "items": {"type": "list", "of": "int", "default": [5, 6]},
    "moods": {"type": "list", "of": "enum", "values": ["calm", "wary", "alert"]},
    "déjà vu": {"type": "string", "default": "oui"},
}


@pytest.fixture
def mind():
    return Run(tree(stub("s"), KEYS)).mind


def evaluate(source, purpose, mind):
    return compile_expression(source, purpose, mind.plan.keys, InstalledFunctions()).run(mind)


@pytest.mark.parametrize(
    "source",
    [
        "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 7 - 2 - 1 == 4 and -n % 4 == 1 and n / 2 == 3.5",
        "not n < 3 and a or false",
        "!false && (false || True)",
        "n ≥ 7 and x ≠ 3",
        "(a ? n : 0) == 7 and (false ? 1 : true ? 2 : 3) == 2",
        "mood == 'wary' and mood > \"calm\" and mood and mood in ['wary', 'alert']",
        "6 in items and 7 not in items and items[-1] == 6 and items[2] == none and len(append(items, n)) == 3",
        "without(items, 5) == [6] and not moods",
        "distance(here, (0, 0)) == 5 and here * 2 - (1, 1) == (5, 7) and x(here) + y(-here) == -1",
        "towards((0, 0), here, 10) == (6, 8) and bearing((0, 0), (0, 1)) == 90 and round(x(offset(here, 180, 3))) == 0",
        "clamp(n, 0, 5) == 5 and min(n, x) == 2.5 and round(x) == 3 and floor(x) == 2 and ceil(x) == 3 and sqrt(9) == abs(-3)",
        "`déjà vu` == 'oui' and self.ammo == 0",
        "gone + 1 == none and 1 / 0 == null and sqrt(-1) == none and distance(here, nowhere) == none",
        "not gone < 1 and not gone >= 1 and not who and not distance(self, who) > 4",
        "n > 1 and\n  x > 1\n",
        "x > 1 and who is unset and mood is set and gone is not set and not n - 7 is set and (a is set) == a",
    ],
)
def test_this_is_true(source, mind):
    assert evaluate(source, "condition", mind) is True
    assert evaluate(f"not ({source.strip()})", "condition", mind) is False


@pytest.mark.parametrize(
    "source, purpose, error",
    [
        ("", "condition", "column 1: expected a value, but the text ends"),
        ("n < 3 and", "condition", "column 10: expected a value, but the text ends"),
        (
            "n = 3",
            "condition",
            'column 3: expected the end of the expression, but found "="; to compare, write "=="',
        ),
        ("1 < n < 3", "condition", "column 7: comparisons cannot be chained"),
        ("(n + 1", "number", 'column 7: expected "," or ")"'),
        ("n $ 1", "number", 'column 3: unexpected "$"'),
        ("mood == 'wary", "condition", "column 9: this quote is never closed"),
        ("mood == wary", "condition", 'column 9: unknown key "wary"; an enum\'s value needs quotes'),
        ("mood == 'wery'", "condition", 'column 9: unknown choice "wery"; did you mean "wary"?'),
        ("mood in ['calm', 'x']", "condition", 'column 18: unknown choice "x"'),
        ("1 + itmes[0]", "number", 'column 5: unknown key "itmes"; did you mean "items"?'),
        ("distanse(here, here)", "number", 'column 1: unknown function "distanse"; did you mean "distance"?'),
        ("distance(here)", "number", "column 1: expected distance(place, place), but it is given 1"),
        ("distance(here, n)", "number", "column 16: expected a point or an actor, but this is of type int"),
        ("2 * (a + 1)", "number", 'column 6: "+" cannot be used on bool and int'),
        ("here > 1", "condition", "column 1: point cannot be compared with int"),
        ("here", "number", "column 1: expected a number"),
        ("random(0, 1) < 0.5", "condition", "column 1: a condition is tested many times"),
        ("n = 1; n = x", "script", 'column 12: "n" holds whole numbers'),
        ("self.health = 1", "script", 'column 1: the key "self.health" is read-only'),
        ("n == 1 or 2", "condition", "column 11: this alone is no test"),
        ("who.health < 3", "condition", "did you mean health(who)?"),
        ("mood in ('calm', 'wary')", "condition", "column 9: round brackets make a point"),
        ("n + 1", "script", 'column 3: expected "="'),
        ("__import__('os')", "number", 'column 1: unknown function "__import__"'),
        ("(" * 3000, "number", "limit of 60 operations deep"),
        ("1" + "+1" * 1900, "number", "limit of 60 operations deep"),
        ("1" * 10**6, "number", "limit of 4,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_points_at_its_column(source, purpose, error, mind):
    with pytest.raises(ExpressionError) as raised:
        evaluate(source, purpose, mind)
    assert error in str(raised.value)


def test_an_error_in_a_tree_also_gives_the_file_and_the_node():
    (problem,) = problems_of(stub("s", on=[node("Check", condition="n <")]))
    assert (
        problem
        == "trees/main.json: root.decorators[0].params.condition: column 4: expected a value, but the text ends"
    )


def test_assignments_run_in_order(mind):
    assert (
        evaluate("n += 1; x = n / 2\nitems = append(items, n);; mood = a ? 'alert' : 'calm'", "script", mind)
        == ""
    )
    assert [mind.keys[name].value for name in ("n", "x", "items", "mood")] == [8, 4, (5, 6, 8), "alert"]


def test_an_assignment_that_a_key_cannot_hold_fails_the_task_with_the_reason():
    run = Run(node("Assign", id="square", script="n = n * n + 1000"))
    run.step(3)
    assert run.events("failure")[0].detail.startswith("n cannot be set: 1002001001000 is past the limit")
    assert run.mind.keys["n"].value == 1_001_000


def test_a_check_wakes_its_agent_for_the_keys_that_it_reads_and_no_others():
    run = Run(
        node("Selector", stub("go", on=[node("Check", condition="n > 2 and a", abort="both")]), stub("idle"))
    )
    run.step(5)
    assert (run.step(50, b=True, x=3), run.passes) == ([], 0)
    assert run.step(9, n=3) == []
    assert run.step(9, a=True) == ["abort idle", "start go"]
    assert run.step(9, n=0) == ["abort go", "start idle"]


def test_a_check_on_the_clock_is_polled_but_notices_its_keys_at_once():
    root = stub("go", on=[node("Check", condition="time() < 0.1 and not a", interval=0.25, abort="self")])
    assert trace(root, 20) == ["0 start go", "15 abort go"]
    assert trace(root, 20, "3:a=true") == ["0 start go", "3 abort go"]


def test_expressions_can_ask_the_world():
    tiles = room()
    tiles[5] = "#....#.............#"
    world = world_of(
        {"at": [2.5, 5.5], "keys": {"target": "a1"}}, {"at": [8.5, 5.5], "facing": 90}, root=REST, tiles=tiles
    )
    world.send(Steer("a1", (0, 1)))
    world.step(1)
    mind = world.agents["a0"].mind
    facts = (
        "round(distance(self, target)) == 6 and round(y(velocity(target))) == 3 and facing(target) == 90 and "
        "health('a1') == 100 and not clear_line(self, target) and clear_line(self, (4, 9)) and "
        "nearest_floor((5.4, 5.5)) == (4.5, 5.5) and nearest_floor((-1e9, 0)) == (1.5, 1.5)"
    )
    assert evaluate(facts, "condition", mind)
    world.send(Remove("a1"))
    world.step()
    assert evaluate("distance(self, 'a1')", "number", mind) is None


def test_expressions_can_look_for_things_and_read_other_agents():
    things = [
        {"id": own, "at": at, "tags": ["gun"]}
        for own, at in {"far": [9, 5], "near": [6, 6], "behind": [1.5, 5]}.items()
    ]
    world = world_of(
        {"at": [2.5, 5.5], "sight": {}}, {"at": [4, 5], "keys": {"x": 3}}, root=REST, things=things
    )
    facts = (
        "nearest_in_sight('gun') == 'near' and has_tag('far', 'gun') and not has_tag(self, 'gun') and "
        "number_of('a1', 'x') == 3 and number_of('a1', 'goal') == none and can_reach('far') and not can_reach((0, 0))"
    )
    assert evaluate(facts, "condition", world.agents["a0"].mind)


def test_renaming_touches_only_the_key():
    source = "x = x(here) +  x; mood = 'x' ; x*=`x`"
    assert renamed(source, "x", "not", script=True) == "`not` = x(here) +  `not`; mood = 'x' ; `not`*=`not`"


def gives_a_value_or_a_located_error(source, mind):
    """Returns how many of the three purposes it suits."""
    suited = 0
    for purpose, kinds in (("condition", bool), ("number", float | None), ("script", str)):
        try:
            expression = compile_expression(source, purpose, mind.plan.keys)
        except ExpressionError as error:
            assert 0 <= error.start <= error.end <= len(source)
        else:
            assert isinstance(expression.run(mind), kinds)
            suited += 1
    return suited


WORDS = [
    *KEYS,
    *FUNCTIONS,
    *[
        "+",
        "-",
        "*",
        "/",
        "%",
        "(",
        ")",
        "[",
        "]",
        ",",
        ";",
        "?",
        ":",
        "=",
        "==",
        "<",
        ">=",
        "+=",
        "and",
        "or",
        "not",
        "in",
        "none",
        "0",
        "1.5",
        "1e9",
        "'calm'",
        "`",
        '"',
        ".",
        "\n",
    ],
]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_any_text_gives_a_value_or_a_located_error(source):
    gives_a_value_or_a_located_error(source, Run(tree(stub("s"), KEYS)).mind)


def random_expression(rng, depth):
    def inner():
        return random_expression(rng, depth - 1)

    if depth == 0 or rng.random() < 0.3:
        return rng.choice(
            [*list(KEYS)[:-1], "n", "x", "0", "-2", "1e12", "0.5", "none", "'calm'", "[]", "self", "true"]
        )
    name = rng.choice(list(FUNCTIONS))
    return rng.choice(
        [
            lambda: (
                f"({inner()} {rng.choice(['+', '-', '*', '*', '/', '%', '==', '!=', '<', '>=', 'and', 'or', 'in'])} {inner()})"
            ),
            lambda: f"{name}({', '.join(inner() for _ in FUNCTIONS[name].takes)})",
            lambda: f"({inner()} ? {inner()} : {inner()})",
            lambda: rng.choice(
                [f"[{inner()}, {inner()}]", f"{inner()}[{inner()}]", f"-{inner()}", f"(not {inner()})"]
            ),
        ]
    )()


@pytest.mark.parametrize("seed", range(5))
def test_whatever_passes_the_type_check_runs(seed, mind):
    rng, suited = random.Random(seed), 0
    mind.body = world_of({"at": [2.5, 2.5]}).agents["a0"]
    mind.keys["self"].value = "a0"
    for _ in range(1500):
        source = random_expression(rng, 3)
        suited += gives_a_value_or_a_located_error(source, mind)
        suited += gives_a_value_or_a_located_error(f"{rng.choice(list(KEYS)[:-1])} = {source}", mind)
    assert suited > 700
