"""Lines, spawns and poses in the studio."""

from PySide6.QtWidgets import QInputDialog

from tests.support.trees import node, tree

TREE, LINES = "trees/crier.json", "tables/lines.csv"


def opened(studio, root):
    workspace = studio.window.context.workspace
    studio.window.commands["new lines"].trigger()
    workspace.edit("Add", {TREE: tree(root, {})})
    studio.window.context.open(TREE)
    studio.click_node("it")
    return workspace


def test_a_topic_is_picked_from_a_new_table_renamed_everywhere_and_undone(studio, monkeypatch):
    workspace = opened(studio, node("Say", id="it", topic="small_talk"))
    studio.choose("Topic", "agree")
    studio.window.context.open(LINES)
    tables = studio.window.tables
    studio.click_cell(tables.view, 3, 2)
    assert not tables.rename_group.isVisible()
    studio.click_cell(tables.view, 3, 1)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("assent", True))
    tables.rename_group.trigger()
    assert str(workspace.document(LINES)).count("assent") == 4
    assert studio.part("it", TREE)["params"] == {"topic": "assent"}
    studio.press("Ctrl+Z")
    assert studio.part("it", TREE)["params"] == {"topic": "agree"}


def test_a_newcomers_starting_keys_are_picked_from_its_own_tree(studio):
    opened(studio, node("Spawn", id="it", archetype="guard"))
    studio.choose("Its starting keys", "last_seen")
    assert list(studio.part("it", TREE)["params"]["keys"]) == ["last_seen"]
