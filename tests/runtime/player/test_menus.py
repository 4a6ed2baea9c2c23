"""The title, the pause menu, the endings and the options, worked by keys, the mouse and pads."""

import math
import shutil
from itertools import combinations
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtWidgets import QMessageBox

from runtime import Kill, open_project
from runtime.debugging.reading import read_recording
from runtime.player import launching, starting
from runtime.player.menus.layout import lay_out
from runtime.player.storage.options import Options
from runtime.recording.rerunning import verify
from runtime.view.labels import LabelPlacer, Priority
from tests.support.gamer import SQUAD, yard
from tests.support.projects import with_hidden_include

HERO = {"id": "hero", "archetype": "hero", "at": [4.5, 6.5]}


def alone():
    """One directly controlled character."""
    hero = {"format": 1, "player": True, "team": "intruders", "abilities": ["rifle"]}
    return yard([HERO], {"archetypes/hero.json": hero}, objective=None)


def two_levels():
    first = yard()
    return first.edited({"levels/keep_gate.json": first.documents["levels/courtyard.json"]})


def test_the_title_leads_to_a_level_that_pauses_and_resumes(launch):
    player = launch()
    assert player.titles == ["Play", "Options", "Credits", "Quit"]
    player.choose("Play")
    assert player.page is None and player.window.game.playing
    player.press("Esc", "Esc")  # The first puts the list of controls away.
    assert player.page == "Paused" and not player.window.game.playing
    player.press("C", "Esc")
    assert player.page is None and player.window.game.playing and not player.world.history
    player.press("P")
    assert player.page == "Paused"
    player.press("P")
    assert player.page is None and player.window.game.playing
    player.press("Space", "P", "Return")
    assert player.page is None and not player.window.game.playing


def test_the_mouse_works_the_menus(launch):
    project = yard(edits={"project.json": {"name": "<b>Mine</b>", "credits": "By <i>us</i>"}})
    player = launch(project)
    player.click("Credits")
    assert player.menu.page.text.startswith("By <i>us</i>")
    player.click("Back")
    player.click("Options")
    player.click("Music", across=0.95)
    player.click("Effects", across=0.56)
    assert (Options().chosen.music, Options().chosen.effects) == (10, 0)
    player.click("Back")
    player.click("Quit")
    assert not player.window.isVisible()


def test_a_win_leads_to_the_next_level_and_a_loss_to_another_try(launch):
    player = launch(two_levels())
    player.choose("Play")
    assert player.titles == ["Courtyard", "Keep gate", "Back"]
    player.choose("Courtyard")
    player.window.game.send(Kill("sentry"))
    player.run(0.1)
    assert player.page == "Victory"
    player.choose("Next level")
    assert player.world.level_name == "keep_gate" and player.page is None
    for unit in SQUAD:
        player.window.game.send(Kill(unit["id"]))
    player.run(0.1)
    assert player.page == "Defeat" and "Save" not in player.titles
    player.choose("Play again")
    assert (player.world.level_name, len(player.world.agents), player.page) == ("keep_gate", 4, None)


def test_leaving_offers_to_save_and_the_next_launch_continues(launch):
    player = launch()
    player.choose("Play")
    player.run(1)
    player.press("P")
    state = player.world.state_hash()
    player.choose("Quit to the title", "Save, and leave")
    assert player.current == "Continue"
    player = launch()
    player.press("Return")
    assert player.page is None and player.world.state_hash() == state
    assert not player.window.game.playing
    player.press("Space")
    assert player.window.game.playing


def test_a_damaged_save_is_explained_and_the_one_before_it_offered(launch):
    player = launch()
    player.choose("Play")
    for _ in range(2):
        player.run(0.5)
        player.press("P")
        player.choose("Save", "Slot 1", "Resume")
    player.window.saves.slots[1].latest.write_bytes(b"\x1f\x8b\x08")
    player = launch()
    player.choose("Continue")
    assert "cut short or damaged" in player.menu.page.text
    player.choose("Use the save before it")
    assert player.world.frame == 30


