"""Looking back across an edit, a node's state and source, and the query probe at a breakpoint."""

import copy
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from behaviours.nodes.tasks import wait
from runtime import GoTo, open_project
from runtime.debugging.breakpoints import Breakpoint
from studio.documents.changes import with_value
from studio.documents.tree_edits import place_of
from studio.documents.workspace import Workspace
from studio.editors.tree.node_source import SourceViewer, editor_command, source_of
from studio.features.queries.probe import PROBE
from tests.support.projects import write_files
from tests.support.queries import take_cover

TREE, LEVEL = "trees/guard.json", "levels/practice.json"


def said(studio):
    return studio.window.statusBar().currentMessage()


def look_at(studio, frame):
    studio.session.seek_frame(frame)
    QApplication.processEvents()


@pytest.fixture
def pruned(studio):
    """The chase was deleted at frame 60, and frame 30 is shown."""
    studio.run(1)
    studio.click_node("chase")
    studio.press("Del")
    studio.run(1)
    assert "chase" not in studio.canvas.nodes and studio.window.trees.notice.isHidden()
    look_at(studio, 30)
    return studio


def test_the_tree_is_shown_as_it_was_until_the_frame_of_its_edit(pruned):
    assert pruned.canvas.nodes["chase"].marks.highlight.refused_by == "sees"
    assert pruned.window.trees.notice.isVisible() and pruned.window.world.notice.isHidden()
    pruned.click_node("chase")
    assert pruned.inspector.notice.isVisible() and not pruned.inspector.field("Name").isEnabled()
    look_at(pruned, 60)
    assert "chase" not in pruned.canvas.nodes and pruned.window.trees.notice.isHidden()


def test_an_earlier_tree_is_not_edited_but_its_nodes_can_be_copied_into_todays(pruned):
    today = pruned.workspace.project
    pruned.click_node("walk")
    pruned.press("Del")
    assert "earlier version" in said(pruned)
    pruned.drag_on_canvas(pruned.canvas.position_of("walk"), pruned.canvas.position_of("chase"))
    pruned.click_node("chase")
    for keys in ("Ctrl+D", "Ctrl+X", "Ctrl+/", "Ctrl+C", "Ctrl+V"):
        pruned.press(keys)
    assert pruned.workspace.project is today and not pruned.session.run.is_live
    pruned.click(pruned.window.trees.notice.button)
    assert pruned.session.run.is_live and pruned.world.frame == 30 and pruned.session.run.ghost
    assert "chase" not in pruned.canvas.nodes and pruned.workspace.project is today
    pruned.click_node("guard")
    pruned.press("Ctrl+V")
    assert len(pruned.part("guard")["children"]) == len(today.documents[TREE]["root"]["children"]) + 1


def test_a_node_that_has_not_changed_since_is_edited_in_todays_tree(pruned):
    pruned.click_node("walk")
    pruned.fill("Pace", "2")
    assert pruned.part("walk")["params"]["pace"] == 2 and "chase" not in pruned.canvas.nodes
    assert pruned.session.run.is_live and pruned.world.frame == 30


def test_a_tree_that_was_renamed_is_shown_under_its_old_name(studio):
    studio.run(1)
    guard = studio.workspace.document("archetypes/guard.json") | {"tree": "new"}
    renamed = {TREE: None, "trees/new.json": studio.workspace.document(TREE), "archetypes/guard.json": guard}
    studio.workspace.edit("Rename", renamed)
    studio.run(1)
    look_at(studio, 30)
    assert studio.canvas.file == TREE and "rest" in studio.lit()
    look_at(studio, 120)
    assert studio.canvas.file == "trees/new.json" and studio.window.trees.tabs.count() == 1


def test_an_earlier_level_is_shown_whole_and_no_edit_of_it_reaches_the_wrong_thing(studio):
    level = studio.workspace.document(LEVEL) | {
        "things": [{"id": "urn", "at": [3.5, 21.5]}, {"id": "box", "at": [6.5, 21.5]}],
        "zones": [{"id": "yard", "at": [18, 20], "size": [3, 2]}],
    }
    studio.workspace.edit("Furnish", {LEVEL: level})
    studio.run(1)

    def shown():
        places = [round(number, 3) for handle in studio.view.handles() for number in handle.at]
        return places, studio.world.grid.tiles.tobytes(), list(studio.world.entities)

    studio.session.step(1)
    then, today = shown(), copy.deepcopy(level)
    studio.session.step(1)
    del today["things"][0], today["zones"][0], today["patrols"]["keep"]["points"][0]
    today["tiles"][8] = "#........####............#"
    studio.workspace.edit("Clear", {LEVEL: today})
    studio.run(1)
    assert all(old != new for old, new in zip(then, shown(), strict=True))
    look_at(studio, 61)
    assert shown() == then and studio.window.world.notice.isVisible()
    studio.drag((3.5, 21.5), (4.5, 20.5))
    assert "earlier version" in said(studio) and studio.inspector.field("Id").text() == "urn"
    studio.press("Del")
    studio.window.commands["Brush"].trigger()
    studio.click_world((12.5, 21.5))
    assert studio.workspace.document(LEVEL) == today and not studio.session.run.is_live


