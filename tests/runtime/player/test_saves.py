import gzip
import json
import os
from pathlib import Path

import pytest

from behaviours.assets import limits
from behaviours.assets.problems import BadInput
from levels.examples import example_names
from runtime import Use, World, open_project
from runtime.features.match.player.terms import on_terms
from runtime.player.storage.identity import game_folder
from runtime.player.storage.saves import Saves, read_save
from runtime.player.storage.similarity import digests_of, is_revision_of
from runtime.project.creating import new_project
from runtime.project.project import Project
from tests.support.projects import file_away
from tests.support.trees import node, tree

SAMPLE = Path(__file__).parents[2] / "samples/save-1.skulksave"
KEYS = {"goal": {"type": "point"}}


def saved(project, frames=90):
    world, saves = World(project, seed=5), Saves(game_folder(project))
    world.step(frames)
    saves.write(world)
    return world, saves


def running(world, agent):
    return [node.plan.address for node in world.agents[agent].mind.running()]


def changed(**fields):
    return gzip.compress(json.dumps(json.loads(gzip.decompress(SAMPLE.read_bytes())) | fields).encode())


@pytest.mark.parametrize("example", example_names())
def test_a_continued_game_goes_on_as_the_one_that_was_saved(example):
    world, saves = saved(open_project(example))
    continued = saves.resume(open_project(example), saves.latest)
    for each in (world, continued):
        each.step(90)
    assert continued.state_hash() == world.state_hash()


def test_the_sample_save_still_continues(starter):
    world = Saves(game_folder(open_project(starter))).resume(open_project(starter), SAMPLE)
    assert world.frame == 90 and world.agents["thief"].at != World(open_project(starter)).agents["thief"].at
    world.step(30)


def continued_from_release(example):
    project = open_project(example)
    return Saves(game_folder(project)).resume(project, SAMPLE.with_name(f"save-1-{example}.skulksave"))


def test_a_duel_that_the_first_release_saved_in_mid_charge_goes_on_with_the_new_moves():
    world = continued_from_release("duel")
    hero, knight = world.agents["hero"], world.agents["knight"]
    assert (world.frame, hero.at, hero.health, knight.health) == (180, (16.5, 13.5), 85, 220)
    world.step(240)
    assert hero.health < 85
    world.step(60)
    world.send(Use("hero", "roll", (10, 13.5)))
    world.step(30)
    assert "roll" in [event.subject for event in world.events("hero") if event.kind == "used"]


def test_a_match_that_the_first_release_saved_goes_on_with_its_survivors_on_its_map():
    world = continued_from_release("arena")
    assert (world.frame, list(world.agents)) == (600, ["bot 1", "bot 2", "bot 3", "bot 5"])
    saved_in = World(Project(read_save(SAMPLE.with_name("save-1-arena.skulksave")).documents), seed=3)
    assert (world.grid.tiles == saved_in.grid.tiles).all()
    world.step(900)
    assert any(event.kind == "died" for event in world.events())


@pytest.mark.parametrize("example", ["", "arena"])
def test_a_save_goes_on_after_the_assets_have_moved_to_subfolders(starter, tmp_path, example):
    if example:
        new_project(starter := tmp_path / example, example)
    played = open_project(starter)
    world, saves = saved(on_terms(played, "arena", {"bots": 2}) if example else played, 30)
    moved = open_project(file_away(starter))
    continued = Saves(game_folder(moved)).resume(moved, saves.latest)
    for each in (world, continued):
        each.step(30)
    assert {own: one.at for own, one in continued.agents.items()} == {
        own: one.at for own, one in world.agents.items()
    }
    assert all(
        running(continued, own) == running(world, own) for own, one in world.agents.items() if one.mind
    )
    assert is_revision_of(digests_of(played.documents), digests_of(moved.documents))


@pytest.mark.parametrize("change", [{"seed": 77}, {"fences": 0}, {"high_ground": False}])
def test_a_saved_match_keeps_its_map_when_an_update_changes_the_generator(change):
    old = open_project("arena")
    world, saves = saved(old, 30)
    level = old.documents[file := old.library.file("levels", "arena")]
    update = old.edited({file: level | {"generator": level["generator"] | change}})
    assert saves.resume(update, saves.latest).level.document == world.level.document


def test_after_an_update_only_the_trees_that_no_longer_fit_start_again(starter):
    old = open_project(starter)
    world, saves = saved(old)
    update = old.edited({"trees/errand.json": tree(node("Wait", id="fresh", seconds=9), KEYS)})
    continued = saves.resume(update, saves.latest)
    assert continued.agents["thief"].at == world.agents["thief"].at
    for each in (world, continued):
        each.step(5)
    assert running(continued, "thief") == ["fresh"]
    assert continued.agents["north"].at == world.agents["north"].at
    saves.write(continued)
    assert saves.resume(update, saves.latest).state_hash() == continued.state_hash()


@pytest.mark.parametrize("name", ["Nap", "Doze"])
def test_a_save_continues_after_the_games_own_python_has_changed(starter, name):
    def release(name, body):
        (starter / "nodes").mkdir(exist_ok=True)
        (starter / "nodes/mine.py").write_text(
            f"from behaviours import *\nfrom py_trees.common import Status\nclass {name}(Task):\n{body}"
        )
        (starter / "trees/errand.json").write_text(json.dumps(tree(node(name, id="own"), KEYS)))
        return open_project(starter, trust=True)

    update = "    def update(self): return Status.RUNNING\n"
    _, saves = saved(release("Nap", update))
    starts = "    n: int = param(2, doc='N.')\n    began: int = state(0)\n    def initialise(self): self.began = self.n\n"
    world = saves.resume(release(name, starts + update), saves.latest)
    world.step(2)
    assert world.frame == 92 and world.agents["thief"].mind.parts["own"].began == 2


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SAMPLE.read_bytes()[:-3], "cut short"),
        (SAMPLE.read_bytes()[:200] + b"?" + SAMPLE.read_bytes()[201:], "damaged"),
        (b"", "cut short"),
        (b"Dear diary", "not a Skulk save"),
        (changed(format=2), "upgrade Skulk"),
        (changed(game="Other"), 'a save of "Other"'),
        (changed(level="attic"), "no longer has"),
        (changed(padding="x" * (2 << 20)), "more than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_save_is_refused_and_kept_and_never_takes_a_good_ones_place(
    skulk, starter, monkeypatch, data, words
):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1 << 20)
    project = open_project(starter)
    saved(project, 10)
    world, saves = saved(project, 20)
    saves.latest.write_bytes(data)
    status, _, error = skulk("play", starter, "--save", saves.latest)
    assert status == 2 and "latest.skulksave" in error and words in error
    with pytest.raises(BadInput):
        saves.resume(project, saves.latest)
    saves.write(world)
    assert (read_save(saves.previous).frame, read_save(saves.latest).frame) == (10, 20)
    assert saves.latest.with_stem("latest-kept-1").read_bytes() == data


def test_a_save_whose_state_makes_no_sense_is_refused(starter, tmp_path):
    (path := tmp_path / "odd.skulksave").write_bytes(changed(state=read_save(SAMPLE).state | {"trees": {}}))
    with pytest.raises(BadInput, match="damaged"):
        Saves(game_folder(open_project(starter))).resume(open_project(starter), path)


def test_a_full_disk_leaves_the_last_save_whole(starter, monkeypatch):
    world, saves = saved(open_project(starter))
    world.step()

    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(BadInput, match="No space"):
        saves.write(world)
    assert read_save(saves.latest).frame == 90 and list(saves.latest.parent.iterdir()) == [saves.latest]
