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
    for key in ("Up", "Up", "Up", "Down", "Down", "Down", "Up"):
        QTest.keyClick(dialog.listing, getattr(Qt.Key, f"Key_{key}"))
        assert dialog.listing.selectedItems() == [dialog.listing.currentItem()]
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
    git(folder, *command.split(), "theirs")


def fixes(workspace):
    names = StaleNames(workspace)
    names.reading.finish()
    return [fix for problem in workspace.problems[:1] for fix in names.fixes_for(problem)]


def new_tree(root, **fields):
    return lambda _: {"trees/new.json": {"root": root, **fields}}


USES_TARGET = new_tree(
    node("Wait", on=[node("Check", condition="target != null")], seconds=1), blackboard="watchful"
)


def rename_target(project):
    return rename_key(project, "blackboards/watchful.json", "target", "prey")


def test_a_key_that_one_side_renamed_and_the_other_began_to_use_is_mended_with_a_click(
    open_studio, starter, answer, qtbot
):
    branched(starter, rename_target, USES_TARGET)
    studio = open_studio(starter)
    problems = studio.bring_up("problems")
    qtbot.waitUntil(lambda: problems.topLevelItem(0).childCount() == 1, timeout=60_000)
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
    (fix,) = fixes(workspace)
    assert not check_with_scenarios(workspace.project.edited(fix.changes()))


def test_a_name_that_was_deleted_is_not_said_to_have_been_renamed(qapp, starter):
    branched(
        starter, lambda _: {"trees/errand.json": None}, lambda _: {"trees/new.json": {"root": node("Wait")}}
    )
    workspace = Workspace(open_project(starter))
    assert workspace.problems and not fixes(workspace)


@pytest.mark.parametrize("sides", [(rename_target, USES_TARGET), (USES_TARGET, rename_target)])
def test_a_rename_is_found_after_a_squashed_merge_in_a_fresh_clone(qapp, starter, sides):
    branched(starter, *sides, "merge --squash")
    commit(starter)
    write_files(starter, {"notes.txt": "Later."})
    commit(starter)
    git(starter.parent, "clone", "-q", str(starter), "clone")
    workspace = Workspace(open_project(starter.parent / "clone"))
    assert [fix.title for fix in fixes(workspace)] == ["“target” was renamed “prey”: use the new name"]


def test_files_that_one_side_moved_or_deleted_are_asked_about_and_lose_nothing(open_studio, starter):
    write_files(starter, {f"archetypes/{name}.json": {"team": name} for name in ("dog", "cat", "rat")})
    project = open_project(starter)
    ours = {
        "archetypes/dog.json": None,
        "archetypes/pets/dog.json": {"team": "dog", "health": 7, "description": "A hound. " * 50},
        "archetypes/cat.json": None,
        "trees/errand.json": None,
        "trees/a/errand.json": project.documents["trees/errand.json"],
    }
    theirs = {
        "archetypes/dog.json": {"team": "dog", "speed": 9},
        "archetypes/cat.json": {"team": "cat", "speed": 8},
        "trees/errand.json": None,
        "trees/b/errand.json": project.documents["trees/errand.json"],
    }
    with pytest.raises(AssertionError):
        branched(starter, lambda _: ours, lambda _: theirs)
    studio = open_studio(starter)
    studio.window.commands["settle"].trigger()
    dialog, asked = studio.window.findChild(ClashDialog), []
    for button in (0, 0, 1):
        assert dialog.file_page.isVisible()
        asked.append(dialog.file_page.buttons[button].text())
        studio.click(dialog.file_page.buttons[button])
    assert asked == ["Keep it", "Merge it into archetypes/pets/dog.json", "Keep trees/b/errand.json"]
    assert dialog.ending.isVisible() and "another program" not in dialog.ending.text()
    git(starter, "add", "--update", ".")
    git(starter, "commit", "--no-edit")
    merged = open_project(starter)
    dog = merged.documents["archetypes/pets/dog.json"]
    assert (dog["health"], dog["speed"], merged.documents["archetypes/cat.json"]["speed"]) == (7, 9, 8)
    assert merged.documents == studio.workspace.project.documents and not check_with_scenarios(merged)


def test_files_that_name_an_id_which_both_sides_added_can_be_made_to_mean_theirs(open_studio, starter, skulk):
    def adding(x, name):
        def edit(project):
            level, tree = project.documents[LEVEL], project.documents["trees/errand.json"]
            extra = {"id": "extra", "at": [x, 1.5], "tree": "errand"}
            wait = node("Wait", id="wait_9", seconds=x)
            that = [{"type": "node", "agent": "extra", "tree": "errand", "node": "wait_9"}]
            return {
                LEVEL: level | {"agents": [*level["agents"], extra]},
                "trees/errand.json": with_value(
                    tree, ("root", "children"), [*tree["root"]["children"], wait]
                ),
                f"scenarios/{name}.json": {"level": "yard", "expect": [{"when": "never", "that": that}]},
            }

        return edit

    git(starter, "init", "-q")
    skulk("setup-git", starter)
    with pytest.raises(AssertionError):
        branched(starter, adding(2.5, "ours"), adding(4.5, "theirs"))
    studio = open_studio(starter)
    studio.click(studio.window.run_bar.problems_button)
    dialog = studio.window.findChild(ClashDialog)
    for _ in ("the agent", "the node"):
        assert "scenarios/theirs.json" in dialog.why.text() and "ours.json" not in dialog.why.text()
        studio.click(dialog.theirs.take)
    documents = studio.workspace.project.documents
    for name, x in (("ours", 2.5), ("theirs", 4.5)):
        (fact,) = documents[f"scenarios/{name}.json"]["expect"][0]["that"]
        assert [one["at"][0] for one in documents[LEVEL]["agents"] if one["id"] == fact["agent"]] == [x]
        waits = documents["trees/errand.json"]["root"]["children"]
        assert [one["params"]["seconds"] for one in waits if one.get("id") == fact["node"]] == [x]
