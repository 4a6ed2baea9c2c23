"""A project's pictures and sounds are checked, travel with it, and never affect a run."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
import zlib

import pytest

from behaviours.assets import limits
from runtime import World, open_project
from runtime.debugging.reading import read_recording
from runtime.lint.media import check_media
from runtime.player.storage.identity import game_folder
from runtime.player.storage.saves import Saves
from runtime.project.creating import copy_project
from runtime.scenarios.series import Series
from runtime.scenarios.worker import PackedSeries
from runtime.view.pictures import picture_of, placeholder
from tests.support.media import dress, ogg, png, sheet, wav, with_fields
from tests.support.projects import link, write_files

USED = ["art/lord.png", "art/sheets/thief.json", "art/thief.png", "sounds/step.wav", "sounds/theme.ogg"]
SENTRY = "archetypes/sentry.json"


@pytest.fixture
def dressed(starter):
    return dress(starter)


def test_a_run_is_the_same_with_its_media_present_changed_damaged_or_missing(dressed):
    def run():
        world = World(open_project(dressed))
        check_media(world.project)
        world.step(240)
        return world.state_hash(), list(world.log.since())

    present = run()
    write_files(
        dressed,
        {"art/lord.png": png(64, 9), "sounds/step.wav": wav(90), "art/sheets/thief.json": sheet("x.png")},
    )
    changed = run()
    write_files(dressed, dict.fromkeys(USED, b"\0damaged"))
    damaged = run()
    for folder in ("art", "sounds"):
        shutil.rmtree(dressed / folder)
    assert present[1] and present == changed == damaged == run()


def test_a_save_loads_after_a_repaint_and_shows_the_new_picture(dressed, qapp):
    world = World(project := open_project(dressed))
    world.step(30)
    (saves := Saves(game_folder(project))).write(world)
    write_files(dressed, {"art/lord.png": png(9, 9)})
    resumed = Saves(game_folder(repainted := open_project(dressed))).resume(repainted, saves.latest)
    assert resumed.state_hash() == world.state_hash()
    assert picture_of(resumed.project, "art/lord.png").image.width() == 9


@pytest.mark.parametrize(
    "typed, files, words",
    [
        ("art/lords.png", {}, 'art/lords.png is missing; did you mean "art/lord.png"?'),
        ("Art/Lord.png", {}, 'differs by case from the file, which is "art/lord.png"'),
        ("../lord.png", {"../lord.png": png()}, "is outside the project"),
        ("C:\\art\\lord.png", {}, "is an absolute path"),
        ("/art/lord.png", {}, "is an absolute path"),
        (".old/lord.png", {".old/lord.png": png()}, "is hidden"),
        ("art/a.png", {"art/a.png": png()[:50]}, "art/a.png: the picture is cut short or damaged"),
        ("art/a.png", {"art/a.png": b""}, "art/a.png: the file is damaged"),
        ("art/a.png", {"art/a.png": "<svg xmlns='http://www.w3.org/2000/svg'/>"}, "is not a PNG"),
        ("art/a.png", {"art/a.png": png(claimed=(9000, 4))}, "9,000 × 4 pixels; the limit is 8,192"),
        ("art/a.png", {"art/a.png": png(claimed=(8000, 8000))}, "8,000 × 8,000 pixels; the limit"),
        ("sounds/step.wav", {}, "is not a picture or a sprite sheet"),
        ("art/a.json", {"art/a.json": "{"}, "art/a.json: "),
        ("art/a.json", {"art/a.json": sheet("gone.png")}, "art/gone.png is missing"),
        ("art/a.json", {"art/a.json": sheet("../../b.png"), "../b.png": png()}, "is outside the project"),
    ],
)
def test_check_names_a_bad_picture_and_the_game_runs_with_a_placeholder(skulk, dressed, typed, files, words):
    with_fields(write_files(dressed, files), SENTRY, look=typed)
    status, said, _ = skulk("check", dressed)
    assert status == 1 and re.search(rf"{SENTRY}:1:\d+: error: look: ", said) and words in said
    project = open_project(dressed)
    assert picture_of(project, typed).image == placeholder()
    World(project).step()


@pytest.mark.parametrize(
    "fields, data, words",
    [
        ({"music": "a.wav"}, b"MThd", "a.wav: the file is damaged, or is not a WAV or Ogg sound"),
        ({"music": "a.wav"}, wav()[:999], "a.wav: the sound is cut short"),
        ({"music": "a.wav"}, wav(seconds=1801, rate=10), "the limit for music is 1,800"),
        ({"sounds": {"won": "a.wav"}}, ogg(seconds=31), "the limit for a sound effect is 30"),
        ({"sounds": {"won": "a.wav"}}, wav(bits=64, is_float=True), "cannot be in this encoding"),
        ({"sounds": {"shoot": "a.wav"}}, wav(), 'unknown sound effect "shoot"; did you mean "shot"?'),
        ({"noise_sounds": {"footstep": "a.wav"}}, wav(), 'did you mean "footsteps"?'),
    ],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_check_names_a_bad_sound_and_the_game_runs(skulk, starter, fields, data, words):
    with_fields(write_files(starter, {"a.wav": data}), "project.json", **fields)
    status, said, _ = skulk("check", starter)
    assert status == 1 and words in said
    assert skulk("run", starter, "--seconds", 0.05)[0] == 0


def test_a_file_past_the_limit_of_bytes_is_refused_unread(dressed):
    os.truncate(dressed / "art/lord.png", limits.FILE_BYTES + 1)
    [problem] = check_media(project := open_project(dressed))
    assert (
        "larger than the limit of 64 MB" in problem.message and not project.media.file("art/lord.png").is_held
    )


@pytest.mark.parametrize("typed", ["art\\é.png", "./art/e\u0301.png", "art/../art//é.png"])
@pytest.mark.parametrize("stored", ["art/é.png", "art/e\u0301.png"])
def test_a_path_is_found_however_it_is_typed_or_stored(dressed, typed, stored):
    project = open_project(with_fields(write_files(dressed, {stored: png(7)}), SENTRY, look=typed))
    assert not check_media(project) and picture_of(project, typed).image.width() == 7


@pytest.mark.parametrize(
    "name, target", [("art/a.png", "../out/a.png"), ("b", "../out"), ("art/a.png", ".a.png")]
)
def test_no_link_brings_in_a_file_that_is_outside_or_hidden(skulk, dressed, tmp_path, name, target):
    write_files(dressed, {"../out/a.png": png(), ".a.png": png()})
    link(dressed / name, dressed / target)
    with_fields(dressed, SENTRY, look=name if "." in name else f"{name}/a.png")
    status, _, said = skulk("export", dressed, "-o", tmp_path / "game.skulk")
    assert status == 1 and "link" in said and not (tmp_path / "game.skulk").exists()


def test_check_loads_qt_and_sdl_only_for_files_that_are_named(starter):
    write_files(starter, {"notes/sketch.png": png(), "notes/hum.wav": wav()})
    code = (
        "from runtime import open_project; from runtime.scenarios.lint import check_with_scenarios as check;"
    )
    code += "import sys; print(check(open_project(sys.argv[1])), {'PySide6', 'sdl2'} & set(sys.modules))"
    said = subprocess.run([sys.executable, "-c", code, starter], capture_output=True, text=True, check=True)
    assert said.stdout.split() == ["[]", "set()"]


def test_a_game_holds_only_the_files_that_are_used_and_its_workers_get_none(skulk, dressed, tmp_path):
    write_files(dressed, {"nodes/a.py": "", "art/unused.png": png()})
    status, said, _ = skulk("export", dressed, "-o", game := tmp_path / "game.skulk")
    with zipfile.ZipFile(game) as archive:
        assert [name for name in archive.namelist() if name.startswith(("art", "sounds"))] == USED
        assert all(archive.read(name) == (dressed / name).read_bytes() for name in USED)
    assert status == 0 and "art/unused.png: nothing names it" in said and not check_media(open_project(game))
    for source in (dressed, game):
        assert list(files_sent(source)) == ["nodes/a.py"]


def test_a_picture_that_python_reads_still_goes_to_workers(dressed):
    write_files(dressed, {"nodes/a.py": "HEIGHTS = 'art/lord.png'"})
    assert list(files_sent(dressed)) == ["art/lord.png", "nodes/a.py"]


def files_sent(source):
    project = open_project(source, trust=True)
    project = project.edited({"scenarios/a.json": {"level": "yard", "seconds": 1}})
    return json.loads(zlib.decompress(PackedSeries.of(Series(project)).project.data))[1]


def test_a_recording_holds_each_file_once_as_it_was(skulk, dressed, tmp_path):
    write_files(dressed, {"nodes/a.py": "HEIGHTS = 'art/lord.png'", "art/unused.png": png()})
    were = {file: (dressed / file).read_bytes() for file in USED}
    assert skulk("run", dressed, "--trust", "--seconds", 0.1, "--record", tmp_path / "a.skulkrec")[0] == 0
    shutil.rmtree(dressed)
    recording = read_recording(tmp_path / "a.skulkrec")
    assert {file: one.read() for file, one in recording.project.media.files.items()} == were
    assert recording.header.media.keys().isdisjoint(recording.header.sources)


def test_media_past_a_recordings_limit_is_left_out_sounds_first(skulk, dressed, tmp_path, monkeypatch):
    room = sum((dressed / file).stat().st_size for file in USED[:3])
    monkeypatch.setattr(limits, "RECORDED_MEDIA_BYTES", room)
    assert skulk("run", dressed, "--seconds", 0.1, "--record", tmp_path / "a.skulkrec")[0] == 0
    assert read_recording(tmp_path / "a.skulkrec").project.media.names() == USED[:3]


def test_a_damaged_sheet_is_listed_and_other_json_is_not(dressed):
    write_files(dressed, {"art/cut.json": sheet("a.png")[:60], "data/report.json": {"frames": 600}})
    assert open_project(dressed).media.names("sheets") == ["art/cut.json", "art/sheets/thief.json"]


def test_a_copy_of_a_project_has_its_media(dressed, tmp_path):
    copy_project(dressed, tmp_path / "copy", {})
    assert open_project(tmp_path / "copy").media.names() == USED


@pytest.mark.parametrize("data", [png()[:50], png()[:-12], png()[:43] + b"xx" + png()[45:]], ids=len)
def test_a_damaged_png_writes_nothing_to_the_terminal(dressed, capfd, data):
    project = open_project(write_files(dressed, {"art/a.png": data}))
    assert "damaged" in picture_of(project, "art/a.png").fault and not capfd.readouterr().err


def test_a_stamp_may_have_any_look_that_a_level_may(skulk, dressed):
    placed = {
        "things": [{"at": [0, 0], "look": "art/lord.png"}],
        "agents": [{"at": [0, 0], "look": "knight"}],
    }
    write_files(dressed, {"stamps/a.json": json.dumps({"format": 1, "size": [1, 1], **placed})})
    assert "stamps/a.json" not in skulk("check", dressed)[1]
    with_fields(dressed, "stamps/a.json", things=[{"at": [0, 0], "look": "gone"}])
    assert skulk("check", dressed)[1].count("stamps/a.json") == 1
