"""The add-on as a game uses it. The scenes of scripts/game.gd all run in one process."""

import json
import re
import shutil

import pytest

from behaviours.engine.engine import Engine
from runtime.godot.exporting import export_to_godot
from runtime.project.folder import open_project
from tests.support.godot import SCRIPTS, needs_godot, run_script
from tests.support.godot_project import LAPS, SAMPLES, write_project
from tests.support.trees import compiled

pytestmark = needs_godot
# Most are made on each of four frames.
MISTAKES = [
    'trees/dog.json: Bark (bark): the key barks of rex cannot be set: expected a whole number, got "many"',
    "trees/dog.json: Bark (bark): update gave 7, not RUNNING, SUCCESS or FAILURE",
    "trees/measure.json: Assign (sum): the function position_of cannot give a Vector3",
    'trees/measure.json: the key gap of ann cannot be set: expected a number, got "far"',
]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """A Godot project that an export has started, beside the Skulk project."""
    folder = tmp_path_factory.mktemp("godot") / "mon jeu é"
    export_to_godot(open_project(str(write_project(folder.with_name("design"))), False), folder)
    shutil.copytree(SCRIPTS, folder, dirs_exist_ok=True)
    (folder / "addons/skulk/project/trees/newer.json").write_text('{"format": 2, "name": "newer"}')
    (folder / "samples/trees").mkdir(parents=True)
    shutil.copy(SAMPLES / "plan-1.json", folder / "samples/trees")
    shutil.copy(SAMPLES / "godot-state-1.bin", folder / "samples")
    return folder


@pytest.fixture(scope="module")
def played(game):
    return run_script(game, "game.gd", *re.findall(r"^func ([a-z]\w+)", (game / "game.gd").read_text(), re.M))


@pytest.fixture(scope="module")
def seen(played):
    return json.loads(played.stdout)


def test_a_games_task_gets_its_parameters_and_sleeps_until_it_is_woken(seen):
    assert seen["own_task"] == ["angry (1.0, 2.0) 3", "woken", "angry (1.0, 2.0) 2", "aborted", 2]


def test_keys_and_states_have_signals(seen):
    assert seen["signals"] == ["+calm", True, "-calm", "+alert"]


def test_only_the_agents_that_watch_a_key_wake_for_it(seen):
    assert seen["sleeping"] == [50, 0, 0, 20, 0]


def test_a_tree_can_watch_more_keys_than_an_integer_has_bits(seen):
    assert seen["many_keys"] == [69, 64, 63, 1, 0]


def test_an_archetype_gives_what_it_inherits_its_keys_and_its_slots(seen):
    assert seen["archetype"] == ["red", 3, "leader", 4.5, ["alarm"]]


def test_expressions_ask_the_game_where_an_actor_is(seen):
    assert seen["asking"] == [5, None, [2, 3], 'expected a number, got "far"']


def test_agents_can_be_removed_from_a_signal_during_a_pass(seen):
    assert seen["removing_in_a_pass"] == [0, 1, 0, False]


def test_errors_name_the_tree_and_the_node(seen):
    unregistered, of_wrong_kind, lacking, no_function, missing, newer, other_agents, junk = seen["errors"]
    bark = "trees/dog.json: Bark (bark): "
    assert unregistered == bark + "the game has registered no script for the task Bark"
    assert of_wrong_kind == bark + "the script of Bark must extend SkulkTask"
    assert bark + "the script of Bark needs a variable called times" in lacking.split("\n")
    assert (
        no_function
        == "trees/measure.json: Assign (sum): the game has supplied no function called position_of"
    )
    assert "trees/cat.json is missing; the exported trees are: dog, hold" in missing
    assert "newer.json: its format is newer than this add-on" in newer
    assert other_agents == "the state cannot be restored: it has no agent ann, which must be removed first"
    assert junk == "the state cannot be restored: it is not a state that Skulk saved"


def test_godot_reports_those_errors_and_no_other_fault_or_leak(played, seen):
    reported = re.findall(r"^[A-Z ]*(?:ERROR|WARNING): (.*)", played.stderr, re.M)
    faults = [fault.split("\n")[0] for fault in seen["errors"]]
    assert reported == ["Skulk: " + fault for fault in faults + MISTAKES]
    assert seen["mistakes"] == [0, None]


def test_a_task_that_ends_as_it_breaks_the_guard_above_it_is_not_aborted(seen):
    assert seen["last_write"] == [3, 4]


def test_a_paused_agent_answers_what_happened_meanwhile_when_it_goes_on(seen):
    assert seen["pausing"] == ["calm", "alert", "alert"]


def test_a_tree_edited_since_a_save_starts_again_with_its_keys_and_lets_go_of_what_it_held(seen):
    assert seen["edited_since_the_save"] == [4, 2, False, []]


def test_a_save_keeps_a_shared_key_that_no_agent_has_just_then(seen):
    assert seen["shared_key_with_no_agent"] is True


def test_a_plan_and_a_state_of_format_1_go_on_as_skulk_does(seen):
    engine = Engine(seed=7)
    keys, expected = engine.add("ann", compiled(LAPS)).keys, [True, 100]
    for _ in range(100):
        engine.step()
    expected += [keys["laps"].value, pytest.approx(list(keys["spot"].value)), keys["busy"].value]
    for _ in range(100):
        engine.step()
    assert seen["stored_samples"] == [*expected, keys["laps"].value]


def test_a_second_has_sixty_frames_at_any_rate_of_physics(seen):
    assert seen["physics_rates"] == [120, 120, 120]


def test_the_trace_script_prints_what_skulk_trace_prints_whatever_the_game_autoloads(game, skulk, tmp_path):
    game = shutil.copytree(game.parent, tmp_path / "copy") / game.name
    (game / "loud.gd").write_text(
        'extends Node\nfunc _init(): print("made")\nfunc _ready(): print("ready")\n'
    )
    with (game / "project.godot").open("a") as settings:
        settings.write('[autoload]\nLoud="*res://loud.gd"\n')
    options = ["--frames", "90", "--seed=5", "--set", "3:a=true", "--set", "9:x=0.05", "--set", "30:x=-1"]
    expected = skulk("trace", game.with_name("design") / "trees/odd.json", *options)
    done = run_script(game, "addons/skulk/trace.gd", "odd", *options)
    assert (done.returncode, done.stdout, done.stderr) == expected
    assert "start plain" in done.stdout and "\\x1b" in done.stdout and "is negative" in done.stderr
    assert "start bodiless" in done.stdout and "it needs a world to act on" in done.stderr


def test_the_trace_script_refuses_a_value_that_does_not_fit(game):
    done = run_script(game, "addons/skulk/trace.gd", "odd", "--set", "3:a=7.5")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "error: --set 3:a=7.5: expected true or false, got 7.5\n"
