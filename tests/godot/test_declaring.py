"""A game's scripts become types in the palette, and a tree that uses them runs in the game."""

import json
import shutil

import pytest

from behaviours.assets.problems import Report
from runtime.godot.exporting import export_to_godot
from runtime.lint.checking import check_project
from runtime.project.folder import open_project
from runtime.project.own_code import built_in_nodes
from tests.support.godot import SCRIPTS, needs_godot, run_script
from tests.support.godot_project import SAMPLES
from tests.support.godot_scenes import write_design
from tests.support.trees import key, node, stub, tree

pytestmark = needs_godot
STUBS = {"Howl": {"seconds": 0.1, "result": "failure"}, "Gone": {"seconds": 2}}
KEYS = {"howls": {"type": "int"}, "food": {"type": "float", "default": 3}, "far": {"type": "float"}}
FILE = "declarations/godot.json"


def wolf(**given):
    on, services = [node("IsHungry", food="food", abort="both")], [node("Sniff", interval=9, deeply=True)]
    howl = node("Howl", count="howls", on=on, services=services, **given)
    return tree(node("Selector", howl, stub("rest")), KEYS)


def declare(game, folder="res://ai"):
    return run_script(game, "addons/skulk/declare.gd", "../design", folder)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("declaring") / "game"
    design = write_design(folder.with_name("design"), {"project": {"name": "Wolves"}})
    export_to_godot(open_project(str(design), False), folder)
    shutil.copytree(SCRIPTS, folder, dirs_exist_ok=True)
    write_design(design, {"declarations/godot": {"nodes": {}, "stubs": STUBS}})
    done = declare(folder)
    assert (done.returncode, done.stderr) == (0, "")
    return folder


@pytest.fixture(scope="module")
def design(game):
    return game.with_name("design")


@pytest.fixture(scope="module")
def seen(game, design):
    given = {"mood": "angry", "stance": "on_guard", "times": 3, "carries": key("far"), "at": [1, 2]}
    write_design(design, {"trees/wolf": wolf(**given, notes=[7])})
    export_to_godot(open_project(str(design), False), game)
    (game / "sample").mkdir()
    shutil.copy(SAMPLES / "godot-sources-1.json", game / "sample/sources.json")
    (design / FILE).write_text(json.dumps(json.loads((design / FILE).read_bytes())))
    (write_design(game.with_name("merged"), {"declarations/godot": {}}) / FILE).write_text("<<<<<<< HEAD")
    done = run_script(game, "wolf.gd")
    assert done.stderr == ""
    return json.loads(done.stdout)


def test_exported_variables_become_parameters(design):
    catalog = open_project(str(design), False).catalog
    assert [catalog[name].kind for name in ("Howl", "IsHungry", "Sniff")] == ["task", "condition", "service"]
    assert catalog["Howl"].summary().startswith("Howls at a place. The game")
    howl = catalog["Howl"].params
    values = {name: (str(one.types[0].name), one.default) for name, one in howl.items() if one.role != "key"}
    assert json.loads(json.dumps(values)) == {
        "mood": ["enum", "wary"],
        "stance": ["enum", "at_ease"],
        "times": ["int", 2],
        "carries": ["float", 0.1],
        "at": ["point", None],
        "from": ["point", [0.1, 2]],
        "notes": ["list", [1, 2]],
        "whom": ["actor", None],
    }
    assert [howl[name].doc for name in ("mood", "stance", "times")] == ["How it sounds.", "", "How often."]
    assert howl["stance"].types[0].values == ("at_ease", "on_guard")
    limits = [(one.minimum, one.maximum, one.unit) for one in (howl["times"], howl["carries"])]
    assert limits == [(1, 9, ""), (0, None, "m")]
    keys = howl["count"], howl["echo"], catalog["IsHungry"].params["food"]
    uses = [(one.reads, one.writes, one.required) for one in keys]
    assert uses == [(True, True, True), (False, True, False), (True, False, True)]


