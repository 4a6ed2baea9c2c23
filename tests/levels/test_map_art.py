"""An imported Tiled map looks as it does in Tiled, and its pictures come with it."""

import base64
import json

import numpy as np
import pytest

from runtime import World, open_project
from runtime.project.media import MediaFile
from runtime.project.project import Project
from studio.cli.importing import import_file
from studio.exchange.import_plans import ImportChoices, open_import
from tests.support.level_art import drawn, png_of, run_to, speckled, tile
from tests.support.maps import layer, objects, properties, tmj, tmx
from tests.support.media import png

pytestmark = pytest.mark.usefixtures("qapp")
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SHEET, BACK = speckled(30, 20), 0xFF102030
FULL = "1,2,3,4,5,6"


def cut(more="", inside="", image="", source="sheet.png", size=(10, 10)):
    sides = f'tilewidth="{size[0]}" tileheight="{size[1]}"'
    return f'<tileset firstgid="1" {sides} {more}><image source="{source}" {image}/>{inside}</tileset>'


def yard(*parts, **more):
    return tmx(*parts, backgroundcolor="#102030", **more)


def cell(number):
    return tile(SHEET, number % 3, number // 3)


class Imported:
    def __init__(self, project, plan):
        self.plan, self.report = plan, "\n".join(map(str, plan.notes))
        self.project = project.edited({**plan.documents, **plan.pictures})
        self.file = next(iter(plan.documents))
        self.art = plan.documents[self.file].get("art")

    def pixels(self, frame=0):
        return drawn(run_to(World(self.project), frame))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/sheet.png").write_bytes(png_of(SHEET))
    return tmp_path / "maps"


@pytest.fixture
def imported(folder):
    def run(text, name="yard.tmx", into=None, **choices):
        (folder / name).write_text(text)
        project = into or Project({})
        return Imported(
            project, open_import(folder / name, project).import_plan(project, ImportChoices(**choices))
        )

    return run


@pytest.mark.parametrize("flags", [flags << 29 for flags in range(8)])
def test_each_flip_is_drawn_as_tiled_defines_it(imported, flags):
    wanted = cell(1).T if flags & DIAGONAL else cell(1)
    wanted = wanted[:: -1 if flags & DOWN else 1, :: -1 if flags & ACROSS else 1]
    assert (tile(imported(yard(cut(), layer("a", f"{2 | flags},0,0,0,0,0"))).pixels(), 0, 0) == wanted).all()


def test_margin_spacing_and_a_transparent_colour_are_kept(imported):
    clear = f'trans="{SHEET[3, 15] & 0xFFFFFF:06x}"'
    pixels = imported(yard(cut('margin="2" spacing="3"', image=clear), layer("a", "2,0,0,0,0,0"))).pixels()
    wanted = SHEET[2:12, 15:25].copy()
    wanted[1, 0] = BACK
    assert (tile(pixels, 0, 0) == wanted).all() and (pixels[10:] == BACK).all()


def test_a_large_tile_stands_on_its_cell_and_is_moved_by_every_offset(imported):
    tileset = cut(inside='<tileoffset x="1" y="-2"/>', size=(15, 12))
    group = (
        f'<group name="g" offsetx="2">{layer("a", "0,0,0,1,0,0", """offsetx="10" offsety="1" """)}</group>'
    )
    wanted = np.full((20, 30), BACK)
    wanted[7:19, 13:28] = SHEET[:12, :15]
    assert (imported(yard(tileset, group)).pixels() == wanted).all()


@pytest.mark.parametrize(("order", "top"), [("right-down", SHEET[10:, :10]), ("left-up", SHEET[:10, 10:20])])
def test_the_render_order_decides_which_large_tile_is_on_top(imported, order, top):
    result = imported(yard(cut(size=(20, 10)), layer("a", "1,2,0,0,0,0"), renderorder=order))
    assert (tile(result.pixels(), 1, 0) == top).all()


def test_groups_pass_on_opacity_tint_and_visibility(imported, folder):
    (folder / "sheet.png").write_bytes(png(10, 10, (200, 200, 200, 255)))
    seen = layer("a", "1,0,0,0,0,0", 'opacity="0.5" tintcolor="#ff00ff"')
    groups = f'<group name="g" tintcolor="#80ffff00">{seen}</group>'
    groups += f'<group name="h" visible="0">{layer("a", "0,1,0,0,0,0")}</group>'
    result = imported(tmx(cut(), groups, backgroundcolor="#000000"))
    assert result.pixels()[5, [5, 15]].tolist() in ([0xFF320000, 0xFF000000], [0xFF310000, 0xFF000000])
    assert [one["name"] for one in result.art["layers"]] == ["g/a", "h/a"]


def test_an_animation_of_an_external_json_tileset_plays_in_a_json_map(imported, folder):
    frames = [{"tileid": 2, "duration": 100}, {"tileid": 4, "duration": 100}]
    tileset = {
        "tilewidth": 10,
        "tileheight": 10,
        "image": "../sheet.png",
        "tiles": [{"id": 0, "animation": frames}],
    }
    (folder / "sets").mkdir()
    (folder / "sets/water.tsj").write_text(json.dumps(tileset))
    ground = {"type": "tilelayer", "name": "a", "data": [7 | ACROSS, 0, 0, 0, 0, 0]}
    result = imported(tmj(ground, tilesets=[{"firstgid": 7, "source": "sets/water.tsj"}]), "yard.tmj")
    for frame, number in ((0, 2), (7, 4), (13, 2)):
        assert (tile(result.pixels(frame), 0, 0) == cell(number)[:, ::-1]).all()


def test_a_collection_shows_parts_of_pictures_and_embedded_ones(imported):
    data = f'<data encoding="base64">{base64.b64encode(png(10, 10)).decode()}</data>'
    tiles = '<tile id="4" x="10" y="10" width="10" height="10"><image source="sheet.png"/></tile>'
    tiles += f'<tile id="9"><image format="png">{data}</image></tile>'
    tileset = f'<tileset firstgid="1" tilewidth="10" tileheight="10">{tiles}</tileset>'
    pixels = imported(yard(tileset, layer("a", "5,10,0,0,0,0"))).pixels()
    assert (tile(pixels, 0, 0) == cell(4)).all() and (tile(pixels, 1, 0) == 0xFFFF0000).all()


def test_tiles_that_are_not_square_fill_their_squares(imported):
    pixels = imported(yard(cut(size=(10, 5)), layer("a", FULL), tileheight=5)).pixels()
    assert (pixels == SHEET[:10].repeat(2, 0)).all()


def test_a_tile_object_keeps_its_size_angle_and_alignment(imported):
    placed = '<object id="1" gid="2" x="20" y="0" width="20" height="10" rotation="90"/>'
    pixels = imported(yard(cut('objectalignment="topleft"'), objects("things", placed))).pixels()
    assert (pixels[:, 10:20] == np.rot90(cell(1).repeat(2, 1), -1)).all() and (pixels[:, 20:] == BACK).all()


def test_an_image_layer_repeats(imported):
    image = (
        '<imagelayer name="sky" offsetx="7" offsety="5" repeatx="1"><image source="sheet.png"/></imagelayer>'
    )
    pixels = imported(yard(image)).pixels()
    assert (pixels[5:] == np.roll(SHEET, 7, 1)[:15]).all() and (pixels[:5] == BACK).all()


def test_an_infinite_map_keeps_its_art_on_its_walls(imported):
    chunk = f'<chunk x="-16" y="32" width="3" height="2">{FULL}</chunk>'
    result = imported(yard(cut(), layer("walls", chunk), infinite=1))
    assert (result.pixels() == SHEET).all() and result.art["drawn_for"] == ["###", "###"]


AGENTS = objects("npcs", '<object id="1" x="5" y="5"/>')
FEW = "1,0,0,0,0,0"


@pytest.mark.parametrize(
    ("parts", "above"),
    [
        ([layer("a", FULL), layer("Roofs", FEW), layer("b", FEW)], ["Roofs", "b"]),
        ([layer("a", FEW), AGENTS, layer("b", FEW)], ["b"]),
        ([AGENTS, layer("a", FEW), layer("b", FULL)], []),
        ([layer("roof", FEW).replace("<data", properties(above=False) + "<data")], []),
        ([layer("fog", FULL).replace("<data", properties(above=True) + "<data")], ["fog"]),
    ],
)
def test_the_layers_over_the_agents_are_found_and_reported(imported, parts, above):
    result = imported(yard(cut(), *parts))
    assert [one["name"] for one in result.art["layers"] if one.get("above")] == above
    assert all(f'"{name}"' in result.report for name in above)


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (layer("a", FULL, 'parallaxx="0.5"'), "parallax"),
        (layer("a", FULL, 'mode="multiply"'), "blend mode"),
        (layer("a", FULL, 'offsetx="10"'), "2 of its tiles outside"),
        (layer("a", FULL, 'tintcolor="pink"'), "tintcolor"),
        (objects("npcs", '<object id="1" gid="1" x="5" y="15"/>'), "pictures of its agents"),
    ],
)
def test_what_cannot_be_kept_is_reported(imported, part, words):
    assert words in imported(yard(cut(), part)).report


