"""Tiled and Moving AI maps, a quirk at a time."""

import base64
import gzip
import json
import os
import random
import struct
import zlib
from contextlib import suppress

import pytest

from behaviours import BadInput
from behaviours.assets import limits
from behaviours.assets.problems import Report
from levels.importing.tiled.cells import zstd
from runtime.project.project import Project
from studio.exchange.import_plans import ImportChoices, open_import
from tests.support import movingai
from tests.support.damage import damaged
from tests.support.maps import YARD, layer, objects, properties, tileset, tmj, tmx

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
GIDS = [1, 0, 2 | ACROSS, 0, 3 | DOWN | DIAGONAL, 0]
ROWS = ["#.#", ".#."]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
GRID = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n"


class Result:
    def __init__(self, import_plan):
        self.documents = import_plan.documents
        self.level = next(iter(import_plan.documents.values()))
        self.tiles = self.level["tiles"]
        self.report = "\n".join(map(str, import_plan.notes))


@pytest.fixture
def imported(tmp_path):
    """Imports a map, and checks that the level it gives can be read."""

    def run(text, name="yard.tmx", beside=None, documents=None, **choices):
        for file, content in {name: text, **(beside or {})}.items():
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        project, report = Project(documents or {}), Report()
        import_plan = open_import(tmp_path / name, project).import_plan(project, ImportChoices(**choices))
        project = project.edited(import_plan.documents)
        assert project.level(project.level_name(), report) and not report.problems
        return Result(import_plan)

    return run


def packed(compression, gids=GIDS):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def packed_layer(compression, text):
    return (
        f'<layer name="walls"><data encoding="base64" compression="{compression}">\n {text}\n</data></layer>'
    )


def chunks(name, *corners):
    parts = (f'<chunk x="{x}" y="{y}" width="2" height="2">1,0,0,1</chunk>' for x, y in corners)
    return layer(name, "".join(parts))


def shape_tile(own, shape):
    return f'<tile id="{own}"><objectgroup><object id="1" {shape}/></objectgroup></tile>'


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_layers_are_read_from_xml_and_json(imported, compression):
    assert imported(tmx(packed_layer(compression, packed(compression)))).tiles == ROWS
    fields = {"type": "tilelayer", "name": "walls", "compression": compression, "data": packed(compression)}
    assert imported(tmj(fields), "yard.tmj").tiles == ROWS


def test_csv_tile_elements_and_json_lists_are_read(imported):
    assert imported(tmx(layer("walls", ",".join(map(str, GIDS))))).tiles == ROWS
    elements = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
    assert imported(tmx(f'<layer name="walls"><data>{elements}</data></layer>')).tiles == ROWS
    assert imported(tmj({"type": "tilelayer", "name": "walls", "data": GIDS}), "yard.json").tiles == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_saved_on_windows_is_the_same(imported, encoding):
    text = YARD.replace("\n", "\r\n").replace("UTF-8", encoding.removesuffix("-sig"))
    assert imported(text.encode(encoding), "YARD.TMX").level == imported(YARD).level


def test_an_infinite_map_is_cropped_to_its_tiles_and_objects(imported):
    flag = objects("things", '<object name="flag" x="-5" y="-15"/>')
    result = imported(tmx(chunks("walls", (-2, -2), (0, 0)), layer("empty", ""), flag, infinite=1))
    assert result.tiles == ["#...", ".#..", "..#.", "...#"]
    assert result.level["things"][0]["at"] == [1.5, 0.5] and "tile -2, -2" in result.report


def test_an_infinite_json_map_is_read(imported):
    parts = [{"x": x, "y": 16, "width": 2, "height": 1, "data": packed("zlib", [1, 0])} for x in (-2, 0)]
    fields = {"type": "tilelayer", "name": "walls", "compression": "zlib", "chunks": parts}
    assert imported(tmj(fields, infinite=True), "yard.tmj").tiles == ["#.#"]


def test_groups_pass_on_their_names_and_offsets(imported):
    inner = f'<group name="inner" offsety="10">{layer("stone", "1,0,0,0,0,0")}</group>'
    result = imported(tmx(f'<group name="Collision" offsetx="10">{inner}</group><imagelayer name="sky"/>'))
    assert result.tiles == ["...", ".#."] and '"sky"' in result.report


