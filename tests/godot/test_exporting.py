"""`skulk export --to godot`. None of this needs Godot."""

import json

import msgspec
import pytest

from behaviours.expressions.functions import FUNCTIONS
from behaviours.plan.data import PlanData
from behaviours.plan.writing import plan_data
from behaviours.trees.catalog import worldless_nodes
from runtime.godot.needs import addon_types
from tests.support.godot_project import LAPS, SAMPLES, write_project
from tests.support.trees import compiled


@pytest.fixture
def design(tmp_path):
    return write_project(tmp_path / "design")


@pytest.fixture
def addon(tmp_path):
    return tmp_path / "game/addons/skulk"


@pytest.fixture
def export(skulk, design, tmp_path):
    return lambda *more: skulk("export", design, "--to", "godot", "-o", tmp_path / "game", *more)


def files_in(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def test_the_report_lists_what_the_game_must_supply_and_what_cannot_run(export):
    status, out, _ = export()
    assert status == 0
    assert out.splitlines()[1:] == [
        "The game must supply:",
        "  task Bark: trees/dog.json, trees/limited.json",
        "    Register a script for each. Until then, a tree that has one is refused.",
        "These cannot run in Godot, and nor can a tree that has one:",
        "  composite ReactiveSequence: trees/reactive.json",
    ]


def test_the_report_leaves_to_the_game_only_the_sense_of_a_guard_that_the_addon_lacks(skulk, tmp_path):
    _, out, _ = skulk("export", "practice", "--to", "godot", "-o", tmp_path / "game")
    assert out.splitlines()[2:] == [
        "  sense evidence: archetypes/guard.json, archetypes/lookout.json",
        "    Agents run without such a sense, and notice nothing by it unless the game writes its keys.",
    ]


def test_exporting_again_changes_only_what_is_skulks_and_is_out_of_date(export, design, addon, tmp_path):
    export()
    (tmp_path / "game/project.godot").write_text("config_version=5\n; mine\n")
    (addon / "project/trees/mine.json").write_text("{}")
    (addon / "runner.gd").write_bytes((addon / "runner.gd").read_bytes().replace(b"\n", b"\r\n"))
    before = files_in(tmp_path / "game")
    (design / "trees/reactive.json").unlink()
    (design / "trees/odd.json").write_text(json.dumps(LAPS))
    assert "2 files written, 1 removed" in export()[1]
    after = files_in(tmp_path / "game")
    changed = {path.name for path in before | after if before.get(path) != after.get(path)}
    assert changed == {"reactive.json", "odd.json", "sources.json", "exported.json"}


def test_a_file_that_was_edited_in_the_game_is_replaced_only_by_force(export, addon):
    export()
    (addon / "runner.gd").write_text("# mine")
    before = files_in(addon)
    status, _, err = export()
    assert status == 2 and "runner.gd: it is not as Skulk wrote it" in err
    assert files_in(addon) == before
    assert export("--force")[0] == 0
    assert "SkulkRunner" in (addon / "runner.gd").read_text()


def test_a_list_of_exported_files_cannot_name_one_outside_its_folder(export, addon, tmp_path):
    export()
    (addon / "exported.json").write_text('{"format": 1, "files": {"../../project.godot": "0"}}')
    assert "is outside its folder" in export()[2]
    assert export("--force")[0] == 0
    assert (tmp_path / "game/project.godot").exists()


def test_a_list_of_format_1_still_says_which_files_are_skulks(export, addon):
    export()
    (addon / "exported.json").write_bytes((SAMPLES / "godot-exported-1.json").read_bytes())
    (addon / "project/trees/plan-1.json").write_bytes((SAMPLES / "plan-1.json").read_bytes())
    assert "0 files written, 1 removed" in export()[1]


def test_a_folder_that_is_no_godot_project_is_left_alone(skulk, design):
    status, _, err = skulk("export", design, "--to", "godot", "-o", design)
    assert status == 2 and "it has no project.godot" in err
    assert not (design / "addons").exists()


def test_a_project_with_an_error_is_not_exported(export, design, tmp_path):
    (design / "trees/odd.json").write_text('{"root": {"type": "Wiat"}}')
    status, out, err = export()
    assert (status, out) == (1, "Nothing was exported.\n") and "trees/odd.json" in err
    assert not (tmp_path / "game").exists()


def test_an_unchanged_tree_keeps_the_plan_that_saved_games_were_made_with():
    stored = msgspec.json.decode((SAMPLES / "plan-1.json").read_bytes(), type=PlanData)
    assert msgspec.json.encode(plan_data(compiled(LAPS), FUNCTIONS)) == msgspec.json.encode(stored)


def test_the_addon_has_every_native_node_that_needs_no_world():
    assert addon_types() == {
        name for name, cls in worldless_nodes().items() if ".btcpp." not in cls.__module__
    }
