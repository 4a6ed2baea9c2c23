import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QInputDialog

from runtime.player.running.game import Game
from runtime.player.screens.play import PlayScreen
from runtime.player.storage.options import Options
from runtime.project.creating import new_project
from runtime.view.camera import Camera
from studio.documents.assets import renamed
from studio.documents.selection import Subject
from tests.support.designer import LEFT, PLAIN
from tests.support.sheets import NOSE, box_in, colour_of, exported, frames_in, pixels_of, sheet_picture
from tests.support.worlds import room

LOOK, KNIGHT = "looks/lord.json", "archetypes/knight.json"


@pytest.fixture
def artist(open_studio, tmp_path):
    """The knight is drawn with a picture of four rows of three frames, and its archetype is selected."""
    folder = tmp_path / "game"
    new_project(folder, "duel")
    (folder / "art").mkdir()
    (folder / "art/lord.png").write_bytes(sheet_picture(12, 3).read())
    (folder / "art/lord.json").write_text(json.dumps(exported([("idle", 0, 0), ("Chop", 1, 2)])))
    studio = open_studio(folder, "design")
    studio.workspace.set_value("Look", KNIGHT, ("look",), "art/lord.png")
    studio.window.context.selection.inspect(Subject(KNIGHT))
    return studio


@pytest.fixture
def editor(artist, qtbot):
    artist.click(artist.inspector.button("Set up this picture"))
    qtbot.wait(1)
    return artist.window.editors["looks"]


def choose_cell(artist, editor, pose, column):
    index = editor.poses.model().index(editor.poses.poses.index(pose), column)
    editor.poses.scrollTo(index)
    artist.click(editor.poses.viewport(), editor.poses.visualRect(index).center())


def drag(editor, frames, keys=PLAIN):
    points = [editor.frames.box_of(frame).center().toPoint() for frame in frames]
    QTest.mousePress(editor.frames, LEFT, keys, points[0])
    for point in points[1:]:
        QTest.mouseMove(editor.frames, point)
    QTest.mouseRelease(editor.frames, LEFT, keys, points[-1])


def test_setting_up_a_picture_finds_its_grid_and_is_one_step(artist, editor):
    workspace = artist.workspace
    assert editor.isVisible() and workspace.document(KNIGHT)["look"] == "lord"
    assert workspace.document(LOOK)["frame_size"] == [16, 64]  # Its rows touch, so they cannot be told.
    workspace.history.undo()
    assert not editor.isVisible() and LOOK not in workspace.project.documents
    assert workspace.document(KNIGHT)["look"] == "art/lord.png"


def test_a_sheet_is_cut_and_given_poses_with_the_mouse_and_the_game_shows_them(artist, editor, qtbot):
    workspace = artist.workspace
    artist.click(editor.down)
    artist.press("Ctrl+A")
    artist.type("4\r")
    assert workspace.document(LOOK)["frame_size"] == [16, 16]
    choose_cell(artist, editor, "walk", 1)
    steps = workspace.history.count()
    drag(editor, [0, 1, 2])
    drag(editor, [1], Qt.KeyboardModifier.ControlModifier)
    assert workspace.document(LOOK)["poses"] == {"walk_down": [0, 1, 2, 1]}
    assert workspace.history.count() == steps + 2
    artist.window.commands["rows down, left, right, up"].trigger()
    assert workspace.document(LOOK)["poses"]["walk_up"] == [9, 10, 11, 10]
    choose_cell(artist, editor, "walk", 3)
    seen = set()
    qtbot.waitUntil(
        lambda: seen.update(frames_in(pixels_of(editor.preview.grab().toImage()))) or len(seen) == 3
    )
    assert seen == {6, 7, 8}
    choose_cell(artist, editor, "idle", 0)
    drag(editor, [4])
    qtbot.waitUntil(lambda: frames_in(pixels_of(artist.view.grab().toImage())) == [4])
    assert not workspace.save({}) and not workspace.unsaved
    assert json.loads((workspace.project.folder / LOOK).read_text())["poses"]["idle"] == [4]


