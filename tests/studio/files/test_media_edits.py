"""Pictures and sounds are imported, renamed, deleted, reloaded and recovered with nothing lost."""

import json
import shutil
import sys

import pytest

from runtime import open_project
from runtime.lint.media import check_media
from runtime.project.media import MediaFile
from studio.documents import assets, media_edits
from tests.support.file_editor import RUNNER, SENTRY, Button, recovery_files
from tests.support.media import dress, png, sheet, wav, with_fields
from tests.support.projects import write_files

LORD, THIEF, SHEET = "art/lord.png", "art/thief.png", "art/sheets/thief.json"


@pytest.fixture
def starter(starter):
    return dress(starter)


def contents(folder):
    return {path: one.read() for path, one in open_project(folder).media.files.items()}


def bring(workspace, *sources):
    changes, paths, refused = media_edits.imported(workspace.project, sources)
    workspace.edit("Import", changes)
    return paths, list(map(str, refused))


def rename(workspace, path, typed):
    workspace.edit("Rename", media_edits.renamed(workspace.project, path, typed))


def until_seen(qtbot, workspace, path, data):
    qtbot.waitUntil(lambda: ((one := workspace.project.media.get(path)) and one.read()) == data)


def test_an_import_overwrites_nothing_and_copies_nothing_twice(editor, starter, tmp_path):
    # Windows has no file of the name that must be changed for its sake.
    sound = "_con.wav" if sys.platform == "win32" else "con.wav"
    files = {
        "lord.PNG": png(5),
        "b/lord.png": png(),
        "b/thief.png": png(8, 4, (0, 0, 9, 255)),
        sound: wav(),
    }
    out, before = (
        write_files(tmp_path / "out", files | {"b/thief.json": sheet("C:\\me\\thief.png")}),
        contents(starter),
    )
    sources = [out / file for file in (*files, "b/thief.json", "lord.PNG")]
    paths, refused = bring(editor.workspace, *sources, starter / SHEET)
    assert not refused and paths == [
        *(
            "art/lord-2.png",
            LORD,
            "art/thief-2.png",
            "sounds/_con.wav",
            "art/thief.json",
            "art/lord-2.png",
            SHEET,
        )
    ]
    assert editor.workspace.project.media.picture_of_sheet("art/thief.json") == "art/thief-2.png"
    shutil.rmtree(out)
    assert editor.files.save() and contents(starter).items() > before.items()
    editor.workspace.history.undo()
    assert editor.files.save() and contents(starter) == before


def test_a_file_that_cannot_be_used_is_refused_by_name_and_the_rest_come_in(editor, tmp_path):
    files = {
        "a.png": b"text",
        "b.json": sheet("gone.png"),
        "c.json": "{}",
        "d.txt": "",
        "e.json": sheet("e.json"),
    }
    out = write_files(tmp_path / "out", files | {"f.png": png(6)})
    paths, refused = bring(editor.workspace, *sorted(out.iterdir()))
    assert paths == list(editor.workspace.unsaved) == ["art/f.png"]
    assert [cause.partition(":")[0] for cause in refused] == list(files) and "gone.png" in refused[1]


def test_every_kind_of_reference_follows_a_rename_and_undo_brings_all_back(open_editor, starter):
    write_files(
        starter,
        {"tables/weapons.csv": "name,sound\nbow, sounds\\step.wav\n", "looks/a.json": {"picture": THIEF}},
    )
    level = json.loads((starter / "levels/yard.json").read_text())
    level["agents"][0]["look"], level["things"] = (
        "./art/thief.png",
        [{"id": "cup", "at": [2, 2], "look": THIEF}],
    )
    write_files(starter, {"levels/yard.json": level})
    before, workspace = contents(starter), (editor := open_editor()).workspace
    assert [len(media_edits.uses_of(workspace.project, one)) for one in (THIEF, "sounds/step.wav")] == [4, 2]
    rename(workspace, THIEF, "people/voleur é")
    assert workspace.project.media.read(SHEET).decode() == sheet("IMAGE").decode().replace(
        "IMAGE", "../../people/voleur é.png"
    )
    rename(workspace, SHEET, "people/voleur.json")
    rename(workspace, "sounds/step.wav", "sounds/Step.wav")
    assert editor.files.save() and not check_media(saved := open_project(starter))
    assert saved.documents[RUNNER]["look"] == "people/voleur.json"
    assert sorted(contents(starter)) == [
        LORD,
        "people/voleur é.png",
        "people/voleur.json",
        "sounds/Step.wav",
        "sounds/theme.ogg",
    ]
    workspace.history.setIndex(0)
    assert editor.files.save() and contents(starter) == before and not check_media(open_project(starter))


