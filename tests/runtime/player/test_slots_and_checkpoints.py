"""Slots, quicksaves and checkpoints: there is always a save to go back to."""

import os
import shutil
from pathlib import Path

import pytest

from runtime import Kill, Teleport, World, open_project
from runtime.lint.checking import check_project
from runtime.player.menus.countdown import Countdown
from runtime.player.modes import save_cards
from runtime.player.running import clock
from runtime.player.storage.identity import game_folder
from runtime.player.storage.save_list import SaveList
from runtime.player.storage.saves import SaveDetails, read_save
from tests.support.gamer import field

SAMPLES = Path(__file__).parents[2] / "samples"
GATE = {"id": "north_gate", "at": [20, 4], "size": [3, 3], "checkpoint": True}


def road(**level):
    hero = {"id": "me", "player": True, "team": "us", "at": [5, 5], "health": 100}
    return field("blank", [hero], **{"objective": {"survive": "us"}, "zones": [GATE]} | level)


def playing(launch, project=None):
    player = launch(project or road())
    player.choose("Play")
    player.run(0)
    return player


def do(player, command, seconds=0.2):
    player.window.game.send(command)
    player.run(seconds)


def listed(saves):
    return [(entry.kind, saves.summary(entry.path).frame) for entry in saves.entries()]


def test_a_save_made_moments_before_a_defeat_gives_way_to_the_one_before(launch):
    player = playing(launch)
    player.run(1)
    player.press("F5")
    player.run(6)
    player.press("F5")
    do(player, Kill("me"))
    assert (player.page, player.current) == ("Defeat", "Load an earlier save")
    player.press("F8")
    assert player.world.frame == 420
    do(player, Kill("me"))
    player.press("Return")
    assert (player.page, player.world.frame) == (None, 60)
    player.run(5)
    do(player, Kill("me"))
    player.choose("Load the last save")
    assert player.world.frame == 60


def test_with_only_a_hopeless_save_a_defeat_offers_to_start_again(launch):
    player = playing(launch)
    player.press("F5")
    do(player, Kill("me"))
    assert player.titles[:3] == ["Play again", "Load the last save", "Load"]
    player.press("F5")
    assert len(player.window.saves.entries()) == 1


def test_a_loaded_game_stands_still_until_its_countdown_ends(launch, monkeypatch):
    player = playing(launch)
    player.press("F5", "F8")
    count, game = player.window.showing.findChild(Countdown), player.window.game
    for tenth in range(1, 36):
        monkeypatch.setattr(clock, "perf_counter", lambda tenth=tenth: tenth / 10)
        game.tick()
        if tenth == 28:
            assert count.isVisible() and game.world.frame == 0
    assert not count.isVisible() and game.world.frame > 0


def test_slots_are_chosen_with_the_mouse_and_a_pad_and_each_keeps_the_save_before(launch, plug):
    player, pad = playing(launch), plug()
    for seconds in (1, 2):
        player.run(seconds)
        player.press("P")
        player.click("Save")
        player.click("Slot 3")
        player.click("Resume")
    player.run(1)
    player.tap(pad, "start", "dpdown", "dpdown", "a")
    assert player.current == "Slot 3"
    player.tap(pad, "dpup", "a", "dpdown", "a")
    assert player.titles == ["Slot 2", "Slot 3", "Slot 3, before", "Back"]
    player.tap(pad, "dpdown", "dpdown", "a")
    assert (player.page, player.world.frame) == (None, 60)


def test_a_pad_quicksaves_in_three_presses_and_play_goes_on(launch, plug):
    player, pad = playing(launch), plug()
    player.run(1)
    player.tap(pad, "start", "dpdown", "a")
    assert (player.page, listed(player.window.saves)) == (None, [("quick", 60)])
    player.run(1)
    player.press("F8")
    assert (player.page, player.world.frame) == (None, 60)


def test_the_key_only_offers_a_quicksave_that_is_of_another_run(launch):
    player = playing(launch)
    player.press("F8")
    assert player.window.toast.text() == "There is no quicksave yet."
    player.press("F5")
    player = playing(launch)
    player.run(1)
    player.press("F8")
    assert (player.page, player.current, player.world.frame) == ("Load", "Quicksave", 60)