def test_options_take_effect_and_are_remembered(launch):
    player = launch()
    player.choose("Play")
    assert player.window.showing.controls.player.shows_help
    player.press("P")
    assert player.menu.page.text.startswith("Tip")
    smooth = player.window.showing.grab().toImage()
    player.choose("Options", "Detail", "Tips")
    assert player.window.showing.grab().toImage() != smooth
    player.choose("Full screen", "Back")
    assert player.window.isFullScreen() and not player.menu.page.text
    player = launch()
    player.choose("Play")
    assert player.window.isFullScreen() and not player.window.showing.controls.player.shows_help
    player.press("F11")
    assert not player.window.isFullScreen() and not Options().chosen.full_screen


def test_options_that_cannot_be_read_are_kept_aside(launch, player_home):
    player_home.mkdir()
    (player_home / "options.json").write_text('{"music": 99}')
    player = launch()
    assert "music" in player.window.toast.text()
    player.choose("Options", "Tips")
    assert (player_home / "options-kept-1.json").read_text() == '{"music": 99}'
    assert not Options().chosen.tips


def test_the_sample_options_are_still_read(player_home):
    player_home.mkdir()
    shutil.copy(Path(__file__).parents[2] / "samples/options-1.json", player_home / "options.json")
    options = Options()
    assert (options.chosen.music, options.bindings.action("direct", "pad:y")) == (3, "jump")


def test_a_rebound_key_walks_the_character_and_the_old_one_does_not(launch):
    earlier = launch(alone())
    earlier.choose("Options", "Keys and mouse", "Right")
    earlier.press("L")
    player = launch(alone())
    player.choose("Play")
    player.hold(Qt.Key.Key_D, 0.3)
    assert player.world.agents["hero"].at == (4.5, 6.5)
    player.hold(Qt.Key.Key_L, 0.3)
    assert player.world.agents["hero"].at[0] > 5


def test_a_key_rebound_in_a_pause_gives_the_squad_its_order(launch):
    player = launch()
    player.choose("Play")
    player.press("P")
    player.choose("Options", "Keys and mouse", "Crouch")
    player.press("X")
    assert "taken from “Stop”" in player.menu.message[0]
    player.press("Esc", "Esc", "Esc", "C")
    assert not player.world.history
    player.press("X")
    assert player.world.agents["scout"].gait == "crouch"
    player.press("P")
    player.choose("Options", "Keys and mouse", "Restore the defaults")
    assert Options().bindings.changes() == {}


def test_a_pad_works_the_menus_and_rebinds_its_own_buttons(launch, plug):
    player, pad = launch(alone()), plug()
    player.window.tick()
    for tilt in (1, 1, 0):  # A stick that is held moves once.
        pad.tilt("left", 0, tilt)
        player.window.tick()
    player.tap(pad, "a", "dpup", "dpup", "a", "dpdown", "dpdown")
    assert (player.page, player.current) == ("Gamepad", "Crouch")
    player.tap(pad, "a", "dpdown")
    assert player.current == "Crouch"
    player.tap(pad, "b", "b", "dpup", "a", "b")
    assert player.page is None and player.world.agents["hero"].gait == "walk"
    player.tap(pad, "dpdown")
    assert player.world.agents["hero"].gait == "crouch"


def test_a_pad_plugged_in_during_play_drives_the_character_and_losing_it_pauses(launch, plug):
    player = launch(alone())
    player.choose("Play")
    hero, spare, pad = player.world.agents["hero"], plug(), plug()
    player.window.tick()
    pad.tilt("left", 1, 0)
    pad.tilt("right", 0, 1)
    player.run(0.7)
    player.tap(pad, "righttrigger")
    player.run(0.7)
    assert hero.at[0] > 7 and hero.facing == pytest.approx(90)
    assert any(event.kind == "launch" for event in player.world.recent)
    spare.unplug()
    player.window.tick()
    assert player.page is None
    pad.unplug()
    player.window.tick()
    assert "unplugged" in player.menu.page.text and not player.world.is_steered("hero")
    pad = plug()
    player.window.tick()
    player.tap(pad, "a")
    assert player.page is None and player.window.game.playing
    player.tap(pad, "start")
    assert player.page == "Paused"


def test_a_pad_leads_a_squad_with_a_pointer(launch, plug):
    player, pad = launch(yard(SQUAD, objective=None)), plug()
    player.choose("Play")
    screen = player.window.showing
    player.window.tick()
    player.tap(pad, "rightshoulder")
    pad.tilt("left", 0, 1)
    player.window.tick()
    pad.tilt("left", 0, 0)
    assert screen.pointer.at.y() > screen.rect().center().y()
    player.tap(pad, "a")
    goal = screen.camera.to_world(screen.pointer.at)
    player.run(6)
    assert math.dist(player.world.agents["runner"].at, goal) < 1