@pytest.mark.parametrize(
    "typed",
    ["", "art/THIEF.png", "../a.png", "/a.png", "art/a?.png", ".old/a.png", "trees/a", "art/lord.png/a"],
)
def test_a_name_that_would_lose_a_file_is_refused(editor, typed):
    with pytest.raises(ValueError):
        rename(editor.workspace, SHEET if typed.startswith(("trees", "art/lord")) else LORD, typed)


def test_a_noises_sound_follows_the_ability_that_it_is_named_after(open_editor, starter):
    write_files(starter, {"abilities/horn.json": {"noise": 9}})
    project = open_project(with_fields(starter, "project.json", noise_sounds={"horn": "sounds/step.wav"}))
    changes = assets.renamed(project, "abilities/horn.json", "bugle")
    assert changes["project.json"]["noise_sounds"] == {"bugle": "sounds/step.wav"}


def test_a_deleted_file_that_was_never_read_comes_back_after_a_save(open_editor, starter):
    before, editor = contents(write_files(starter, {"spare.wav": wav(99)})), open_editor()
    editor.workspace.edit("Delete", {"spare.wav": None})
    assert editor.files.save() and not (starter / "spare.wav").exists()
    editor.workspace.history.undo()
    assert editor.files.save() and contents(starter) == before


def test_a_file_is_reloaded_as_it_is_written_with_no_step_and_nothing_to_save(watching, starter, qtbot):
    workspace = watching.workspace
    running = workspace.live_project.edited({})
    for data, is_faulty in ((png(9)[:40], True), (png(9), False), (None, True)):
        (starter / LORD).write_bytes(data) if data else (starter / LORD).unlink()
        until_seen(qtbot, workspace, LORD, data)
        assert bool(check_media(running)) == is_faulty
    assert not workspace.unsaved and not workspace.history.count()


@pytest.mark.parametrize("is_saved", [False, True])
def test_undoing_a_rename_keeps_what_was_painted_since(watching, starter, qtbot, is_saved):
    rename(workspace := watching.workspace, LORD, "art/king.png")
    assert not is_saved or watching.files.save()
    (starter / ("art/king.png" if is_saved else LORD)).write_bytes(png(9))
    until_seen(qtbot, workspace, "art/king.png", png(9))
    workspace.history.undo()
    assert watching.files.save() and (starter / LORD).read_bytes() == png(9)
    assert not (starter / "art/king.png").exists() and workspace.document(SENTRY)["look"] == LORD


@pytest.mark.parametrize("poll_ms", [20, 600_000])
@pytest.mark.parametrize("path, ours", [(LORD, None), ("art/new.png", MediaFile(png(5)))])
def test_saving_asks_before_it_replaces_another_programs_work(
    open_editor, starter, replies, qtbot, poll_ms, path, ours
):
    (editor := open_editor(poll_ms)).workspace.edit("Edit", {path: ours})
    (starter / path).write_bytes(png(9))
    qtbot.waitUntil(lambda: poll_ms > 20 or path in editor.workspace.outdated)
    said = replies(Button.Cancel)
    assert not editor.files.save() and path in said[0] and (starter / path).read_bytes() == png(9)


def test_unsaved_imports_and_renames_outlast_a_crash(open_editor, starter, tmp_path, replies):
    workspace = (crashed := open_editor()).workspace
    workspace.edit("Import", {"sounds/new.wav": MediaFile(wav(99))})
    rename(workspace, LORD, "art/king.png")
    crashed.recovery.write()
    shutil.copytree(tmp_path / "recovery", tmp_path / "left", ignore=shutil.ignore_patterns("*.lock"))
    crashed.files.outside.close()
    shutil.copytree(tmp_path / "left", tmp_path / "recovery", dirs_exist_ok=True)
    replies(Button.Yes)
    (editor := open_editor()).files.greet()
    assert editor.files.save() and not recovery_files(tmp_path) and not (starter / LORD).exists()
    assert contents(starter).items() >= {"sounds/new.wav": wav(99), "art/king.png": png()}.items()


def test_a_copy_has_the_media_as_edited_and_the_original_is_left_alone(editor, starter, tmp_path):
    before = contents(starter)
    rename(editor.workspace, LORD, "art/king.png")
    editor.workspace.save_as(tmp_path / "copy")
    assert contents(starter) == before and not editor.workspace.unsaved
    assert contents(tmp_path / "copy") == {"art/king.png": before.pop(LORD)} | before


@pytest.mark.parametrize("path", ["art/new.png", LORD])
def test_undoing_an_import_keeps_the_file_if_it_was_painted_since(watching, starter, qtbot, path):
    (workspace := watching.workspace).edit("Import", {path: MediaFile(png(5)), "art/b.png": MediaFile(png())})
    assert watching.files.save()
    (starter / path).write_bytes(png(9))
    until_seen(qtbot, workspace, path, png(9))
    for step, has_other in ((workspace.history.undo, False), (workspace.history.redo, True)):
        step()
        assert watching.files.save() and (starter / path).read_bytes() == png(9)
        assert (starter / "art/b.png").exists() == has_other
