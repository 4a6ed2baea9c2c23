"""Why, asked of a Godot game."""

import json

import pytest

from tests.support.godot import needs_godot
from tests.support.godot_listening import OWN_KEYS, guarded, in_both, machine, why
from tests.support.godot_project import LAPS, SAMPLES
from tests.support.trees import node, stub, tree

pytestmark = needs_godot


def scored():
    flee = stub("flee", on=[node("Score", input="alarm ? 0.9 : 0.1")])
    idle = stub("idle", on=[node("Score", input="0.5")])
    return tree(node("UtilitySelector", flee, idle, id="top", interval=0.05), OWN_KEYS)


@pytest.mark.parametrize("made", [guarded, machine, scored, lambda: LAPS])
def test_why_says_what_it_says_of_a_python_game(game, made):
    sent, own = in_both(game, {"main": made()}, {6: ("alarm", True), 16: ("alarm", False)}, 30)
    plan = game.view.agents["sam"].spec.plan
    for frame in (2, 7, 13, 17, 29):
        for about in (child.address for child in plan.root.children):
            said = [why(one, "sam", one.start_of(frame), about) for one in (sent, own)]
            assert said[0] == said[1]


def test_why_gives_what_a_call_in_an_expression_answered(game):
    late = stub("late", on=[node("Check", condition="n == 0 and time() > 0.1", interval=0.05, abort="both")])
    lucky = stub("lucky", on=[node("Score", input="random(0, 1) + 1")])
    root = node("Selector", late, node("UtilitySelector", lucky, stub("dull")), id="top")
    sent, own = in_both(game, {"main": tree(root, OWN_KEYS)}, {}, 14)
    said = [[why(one, "sam", one.start_of(frame)) for frame in (4, 13)] for one in (sent, own)]
    assert said[0] == said[1] and "random(0, 1) was 0." in said[0][0] and "time() was 0.15" in said[0][1]


def test_why_gives_the_keys_that_a_script_read_and_its_nodes_show_their_variables(game):
    declared = json.loads((SAMPLES / "declarations-1.json").read_bytes())
    params = [{"name": name, "doc": "", "role": "key"} for name in ("food", "water")]
    declared["nodes"]["IsPeckish"] = {
        "kind": "condition",
        "doc": "",
        "icon": "dog",
        "label": "",
        "params": params,
    }
    eat = stub("eat", on=[node("IsPeckish", food="food", water="water", abort="both")])
    root = node("Selector", eat, node("Bark", id="woof", count="n", times=9), id="top")
    keys = OWN_KEYS | {name: {"type": "float", "default": 2} for name in ("food", "water")}
    game.start({"trees/main": tree(root, keys), "declarations/game": declared}, ["add", "sam", "main"])
    recording, now = game.attach().recording, game.run().agents["sam"].tree_snapshot
    assert now.state_of(now.plan.parts["woof"]) == {"_left": "8"}
    said = why(recording, "sam", about="eat")
    assert "food was 2" in said and "water was" not in said and "may have asked the game" in said
    game.run(["write", "sam", "food", 0.5])
    assert "the game set food to 0.5" in why(recording, "sam")