@pytest.mark.parametrize(
    ("name", "is_wall"),
    [
        ("Walls", True),
        ("outerWalls2", True),
        ("COLLISION", True),
        ("wallpaper", False),
        ("no_collision", False),
    ],
)
def test_a_layer_is_wall_by_its_name(imported, name, is_wall):
    result = imported(tmx(layer(name, "1,0,0,0,0,0", 'visible="0"')))
    assert (result.tiles[0], "no walls" in result.report) == ("#.." if is_wall else "...", not is_wall)


def test_a_tile_is_wall_by_its_property_class_or_shape_however_it_is_flipped(imported):
    tiles = tileset(
        f'<tile id="0">{properties(collides=True)}</tile><tile id="1" type="Wall"/>',
        shape_tile(2, 'x="0" y="0" width="10" height="2"'),
        f'<tile id="3">{properties(collides=False)}</tile>',
    )
    text = tmx(tiles, layer("ground", f"{1 | DOWN},4,{2 | ACROSS},5,{3 | DOWN | DIAGONAL},0"))
    assert imported(text).tiles == ROWS
    assert imported(text, walls=["shapes"]).tiles == ["...", ".#."]


@pytest.mark.parametrize(
    ("flip", "rows"),
    [(0, [".#", ".."]), (ACROSS, ["#.", ".."]), (DOWN, ["..", ".#"]), (DIAGONAL, ["..", "#."])],
)
def test_a_large_tiles_shape_is_flipped_with_it(imported, flip, rows):
    tiles = tileset(shape_tile(0, 'x="10" y="0" width="10" height="10"'), size=20)
    assert imported(tmx(tiles, layer("ground", f"0,0,{1 | flip},0"), width=2)).tiles == rows


def test_external_tilesets_are_read_in_either_format(imported):
    beside = {
        "sets/a.tsx": tileset(f'<tile id="0">{properties(collides=True)}</tile>'),
        "b.json": json.dumps({"tilewidth": 10, "tileproperties": {"1": {"solid": "true"}}}),
    }
    sources = enumerate(("sets/a.tsx", "b.json", "gone.tsx"))
    sets = (f'<tileset firstgid="{1 + 10 * index}" source="{name}"/>' for index, name in sources)
    result = imported(tmx(*sets, layer("ground", "1,2,12,11,1,21")), beside=beside)
    assert result.tiles == ROWS and '"gone.tsx" is missing' in result.report


def test_a_template_gives_what_its_object_leaves_out(imported, capsys):
    beside = {
        "parts/set.tsx": tileset('<tile id="1" type="guard"/>'),
        "parts/guard.tx": f'<template><tileset firstgid="7" source="set.tsx"/><object gid="8" width="10" height="10">{properties(team="red", facing=90)}</object></template>',
        "wall.tj": json.dumps({"type": "template", "object": {"type": "wall", "width": 10, "height": 10}}),
    }
    placed = objects(
        "things",
        f'<object template="parts/guard.tx" x="20" y="20">{properties(team="blue")}</object>',
        '<object template="wall.tj" x="0" y="0" width="20"/><object template="gone.tx" x="5" y="15"/>',
    )
    result = imported(tmx(placed), beside=beside)
    assert result.tiles == ["##.", "..."] and '"gone.tx" is missing' in result.report
    assert result.level["agents"] == [
        {"id": "guard", "archetype": "guard", "at": [2.5, 1.5], "facing": 90, "team": "blue"}
    ]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("fields", "shape", "rows"),
    [
        ('x="0" y="0" width="20" height="10"', "", "##.. .... .... ...."),
        ('x="10" y="0" width="20" height="10" rotation="90"', "", "#... #... .... ...."),
        ('x="0" y="11" width="40" height="1"', "", ".... #### .... ...."),
        ('x="0" y="0" width="40" height="40"', "<ellipse/>", ".##. #### #### .##."),
        ('x="10" y="10"', '<polygon points="0,0 20,0 20,20 0,20"/>', ".... .##. .##. ...."),
        ('x="5" y="5"', '<polyline points="0,0 0,20 20,20"/>', "#... #... ###. ...."),
        ('gid="1" x="0" y="20" width="10" height="10"', "", ".... #... .... ...."),
        ('x="-50" y="30" width="70" height="90"', "", ".... .... .... ##.."),
    ],
)
def test_a_wall_object_covers_the_tiles_of_its_shape(imported, fields, shape, rows):
    result = imported(
        tmx(objects("things", f'<object class="wall" {fields}>{shape}</object>'), width=4, height=4)
    )
    assert result.level == {"format": 1, "tiles": rows.split()}