def test_the_inspector_shows_a_nodes_state_at_the_moment_shown(studio):
    tree = studio.workspace.document(TREE)
    waiting = {"id": "walk", "type": "Wait", "params": {"seconds": 1}}
    studio.workspace.edit("Wait", {TREE: with_value(tree, place_of(tree, "walk"), waiting)})
    studio.click_node("walk")
    state = studio.inspector.state
    assert state.values == {"until": "0"}
    studio.run(0.5)
    assert (
        state.values == {"until": "60"} and studio.canvas.nodes["walk"].marks.highlight.note == "0.5 s left"
    )
    studio.run(3)
    assert int(state.values["until"]) > 120
    look_at(studio, 12)
    assert state.values == {"until": "60"} and state.heading.text() == "State of north, frame 12"
    assert studio.canvas.nodes["walk"].marks.highlight.note == "0.8 s left"
    studio.window.context.selection.watch("scout")
    QApplication.processEvents()
    assert state.values == {}


def test_a_nodes_source_opens_at_its_line_in_the_editor_or_else_in_the_studio(studio, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    for name in ("SKULK_EDITOR", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    studio.click_node("walk")
    studio.press("F12")
    viewer = studio.window.findChild(SourceViewer)
    assert viewer.page.textCursor().block().text().startswith("class MoveTo(")
    viewer.close()
    script, told = tmp_path / "my editor.py", tmp_path / "told"
    script.write_text(f"import sys; open({str(told)!r}, 'w').write(sys.argv[1])")
    monkeypatch.setenv("SKULK_EDITOR", f'"{sys.executable}" "{script}" {{line}}@{{file}}')
    studio.window.commands["open_source"].trigger()
    studio.qtbot.waitUntil(lambda: told.exists() and bool(told.read_text()))
    line, _, file = told.read_text().partition("@")
    assert Path(file).read_text().splitlines()[int(line) - 1].startswith("class MoveTo(")


def test_an_editor_that_needs_a_terminal_is_passed_over(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: name if name in ("vim", "subl") else None)
    monkeypatch.delenv("SKULK_EDITOR", raising=False)
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.setenv(name, "vim")
    assert editor_command(Path("a b.py"), 7) == ["subl", "a b.py:7"]


@pytest.mark.parametrize("trust", [False, True])
def test_an_own_nodes_source_goes_to_an_editor_only_once_it_is_trusted(qtbot, tmp_path, trust):
    text = "from behaviours import Task\n\n\nclass Dig(Task):\n    pass\n"
    write_files(tmp_path, {"project.json": {"format": 1}, "nodes/tools.py": text})
    workspace = Workspace(open_project(tmp_path, trust))
    path = workspace.project.folder / "nodes" / "tools.py" if trust else None
    assert source_of(workspace, "Dig")[2:] == (4, path)
    assert source_of(workspace, "Wait").path == Path(wait.__file__) and source_of(workspace, "Gone") is None


def test_the_probe_goes_to_the_agent_at_a_breakpoint_and_follows_it_back(studio):
    tree, file = studio.workspace.document(TREE), "queries/spot.json"
    asks = {"id": "chase", "type": "RunQuery", "params": {"query": "spot", "into": "waypoint"}}
    asks["decorators"] = studio.part("chase")["decorators"]
    studio.workspace.edit("Ask", {file: take_cover(), TREE: with_value(tree, place_of(tree, "chase"), asks)})
    studio.click_asset(file)
    editor = studio.window.editors["queries"]
    studio.drag(editor.probe.pins()[PROBE], (5.5, 21.5))
    studio.run(0.2)
    assert editor.probe.pins()[PROBE] == pytest.approx((5.5, 21.5), abs=0.2), "it stays where it was put"
    studio.window.context.breakpoints.toggle(Breakpoint("entry", "chase", TREE))
    studio.session.send(GoTo("scout", (14.5, 19.5)))
    studio.run(5)
    gate, pins = studio.world.agents["gate"], editor.probe.pins()
    assert studio.session.hit and editor.isVisible()
    assert (pins[PROBE], editor.probe.facing) == (gate.at, gate.facing)
    assert pins["key", "last_seen"] == gate.value_of("last_seen")
    studio.window.context.selection.watch("north")
    for frame in (20, 80):
        look_at(studio, frame)
        assert editor.probe.pins()[PROBE] == studio.world.agents["north"].at
