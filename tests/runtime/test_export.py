"""Exported games: what goes in, and what is refused."""

import json
import os
import shutil
import struct
import sys
import zipfile
from pathlib import Path

import pytest

from behaviours.assets.problems import BadInput
from levels import examples
from runtime import World, open_project
from runtime.packing import standalone
from runtime.packing.exporting import export_game

SAMPLE = Path(__file__).parents[1] / "samples/game-1.skulk"


def hash_of(source, level=None):
    world = World(open_project(source), level, seed=3)
    world.step(120)
    return world.state_hash()


def repacked(path, changes):
    """The sample with these members added, replaced, or left out where the data is None."""
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if data is not None:
                new.writestr(name, data)
    return path


@pytest.mark.parametrize("example", examples.example_names())
def test_a_game_reaches_the_same_state_with_its_project_gone(example, tmp_path):
    folder = shutil.copytree(examples.FOLDER / example, tmp_path / "project")
    export_game(open_project(folder), tmp_path / "game.skulk")
    shutil.rmtree(folder)
    assert hash_of(tmp_path / "game.skulk") == hash_of(example)


def test_the_same_project_gives_the_same_bytes_wherever_and_whenever(skulk, starter, tmp_path):
    other = shutil.copytree(starter, tmp_path / "other")
    for path in other.rglob("*.json"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        os.utime(path, (1e9, 1e9))
    for project, game in ((starter, "a.skulk"), (other, "b.skulk")):
        assert skulk("export", project, "-o", tmp_path / game)[0] == 0
    assert (tmp_path / "a.skulk").read_bytes() == (tmp_path / "b.skulk").read_bytes()


def test_the_sample_game_still_runs(skulk, starter):
    assert skulk("check", SAMPLE)[0] == 0
    assert hash_of(SAMPLE) == hash_of(starter)


def test_only_the_chosen_levels_go_in_with_what_they_use_and_what_is_included(starter, tmp_path):
    level = {"tiles": ["....."], "agents": [{"archetype": "runner", "at": [1.5, 0.5]}]}
    (starter / "levels/lane.json").write_text(json.dumps(level))
    for file, text in (
        ("lore/names.csv", "kind,tree\nghost,old idea\n"),
        ("project.json", '{"start_level": "yard", "include": ["lore"]}'),
        ("tables/wages.csv", "name,wage\n"),
        ("trees/old idea.json", (starter / "trees/errand.json").read_text()),
        ("trees/spare.json", (starter / "trees/errand.json").read_text()),
        (".git/secret.json", "{}"),
        ("scenarios/in_the_yard.json", "{}"),
        ("scenarios/in_the_lane.json", '{"level": "lane"}'),
    ):
        (starter / file).parent.mkdir(exist_ok=True)
        (starter / file).write_text(text)
    assert export_game(open_project(starter), tmp_path / "game.skulk", ["lane"]) == [
        "archetypes/runner.json",
        "levels/lane.json",
        "lore/names.csv",
        "project.json",
        "scenarios/in_the_lane.json",
        "trees/errand.json",
        "trees/old idea.json",
    ]
    assert hash_of(tmp_path / "game.skulk") == hash_of(starter, "lane")


def test_a_project_with_errors_is_refused_and_the_earlier_game_is_kept(skulk, starter, tmp_path):
    game = shutil.copy(SAMPLE, tmp_path / "game.skulk")
    assert skulk("export", starter, "-o", game, "--level", "attic")[0] == 2
    assert skulk("export", starter, "-o", starter / "project.json")[0] == 2
    (starter / "trees/errand.json").unlink()
    status, _, error = skulk("export", starter, "-o", game)
    assert status == 1 and "trees/errand.json is missing" in error
    assert game.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"skulk.json": '{"format": 2}'}, "upgrade Skulk"),
        ({"skulk.json": None}, "not a Skulk game"),
        ({"trees/errand.json": None}, "damaged"),
        ({"Project.json": "{}"}, "twice"),
        *(({name: "x"}, "leaves the game's folder") for name in ("../x", "/x", "a/../../x", "..\\x", "C:x")),
    ],
)
def test_a_bad_archive_is_refused(skulk, tmp_path, changes, words):
    status, _, error = skulk("play", repacked(tmp_path / "bad.skulk", changes))
    assert status == 2 and "bad.skulk" in error and words in error


def test_an_archive_that_unpacks_past_the_limit_is_refused_unread(skulk, tmp_path):
    data = bytearray(SAMPLE.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 513 << 20)
    (tmp_path / "big.skulk").write_bytes(data)
    status, _, error = skulk("run", tmp_path / "big.skulk")
    assert status == 2 and "512 MB" in error


def test_damage_anywhere_is_refused_or_changes_nothing(tmp_path):
    whole, path, documents = SAMPLE.read_bytes(), tmp_path / "bad.skulk", open_project(SAMPLE).documents
    for place in range(0, len(whole), 7):
        path.write_bytes(whole[:place])
        with pytest.raises(BadInput, match="cut short"):
            open_project(path)
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            assert open_project(path).documents == documents
        except BadInput as error:
            assert "bad.skulk" in str(error)


def test_the_python_in_a_game_runs_only_once_it_is_trusted(skulk, starter, tmp_path):
    sign, game = tmp_path / "ran", tmp_path / "game.skulk"
    (starter / "nodes").mkdir()
    (starter / "nodes/mine.py").write_text(f"open({str(sign)!r}, 'w').close()", "utf-8")
    assert skulk("export", starter, "-o", game)[0] == skulk("check", game)[0] == 0
    assert not sign.exists()
    assert skulk("check", game, "--trust")[0] == 0 and sign.exists()


def test_a_standalone_build_never_replaces_a_folder_that_is_not_one(skulk, tmp_path, monkeypatch):
    monkeypatch.setattr(standalone.importlib.util, "find_spec", lambda name: name)
    standalone.folder_for(tmp_path / "game.skulk").mkdir()
    status, _, error = skulk("export", "blank", "-o", tmp_path / "game.skulk", "--standalone")
    assert status == 2 and "choose another name" in error


def test_a_standalone_build_says_how_to_get_pyinstaller(skulk, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PyInstaller", None)
    status, _, error = skulk("export", "blank", "-o", tmp_path / "game.skulk", "--standalone")
    assert status == 2 and "pip install pyinstaller" in error
