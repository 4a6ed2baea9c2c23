"""Writes small Tiled maps, of 10-pixel tiles."""

import json

from runtime.project.project import Project
from studio.exchange.map_pictures import MapPictures, picture_reader
from tests.support.worlds import CORPUS

_REFUSED = ("isometric", "hexagonal")
CORPUS_MAPS = sorted(
    path
    for pattern in ("tiled/**/*.tmx", "tiled/**/map.json", "movingai/*.map")
    for path in CORPUS.glob(pattern)
    if not path.name.startswith(_REFUSED)
)
CORPUS_TREES = sorted(path for path in CORPUS.glob("btcpp/**/*.xml") if b"<BehaviorTree" in path.read_bytes())
CORPUS_TREES += CORPUS.glob("btcpp/**/*.btproj")


def tmx(*parts, width=3, height=2, **more):
    fields = {
        "orientation": "orthogonal",
        "width": width,
        "height": height,
        "tilewidth": 10,
        "tileheight": 10,
    }
    attributes = " ".join(f'{name}="{value}"' for name, value in (fields | more).items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>\n{"".join(parts)}\n</map>\n'


def tmj(*layers, **more):
    fields = {"type": "map", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10}
    return json.dumps(fields | {"layers": layers} | more)


def layer(name, csv, more=""):
    return f'<layer name="{name}" {more}><data encoding="csv">\n{csv}\n</data></layer>'


def objects(name, *parts):
    return f'<objectgroup name="{name}">{"".join(parts)}</objectgroup>'


def properties(**values):
    def one(name, value):
        kind, text = ("bool", str(value).lower()) if isinstance(value, bool) else ("string", value)
        return f'<property name="{name}" type="{kind}" value="{text}"/>'

    return f"<properties>{''.join(map(one, values, values.values()))}</properties>"


def tileset(*tiles, size=10):
    image = '<image source="missing.png" width="100" height="100"/>'
    return f'<tileset firstgid="1" tilewidth="{size}" tileheight="{size}">{image}{"".join(tiles)}</tileset>'


YARD = tmx(
    layer("Walls", "1,1,1,\n0,0,0"),
    layer("Trees", "0,0,0,\n0,0,1"),
    objects("Things", '<object id="1" name="porter" type="npc" x="5" y="15"><point/></object>'),
)
DOOR = """<root BTCPP_format="4" main_tree_to_execute="Door">
  <BehaviorTree ID="Door"><Sequence><OpenDoor/><SubTree ID="Leave"/></Sequence></BehaviorTree>
  <BehaviorTree ID="Leave"><Fallback><Walk/><Run/></Fallback></BehaviorTree>
</root>"""


def pictures_for(path):
    """What takes that map's pictures into an empty project."""
    return MapPictures(Project({}), "level", path, picture_reader())
