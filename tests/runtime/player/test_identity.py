"""Whose saves and characters are whose."""

import json
import os
import shutil
from pathlib import Path

import pytest

from runtime import World, open_project
from runtime.features.rpg.player.roster import Roster, read_character, stem_of
from runtime.features.rpg.rules import rules_of
from runtime.packing.exporting import export_game
from runtime.player.storage.identity import game_folder
from runtime.player.storage.saves import Saves
from runtime.project.creating import new_project
from runtime.project.settings import new_id
from tests.support.delver import GAME
from tests.support.projects import write_files
from tests.support.trees import node, tree

SAMPLES = Path(__file__).parents[2] / "samples"
SAVE, HERO, OLD_GAME = (
    SAMPLES / name for name in ("save-1.skulksave", "character-1.skulkhero", "game-1.skulk")
)
UPDATE = {"trees/errand.json": tree(node("Wait", seconds=9), {"goal": {"type": "point"}})}


def save(source, frames):
    world = World(project := open_project(source))
    world.step(frames)
    (saves := Saves(game_folder(project))).write(world)
    return saves.latest


def continued(source):
    """The frame that Continue goes on from, if there is a save."""
    saves = Saves(game_folder(project := open_project(source)))
    return saves.resume(project, saves.latest).frame if saves.latest.exists() else None


def set_fields(folder, **fields):
    return write_files(folder, {"project.json": json.loads((folder / "project.json").read_text()) | fields})


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def named(player_home):
    """The folder in which the last release kept the saves of every game called Starter."""
    return write_files(player_home / "games/starter", {"latest.skulksave": SAVE.read_bytes()})


@pytest.mark.parametrize("has_ids", [True, False])
def test_two_games_of_one_name_keep_their_own_saves(skulk, tmp_path, has_ids):
    games = [tmp_path / owner / "my-game" for owner in ("ann", "bo")]
    for game in games:
        assert skulk("new", game)[0] == 0
        if not has_ids:
            set_fields(game, id="")
    anns = save(games[0], 3)
    assert continued(games[1]) is None
    save(games[1], 5)
    assert [continued(game) for game in games] == [3, 5]
    status, _, error = skulk("play", games[1], "--save", anns)
    assert status == 2 and "another game" in error


@pytest.mark.parametrize("given", ["", "mine", "../../CON"])
def test_a_game_keeps_its_saves_when_it_is_renamed_edited_and_moved(starter, tmp_path, player_home, given):
    assert save(set_fields(starter, id=given), 3).parent.parent == player_home / "games"
    renamed = write_files(set_fields(starter, name="Heist"), UPDATE).rename(tmp_path / "heist")
    before = contents(renamed)
    assert continued(renamed) == 3 and contents(renamed) == before
    moved = shutil.copytree(renamed, tmp_path / "other disk/heist")
    shutil.rmtree(renamed)
    assert continued(moved) == 3


def test_a_game_put_where_a_renamed_one_was_does_not_take_its_saves(starter, tmp_path):
    save(starter, 3)
    renamed = starter.rename(tmp_path / "first")
    assert continued(shutil.copytree(renamed, starter)) is None and continued(renamed) == 3


def test_a_project_and_its_exports_share_saves_by_id(starter, tmp_path):
    save(set_fields(starter, id=new_id()), 3)
    export_game(open_project(set_fields(starter, name="Sequel")), tmp_path / "game.skulk")
    assert continued(tmp_path / "game.skulk") == 3


def test_a_game_that_is_given_an_id_keeps_its_latest_save(starter, named, tmp_path):
    os.utime(named / "latest.skulksave", (1e9, 1e9))
    save(starter, 3)
    export_game(open_project(set_fields(starter, id=new_id(is_new_game=False))), tmp_path / "game.skulk")
    assert [continued(game) for game in (tmp_path / "game.skulk", starter)] == [90, 3]


def test_an_export_with_no_id_keeps_its_saves_when_it_is_renamed_or_updated(starter, tmp_path):
    save(game := shutil.copy(OLD_GAME, tmp_path / "a.skulk"), 3)
    game = game.rename(tmp_path / "b.skulk")
    assert continued(game) == 3
    export_game(open_project(write_files(starter, UPDATE)), game)
    assert continued(game) == 3
    game.unlink()
    export_game(open_project(set_fields(starter, id="at last")), game := tmp_path / "c.skulk")
    assert continued(game) == 3
    export_game(open_project("blank").edited({"project.json": {"name": "Starter"}}), tmp_path / "b.skulk")
    assert continued(tmp_path / "b.skulk") is None


def test_a_save_kept_by_name_is_carried_over_and_left_as_it_was(starter, named):
    assert continued(OLD_GAME) == continued(starter) == 90
    save(starter, 3)
    assert continued(set_fields(starter, name="Heist")) == 3
    assert contents(named) == {named / "latest.skulksave": SAVE.read_bytes()}


def test_a_save_kept_by_name_is_not_taken_by_another_game_of_that_name(starter, named, tmp_path):
    new_project(unlike := tmp_path / "unlike")
    new = set_fields(shutil.copytree(starter, tmp_path / "new"), id=new_id())
    assert continued(set_fields(unlike, name="Starter", id="")) is None and continued(new) is None
    assert continued(starter) == 90
    assert continued(write_files(shutil.copytree(starter, tmp_path / "less like"), UPDATE)) is None


def test_an_updated_game_finds_its_save_behind_one_that_is_not_its_own(starter, named):
    write_files(named, {"previous.skulksave": SAVE.read_bytes(), "latest.skulksave": "damaged"})
    assert continued(write_files(starter, UPDATE)) == 90


def test_saves_that_cannot_be_copied_are_tried_again(starter, named, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", fail)
        assert "No space" in game_folder(open_project(starter)).trouble
    assert continued(starter) == 90


def test_characters_kept_by_name_go_once_to_the_game_whose_items_they_carry(player_home):
    hero = read_character(HERO)
    old = player_home / f"games/dungeon/characters/{stem_of(hero.name)}.skulkhero"
    write_files(old.parent, {old.name: HERO.read_bytes()})
    bare = {"project.json": {"name": "Dungeon", "rpg": {}}}
    other = open_project("blank").edited(bare)
    assert rules_of(other) and not Roster(game_folder(other).path).entries()
    [entry] = Roster(game_folder(GAME).path).entries()
    assert entry.character == hero
    entry.file.delete()
    assert not Roster(game_folder(GAME).path).entries() and old.read_bytes() == HERO.read_bytes()


def test_the_sample_record_still_says_whose_a_folder_is(starter, player_home):
    record = json.loads((SAMPLES / "game-record-1.json").read_text()) | {"path": str(starter)}
    write_files(player_home / "games", {"old.1.json": record, "old.1/latest.skulksave": SAVE.read_bytes()})
    assert continued(starter) == 90


def test_each_way_of_starting_a_project_gives_it_an_id_of_its_own(skulk, tmp_path):
    skulk("new", tmp_path / "a", "--from", "practice")
    skulk("new", tmp_path / "b", "--from", "practice")
    skulk("import", SAMPLES / "imported-1.xml", "--into", tmp_path / "c")
    ids = {open_project(tmp_path / name).documents["project.json"]["id"] for name in "abc"}
    assert len(ids) == 3 and all(ids)
