"""Making, renaming and deleting assets; other programs' edits."""

import json

import pytest
from PySide6.QtWidgets import QInputDialog, QMessageBox

from runtime import Teleport, open_project
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.lint.checking import check_project
from studio.documents.scaffold import scaffold_node
from tests.support.ids import new_one

Button = QMessageBox.StandardButton
RUNNER = "archetypes/runner.json"


@pytest.fixture
def names(monkeypatch):
    """Types these names into dialogs in turn, then cancels. Collects the prompts."""

    def with_names(*typed):
        waiting, prompts = list(typed), []

        def get_text(parent, title, prompt, text=""):
            prompts.append(prompt)
            return (waiting.pop(0), True) if waiting else ("", False)

        monkeypatch.setattr(QInputDialog, "getText", get_text)
        return prompts

    return with_names


@pytest.mark.parametrize("file", sorted(set(open_project("practice").documents) - {"project.json"}))
def test_renaming_any_asset_updates_every_reference_as_one_step(studio, names, file):
    names("née neuve")
    studio.click_asset(file)
    studio.press("F2")
    studio.run(1)
    project = studio.workspace.project
    assert f"{file.partition('/')[0]}/née neuve.json" in project.documents.keys() - {file}
    assert (check_project(project), studio.session.trouble) == ([], "")
    assert studio.world.project.documents == project.documents
    studio.click_tool("undo")
    assert not studio.workspace.unsaved
    assert studio.world.level_name == "practice"


def test_a_rename_is_saved_as_one_file_gone_and_one_come(open_studio, starter, names):
    studio = open_studio(starter)
    names("job")
    studio.click_asset("trees/errand.json")
    studio.press("F2")
    studio.press("Ctrl+S")
    assert sorted(path.name for path in (starter / "trees").iterdir()) == ["job.json", "sentry.json"]
    assert check_project(open_project(starter)) == []


def test_a_name_that_is_taken_or_unsafe_is_asked_for_again_and_the_same_name_changes_nothing(studio, names):
    prompts = names("SPIN", "../x", "con", "guard")
    studio.click_asset("trees/guard.json")
    studio.press("F2")
    assert ["already" in prompts[1], "cannot be a file" in prompts[2], len(prompts)] == [True, True, 4]
    assert not studio.workspace.history.canUndo()


@pytest.mark.parametrize("kind", ["trees", "blackboards", "archetypes", "levels"])
def test_a_new_asset_is_opened_and_has_no_errors(studio, names, kind):
    names("fresh")
    studio.window.commands[f"new {kind}"].trigger()
    assert studio.window.context.selection.subject.file == f"{kind}/fresh.json"
    assert [
        problem for problem in check_project(studio.workspace.project) if problem.severity == "error"
    ] == []
    assert studio.world.level_name == ("fresh" if kind == "levels" else "practice")


def test_deleting_what_is_in_use_says_where(studio, answer):
    said = answer(Button.No)
    studio.click_asset("trees/look_around.json")
    studio.window.commands["delete_asset"].trigger()
    studio.click_asset("blackboards/watchful.json")
    studio.delete_key("last_seen")
    assert "search › Look › Look around" in said[0]
    assert "writes: guard › Patrol › Answer" in said[1]
    assert "writes: archetypes/guard.json · sight.writes.last_seen" in said[1]
    assert "reads: search › Search › Pick a spot" in said[1]
    assert not studio.workspace.unsaved


def test_a_keys_uses_lead_to_their_nodes(studio):
    studio.click_asset("blackboards/watchful.json")
    studio.choose("Used", "reads: guard › Chase › Key Test")
    assert studio.window.context.selection.subject.part == "sees"


def speed(studio):
    return studio.world.agents["thief"].spec.archetype.speed


def save_elsewhere(folder, value):
    (folder / "draft").write_text(json.dumps({"team": "thieves", "tree": "errand", "speed": value}))
    (folder / "draft").replace(folder / RUNNER)


def test_a_file_changed_by_another_program_reloads_into_the_running_game(open_studio, starter, qtbot):
    studio = open_studio(starter)
    studio.run(1)
    for value in (5, 6):
        save_elsewhere(starter, value)
        qtbot.waitUntil(lambda value=value: speed(studio) == value)
    assert (studio.world.frame, studio.workspace.unsaved) == (60, {})
    (starter / RUNNER).write_text("{")
    qtbot.waitUntil(lambda: "Not reloaded" in studio.window.statusBar().currentMessage())
    assert (speed(studio), studio.workspace.problems[0].file, list(studio.workspace.unsaved)) == (
        6,
        RUNNER,
        [RUNNER],
    )
    save_elsewhere(starter, 7)
    qtbot.waitUntil(lambda: speed(studio) == 7)
    assert (studio.workspace.problems, studio.workspace.unsaved) == ([], {})


