"""Tiled's class and list properties, in both of its formats."""

import json

import pytest

from behaviours import BadInput
from levels.importing.tiled.converting import TiledMap
from tests.support.maps import layer, objects, pictures_for, tileset, tmj, tmx
from tests.support.media import png

TYPES = {dict: "class", list: "list", bool: "bool", int: "object", str: "string"}


def as_xml(value, opening):
    kind, tag = TYPES[type(value)], opening.split()[0]
    if kind == "class":
        return f'<{opening} type="class" propertytype="Physics">{all_xml(value)}</{tag}>'
    if kind == "list":
        return f'<{opening} type="list">{"".join(as_xml(item, "item") for item in value)}</{tag}>'
    return f'<{opening} type="{kind}" value="{json.dumps(value).strip(chr(34))}"/>'


def all_xml(values):
    found = (as_xml(value, f'property name="{name}"') for name, value in values.items())
    return f"<properties>{''.join(found)}</properties>"


def as_json(value):
    def bare(one):
        if isinstance(one, dict):
            return {name: bare(member) for name, member in one.items()}
        return [as_json(item) for item in one] if isinstance(one, list) else one

    named = {"propertytype": "Physics"} if isinstance(value, dict) else {}
    return {"type": TYPES[type(value)], "value": bare(value)} | named


def all_json(values):
    return [{"name": name} | as_json(value) for name, value in values.items()]


@pytest.fixture(params=["tmx", "tmj"])
def imported(request, tmp_path):
    """A map with one tile at its corner, a guard, a line (1) and two points (2 and 3)."""

    def run(tile=None, guard=None, kind=""):
        tile, guard = tile or {}, guard or {}
        if request.param == "tmx":
            placed = '<object id="1" name="beat" x="15" y="5"><polyline points="0,0 10,0"/></object>'
            placed += '<object id="2" x="5" y="15"/><object id="3" x="25" y="15"/>'
            placed += f'<object id="4" type="guard" x="15" y="15">{all_xml(guard)}</object>'
            tiles = tileset(f'<tile id="0" type="{kind}">{all_xml(tile)}</tile>')
            text = tmx(tiles, layer("ground", "1,0,0,0,0,0"), objects("things", placed))
        else:
            placed = [{"id": 1, "name": "beat", "x": 15, "y": 5, "polyline": [{"x": 0}, {"x": 10}]}]
            placed += [{"id": 2, "x": 5, "y": 15}, {"id": 3, "x": 25, "y": 15}]
            placed += [{"id": 4, "type": "guard", "x": 15, "y": 15, "properties": all_json(guard)}]
            text = tmj(
                {"type": "tilelayer", "name": "ground", "data": [1, 0, 0, 0, 0, 0]},
                {"type": "objectgroup", "name": "things", "objects": placed},
                tilesets=[{"tiles": [{"id": 0, "type": kind, "properties": all_json(tile)}]}],
            )
        path = tmp_path / "maps" / f"a.{request.param}"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        (path.parent / "missing.png").write_bytes(png(100, 100))  # The tileset's, which these maps need.
        source = TiledMap(path)
        walls = [option.key for option in source.wall_options() if option.suggested]
        level, _, notes = source.convert(walls, ["guard"], ["guard"], pictures_for(path))
        return level, " ".join(note.message for note in notes)

    return run


@pytest.mark.parametrize(
    ("values", "is_wall"),
    [
        ({"physics": {"solid": True}}, True),
        ({"physics": {"solid": False}}, False),
        ({"physics": {"body": {"collides": True}}}, True),
        ({"nav": {"walkable": False}}, True),
        ({"collision": {"enabled": True}}, True),
        ({"collision": {"isTrigger": True}}, False),
        ({"tags": ["wood", "solid"]}, True),
        ({"tags": ["wood"]}, False),
        ({"solid": []}, False),
        ({"solid": [False]}, False),
        ({"physics": {"bodies": [{"solid": False}, [{"solid": True}]]}}, True),
    ],
)
def test_a_member_or_an_item_can_make_a_wall(imported, values, is_wall):
    assert imported(tile=values)[0]["tiles"][0] == ("#.." if is_wall else "...")


def test_the_defaults_of_classes_come_from_the_tiled_project(imported, tmp_path):
    assert 'the class "Physics", so its defaults are not known' in imported(tile={"physics": {}})[1]
    types = [
        {"name": "Physics", "members": [{"name": "solid", "type": "bool", "value": True}]},
        {
            "name": "Crate",
            "members": [{"name": "body", "type": "class", "propertyType": "Physics", "value": {}}],
        },
        {"name": "Mood", "type": "enum", "values": ["calm"]},
    ]
    (tmp_path / "other.tiled-project").write_text(
        json.dumps({"folders": ["elsewhere"], "propertyTypes": types})
    )
    assert imported(tile={"physics": {}})[0]["tiles"][0] == "..."
    (tmp_path / "game.tiled-project").write_text(json.dumps({"folders": ["."], "propertyTypes": types}))
    level, report = imported(tile={"physics": {}})
    assert level["tiles"][0] == "#.." and not report
    assert imported(tile={"physics": {"solid": False}})[0]["tiles"][0] == "..."
    assert imported(kind="Crate")[0]["tiles"][0] == "#.."


def test_a_class_that_holds_itself_is_refused(imported, tmp_path):
    member = {"name": "inner", "type": "class", "propertyType": "Physics", "value": {}}
    project = {"folders": ["."], "propertyTypes": [{"name": "Physics", "members": [member]}]}
    (tmp_path / "game.tiled-project").write_text(json.dumps(project))
    with pytest.raises(BadInput, match="nested too deeply"):
        imported(tile={"physics": {}})


def test_an_agent_takes_members_and_lists_of_one(imported):
    level, report = imported(guard={"ai": {"team": "red", "facing": "90", "mood": "grim"}, "patrol": [1]})
    assert level["agents"] == [
        {"id": "guard", "archetype": "guard", "at": [1.5, 1.5], "facing": 90, "team": "red", "patrol": "beat"}
    ]
    assert 'not kept: "ai.mood"' in report


def test_a_list_of_objects_is_a_patrol_through_them(imported):
    level, _ = imported(guard={"patrol": [3, 2]})
    assert level["patrols"][level["agents"][0]["patrol"]] == {
        "mode": "loop",
        "points": [[2.5, 1.5], [0.5, 1.5]],
    }


def test_a_list_that_cannot_be_used_is_reported(imported):
    level, report = imported(guard={"team": ["red", "blue"], "patrol": [2, 99], "loot": ["gold"]})
    assert level["agents"][0].keys() == {"id", "archetype", "at"}
    assert all(words in report for words in ("its team is a list", 'unknown patrol "99"', 'not kept: "loot"'))
