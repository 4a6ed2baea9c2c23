"""Assets in subfolders, and the backups and data that released projects keep there."""

import json
import shutil
import subprocess

import pytest

from behaviours import BadInput
from levels import examples
from runtime import EditAssets, World, open_project
from runtime.godot.contents import contents_of
from runtime.godot.exporting import export_to_godot
from runtime.lint.checking import check_project
from runtime.lint.subfolders import levels_in_use
from runtime.names.references import asset_mentions
from runtime.packing.choosing import contents_of_game, contents_of_run
from runtime.packing.exporting import LintErrors, export_game
from runtime.project.asset_kinds import is_document
from runtime.project.creating import new_project
from runtime.scenarios.edits import KeptEdit, OldValue, edit_between, undone
from runtime.scenarios.knobs import knobs_of
from runtime.scenarios.lint import check_with_scenarios
from runtime.versioning.git import Repository
from tests.support.media import png, sheet
from tests.support.projects import file_away, link, write_files

WAIT = {"format": 1, "root": {"type": "Wait", "id": "top", "params": {"seconds": 9}}}
DEAD = {"type": "dead", "agent": "a"}
STALE = {"format": 1, "root": {"type": "NoSuchNode"}}


def copy_of(tmp_path, example="practice"):
    """As a release left it: `skulk new` would add to its project.json."""
    return shutil.copytree(examples.FOLDER / example, tmp_path / example)


def using_subfolders(folder):
    fields = json.loads((folder / "project.json").read_text())
    return write_files(folder, {"project.json": fields | {"assets_in_folders": True}})


def told(folder):
    return {one.file: (one.severity, one.message) for one in check_with_scenarios(open_project(folder))}


def course(project):
    world = World(project, seed=1)
    world.step(90)
    return world.level_name, {own: agent.at for own, agent in world.agents.items()}


@pytest.mark.parametrize("example", ["practice", "arena", "manor", "dungeon"])
def test_an_example_checks_and_packs_the_same_with_every_asset_in_a_subfolder(tmp_path, example):
    new_project(folder := tmp_path / "game", example)
    flat, filed = open_project(example), open_project(file_away(folder))
    assert [one.message for one in check_with_scenarios(filed)] == [
        one.message for one in check_with_scenarios(flat)
    ]
    levels = flat.library.names("levels")
    packed = contents_of_game(filed, levels).documents
    assert set(packed) == set(map(filed.library.file_like, contents_of_game(flat, levels).documents))
    assert all("/by kind/deep/" in file for file in packed.keys() - {"project.json"})
    assert knobs_of(filed).keys() == knobs_of(flat).keys()


def test_a_game_in_subfolders_runs_and_exports_as_it_did(tmp_path):
    new_project(folder := tmp_path / "game", "arena")
    project = open_project(file_away(folder))
    assert "tables/by kind/deep/weapons.csv" in export_game(project, tmp_path / "game.skulk")
    assert course(project) == course(open_project(tmp_path / "game.skulk")) == course(open_project("arena"))


def test_errors_uses_and_godots_plans_give_the_true_path(tmp_path):
    folder = file_away(copy_of(tmp_path), "a")
    project = open_project(folder)
    assert "archetypes/a/guard.json" in {one.file for one in asset_mentions(project, "trees/a/guard.json")}
    assert b"trees/a/spin.json" in contents_of(project).files["project/trees/spin.json"]
    write_files(folder, {"trees/a/spin.json": STALE})
    assert {one.file for one in check_project(open_project(folder)) if one.severity == "error"} == {
        "trees/a/spin.json"
    }


