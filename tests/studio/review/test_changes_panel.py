import pytest
from PySide6.QtGui import QColor

from studio.documents.changes import with_value
from studio.running import live_review
from tests.support.machines import machine, to
from tests.support.repositories import commit, start_repository, write_files
from tests.support.scenarios import folder_with
from tests.support.trees import node, tree

TREE, LEVEL = "trees/guard.json", "levels/practice.json"
CHASE = ("root", "children", 0)
ABORT = (*CHASE, "decorators", 0, "params", "abort")


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(live_review, "_PAUSE_MS", 0)
    monkeypatch.setattr(live_review, "_LOOK_MS", 200)


def rows(studio):
    listing = studio.window.changes.listing
    return [listing.topLevelItem(row).text(1) for row in range(listing.topLevelItemCount())]


def settle(studio):
    studio.qtbot.waitUntil(lambda: studio.window.context.review.is_current, timeout=20_000)


def click_change(studio, start):
    listing = studio.window.changes.listing
    [row] = [row for row, text in enumerate(rows(studio)) if text.startswith(start)]
    studio.click_row(listing, listing.topLevelItem(row))


def reviewing(open_studio, folder, layout="design"):
    studio = open_studio(folder, layout)
    studio.press("Ctrl+Alt+R")
    return studio


def test_edits_are_listed_and_marked_as_they_are_made_and_one_is_reverted_undoably(open_studio, tmp_path):
    start_repository(folder := folder_with(tmp_path))
    studio = reviewing(open_studio, folder)
    settle(studio)
    panel, shown = studio.window.changes, studio.canvas.tree
    assert (rows(studio), panel.listing.advice) == ([], "Nothing has changed since the last commit.")
    studio.click_asset(TREE)
    studio.click_node("give_up")
    studio.press("Del")
    studio.workspace.set_value("Change", TREE, ABORT, "self")
    settle(studio)
    assert len(rows(studio)) == 2
    assert shown.marks(shown.cards["search"]).lost == 1
    assert shown.marks(shown.cards["chase"]).changes == (("sees", "changed"),)
    assert shown.marks(shown.cards["guard"], with_branch=True).change == "inside"

    click_change(studio, "Search: removed Give up")
    assert studio.window.context.selection.subject.part == "search"
    studio.workspace.set_value("Change", TREE, (*CHASE, "name"), "Hunt")  # The list has yet to hear of it.
    studio.click(panel.revert_button)
    assert studio.part("give_up")["name"] == "Give up"
    assert rows(studio) == ["Hunt: renamed from Chase", "Hunt: abort mode both → self"]
    studio.press("Ctrl+Z")
    settle(studio)
    assert len(rows(studio)) == 3

    studio.window.arranger.use("build")
    assert panel.isVisible()
    studio.window.arranger.show("Changes", False)
    studio.qtbot.waitUntil(lambda: not shown.marks(shown.cards["chase"]).changes)


def test_the_level_is_marked_and_any_commit_can_be_chosen(open_studio, tmp_path, paints):
    first = start_repository(folder := folder_with(tmp_path))
    studio = reviewing(open_studio, folder, "build")
    level = studio.workspace.document(LEVEL)
    gone, row = level["agents"][-1], level["tiles"][1]
    level = with_value(level, ("tiles", 1), f"{row[:2]},,,{row[5:]}") | {"agents": level["agents"][:-1]}
    studio.workspace.edit("Edit", {LEVEL: level})
    studio.workspace.set_value("Change", TREE, ABORT, "self")
    settle(studio)
    click_change(studio, "removed agent")
    assert (studio.view.camera.x, studio.view.camera.y) == tuple(gone["at"])
    picture = studio.view.grab().toImage()
    assert picture.pixelColor(studio.pixel(gone["at"])) == QColor(studio.window.context.look.theme.failure)
    assert any(one.face.text.startswith("removed") for one in paints[-1].placed)

    click_change(studio, "Chase")  # The tree is in another layout, and the list comes along.
    studio.qtbot.wait(1)
    assert studio.canvas.isVisible()
    assert studio.window.changes.isVisible()
    assert len(rows(studio)) == 3

    studio.window.arranger.use("debug")
    assert not studio.window.changes.isVisible()
    studio.window.arranger.use("build")
    studio.press("Ctrl+S")
    commit(folder, "Thin the <b>guards</b>")
    studio.qtbot.waitUntil(lambda: rows(studio) == [], timeout=20_000)
    box = studio.window.changes.revisions
    studio.choose_in(box, box.itemText(box.findData(first)))
    settle(studio)
    assert len(rows(studio)) == 3


def test_a_machine_marks_its_arrows_and_states_once_there_is_a_repository(open_studio, tmp_path, monkeypatch):
    def guard(when, *more):
        idle = node("Wait", id="a", on=[to("b", id="go", when=when)], seconds=1)
        return tree(machine(idle, node("Wait", id="b", seconds=1), *more), {}, blackboard="guard")

    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    write_files(folder := folder_with(tmp_path), {TREE: guard("true", node("Sequence", id="d", name="Doze"))})
    studio = reviewing(open_studio, folder)
    listing = studio.window.changes.listing
    studio.qtbot.waitUntil(lambda: "not in a git repository" in listing.advice, timeout=20_000)
    start_repository(folder)
    studio.workspace.edit("Edit", {TREE: guard("false", node("Wait", id="c", seconds=1))})
    settle(studio)
    click_change(studio, "Transition from")
    drawn = studio.window.trees.graph.drawn
    assert drawn.arrows["go"].marks.change == "changed"
    assert [drawn.states[own].marks.change for own in "abc"] == ["", "", "added"]
    assert studio.window.trees.graph.removals == ["removed state Doze"]