def test_objects_become_patrols_agents_zones_and_markers(imported):
    placed = objects(
        "things",
        '<object id="1" name="beat" x="5" y="5"><polyline points="0,0 20,0"/></object>',
        '<object id="2" x="5" y="5"><polyline points="0,0 20,0 20,10 0,0"/></object>',
        f'<object id="3" name="Scout 1" x="5" y="5">{properties(patrol=1, mood="grim")}<point/></object>',
        '<object id="4" name="player" x="10" y="10" width="10" height="10"/>',
        '<object id="5" name="exit" type="trigger" x="20" y="0" width="10" height="20"/>',
        '<object id="6" name="gold &amp; &lt;b&gt;" x="95" y="5"/><object id="7"><text>Hello</text></object>',
    )
    result = imported(tmx(placed), documents={"archetypes/scout.json": {}})
    assert result.level["patrols"] == {
        "beat": {"mode": "ping_pong", "points": [[0.5, 0.5], [2.5, 0.5]]},
        "patrol": {"mode": "loop", "points": [[0.5, 0.5], [2.5, 0.5], [2.5, 1.5]]},
    }
    assert result.level["agents"] == [
        {"id": "Scout_1", "archetype": "scout", "at": [0.5, 0.5], "patrol": "beat"},
        {"id": "player", "archetype": "player", "at": [1.5, 1.5]},
    ]
    assert result.level["zones"] == [{"id": "exit", "at": [2, 0], "size": [1, 2]}]
    assert [(one["id"], one["at"]) for one in result.level["things"]] == [("gold_b", [2.5, 0.5])]
    assert list(result.documents)[1:] == ["archetypes/player.json"]
    assert all(words in result.report for words in ('"mood"', "outside the map", "it is text"))


def test_an_archetype_in_another_case_is_used_and_not_made_again(imported):
    text = tmx(objects("things", '<object type="big guard" x="5" y="5"/>'))
    result = imported(text, documents={"archetypes/Big_Guard.json": {}})
    assert (len(result.documents), result.level["agents"][0]["archetype"]) == (1, "Big_Guard")


def test_the_walls_and_agents_can_be_chosen(imported):
    assert imported(YARD).tiles == ["###", "..."]
    assert imported(YARD, walls=["trees"]).tiles == ["...", "..#"]
    assert imported(YARD, walls=["layer:Trees", "Walls"]).tiles == ["###", "..#"]
    bare = imported(YARD, walls=["none"], agents=["none"])
    assert (bare.tiles, "agents" in bare.level, bare.level["things"][0]["id"]) == (
        ["..."] * 2,
        False,
        "porter",
    )
    with pytest.raises(BadInput, match=r'--walls.*did you mean "layer:Trees"'):
        imported(YARD, walls=["layer:Tress"])


def test_an_agent_in_a_wall_is_moved_out(imported):
    result = imported(YARD.replace('y="15"', 'y="5"'))
    assert result.level["agents"][0]["at"] == [0.5, 1.5] and "stood in a wall" in result.report


REFUSED = {
    "the map is isometric": tmx(orientation="isometric"),
    "the map is staggered isometric": tmx(orientation="staggered"),
    "the map is hexagonal": tmx(orientation="hexagonal"),
    "past the limit of 2048 × 2048": tmx(width=2049),
    'layer "far": 9002 × 2 tiles are past the limit': tmx(chunks("far", (0, 0), (9000, 0)), infinite=1),
    "infinite and empty": tmx(infinite=1),
    "more than the limit for its size": tmx(packed_layer("zlib", packed("zlib", [0] * 10_000))),
    "zlib data ends too soon": tmx(packed_layer("zlib", packed("zlib")[:16])),
    "zstd data is damaged": tmx(packed_layer("zstd", packed("zlib"))),
    "base64 data is damaged": tmx(packed_layer("", "*")),
    'unknown compression "lzma"': tmx(packed_layer("lzma", packed(""))),
    'layer "a": it holds 2 tiles, but is 3 × 2': tmx(layer("a", "1,2")),
    'tile 2 is "x"': tmx(layer("a", "1,x,1,1,1,1")),
    'layer "a", object 4, x: expected float': tmx(objects("a", '<object id="4" x="left"/>')),
    "limit of 100 groups": tmx("<group>" * 120, "</group>" * 120),
    "line 3, column": tmx("<layer name=a/>"),
    "entities are never expanded": '<!DOCTYPE map [<!ENTITY a "b">]><map width="&a;"/>',
    "starts with <tileset>": tileset(),
    "the file is empty": "\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_map_that_cannot_be_used_is_refused_with_the_cause(imported, cause):
    with pytest.raises(BadInput, match=r"yard\.tmx") as refused:
        imported(REFUSED[cause])
    assert cause in str(refused.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmj(orientation="isometric"), "the map is isometric"),
        ('{"type": "tileset"}', "expected a Tiled map"),
        ('{"format": 1, "root": {}}', "expected a Tiled map"),
        (tmj()[:-5], "line 1, column"),
    ],
)
def test_json_that_is_no_orthogonal_map_is_refused(imported, text, cause):
    with pytest.raises(BadInput, match=cause):
        imported(text, "yard.json")


