"""What an output may replace, and when."""

import errno
import os
import re
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from behaviours.assets.problems import BadInput
from runtime.debugging.reading import read_recording
from runtime.packing import standalone
from runtime.recording.recorder import Recorder
from studio.cli import exporting, testing
from studio.outputs import kinds
from studio.outputs.dialogs import choose_output
from studio.outputs.tree_files import stamped
from tests.support.scenarios import expect, folder_with, runs, scenario

_PYTEST_XML = """<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0"
failures="0" skipped="0" tests="1" time="0.1"><testcase classname="a" name="test_seed 1"/></testsuite></testsuites>"""
# Each output's name, its command, and somebody else's file of that format.
OUTPUTS = {
    "runs.csv": (["test", "--csv"], b"name,damage\npistol,25\n"),
    "maps.csv": (["test", "--maps"], b"scenario,value\n"),
    "junit.xml": (["test", "--junit"], _PYTEST_XML.encode()),
    "game.skulk": (["export", "-o"], b"PK\5\6" + bytes(18)),
    "run.skulkrec": (["run", "--seconds", 0.1, "--record"], b"Skulk"),
    "tree.xml": (
        ["export-tree", "guard", "-o"],
        b'<?xml version="1.0" encoding="UTF-8"?>\n<root BTCPP_format="4"/>\n',
    ),
    "tree.svg": (["export-tree", "guard", "-o"], b'<svg xmlns="http://www.w3.org/2000/svg"/>'),
    "tree.png": (["export-tree", "guard", "-o"], b"\x89PNG\r\n\x1a\n" + bytes(99)),
}


@pytest.fixture
def project(tmp_path):
    return folder_with(tmp_path, chases=scenario(expect("eventually", runs("chase"))))


@pytest.fixture
def write(skulk, project, qapp):
    def write_(name, path, *flags):
        command, *rest = OUTPUTS[name][0]
        return skulk(command, project, *rest, path, *flags)

    return write_


def fill_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_replaces_its_own_kind_and_anything_else_only_by_force(write, tmp_path, name):
    path, theirs = tmp_path / name, OUTPUTS[name][1]
    path.write_bytes(theirs)
    status, out, err = write(name, path)
    assert (status, out, path.read_bytes()) == (2, "", theirs) and name in err and "--force" in err
    before = set(tmp_path.iterdir())
    assert write(name, path, "--force")[0] == 0 and path.read_bytes() != theirs
    assert write(name, path)[0] == 0 and set(tmp_path.iterdir()) == before


def test_one_kind_of_output_does_not_replace_another(write, tmp_path):
    for first, second in (("runs.csv", "maps.csv"), ("junit.xml", "tree.xml"), ("tree.xml", "junit.xml")):
        assert write(first, tmp_path / first)[0] == 0
        assert write(second, tmp_path / first)[0] == 2


@pytest.mark.parametrize("name", ["tree.xml", "tree.svg"])
def test_an_exported_tree_is_ours_until_it_is_edited(write, tmp_path, name):
    path = tmp_path / name
    write(name, path)
    ours = path.read_bytes()
    path.write_bytes(ours.replace(b"\n", b"\r\n"))
    assert write(name, path)[0] == 0
    path.write_bytes(ours.replace(b"Chase", b"Hunt"))
    assert write(name, path)[0] == 2
    path.write_bytes(re.sub(rb"<\?skulk .*\n", b"", ours))  # As the first release wrote it.
    assert write(name, path)[0] == 0 and path.read_bytes() == ours


def test_a_stamp_does_not_pile_up_through_import_and_export(skulk, write, tmp_path):
    write("tree.xml", tmp_path / "a.xml")
    skulk("import", tmp_path / "a.xml", "--into", tmp_path / "other")
    skulk("export-tree", tmp_path / "other", "guard", "-o", tmp_path / "b.xml")
    assert (tmp_path / "b.xml").read_text("utf-8").count("checksum") == 1


def test_a_stamp_is_the_same_whichever_way_lines_end():
    assert stamped(b"<?xml?>\r\n<svg/>\r\n", "svg") == stamped(b"<?xml?>\n<svg/>\n", "svg")


def test_behaviortree_cpp_reads_a_stamped_file():
    factory = pytest.importorskip("behaviortreepy").BehaviorTreeFactory()
    text = '<?xml version="1.0"?>\n<root BTCPP_format="4"><BehaviorTree ID="a"><AlwaysSuccess/></BehaviorTree></root>'
    assert factory.create_tree_from_text(stamped(text.encode(), "xml").decode())


def test_stored_outputs_of_the_first_release_are_ours():
    samples = Path(__file__).parents[1] / "samples"
    assert kinds.GAME.recognises(samples / "game-1.skulk")
    assert kinds.RECORDING.recognises(samples / "recording-1.skulkrec")


def test_two_outputs_cannot_share_a_path_even_by_force(write, tmp_path):
    other = tmp_path / "new" / ".." / "A.csv"
    status, _, err = write("runs.csv", tmp_path / "a.csv", "--maps", other, "--force")
    assert status == 2 and "cannot both go there" in err and not (tmp_path / "a.csv").exists()


def test_a_game_is_not_exported_over_itself(skulk, write, tmp_path):
    game = tmp_path / "game.skulk"
    write("game.skulk", game)
    status, _, err = skulk("export", game, "-o", game)
    assert status == 2 and "what this command reads" in err