def test_frames_are_chosen_and_cleared_by_the_keys(artist, editor, monkeypatch):
    workspace = artist.workspace
    workspace.set_value("Cut", LOOK, ("frame_size",), [16, 16])
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("Shield Bash", True))
    editor.poses.setFocus()
    artist.press("Ins")
    editor.frames.setFocus()
    for keys in ("Right", "Down", "Shift+Down", "Shift+Down", "Left", "Ctrl+Return"):
        artist.press(keys)
    assert workspace.document(LOOK)["poses"] == {"shield_bash": [4, 7, 10, 9]}
    editor.poses.setFocus()
    artist.press("Del")
    assert "poses" not in workspace.document(LOOK)
    assert "no frames" in artist.window.commands["clear_frames"].reason


def test_a_click_on_the_preview_puts_the_anchor_on_that_pixel(artist, editor):
    artist.workspace.edit(
        "Cut", {LOOK: {"picture": "art/lord.png", "frame_size": [16, 16], "poses": {"idle": [0]}}}
    )
    left, top, *_ = box_in(pixels_of(editor.preview.grab().toImage()), NOSE)
    artist.click(editor.preview, QPoint(left, top))
    assert artist.workspace.document(LOOK)["anchor"] == [12, 8]


def test_a_tag_that_is_no_pose_is_made_one_in_the_inspector_and_a_rename_follows(artist, editor):
    workspace = artist.workspace
    workspace.edit("Sheet", {LOOK: {"picture": "art/lord.json"}})
    workspace.check()
    assert any("chop" in one.message for one in workspace.problems)
    artist.choose("Chop", "attack")
    workspace.check()
    assert workspace.document(LOOK)["poses"] == {"attack": "chop"}
    assert not any("chop" in one.message for one in workspace.problems)
    workspace.set_value("Thing", "levels/duel.json", ("things",), [{"at": [5, 5], "look": "lord"}])
    workspace.edit("Rename", renamed(workspace.project, LOOK, "king"))
    assert (
        workspace.document(KNIGHT)["look"]
        == workspace.document("levels/duel.json")["things"][0]["look"]
        == "king"
    )


def test_a_look_with_errors_opens_and_its_actions_say_why_they_cannot_be_used(artist, editor):
    wrong = {"picture": "art/lord.png", "poses": [1], "speeds": 3}
    for look in ({}, {"picture": 7}, {"picture": "art/gone.png"}, wrong):
        artist.workspace.edit("Break", {LOOK: look})
        editor.grab()
        assert editor.isVisible() and not editor.poses.isEnabled()
        assert "picture" in artist.window.commands["add_pose"].reason


def test_the_studio_the_player_and_a_saved_recording_draw_a_look_alike(artist, qtbot, tmp_path, monkeypatch):
    look = {"picture": "art/lord.png", "frame_size": [16, 16], "height": 2.3, "poses": {"idle": [0, 1, 2]}}
    level = {"tiles": room(40, 30), "agents": [{"at": [20.2, 15.4], "facing": 170, "look": "lord"}]}
    artist.workspace.edit("Stage", {LOOK: look, "levels/duel.json": level})
    artist.session.restart()
    artist.run(0.2)
    player = PlayScreen(Game(artist.workspace.project), Options())
    qtbot.addWidget(player)
    player.resize(900, 600)
    player.show()
    QTest.keyClick(player, Qt.Key.Key_F1)  # Puts away the list of controls.
    player.game.step(artist.world.frame)

    def figure_in(view):
        artist.window.context.selection.inspect(None)
        artist.window.context.selection.watch(None)
        view.look_through(Camera(1, 1, 20.2, 15.4, 48))
        pixels = pixels_of(view.grab().toImage())
        left, top, right, bottom = box_in(pixels, colour_of(1))
        part = pixels[top : bottom - 15, left - 30 : right]  # Above the marks that the studio adds.
        return np.where(np.isin(part, (NOSE, colour_of(1))), part, 0).tolist()

    assert (live := figure_in(artist.view)) == figure_in(player) and NOSE in live[70]
    artist.run(0.5)
    assert not artist.workspace.save({})
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "run.skulkrec"), ""))
    artist.window.recordings.save()
    (artist.workspace.project.folder / "art/lord.png").unlink()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "run.skulkrec"), ""))
    artist.window.recordings.choose_and_open()
    artist.session.seek_frame(12)
    assert artist.workspace.project.folder.name == "run"
    assert figure_in(artist.view) == live
