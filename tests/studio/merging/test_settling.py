"""A merge's clashes are settled in the studio, and the references that it broke are mended there."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from behaviours.assets.clashes import CLASHES
from behaviours.assets.files import document_bytes
from runtime import open_project
from runtime.names.key_renaming import rename_key
from runtime.scenarios.lint import check_with_scenarios
from studio.documents.assets import renamed
from studio.documents.changes import with_value
from studio.documents.level_ids import id_renamed, patrol_renamed
from studio.documents.workspace import Workspace
from studio.merging.dialog import ClashDialog
from studio.merging.stale_names import StaleNames
from tests.support.repositories import commit, git, start_repository, write_files
from tests.support.trees import node

SAMPLE = Path(__file__).parents[2] / "samples" / "clashes-1"
TREE, LEVEL = "trees/sentry.json", "levels/yard.json"


def test_each_clash_is_drawn_on_both_sides_and_settled_by_a_step_that_can_be_undone(open_studio, tmp_path):
    studio = open_studio(shutil.copytree(SAMPLE, tmp_path / "game"))
    assert studio.window.run_bar.banner.text() == "A merge has left 9 clashes"
    studio.click(studio.window.run_bar.problems_button)
    dialog = studio.window.findChild(ClashDialog)
    panes = dialog.ours, dialog.theirs

    def go_to(what):
        (item,) = dialog.listing.findItems(what, Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive)
        studio.click_row(dialog.listing, item)
        return [pane.views.currentWidget() for pane in panes]

    problems = studio.bring_up("problems")
    studio.click_row(problems, problems.findItems("row knife", Qt.MatchFlag.MatchContains, 1)[0])
    assert dialog.what.text() == "row knife" and dialog.ours.words.text() == "deleted"
    assert [[one.text() for one in side.marked] for side in go_to("row pistol")] == [["30"], ["20"]]
    assert [side.marked[1].text() for side in go_to("sight")] == ["9", "6"]
    assert [side.marked for side in go_to("agents › thief")] == [[("agents", 1)]] * 2
    pictures = [side.grab().toImage() for side in go_to("tiles at")]
    spot = dialog.ours.level.camera.to_screen((6.5, 7.5)).toPoint()
    assert pictures[0].pixel(spot) != pictures[1].pixel(spot)
    assert [pane.words.text() for pane in panes] == ["3 tiles: wall", "3 tiles: water"]
    ours, theirs = ([item.card.node.title for item in side.ringed] for side in go_to("Search"))
    assert (ours, theirs) == ([], ["Search", "Move To", "Wait", "Set Key"])

    before = studio.workspace.document(TREE)
    studio.click(dialog.theirs.take)
    assert studio.part("root.1.1", TREE)["params"] == {"seconds": 4} and dialog.count.text().startswith("8")
    studio.click(dialog.undo)
    assert studio.workspace.document(TREE) is before and dialog.what.text().startswith("Search")
    QTest.keyClick(dialog.listing, Qt.Key.Key_Up)
    studio.click(dialog.all_theirs)
    assert (
        CLASHES not in studio.workspace.document(TREE)
        and studio.part("root.0", TREE)["params"]["within"] == 0.5
    )
    for _ in range(6):
        studio.click(dialog.ours.take)
    assert "Save" in dialog.ending.text() and "git add" in dialog.ending.text()
    studio.click(dialog.save)
    project = open_project(tmp_path / "game")
    assert project.name == "The Yard" and not check_with_scenarios(project)


def branched(folder, ours, theirs, command="merge"):
    """Each is given the project, and gives the files that change. No file is changed by both."""
    project, start = open_project(folder), start_repository(folder)
    for branch, edit in (("theirs", theirs), ("main", ours)):
        git(folder, "checkout", "-q", "-B", branch, start)
        write_files(folder, {file: one and document_bytes(one, file) for file, one in edit(project).items()})
        commit(folder)
    git(folder, command, "theirs")


def new_tree(root, **fields):
    return lambda _: {"trees/new.json": {"root": root, **fields}}


USES_TARGET = new_tree(
    node("Wait", on=[node("Check", condition="target != null")], seconds=1), blackboard="watchful"
)


def rename_target(project):
    return rename_key(project, "blackboards/watchful.json", "target", "prey")


def test_a_key_that_one_side_renamed_and_the_other_began_to_use_is_mended_with_a_click(
    open_studio, starter, answer
):
    branched(starter, rename_target, USES_TARGET)
    studio = open_studio(starter)
    problems = studio.bring_up("problems")
    offer = problems.topLevelItem(0).child(0)
    assert offer.text(1) == "“target” was renamed “prey”: use the new name"
    studio.click_row(problems, offer)
    assert list(studio.workspace.unsaved) == ["trees/new.json"]
    assert not check_with_scenarios(studio.workspace.project)

    said = answer(QMessageBox.StandardButton.Ok)
    studio.window.commands["set_up_git"].trigger()
    assert "each teammate" in said[-1] and git(starter, "check-attr", "merge", TREE).endswith("skulk")


@pytest.mark.parametrize(
    ("ours", "theirs", "command"),
    [
        (rename_target, USES_TARGET, "rebase"),
        (
            lambda project: renamed(project, "trees/errand.json", "chore"),
            lambda _: {"archetypes/new.json": {"tree": "errand"}},
            "merge",
        ),
        (
            lambda project: id_renamed(project, LEVEL, ("agents", 1), "burglar"),
            lambda _: {
                "scenarios/new.json": {
                    "level": "yard",
                    "expect": [{"when": "never", "that": [{"type": "dead", "agent": "thief"}]}],
                }
            },
            "merge",
        ),
        (
            lambda project: patrol_renamed(project, LEVEL, "round", "beat"),
            lambda project: {
                TREE: with_value(
                    project.documents[TREE],
                    ("root", "children", 2, "children", 1),
                    node("WalkPatrol", patrol="round"),
                )
            },
            "merge",
        ),
    ],
    ids=["a key, by a rebase", "a tree", "an agent", "a patrol"],
)
def test_any_kind_of_rename_is_found_and_mended(qapp, starter, ours, theirs, command):
    branched(starter, ours, theirs, command)
    workspace = Workspace(open_project(starter))
    (fix,) = StaleNames(workspace).fixes_for(workspace.problems[0])
    assert not check_with_scenarios(workspace.project.edited(fix.changes()))


def test_a_name_that_was_deleted_is_not_said_to_have_been_renamed(qapp, starter):
    branched(
        starter, lambda _: {"trees/errand.json": None}, lambda _: {"trees/new.json": {"root": node("Wait")}}
    )
    workspace = Workspace(open_project(starter))
    assert workspace.problems and not any(map(StaleNames(workspace).fixes_for, workspace.problems))
