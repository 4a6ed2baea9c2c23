"""Choosing, dropping, previewing and repainting a project's pictures and sounds, with mouse and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox

from runtime.debugging.reading import read_recording
from runtime.project.media import MediaFile
from runtime.recording.files import save_recording
from runtime.view.scene import Scene
from studio.exchange.import_dialog import ImportDialog
from studio.media.listening import listener
from studio.media.picker import MediaPicker
from tests.support.dropping import drop_files
from tests.support.maps import YARD
from tests.support.media import dress, png, sheet, wav, with_fields
from tests.support.projects import write_files

SENTRY, LEVEL, LORD = "archetypes/sentry.json", "levels/yard.json", "art/lord.png"
RED, GREEN, MAGENTA = "#ff0000", "#00ff00", "#ff00ff"


@pytest.fixture
def studio(open_studio, starter):
    with_fields(dress(starter), LEVEL, things=[{"id": "cup", "at": [2.5, 2.5]}])
    return open_studio(starter, "build")


@pytest.fixture
def outside(tmp_path):
    files = {"green.png": png(colour=(0, 255, 0, 255)), "hero.png": png(8, 4), "hero.json": sheet("hero.png")}
    return write_files(
        tmp_path / "outside", files | {"horn.wav": wav(seconds=5), "long.wav": wav(seconds=31, rate=100)}
    )


def picker_of(studio, name):
    studio.click(studio.window.inspector.field(name).button)
    return next(one for one in studio.window.findChildren(MediaPicker) if one.isVisible())


def sentry_colours(studio):
    sentry = next(one for one in studio.session.snapshot.agents.values() if one.team == "guards")
    image, at = studio.view.grab().toImage(), studio.pixel(sentry.at)
    return {image.pixelColor(at.x() + x, at.y() + y).name() for x in range(-6, 7) for y in range(-9, 3)}


def test_the_picker_is_searched_and_chosen_from_by_keys_and_imports_in_one_step(studio, outside, monkeypatch):
    studio.window.context.open(SENTRY)
    picker = picker_of(studio, "Look")
    assert (
        picker.current == LORD and "4 × 4 pixels" in picker.facts.text() and "knight" in picker.choices.texts
    )
    QTest.keyClicks(picker.search, "thief")
    QTest.keyClick(picker.search, Qt.Key.Key_Return)
    assert studio.workspace.document(SENTRY)["look"] == "art/sheets/thief.json"
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(outside / "green.png")], ""))
    studio.click((picker := picker_of(studio, "Look")).import_button)
    assert GREEN in sentry_colours(studio) and "art/green.png" in studio.workspace.unsaved
    studio.workspace.history.undo()
    assert list(studio.workspace.unsaved) == [SENTRY] and RED in sentry_colours(studio)


def test_a_sound_is_added_heard_and_taken_away_in_the_projects_form(studio, outside, answer):
    studio.window.context.open("project.json")
    studio.choose("Add to effects", "door")
    said = answer(QMessageBox.StandardButton.Ok)
    drop_files(studio.window.inspector.field("Door"), [outside / "long.wav"])
    assert "limit for a sound effect" in said[0] and studio.workspace.document("project.json")["sounds"] == {
        "door": ""
    }
    drop_files(studio.window.inspector.field("Music"), [outside / "horn.wav"])
    picker = picker_of(studio, "Music")
    studio.click(picker.listen)
    assert listener().playing is studio.workspace.project.media.get("sounds/horn.wav") is not None
    studio.click(picker.none_button)
    assert listener().playing is None and studio.workspace.document("project.json")["music"] is None


def test_a_sheet_dropped_on_a_thing_or_an_agent_becomes_its_look_with_its_picture(studio, outside):
    drop_files(studio.view, [outside / "hero.png", outside / "hero.json"], studio.pixel((2.5, 2.5)))
    assert studio.workspace.document(LEVEL)["things"][0]["look"] == "art/hero.json"
    assert set(studio.workspace.unsaved) == {LEVEL, "art/hero.json", "art/hero.png"}
    sentry = next(one for one in studio.world.agents.values() if one.team == "guards")
    drop_files(studio.view, [outside / "green.png"], studio.pixel(sentry.at))
    assert GREEN in sentry_colours(studio) and studio.workspace.history.count() == 2
    studio.workspace.history.setIndex(0)
    assert not studio.workspace.unsaved and (outside / "hero.png").exists()


def test_a_map_and_a_sound_dropped_together_each_go_their_way(studio, outside):
    (outside / "keep.tmx").write_text(YARD)
    drop_files(studio.window, [outside / "keep.tmx", outside / "horn.wav"])
    assert (
        "sounds/horn.wav" in studio.window.browser.assets
        and studio.window.findChild(ImportDialog).isVisible()
    )


def test_a_listed_file_shows_its_uses_and_is_renamed_and_deleted_there(studio, answer, monkeypatch):
    studio.run(0.5)
    studio.bring_up("project")
    studio.click_asset(LORD)
    labels = [row.label for row in studio.window.inspector.form.rows]
    assert labels[1:] == ["Used in 1 place", f"{SENTRY} · look"]
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("levels/king", True))
    studio.press("F2")
    assert (
        studio.workspace.document(SENTRY)["look"]
        == "levels/king.png"
        == studio.window.context.selection.subject.file
    )
    studio.session.seek(studio.session.run.moment._replace(frame=5))
    assert RED in sentry_colours(studio)
    said = answer(QMessageBox.StandardButton.Yes)
    studio.window.commands["delete_asset"].trigger()
    assert SENTRY in said[0] and MAGENTA in sentry_colours(studio) and not studio.session.run.is_live


def test_a_repaint_shows_in_the_run_and_its_recording_and_changes_nothing_else(
    studio, starter, qtbot, tmp_path, monkeypatch
):
    studio.run(0.5)
    world, before = studio.world, (studio.world.state_hash(), studio.world.log.end)
    assert RED in sentry_colours(studio)
    painted, paint = [], Scene.paint
    monkeypatch.setattr(
        Scene, "paint", lambda *given: painted.append(world.project.media.read(LORD)) or paint(*given)
    )
    (starter / LORD).write_bytes(green := png(colour=(0, 255, 0, 255)))
    qtbot.waitUntil(lambda: green in painted)
    assert GREEN in sentry_colours(studio)
    assert studio.world is world and (world.state_hash(), world.log.end) == before
    save_recording(tmp_path / "a.skulkrec", studio.session.run.recording, world.state_hash())
    (starter / LORD).write_bytes(png())
    studio.window.recordings.view(read_recording(tmp_path / "a.skulkrec"), "a")
    assert GREEN in sentry_colours(studio) and (studio.workspace.project.folder / LORD).read_bytes() == green


def test_a_repainted_tileset_shows_in_a_paused_run(studio):
    rows = studio.workspace.document(LEVEL)["tiles"]
    art = {
        "tilesets": {"a": {"picture": LORD, "cell_size": [4, 4]}},
        "layers": [{"name": "Ground", "cells": ["a0 " * len(row) for row in rows]}],
    }
    studio.workspace.set_value("Add art", LEVEL, ("art",), art)
    assert not studio.session.trouble
    seen = [studio.view.grab().toImage().pixelColor(studio.pixel((4.5, 11.5))).name()]
    studio.workspace.take_media({LORD: MediaFile(png(colour=(0, 255, 0, 255)))})
    seen.append(studio.view.grab().toImage().pixelColor(studio.pixel((4.5, 11.5))).name())
    assert seen == [RED, GREEN]