def test_a_released_project_runs_as_it_did_whatever_backups_it_has(tmp_path):
    folder = copy_of(tmp_path, "arena")
    fields = json.loads((folder / "project.json").read_text())
    fields.pop("start_level", None)
    backups = {
        "trees/old/bot.json": STALE,
        "trees/old/stale.json": STALE,
        "trees/old/torn.json": "{",
        "trees/old/twice.json": WAIT,
        "trees/older/twice.json": WAIT,
        "levels/old/a_first.json": {
            "format": 1,
            "tiles": ["..."],
            "agents": [{"at": [1, 0], "tree": "gone"}],
        },
        "tables/old/weapons.csv": "name,damage\nrifle,lots\n",
        "tables/old/spells.csv": "name,damage\nbolt,lots\n",
    }
    project = open_project(write_files(folder, backups | {"project.json": fields}))
    problems = check_project(project)
    assert {one.severity for one in problems} == {"warning"}
    assert {one.file for one in problems} == backups.keys()
    assert course(project) == course(open_project("arena"))
    with pytest.raises(LintErrors, match="a_first"):
        export_game(project, tmp_path / "old.skulk", ["a_first"])


def test_a_released_project_checks_tests_and_exports_as_it_did_until_it_asks_for_subfolders(skulk, tmp_path):
    folder = copy_of(tmp_path, "blank")
    level = json.loads(next(folder.glob("levels/*.json")).read_text())
    test = {"format": 1, "room": [4, 4], "seconds": 0.1, "agents": [{"id": "a", "at": [1.5, 1.5]}]}
    write_files(folder, {"scenarios/lives.json": test | {"expect": [{"when": "never", "that": [DEAD]}]}})
    packed = export_game(open_project(folder), tmp_path / "before.skulk")
    backups = {
        "levels/old/torn.json": "{",
        "levels/old/sound.json": level,
        "trees/old/stale.json": STALE,
        "archetypes/old/retired.json": {"format": 1, "tree": "stale"},
        "scenarios/old/dies.json": test | {"expect": [{"when": "never", "that": [DEAD | {"agent": "b"}]}]},
    }
    project = open_project(write_files(folder, backups))
    status, said, _ = skulk("check", folder)
    assert status == 0 and "torn.json:1:2: warning" in said and skulk("check", folder, "--strict")[0] == 1
    assert "to have them fail the check" in said
    status, _, said = skulk("test", folder)
    assert status == 0 and "scenarios/old/dies.json" in said
    assert export_game(project, tmp_path / "after.skulk") == packed
    assert "torn.json, trees/old/stale.json" in export_to_godot(project, tmp_path / "godot").summary
    export_game(project, tmp_path / "both.skulk", [project.level_name(), "sound"])
    assert "sound" in levels_in_use(open_project(tmp_path / "both.skulk"))

    write_files(folder, {"archetypes/new.json": {"format": 1, "tree": "stale"}})
    assert told(folder)["trees/old/stale.json"][0] == "error"
    write_files(folder, {"archetypes/new.json": {"format": 1}})
    assert (skulk("check", using_subfolders(folder))[0], skulk("test", folder)[0]) == (2, 2)


def test_a_file_that_hides_one_in_a_subfolder_fails_the_check_of_a_project_with_no_backups(tmp_path):
    folder = write_files(using_subfolders(copy_of(tmp_path)), {"trees/enemies/guard.json": WAIT})
    assert [(file, one[0]) for file, one in told(folder).items()] == [("trees/enemies/guard.json", "error")]
    assert course(open_project(folder)) == course(open_project("practice"))


def test_two_assets_of_one_name_are_an_error_that_names_both(tmp_path):
    folder = write_files(file_away(copy_of(tmp_path), "a"), {"trees/b/Spin.json": WAIT})
    assert told(folder) == {
        "trees/a/spin.json": ("error", 'trees/b/Spin.json is called "Spin" too; rename or remove one'),
        "trees/b/Spin.json": ("error", 'trees/a/spin.json is called "spin" too; rename or remove one'),
    }
    with pytest.raises(BadInput, match=r"trees/a/spin\.json: trees/b/Spin\.json"):
        World(open_project(folder))