def test_a_key_is_renamed_only_where_its_name_means_that_key(studio, names):
    names("loner")
    studio.window.commands["new trees"].trigger()
    studio.fill("New key", "target")
    studio.qtbot.waitUntil(lambda: studio.inspector.field("Used").placeholderText() == "nowhere")
    studio.edit_key("target", "Name", "prey")
    assert list(studio.workspace.unsaved) == ["trees/loner.json"]


@pytest.mark.parametrize("button, kept", [(Button.Yes, 5), (Button.No, 9)])
def test_a_clash_with_unsaved_edits_asks(open_studio, starter, qtbot, answer, button, kept):
    studio, said = open_studio(starter), answer(button)
    studio.click_asset(RUNNER)
    studio.fill("Speed", "9")
    save_elsewhere(starter, 5)
    qtbot.waitUntil(lambda: bool(said))
    assert (speed(studio), bool(studio.workspace.unsaved)) == (kept, kept == 9)


def test_a_scaffolded_node_reaches_the_palette_and_reloads_when_saved(
    open_studio, starter, qtbot, names, answer
):
    studio, _ = open_studio(starter), answer(Button.Yes)
    names("not a class", "FlankTarget")
    studio.window.commands["new node"].trigger()
    qtbot.waitUntil(lambda: "FlankTarget" in studio.workspace.project.catalog)
    studio.click_node("root.2.0")
    studio.add("flank")
    studio.run(0.5)
    assert studio.lit()[-1] == new_one(studio.canvas.nodes, "flank_target")
    path = starter / "nodes/flank_target.py"
    path.write_text(path.read_text().replace("param(1.0", "param(0.25"))
    qtbot.waitUntil(lambda: studio.inspector.field("Seconds").text() == "0.25 s")
    studio.run(0.5)
    assert (
        studio.canvas.nodes[new_one(studio.canvas.nodes, "flank_target")].marks.highlight.outcome == "success"
    )


def test_a_scaffold_may_take_the_name_of_a_node_that_gives_way_but_of_no_other(starter):
    assert scaffold_node(open_project(starter), "Sleep").name == "sleep.py"
    for name in ("Sleep", "Wait"):
        with pytest.raises(ValueError, match="already"):
            scaffold_node(open_project(starter), name)


def test_undoing_a_level_that_never_ran_goes_back_to_one_that_does(studio):
    studio.workspace.edit("Add", {"levels/bad.json": {"tiles": ["#"], "agents": [{"archetype": "none"}]}})
    studio.session.open_level("bad")
    assert studio.session.snapshot is None
    studio.workspace.history.undo()
    assert studio.session.snapshot and studio.session.trouble == ""


@pytest.mark.parametrize("name", ["patrol", "investigate", "search", "take_cover", "flee"])
def test_a_ready_made_subtree_is_added_with_what_it_needs_and_runs_in_any_project(open_studio, name):
    studio = open_studio("blank")
    studio.window.commands[f"add {name}"].trigger()
    assert (
        studio.window.trees.file == f"trees/{name}.json"
        and not studio.window.commands[f"add {name}"].isEnabled()
    )
    keys = studio.workspace.document(f"trees/{name}.json")["keys"]
    bind = {key: [7.5, 7.5] for key in keys.keys() & {"spot", "threat"}}
    studio.workspace.set_value(
        "Use it",
        "trees/walker.json",
        ("root",),
        {"type": "RunSubtree", "params": {"tree": name, "bind": bind}},
    )
    studio.workspace.check()
    studio.run(0.1)
    assert studio.workspace.problems == [] and any(
        event.subject == f"root/{name}" for event in studio.world.events()
    )


def test_an_ability_is_made_edited_given_to_an_archetype_and_renamed(studio, monkeypatch):
    names = iter(["club", "mace"])
    monkeypatch.setattr(QInputDialog, "getText", lambda *arguments, **more: (next(names), True))
    studio.window.commands["new abilities"].trigger()
    studio.fill("Magazine", "3")
    studio.click_asset("archetypes/guard.json")
    studio.choose("Abilities", "club")
    studio.click(studio.inspector.button("Suspicion"))
    studio.choose("State", "state")
    assert supply_of(studio.world.agents["north"], "club").loaded == 3
    assert studio.world.agents["north"].spec.archetype.suspicion.writes.state == "state"
    studio.click_asset("abilities/club.json")
    studio.press("F2")
    assert list(abilities_of(studio.world.agents["north"].spec)) == ["mace"]


def test_teams_are_made_neutral_and_hostile_again_while_the_game_runs(studio):
    studio.session.send(Teleport("scout", (9.5, 1.5)))
    studio.window.commands["settings"].trigger()
    for attitude, target in (("neutral", None), ("hostile", "scout")):
        studio.choose("guards and intruders", attitude)
        studio.run(0.2)
        assert studio.world.agents["north"].keys["target"] == target
    assert not studio.workspace.unsaved