@pytest.mark.filterwarnings("error")
def test_a_damaged_map_gives_a_sound_level_or_a_refusal(imported):
    box, line = {"x": 1, "y": 2, "width": 9, "height": 8, "rotation": 0}, [{"x": 0, "y": 0}, {"x": 9, "y": 9}]
    values = [{"name": name, "value": "a"} for name in ("team", "patrol", "archetype", "facing", "mode")]
    placed = [
        {"id": 1, "type": "wall", "gid": 1} | box,
        {"name": "a", "polyline": line, "properties": values},
        {"name": "guard", "properties": values} | box,
        {"name": "zone"} | box,
        {"name": "wall", "polygon": [*line, {"x": 0, "y": 9}]},
    ]
    tile = {"id": 0, "properties": [{"name": "solid", "value": True}], "objectgroup": {"objects": [box]}}
    sound = tmj(
        {"type": "tilelayer", "name": "walls", "data": GIDS, "offsetx": 0},
        {"type": "tilelayer", "chunks": [{"x": 0, "y": 0, "width": 3, "height": 2, "data": packed("")}]},
        {"type": "group", "layers": [{"type": "objectgroup", "objects": placed}]},
        tilesets=[{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "tiles": [tile]}],
    )
    levels = 0
    for seed in range(seeds := int(os.environ.get("SKULK_SEEDS", 150))):
        document = json.loads(sound) | {"infinite": seed % 2 == 1}
        with suppress(BadInput):
            levels += bool(imported(json.dumps(damaged(document, random.Random(seed))), "yard.tmj"))
    assert 0 < levels < seeds


@pytest.mark.parametrize(("limit", "size"), [("FILE_BYTES", 50), ("UNPACKED_BYTES", 40), ("AGENTS", 0)])
def test_a_map_past_a_limit_is_refused(imported, monkeypatch, limit, size):
    monkeypatch.setattr(limits, limit, size)
    with pytest.raises(BadInput, match="the limit of"):
        imported(YARD)


@pytest.mark.parametrize("text", [GRID, "\ufeff" + GRID.replace("\n", " \r\n") + "\r\n", GRID.rstrip()])
def test_a_moving_ai_map_keeps_its_kinds_of_tile(imported, text):
    assert imported(text, "den.map").tiles == ["..##", "Ts~."]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("height 2", "height 3", "height of 3, but 2 rows"),
        ("TSW.", "TS", "line 6: the row has 2 tiles"),
        ("TSW.", "TS?.", "line 6, column 3: unknown tile"),
        ("width 4", "width 4000", "past the limit"),
        ("octile", "hex", "hexagonal"),
        ("type octile", "// a Quake map", "line 1: expected a Moving AI header"),
    ],
)
def test_a_bad_moving_ai_map_is_refused_with_the_place(imported, old, new, cause):
    with pytest.raises(BadInput, match=cause):
        imported(GRID.replace(old, new), "den.map")


@pytest.mark.parametrize("path", movingai.MAPS, ids=lambda path: path.stem)
def test_a_benchmark_map_blocks_what_the_benchmark_says(path):
    project = Project({})
    project = project.edited(open_import(path, project).import_plan(project, ImportChoices()).documents)
    assert (project.level(path.stem, Report()).grid.solid == movingai.read_grid(path).solid).all()