def test_the_key_loads_the_quicksave_that_a_match_was_continued_from(launch):
    world = World(project := open_project("arena"))
    SaveList(game_folder(project)).write_next("quick", world, SaveDetails())
    player = launch(project)
    player.choose("Continue")
    first = player.window.game
    player.window.resume()
    player.press("F8")
    assert player.window.game is not first and player.window.game.countdown == 3


def test_a_checkpoint_saves_once_in_a_run_even_across_a_load(launch):
    far = {
        "id": "far",
        "title": "Go far",
        "kind": "condition",
        "done_when": "x(self) > 40",
        "checkpoint": True,
    }
    player = playing(launch, road(missions=[far, {"id": "never", "kind": "condition", "done_when": "false"}]))
    saves = player.window.saves
    for x in (21, 30, 21, 45):
        do(player, Teleport("me", (x, 5)))
    assert [saves.summary(entry.path).title for entry in saves.entries()] == ["Go far", "North gate"]
    player.press("P")
    player.choose("Load", "Checkpoint")
    player.run(0.1)
    do(player, Teleport("me", (21, 5)))
    assert len(saves.entries()) == 2
    player.press("P")
    player.choose("Restart", "Leave without saving")
    player.run(0)
    do(player, Teleport("me", (21, 5)))
    assert len(saves.entries()) == 3


def test_a_checkpoint_that_could_never_save_is_a_warning():
    zones = [GATE, GATE | {"id": "start", "at": [4, 4]}, GATE | {"id": "wall", "at": [0, 0], "size": [4, 1]}]
    problems = [one for one in check_project(road(zones=zones)) if one.place[-1:] == ("checkpoint",)]
    assert [one.place[1] for one in problems] == [1, 2]


def test_an_earlier_releases_two_saves_are_listed_and_outlast_any_number_of_quicksaves(launch, starter):
    project = open_project(starter)
    (folder := game_folder(project).path).mkdir(parents=True, exist_ok=True)
    for name in ("previous", "latest"):
        shutil.copy(SAMPLES / "save-1.skulksave", folder / f"{name}.skulksave")
    player = launch(project)
    player.choose("Continue")
    player.press(*["F5"] * 5, "P")
    player.choose("Load")
    assert player.titles == [*["Quicksave"] * 3, "Slot 1", "Slot 1, before", "Back"]
    player.go_to("Slot 1, before")
    player.menu.grab()
    player.press("Return")
    assert (player.page, player.world.frame) == (None, 90)
    assert (folder / "previous.skulksave").read_bytes() == (SAMPLES / "save-1.skulksave").read_bytes()


def test_the_sample_with_a_picture_and_checkpoints_still_opens(qapp, starter):
    project, path = open_project(starter), SAMPLES / "save-1-checkpoint.skulksave"
    save = read_save(path)
    assert (save.title, save.checkpoints, save_cards._read(save.picture).width()) == (
        "Gate",
        ["zone gate"],
        48,
    )
    assert SaveList(game_folder(project)).resume(project, path).frame == 90


def test_saving_again_and_again_never_pushes_out_the_last_save_from_before_the_trouble():
    world, saves = World(project := road()), SaveList(game_folder(project))
    for frames in (10, 10, 600, 10, 10, 10, 10):
        world.step(frames)
        saves.write_next("quick", world, SaveDetails())
    assert listed(saves) == [("quick", 660), ("quick", 650), ("quick", 20)]


@pytest.mark.parametrize("damage", [b"", b"Dear diary"])
def test_a_damaged_quicksave_is_kept_and_a_clock_that_was_put_back_changes_no_order(damage):
    world, saves = World(project := road()), SaveList(game_folder(project))
    os.utime(saves.write_slot(2, world, SaveDetails()), (4e9, 4e9))
    (bad := saves.write_next("quick", world, SaveDetails())).write_bytes(damage)
    world.step(5)
    saves.write_next("quick", world, SaveDetails())
    assert listed(saves) == [("quick", 5), ("slot", 0)]
    assert bad.with_stem("quick-1-kept-1").read_bytes() == damage