def test_one_key_saves_a_recording_that_replays_even_after_a_load(launch, player_home):
    player = launch(alone())
    player.choose("Play")
    player.hold(Qt.Key.Key_D, 0.4)
    player.press("P")
    player.choose("Save", "Slot 1", "Load", "Slot 1")
    player.hold(Qt.Key.Key_S, 1.2)
    player.press("F9")
    [path] = player_home.rglob("*.skulkrec")
    recorder, difference = verify(read_recording(path))
    assert difference is None and recorder.world.state_hash() == player.world.state_hash()
    assert path.name in player.window.toast.text()


def test_saving_a_recording_says_which_file_it_cannot_hold(launch, starter):
    player = launch(open_project(with_hidden_include(starter)))
    player.choose("Play")
    player.press("F9")
    assert "cannot hold art/env.txt" in player.window.toast.text().replace("\u200b", "")


@pytest.mark.parametrize("size", [(480, 360), (1366, 740), (700, 1400), (3840, 2160)])
def test_no_part_of_a_page_overlaps_another_or_the_edge(launch, size):
    player = launch(yard(edits={"project.json": {"name": "Long " * 20, "description": "Words. " * 400}}))
    for step in ("Options", "Keys and mouse", "Back"):
        for current in (0, len(player.titles) - 1):
            own = lay_out(player.menu.page, QSize(*size), 0, current)
            boxes = [own.above, own.title, own.text, own.note, own.hints, *own.rows.values()]
            boxes = [box for box in boxes if box.isValid()]
            assert current in own.rows and all(map(own.view.contains, boxes))
            assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
        player.choose(step)


@pytest.mark.parametrize("answer", [QMessageBox.StandardButton.No, QMessageBox.StandardButton.Yes])
def test_a_game_with_python_asks_before_running_it(skulk, starter, tmp_path, qapp, monkeypatch, answer):
    sign, played = tmp_path / "ran", []
    (starter / "nodes").mkdir()
    (starter / "nodes/mine.py").write_text(f"open({str(sign)!r}, 'w').close()", "utf-8")
    skulk("export", starter, "-o", tmp_path / "game.skulk")
    monkeypatch.setattr(launching, "start_qt", lambda: qapp)
    monkeypatch.setattr(starting, "run_player", lambda app, project, *_: played.append(project.name) or 0)
    monkeypatch.setattr(QMessageBox, "exec", lambda box: answer)
    assert skulk("play", tmp_path / "game.skulk")[0] == 0
    is_yes = answer == QMessageBox.StandardButton.Yes
    assert sign.exists() == is_yes and played == [open_project(starter).name] * is_yes


@pytest.mark.parametrize("answer", ["Save, and quit", "Quit without saving", "close again"])
def test_closing_the_window_in_mid_game_offers_to_save(launch, answer):
    player = launch()
    player.choose("Play")
    player.run(0.1)
    player.close()
    assert (player.page, player.window.game.playing) == ("Save and quit?", False)
    player.press("Esc", "Esc")
    assert player.window.game.playing
    player.close()
    player.close() if answer == "close again" else player.choose(answer)
    assert not player.window.isVisible()
    assert bool(player.window.saves.entries()) == (answer == "Save, and quit")
    (at_the_title := launch()).close()
    assert not at_the_title.window.isVisible()


def test_labels_in_the_world_keep_off_a_passing_message(launch, monkeypatch):
    player, paint, placers = launch(alone()), LabelPlacer.paint, []
    player.choose("Play")
    (toast := player.window.toast).tell("Gamepad 1 is ready")

    def paint_with_caption(labels, **more):
        labels.caption(QRectF(toast.geometry()).center(), "Halt", priority=Priority.WATCHED)
        placers.append(labels)
        paint(labels, **more)

    monkeypatch.setattr(LabelPlacer, "paint", paint_with_caption)
    player.window.showing.grab()
    [box] = [one.box for one in placers[0].placed if one.face.text == "Halt"]
    assert not box.intersects(QRectF(toast.geometry()))
