"""Live edits of a Godot game."""

import json

from runtime.debugging.recorded import RecordedSnapshot
from runtime.world.commands import EditAssets
from tests.support.godot import needs_godot
from tests.support.godot_listening import FILE, OWN_KEYS, frames_of, guarded, in_both, sentry, why
from tests.support.godot_project import SAMPLES
from tests.support.trees import node, stub, tree

pytestmark = needs_godot


def test_an_edit_reaches_the_running_game_and_later_agents_and_later_studios(game):
    files = {"trees/main": sentry(), "archetypes/guard": {"tree": "main"}, "trees/other": sentry()}
    game.start(files, ["add", "sam", "main"], ["spawn", "gus", "guard", True], ["add", "odd", "other"])
    recording = game.attach().recording
    game.run(["write", "sam", "n", 4], ["write", "sam", "word", "old"])
    keys = OWN_KEYS | {"word": {"type": "float", "default": 0.1}, "new": {"type": "int", "default": 3}}
    assert not game.send(EditAssets({FILE: sentry("doze", keys)}))
    agents = game.run(["add", "late", "main"]).agents
    assert {own: one.branch for own, one in agents.items()} == dict.fromkeys(agents, "doze") | {"odd": "calm"}
    assert agents["sam"].keys == {"alarm": False, "n": 4, "word": 0.1, "new": 3}
    assert [game.do(["read", "sam", name]) for name in ("n", "word", "new")] == [4, 0.1, 3]
    assert RecordedSnapshot(recording).go_to(recording.start_of(1)).agents["odd"].branch == "calm"
    game.attach()
    assert json.dumps(game.view.project.documents[FILE]) == json.dumps(sentry("doze", keys))
    assert game.run(["write", "gus", "alarm", True]).agents["gus"].branch == "raise"


def test_a_task_goes_on_through_an_edit_elsewhere_and_a_rename_but_not_through_its_own(game):
    def starts():
        recording = game.run().recording
        events = recording.events(recording.first_in(0), recording.latest.event, "gus")
        return sum((one.kind, one.subject) == ("start", "calm") for one in events)

    game.start({"trees/main": sentry(), "archetypes/guard": {"tree": "main"}})
    game.attach()
    game.run(["spawn", "gus", "guard", True])
    edited = sentry()
    edited["root"]["children"].append(stub("last"))
    assert not game.send(EditAssets({FILE: edited})) and starts() == 1
    renamed = {FILE: None, "trees/new.json": edited, "archetypes/guard.json": {"format": 1, "tree": "new"}}
    assert not game.send(EditAssets(renamed)) and starts() == 1
    assert game.view.agents["gus"].spec.plan.name == "new"
    longer = json.loads(json.dumps(edited).replace("10.0", "20.0"))
    assert not game.send(EditAssets({"trees/new.json": longer})) and starts() == 2


def test_a_tree_is_edited_in_a_subfolder_and_moved_to_another(game):
    game.start({"trees/a/main": sentry()}, ["add", "sam", "main"])
    game.attach()
    game.run()
    assert not game.send(EditAssets({"trees/a/main.json": None, "trees/b/c/main.json": sentry("doze")}))
    assert game.run().agents["sam"].branch == "doze"
    assert "left with no tree" in game.send(EditAssets({"trees/b/c/main.json": None}))


def test_why_tells_of_an_edit_as_it_does_in_a_python_game(game):
    edits = {4: guarded() | {"keys": OWN_KEYS | {"alarm": {"type": "bool", "default": True}}}, 9: sentry()}
    sent, own = in_both(game, {"main": guarded()}, {}, 14, edits=edits)
    assert frames_of(sent, 1) == frames_of(own, 1)
    said = [[why(one, "sam", one.start_of(frame)) for frame in (6, 12)] for one in (sent, own)]
    assert said[0] == said[1] and "edit" in said[0][0]


def test_an_edit_that_the_game_cannot_run_changes_nothing(game):
    declared = json.loads((SAMPLES / "declarations-1.json").read_bytes())
    shared = OWN_KEYS | {"mood": {"type": "int", "scope": "team"}}
    game.start({"trees/main": sentry(keys=shared), "declarations/game": declared}, ["add", "sam", "main"])
    game.attach()
    game.run()
    for document, cause in [
        (tree(node("Nonsense")), "Nonsense"),
        (tree(node("MoveTo", goal=[1, 1])), "MoveTo needs a body"),
        (sentry(keys=shared | {"mood": {"type": "bool", "scope": "team"}}), "the shared key mood"),
        (None, "sam would be left with no tree"),
    ]:
        assert cause in game.send(EditAssets({FILE: document}))
    assert game.run().project.documents[FILE] == game.documents[FILE]
    bark = tree(node("Bark", name="woof", count="n", times=9), OWN_KEYS)
    assert not game.send(EditAssets({FILE: bark}))
    assert game.run().agents["sam"].branch == "woof"
