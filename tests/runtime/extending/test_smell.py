"""The manual's sense of smell, from the file to an exported game."""

import json
import math
import shutil

import pytest

from behaviours import BadInput
from levels import examples
from runtime import GoTo, World, WriteKey, open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.lint.checking import check_project
from runtime.packing.exporting import export_game
from runtime.scenarios.lint import check_with_scenarios
from runtime.targets.run import Run
from tests.support.extending import EXAMPLES, SMELL_SECTION, add_examples, comes_back_the_same, edit, world_in

HIDING_PLACE = (21.5, 11.5)


@pytest.fixture
def hound(starter):
    """A blind sentry, beside the start of the thief's way round two corners."""
    add_examples(starter, "smell")
    edit(starter, "archetypes/sentry.json", sight=None, memory={}, **SMELL_SECTION)
    agents = [
        {"id": "north", "archetype": "sentry", "at": [3.5, 6.5]},
        {"id": "thief", "archetype": "runner", "at": [5.5, 6.5], "keys": {"goal": HIDING_PLACE}},
    ]
    edit(starter, "levels/yard.json", agents=agents)
    return starter


def smelled(events):
    return [event for event in events if event.kind == "smell"]


def test_it_is_one_file_of_under_80_lines():
    assert len(EXAMPLES["smell"].splitlines()) < 80


def test_a_blind_guard_follows_a_scent_round_corners_and_remembers_whose_it_is(hound):
    assert not [one for one in check_project(open_project(hound, trust=True)) if one.severity == "error"]
    world = world_in(hound)
    world.step(200)
    assert comes_back_the_same(world, 700)
    north = world.agents["north"]
    assert math.dist(north.at, HIDING_PLACE) < 1.5 and [other for other, _ in north.state.memories] == [
        "thief"
    ]


def test_practices_guards_track_the_scout_as_the_manual_says(tmp_path):
    folder = shutil.copytree(examples.FOLDER / "practice", tmp_path / "practice")
    add_examples(folder, "smell")
    edit(folder, "archetypes/guard.json", **SMELL_SECTION)
    assert check_project(open_project(folder, trust=True)) == []
    world = world_in(folder)
    world.send(GoTo("scout", (14.5, 19.5)))
    world.step(900)
    assert {event.subject for event in smelled(world.events())} == {"scout"}


def test_the_past_has_the_trail_as_it_was_and_resuming_repeats_the_run(hound):
    world = world_in(hound)
    smell, run, trails = world.project.code.classes[0], Run(world, Breakpoints()), {}
    for frame in range(200):
        trails[frame] = list(smell.of(world).trail)
        run.advance()
    final = world.state_hash()
    for frame in (150, 31, 100, 0):
        run.seek_frame(frame)
        assert smell.of(run.snapshot).trail == trails[frame]
    assert run.resume(100) and smell.of(run.snapshot).trail == trails[100]
    for _ in range(100):
        run.advance()
    assert run.target.state_hash() == final and run.ghost.difference is None


def test_why_gives_the_scent_as_the_cause_with_no_trust(hound, skulk, tmp_path):
    file = tmp_path / "run.skulkrec"
    assert skulk("run", hound, "--trust", "--seconds", "2", "--record", file)[0] == 0
    status, said, _ = skulk("explain", file, "--agent", "north")
    assert status == 0 and "north smelled thief at (" in said and "smell set last_seen" in said
    assert skulk("replay", file, "--verify")[0] == 2 and skulk("replay", file, "--verify", "--trust")[0] == 0


def test_an_exported_game_has_it(hound, tmp_path):
    export_game(open_project(hound, trust=True), tmp_path / "game.skulk")
    worlds = [world_in(source) for source in (hound, tmp_path / "game.skulk")]
    for world in worlds:
        world.step(120)
    assert smelled(worlds[0].events()) == smelled(worlds[1].events()) != []


def test_its_settings_and_keys_are_linted(hound):
    def errors(**smell):
        edit(hound, "archetypes/sentry.json", smell=smell)
        return " ".join(
            str(one) for one in check_project(open_project(hound, trust=True)) if one.severity == "error"
        )

    assert "sentry.json: smell.range: expected a number <= 50" in errors(range=51)
    assert "smell.writes.whose: needs a key of type actor" in errors(writes={"whose": "last_seen"})


@pytest.mark.parametrize("file", ["archetypes/sentry.json", "levels/yard.json", "project.json"])
def test_a_level_never_runs_without_a_sense_or_rule_that_it_asks_for(starter, file):
    add_examples(starter, "smell", "curfew")
    agents = json.loads((starter / "levels/yard.json").read_text())["agents"]
    sections = {"archetypes": SMELL_SECTION, "levels": {"agents": [agents[0] | SMELL_SECTION]}}
    edit(starter, file, **sections.get(file.partition("/")[0], {"curfew": {}}))
    with pytest.raises(BadInput, match=r"needs the class (Smell|Curfew) .* until it is trusted"):
        World(open_project(starter))
    for name in ("smell", "curfew"):
        (starter / f"nodes/{name}.py").write_text(EXAMPLES[name] + "\n1 / 0")
    with pytest.raises(BadInput, match=r"(?s)Python has an error.*ZeroDivisionError"):
        world_in(starter)


def test_an_untrusted_recording_has_no_false_problems(hound, skulk, tmp_path):
    skulk("run", hound, "--trust", "--seconds", "0.1", "--record", tmp_path / "run.skulkrec")
    assert check_with_scenarios(read_recording(tmp_path / "run.skulkrec").project) == []


def test_its_range_can_follow_a_key(hound):
    file = f"trees/{json.loads((hound / 'archetypes/sentry.json').read_text())['tree']}.json"
    keys = json.loads((hound / file).read_text()).get("keys", {})
    edit(hound, file, keys=keys | {"nose": {"type": "float", "default": 0}})
    edit(hound, "archetypes/sentry.json", smell=SMELL_SECTION["smell"] | {"range": {"key": "nose"}})
    world = world_in(hound)
    world.step(60)
    assert not smelled(world.events())
    world.send(WriteKey("north", "nose", 20))
    world.step(60)
    assert smelled(world.events())