@pytest.mark.parametrize("source", ["gone.png", "notes.txt", "notes.png", "inner.png"])
def test_what_is_not_a_picture_is_left_behind_and_the_map_still_imports(imported, folder, source):
    (folder / "inner.png").mkdir()
    for name in ("notes.txt", "notes.png"):
        (folder / name).write_text("private")
    result = imported(yard(cut(source=source), layer("a", FULL)))
    assert not result.plan.pictures and f'"{source}"' in result.report and "placeholder" in result.report
    supplied = result.project.edited({result.art["tilesets"]["a"]["picture"]: MediaFile(png_of(SHEET))})
    assert (drawn(World(supplied)) == SHEET).all()


def test_a_picture_from_outside_the_maps_folder_is_named(imported, folder):
    (folder.parent / "far.png").write_bytes(png_of(SHEET))
    assert "outside" not in imported(yard(cut(), layer("a", FULL))).report.partition(": ")[2]
    result = imported(yard(cut(source="../far.png"), layer("a", FULL)))
    assert "outside the map's folder" in result.report and "far.png" in result.report
    assert list(result.plan.pictures) == ["art/yard/far.png"]


def test_importing_again_updates_its_own_pictures_and_no_others(imported, folder):
    mine, text = Project({}).edited({"art/yard/Sheet.png": MediaFile(png())}), yard(cut(), layer("a", FULL))
    first = imported(text, into=mine)
    assert list(first.plan.pictures) == ["art/yard/sheet-2.png"]
    assert not imported(text, "other.tmx", into=first.project).plan.pictures
    (folder / "sheet.png").write_bytes(png_of(SHEET[::-1]))
    again = imported(text, into=first.project, overwrite=True)
    assert list(again.plan.pictures) == ["art/yard/sheet-2.png"] and (again.pixels() == SHEET[::-1]).all()
    shared = first.project.edited({"levels/copy.json": first.project.documents[first.file]})
    assert list(imported(text, into=shared, overwrite=True).plan.pictures) == ["art/yard/sheet-3.png"]


def test_the_command_writes_a_project_that_needs_the_map_no_more(folder, tmp_path, capsys):
    (folder / "yard.tmx").write_text(yard(cut(), layer("a", FULL)))
    import_file(folder / "yard.tmx", tmp_path / "game", ImportChoices(), False)
    (folder / "sheet.png").unlink()
    assert "art/yard/sheet.png" in capsys.readouterr().out
    assert (drawn(World(open_project(tmp_path / "game"))) == SHEET).all()


def test_a_map_inside_the_project_uses_its_pictures_where_they_are(folder, tmp_path):
    (tmp_path / "project.json").write_text("{}")
    (folder / "yard.tmx").write_text(yard(cut(), layer("a", FULL)))
    import_file(folder / "yard.tmx", tmp_path, ImportChoices(), False)
    art = open_project(tmp_path).documents["levels/yard.json"]["art"]
    assert art["tilesets"]["a"]["picture"] == "maps/sheet.png" and not (tmp_path / "art").exists()