@pytest.mark.parametrize(
    ("file", "blamed", "cause"),
    [
        ("trees/old/guard.json", "", "trees/guard.json is called"),
        ("trees/orc.jsonc", "", "only .json files"),
        ("trees/a/orc.json.txt", "", "only .json files"),
        ("tables/loot.json", "", "only .csv files"),
        ("tree/orc.json", "tree", "must be called trees"),
        ("declarations/old/game.json", "declarations/old", "no subfolders"),
        ("trees/" + "a/" * 17 + "orc.json", "trees" + "/a" * 17, "limit of 16 folders"),
    ],
)
def test_a_file_that_is_passed_over_is_warned_of(tmp_path, file, blamed, cause):
    quiet = {"trees/.old/guard.json": STALE, "trees/a/notes.md": "", "trees/a/.orc.json": "{"}
    ((own, (severity, message)),) = told(write_files(copy_of(tmp_path), {file: WAIT} | quiet)).items()
    assert (own, severity) == (blamed or file, "warning") and cause in message


def test_links_bring_in_nothing_from_outside(tmp_path):
    folder, outside = (
        using_subfolders(copy_of(tmp_path)),
        write_files(tmp_path / "outside", {"orc.json": WAIT}),
    )
    link(folder / "trees/shared", outside)
    link(folder / "trees/a/loop", folder / "trees")
    link(folder / "trees/a/imp.json", outside / "orc.json")
    assert {file: severity for file, (severity, _) in told(folder).items()} == {
        "trees/shared": "warning",
        "trees/a/loop": "warning",
        "trees/a/imp.json": "error",
    }
    assert open_project(folder).documents.keys() == open_project("practice").documents.keys()


@pytest.mark.parametrize("file", ["trees/../x.json", "trees//x.json", "trees/.a/x.json", "trees/a\\b/x.json"])
def test_a_path_from_a_file_or_a_game_cannot_leave_its_kinds_folder(file):
    assert not is_document(file)


def test_sheets_and_data_in_subfolders_stay_what_they_were(tmp_path):
    folder = copy_of(tmp_path)
    data = {
        "levels/data/waves.json": b'{"north":3}',
        "tables/en/text.csv": b"a\n1\n",
        "tables/fr/text.csv": b"a\n2\n",
    }
    art = {"looks/hero/hero.json": sheet("hero.png"), "looks/hero/hero.png": png()}
    look = {"looks/hero.json": {"format": 1, "picture": "looks/hero/hero.json"}}
    write_files(folder, data | art | look)
    assert {file for file, (_, message) in told(folder).items() if "not read" in message} == data.keys()
    fields = json.loads((folder / "project.json").read_text())
    write_files(folder, {"project.json": fields | {"include": ["levels/data", "tables/*/text.csv"]}})
    project = open_project(folder)
    assert "error" not in {severity for severity, _ in told(folder).values()}
    assert told(folder).keys().isdisjoint(data)
    assert project.media.files.keys() == art.keys()
    assert contents_of_run(project).files == data


def test_a_kept_edit_and_a_live_edit_find_an_asset_that_has_been_moved(tmp_path):
    flat, project = open_project("practice"), open_project(file_away(copy_of(tmp_path), "a"))
    earlier, lost = undone(project, KeptEdit((OldValue("archetypes/guard.json", ("speed",), 9),)))
    assert (lost, earlier.documents["archetypes/a/guard.json"]["speed"]) == ([], 9)
    assert edit_between(flat, project) == KeptEdit(())
    world = World(project)
    world.send(EditAssets({"trees/guard.json": project.documents["trees/a/guard.json"] | WAIT}))
    world.step(2)
    assert world.agents["gate"].mind.plan.root.cls.__name__ == "Wait"


def test_a_revision_from_git_has_its_assets_in_subfolders_as_assets(tmp_path):
    folder = file_away(copy_of(tmp_path))
    for words in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=a", "-c", "user.email=a@b.c", "commit", "-m", "a"],
    ):
        subprocess.run(["git", *words], cwd=folder, check=True, capture_output=True)
    then = Repository(folder).project_at()
    assert then.documents == open_project(folder).documents and not then.media.files