def test_a_refusal_comes_before_any_run_and_leaves_nothing(write, tmp_path, monkeypatch):
    monkeypatch.setattr(testing, "_run", lambda *_: pytest.fail("it ran"))
    locked = tmp_path / "locked.csv"
    locked.touch(0o444)
    for bad in (locked, locked / "inside.csv", tmp_path):
        assert write("junit.xml", tmp_path / "new/a.xml", "--csv", bad, "--force")[0] == 2
    assert not (tmp_path / "new").exists()


def test_an_empty_file_or_a_device_can_be_written(write, tmp_path):
    (tmp_path / "empty").touch()
    assert write("runs.csv", tmp_path / "empty", "--maps", os.devnull)[0] == 0
    assert "chases" in (tmp_path / "empty").read_text("utf-8")


def test_a_series_that_is_stopped_or_cannot_run_keeps_the_old_report(write, project, tmp_path, monkeypatch):
    path = tmp_path / "runs.csv"
    write("runs.csv", path, "--seeds", 3)
    old = path.read_bytes()
    monkeypatch.setattr(testing, "_follow", lambda series, results: series.add(next(results)))
    status, _, err = write("runs.csv", path, "--seeds", 2)
    assert (status, path.read_bytes()) == (130, old) and "runs.unfinished.csv" in err
    assert len((tmp_path / "runs.unfinished.csv").read_bytes().splitlines()) == 2
    monkeypatch.undo()
    (project / "scenarios/chases.json").write_text("{")
    assert (write("runs.csv", path)[0], path.read_bytes()) == (2, old)


def test_an_interrupted_recording_goes_beside_the_old_one(write, tmp_path, monkeypatch):
    path = tmp_path / "run.skulkrec"
    write("run.skulkrec", path)
    old, step = path.read_bytes(), Recorder.step

    def interrupted(recorder):
        if recorder.world.frame == 130:
            raise KeyboardInterrupt
        step(recorder)

    monkeypatch.setattr(Recorder, "step", interrupted)
    status, _, err = write("run.skulkrec", path, "--seconds", 5)
    assert (status, path.read_bytes()) == (130, old) and "run.unfinished.skulkrec" in err
    assert read_recording(tmp_path / "run.unfinished.skulkrec").end >= 60


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_full_disk_keeps_the_old_output(write, tmp_path, monkeypatch, name):
    path = tmp_path / name
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fill_disk)
    status, _, err = write(name, path, "--force")
    assert (status, path.read_bytes()) == (2, b"old") and "No space left" in err


def test_a_standalone_folder_replaces_only_a_build_that_nothing_was_added_to(write, tmp_path, monkeypatch):
    folder = tmp_path / "build"
    monkeypatch.setattr(exporting, "folder_for", lambda _: folder)
    monkeypatch.setattr(exporting, "build_standalone", lambda *_: folder / "game")
    (folder / "_internal").mkdir(parents=True)
    for file in (f"_internal/{standalone.BUILD}", "game"):
        (folder / file).touch()
    export = "game.skulk", tmp_path / "game.skulk", "--standalone"
    assert write(*export)[0] == 0
    (folder / "read me.txt").touch()
    assert (write(*export)[0], write(*export, "--force")[0]) == (2, 0)
    folder = tmp_path  # Which holds the project.
    assert write("game.skulk", tmp_path.with_suffix(".skulk"), "--standalone", "--force")[0] == 2


@pytest.mark.parametrize(("holder", "step"), [(shutil, "copyfile"), (Path, "write_bytes"), (Path, "rename")])
def test_a_new_project_that_fails_leaves_nothing(skulk, tmp_path, monkeypatch, holder, step):
    (tmp_path / "there/.git").mkdir(parents=True)
    real = getattr(holder, step)

    def failing(path, *rest):
        return (fill_disk if path.name in ("project.json", "walker.json") else real)(path, *rest)

    monkeypatch.setattr(holder, step, failing)
    for folder in ("there", "new/deep/game"):
        status, _, err = skulk("new", tmp_path / folder)
        assert status == 2 and "No space left" in err
    assert sorted(path.name for path in tmp_path.rglob("*")) == [".git", "there"]


def test_a_copy_that_fails_leaves_nothing_and_the_edits_unsaved(studio, tmp_path, monkeypatch):
    workspace = studio.window.context.workspace
    workspace.set_value("Edit", "project.json", ("description",), "mine")
    before = workspace.project.folder
    monkeypatch.setattr(Path, "write_bytes", fill_disk)
    with pytest.raises(BadInput, match="No space left"):
        workspace.save_as(tmp_path / "copy")
    assert not (tmp_path / "copy").exists()
    assert (workspace.project.folder, list(workspace.unsaved)) == (before, ["project.json"])


@pytest.mark.parametrize(
    ("typed", "held", "asked"),
    [("a.csv", "name,damage\n", "not a report of runs"), ("a", None, "Replace it?"), ("a.csv", None, "")],
)
def test_the_studio_asks_about_what_its_file_dialog_did_not(
    qapp, answer, tmp_path, monkeypatch, typed, held, asked
):
    (tmp_path / "a.csv").write_text(held or ",".join(kinds.reports.RUN_HEADINGS) + "\n")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / typed), ""))
    said = answer(QMessageBox.StandardButton.No)
    path = choose_output(None, "", tmp_path / "runs.csv", "", kinds.RUNS)
    assert (path is None and asked in said[0]) if asked else (path, said) == (tmp_path / "a.csv", [])
