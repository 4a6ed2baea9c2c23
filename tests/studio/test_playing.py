import math

import pytest
from PySide6.QtGui import QImage, QPainter

from runtime import World
from runtime.features.orders.giving import moves_of
from runtime.player.storage.identity import game_folder
from runtime.player.storage.saves import Saves
from runtime.player.window import PlayerWindow
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.scene import Scene
from studio.window.playing import play_game
from tests.support.designer import RIGHT
from tests.support.gamer import Gamer, yard

LEVEL = "levels/courtyard.json"


@pytest.fixture
def studio(open_studio):
    studio = open_studio("courtyard")
    studio.workspace.edit("Clear the level", {LEVEL: yard().documents[LEVEL]})
    studio.session.restart()
    studio.view.setFocus()
    return studio


@pytest.fixture
def gamer(studio):
    studio.press("T")
    return Gamer(studio.view, studio.session)


def test_the_play_tool_takes_its_keys_from_the_level_tools_until_escape(studio, gamer):
    gamer.press("Q", "C")
    gamer.click((8, 12))
    assert all(unit.gait == "crouch" and moves_of(unit) for unit in gamer.controls.player.selection.units)
    assert studio.view.tool is None and studio.window.commands["Play here"].isChecked()
    gamer.press("Space")
    assert studio.session.playing
    gamer.press("Space", "F10")
    assert not studio.session.playing and studio.world.frame > 0
    gamer.click("sentry")
    assert studio.window.context.agent.id == "sentry"
    gamer.press("F", "Esc")
    assert gamer.controls.is_active
    gamer.press("Esc", "C")
    assert studio.view.tool.title == "Carry an agent" and not gamer.controls.is_active


def test_the_past_takes_no_orders_and_says_so(studio, gamer):
    gamer.run(1)
    studio.session.seek_frame(20)
    gamer.click((8, 12))
    assert "This is the past" in gamer.notices[-1] and not studio.session.run.live.history


def test_a_fight_looks_the_same_in_the_past_and_drawing_changes_nothing(studio, gamer):
    def picture(world):
        image = QImage(520, 320, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            Scene().paint(painter, world, Camera(520, 320, 13, 8, 20), DARK, ("cones", "noises"))
        return image

    def difference(one, other):
        return sum(
            abs(a - b) > 40 for a, b in zip(bytes(one.constBits()), bytes(other.constBits()), strict=True)
        )

    gamer.press("Q")
    gamer.click("sentry", RIGHT)
    while not any(event.kind == "wound" for event in studio.world.recent):
        gamer.run(0.05)
    frame, live = studio.world.frame, picture(studio.world)
    gamer.run(5)
    assert studio.world.outcome == "won" and "Back to editing" in gamer.buttons
    unseen = World(studio.workspace.project)
    for when, command in studio.world.history:
        unseen.send(command, when)
    unseen.step(studio.world.frame)
    assert unseen.state_hash() == studio.world.state_hash()
    studio.session.seek_frame(frame)
    assert difference(live, picture(studio.world)) < 60  # A recorded pose is rounded.


def test_the_play_tool_controls_one_character_and_the_mouse_leaves_the_past_alone(open_studio):
    studio = open_studio("duel")
    studio.view.setFocus()
    whole = studio.view.camera
    studio.press("T")
    gamer, (x, y) = Gamer(studio.view, studio.session), studio.world.agents["hero"].at
    gamer.click((x, y - 2))
    gamer.live(0.4)
    assert any(event.kind == "sweep" for event in studio.world.recent) and studio.view.camera != whole
    gamer.press("P")
    assert studio.session.playing
    gamer.press("P")
    assert not studio.session.playing
    sent = len(studio.world.history)
    studio.session.seek_frame(10)
    gamer.hover((x + 1, y))
    assert len(studio.session.run.live.history) == sent and not gamer.notices
    gamer.press("1")
    assert "This is the past" in gamer.notices[-1]
    gamer.press("Esc")
    assert not gamer.controls.is_active and studio.view.camera.scale == whole.scale


def test_after_playing_a_large_level_the_view_stays_where_the_player_was(open_studio):
    studio = open_studio("manor")
    studio.view.setFocus()
    whole = studio.view.camera
    studio.press("T")
    playing = studio.view.camera
    studio.press("Escape")
    assert not studio.view.controls.is_active and studio.view.camera == playing != whole


def test_the_reach_of_each_sense_is_dragged(studio):
    studio.click_world(studio.world.agents["sentry"].at)
    studio.view.zoom(0.6)
    x, y = studio.world.agents["sentry"].at
    for sense, field, metres in (
        ("sight", "near_range", 3),
        ("hearing", "range", 6),
        ("reports", "range", 7),
    ):
        handles = (one for one in studio.view.handles() if getattr(one, "sense", "") == sense)
        studio.drag(next(one.at for one in handles if one.field == field), (x - metres, y))
        dragged = studio.workspace.document("archetypes/guard.json")[sense][field]
        assert math.isclose(dragged, metres, abs_tol=0.2)


def test_play_game_opens_the_project_as_edited_and_pauses_the_studio(studio):
    studio.session.play()
    for _ in range(2):
        studio.click_tool("play_game")
    [window] = [one for one in studio.window.findChildren(PlayerWindow) if one.isVisible()]
    assert "sentry" in window.game.world.agents and window.game.playing and not studio.session.playing
    window.close()
    studio.workspace.edit("Break it", {LEVEL: {"format": 1, "tiles": ["?"]}})
    studio.click_tool("play_game")
    assert "cannot be played" in studio.window.statusBar().currentMessage()


def test_a_playtest_neither_sees_nor_replaces_the_real_saves(open_studio, starter):
    studio = open_studio(starter)
    real = Saves(game_folder(studio.workspace.project))
    real.write(World(studio.workspace.project))
    before = real.latest.read_bytes()
    play_game(studio.window, studio.window.context)
    player = studio.window.findChild(PlayerWindow)
    assert not player.saves.entries()
    player.game.step(5)
    player.mode.quick_save()
    assert player.saves.entries()
    player.close()
    assert real.latest.read_bytes() == before and not real.previous.exists()