def test_a_tree_is_checked_against_a_variables_range(design):
    report = Report()
    open_project(str(design), False).edited({"trees/wolf.json": wolf(times=10)}).plan("wolf", report)
    assert "10 is above the maximum of 9" in str(report.errors)


def test_an_exported_tree_runs_the_scripts_with_the_designers_values(seen):
    assert seen["fed"] == []
    assert seen["hungry"][:2] == [True, ["angry", 5, 0, "(1.0, 2.0)", [7], "", None]]
    assert seen["howls"] == 3 * (len(seen["hungry"]) - 1)


def test_sources_of_format_1_are_read_as_the_files_that_were_exported(seen):
    fault, begin = seen["sources"]
    assert fault == ""
    assert json.loads(begin["documents"])["trees/nap.json"]["root"] == node("Wait", seconds=1 / 3)


def test_the_designers_stubs_are_kept(design):
    assert json.loads((design / FILE).read_bytes())["stubs"] == STUBS


def test_an_unchanged_file_is_not_rewritten(seen, design):
    assert seen["again"] == "" and "\n" not in (design / FILE).read_text()


def test_each_variable_that_cannot_be_a_parameter_is_named_and_nothing_is_written(game, design):
    (game / "odd").mkdir()
    (game / "odd/broken.gd").write_text("func (")
    (game / "odd/paint.gd").write_text(
        'extends "res://addons/skulk/engine/task.gd"\n'
        "@export var tint := Color.RED\n@export_range(1, 2) var coats := 0\n"
    )
    before, done = (design / FILE).read_bytes(), declare(game, "odd")
    assert (done.returncode, (design / FILE).read_bytes()) == (2, before)
    assert [line for line in done.stderr.splitlines() if line.startswith("error: ")] == [
        "error: Godot does not know names such as SkulkTask yet; open the project in its editor, "
        "or run it with --import",
        "error: res://odd/broken.gd: Godot cannot compile it",
        "error: res://odd/paint.gd: tint: Skulk has no type for Color",
        "error: res://odd/paint.gd: coats: its default of 0 is outside its range",
    ]


def test_a_type_that_two_games_declare_differently_is_an_error(design):
    project, other = open_project(str(design), False), json.loads((design / FILE).read_bytes())
    other["nodes"]["IsHungry"]["doc"] = "Only its wording differs."
    other["nodes"]["Howl"]["params"].pop()
    problems = check_project(project.edited({"declarations/game.json": other}))
    assert [str(one) for one in problems if one.file == FILE] == [
        f"{FILE}: nodes.Howl: declarations/game.json declares it differently; make them agree, or remove one"
    ]


@pytest.mark.parametrize("types", [None, "godot-types-1.json"])
def test_a_script_that_stands_for_one_of_skulks_types_does_not_replace_it(game, tmp_path, types):
    game = shutil.copytree(game, tmp_path / "game")
    if types:
        shutil.copy(SAMPLES / types, game / "addons/skulk/project/types.json")
    (game / "arms").mkdir()
    task = 'extends "res://addons/skulk/engine/task.gd"\n'
    (game / "arms/use_ability.gd").write_text(
        task + '@export var ability := ""\nvar target: Variant\n@export var approach := false\n'
    )
    (game / "arms/reload.gd").write_text(task + '@export var gun := "## 1" ## Which one.\n')
    design = write_design(game.with_name("armed"), {})
    done = run_script(game, "addons/skulk/declare.gd", "../armed", "arms")
    assert "reload.gd: it hides Skulk's Reload; to stand for it, add: ability" in done.stdout
    catalog = open_project(str(design), False).catalog
    assert catalog["UseAbility"] is built_in_nodes()["UseAbility"]
    assert catalog["Reload"].params["gun"].doc == "Which one."


def test_a_file_that_cannot_be_read_is_left_as_it_is(seen, game):
    assert "godot.json: line 1: " in seen["merged"]
    assert (game.with_name("merged") / FILE).read_text() == "<<<<<<< HEAD"
