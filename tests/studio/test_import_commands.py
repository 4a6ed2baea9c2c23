"""`skulk import` and `skulk export-tree`."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from levels import examples
from runtime import open_project
from studio.exchange import pictures
from studio.look.theme import DARK, LIGHT
from tests.support.maps import DOOR, YARD, layer, properties, tileset, tmx
from tests.support.trees import node, stub, tree


@pytest.fixture
def files(tmp_path):
    (tmp_path / "yard.tmx").write_text(YARD)
    (tmp_path / "door.xml").write_text(DOOR)
    return tmp_path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def tiles(project, name):
    return open_project(project).documents[f"levels/{name}.json"]["tiles"]


def in_a_new_process(*arguments):
    """The exit status with no display, and whether Qt was imported."""
    code = "import sys, atexit, studio.cli.app as cli; atexit.register(lambda: print('PySide6' in sys.modules)); cli.main()"
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)],
        env={name: value for name, value in os.environ.items() if name not in hidden},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    return done.returncode, done.stdout.split()[-1] == "True"


def test_a_map_starts_a_project_that_runs_it(skulk, files):
    status, out, err = skulk("import", files / "yard.tmx", "--into", files / "new/game")
    assert (status, err) == (0, "")
    assert "[x] layer:Walls" in out and "[ ] layer:Trees" in out and '"npc" has no tree' in out
    assert skulk("check", files / "new/game")[0] == 0
    assert list(json.loads(skulk("run", files / "new/game", "--json", "--seconds", "0")[1])["agents"]) == [
        "porter"
    ]


def test_a_tiled_map_can_be_named_xml_and_mark_what_is_not_walkable(skulk, tmp_path):
    tiles = (f'<tile id="{at}">{properties(walkable=not at)}</tile>' for at in (0, 1))
    (tmp_path / "lawn.xml").write_text(tmx(tileset(*tiles), layer("World", "2,1,3,1,1,2")))
    status, out, _ = skulk("import", tmp_path / "lawn.xml", "--into", tmp_path / "new")
    assert status == 0 and "[x] not:walkable (2)" in out
    assert json.loads((tmp_path / "new/levels/lawn.json").read_text())["tiles"] == ["#..", "..#"]


def test_an_exports_report_names_nodes_as_their_cards_do(skulk, tmp_path):
    out = skulk("export-tree", "practice", "guard", "-o", tmp_path / "out.xml")[1]
    assert "warning: guard › Guard: it is written as a ReactiveFallback" in out


def test_a_tree_starts_a_project_with_an_agent_that_runs_it(skulk, files):
    (files / "game/.git").mkdir(parents=True)
    status, out, _ = skulk("import", files / "door.xml", "--into", files / "game")
    assert status == 0 and "trees/Leave.json" in out and "OpenDoor" in out
    assert open_project(files / "game").documents["levels/room.json"]["agents"][0]["tree"] == "Door"
    assert skulk("check", files / "game")[0] == 0


def test_flags_choose_the_walls_and_agents(skulk, files):
    flags = ("--walls", "trees", "--walls", "walls", "--agents", "none")
    assert skulk("import", files / "yard.tmx", "--into", files / "game", *flags)[0] == 0
    assert tiles(files / "game", "yard") == ["###", "..#"]
    assert not (files / "game/archetypes").exists()


def test_a_level_is_replaced_only_when_that_is_asked_for(skulk, files, starter):
    (files / "yard.tmx").rename(files / "YARD.tmx")
    before = contents(starter)
    assert "--overwrite" in skulk("import", files / "YARD.tmx", "--into", starter)[1]
    assert before.items() < contents(starter).items() and tiles(starter, "YARD_2") == ["###", "..."]
    assert "yard.json (replaced)" in skulk("import", files / "YARD.tmx", "--into", starter, "--overwrite")[1]
    assert tiles(starter, "yard") == ["###", "..."]


def test_a_tree_is_replaced_only_when_that_is_asked_for_even_if_it_is_broken(skulk, files, starter):
    (starter / "trees/Leave.json").write_text("{ half typed")
    (starter / "trees/door.json").write_text(json.dumps(tree(stub("mine"))))
    before = contents(starter)
    assert skulk("import", files / "door.xml", "--into", starter)[0] == 0
    assert before.items() < contents(starter).items() and len(contents(starter)) == len(before) + 2
    assert skulk("import", files / "door.xml", "--into", starter, "--overwrite")[0] == 0
    assert not open_project(starter).library.broken and "mine" in (starter / "trees/door.json").read_text()


def test_a_dry_run_writes_nothing(skulk, files):
    status, out, _ = skulk("import", files / "yard.tmx", "--into", files / "game", "--dry-run")
    assert status == 0 and "layer:Trees" in out and not (files / "game").exists()


@pytest.mark.parametrize(
    ("name", "text", "flags", "cause"),
    [
        ("a.tmx", tmx(orientation="isometric"), [], "isometric"),
        ("a.tmx", YARD, ["--walls", "moat"], "moat"),
        ("a.xml", DOOR[:90], [], "line 2"),
        ("a.xml", DOOR, ["--walls", "none"], "for maps"),
        ("a.tsx", "<tileset/>", [], ".tmx"),
        ("a.map", None, [], "does not exist"),
        ("a.xml", None, [], "does not exist"),
    ],
    ids=["isometric", "no such walls", "cut short", "walls of a tree", "tileset", "no map", "no tree"],
)
def test_a_refused_import_changes_nothing(skulk, tmp_path, starter, name, text, flags, cause):
    if text:
        (tmp_path / name).write_text(text)
    before = contents(tmp_path)
    for project in (starter, tmp_path / "new"):
        status, out, err = skulk("import", tmp_path / name, "--into", project, *flags)
        assert (status, out) == (2, "") and name in err and cause in err
    assert contents(tmp_path) == before


def test_an_import_that_fails_half_way_is_taken_back(skulk, files, starter, monkeypatch):
    rename = Path.replace

    def failing(path, target):
        if target.name == "npc.json":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    before = contents(files)
    for project in (starter, files / "new/game"):
        status, _, err = skulk("import", files / "yard.tmx", "--into", project, "--overwrite")
        assert status == 2 and "npc.json: cannot be written: No space" in err
    assert contents(files) == before


def test_an_import_over_a_read_only_file_changes_nothing(skulk, files, starter):
    command = ("import", files / "yard.tmx", "--into", starter, "--overwrite")
    (starter / "levels/yard.json").chmod(0o444)
    before = contents(files)
    status, _, err = skulk(*command)
    assert status == 2 and "yard.json: cannot be written: the file is read-only" in err
    assert contents(files) == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
@pytest.mark.parametrize("is_inside", [True, False])
def test_an_import_writes_through_a_link_only_inside_the_project(skulk, files, starter, is_inside):
    link = starter / "levels/yard.json"
    link.symlink_to(target := link.rename((starter if is_inside else files) / "common.json"))
    before = target.read_bytes()
    status, _, _ = skulk("import", files / "yard.tmx", "--into", starter, "--overwrite")
    assert link.is_symlink() and (status == 0) == (target.read_bytes() != before) == is_inside


def test_only_a_project_or_a_free_folder_is_imported_into(skulk, files, monkeypatch):
    monkeypatch.setattr(examples, "FOLDER", files / "examples")
    before = contents(files)
    for target in (
        files,
        files / "door.xml",
        files / "door.xml/game",
        files / "a.skulk",
        files / "examples/a",
    ):
        assert skulk("import", files / "yard.tmx", "--into", target)[0] == 2
    assert contents(files) == before


def test_a_tree_is_exported_as_xml_in_either_format(skulk, files):
    skulk("import", files / "door.xml", "--into", files / "game")
    assert skulk("export-tree", files / "game", "Door", "-o", files / "out.xml")[0] == 0
    assert ElementTree.parse(files / "out.xml").find("BehaviorTree[@ID='Door']/Sequence") is not None
    assert skulk("export-tree", files / "game", "Door", "-o", files / "old.xml", "--format", "3")[0] == 0
    assert ElementTree.parse(files / "old.xml").getroot().get("BTCPP_format") != "4"


def test_an_svg_has_whole_names_as_text_and_needs_no_icon_font(skulk, starter, qapp):
    names = ["<b>Tom & Jerry</b>", "ComputePathThroughPoses", "bell\a"]
    (starter / "trees/odd.json").write_text(json.dumps(tree(node("Sequence", *map(stub, names)))))
    assert skulk("export-tree", starter, "odd", "-o", starter / "odd.svg")[0] == 0
    texts = [one.text for one in ElementTree.parse(starter / "odd.svg").iterfind(".//{*}text")]
    assert {"Sequence", *names[:2]} <= set(texts) and max("".join(texts)) <= "\ufffd"


def test_a_png_has_cards_in_the_theme_and_layout_asked_for(skulk, tmp_path, qapp):
    skulk("export-tree", "practice", "guard", "-o", tmp_path / "a.png")
    skulk("export-tree", "practice", "guard", "-o", tmp_path / "b.png", "--theme", "dark", "--wide")
    light, dark = QImage(tmp_path / "a.png"), QImage(tmp_path / "b.png")
    for image, theme in ((light, LIGHT), (dark, DARK)):
        colours = {
            image.pixelColor(x, y).name() for x in range(0, 600, 7) for y in range(0, image.height(), 7)
        }
        assert {theme.deep, theme.raised, theme.condition_fill} <= colours
    assert dark.width() > light.width()


def test_a_tree_too_large_for_a_png_is_refused(skulk, tmp_path, qapp, monkeypatch):
    monkeypatch.setattr(pictures, "_MOST_PIXELS", 1000)
    status, _, err = skulk("export-tree", "practice", "guard", "-o", tmp_path / "a.png")
    assert status == 2 and "as SVG" in err and not (tmp_path / "a.png").exists()


@pytest.mark.parametrize(
    ("name", "file", "flags", "cause"),
    [
        ("gaurd", "a.svg", [], 'did you mean "guard"'),
        ("guard", "a.pdf", [], ".xml, .svg or .png"),
        ("guard", "a.xml", ["--wide"], "for pictures"),
    ],
)
def test_a_bad_export_is_refused(skulk, tmp_path, name, file, flags, cause):
    status, _, err = skulk("export-tree", "practice", name, "-o", tmp_path / file, *flags)
    assert status == 2 and cause in err and not (tmp_path / file).exists()


def test_only_pictures_need_qt_and_nothing_needs_a_display(files):
    assert in_a_new_process("import", files / "door.xml", "--into", files / "game") == (0, False)
    assert in_a_new_process("export-tree", files / "game", "Door", "-o", files / "a.xml") == (0, False)
    assert in_a_new_process("export-tree", files / "game", "Door", "-o", files / "a.png") == (0, True)
