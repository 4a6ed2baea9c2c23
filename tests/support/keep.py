"""A small Tiled map with pixel art of its own, for the manual's pictures."""

import json
import random

from PySide6.QtGui import QColor, QImage, QPainter

SIDE = 16
PLAN = [
    ",,,,,,,,,,,,,,,,,,,,,,,,,,",
    ",T,###################,,T,",
    ",,,#bb......#.......b#,,,,",
    ",,,#b..tt...#..rrrr..#,T,,",
    ",,,#...tt......rrrr..#,,,,",
    ",T,#........#..rrrr..#,,,,",
    ",,,#........#........#,,T,",
    ",,,####..#######..####,,,,",
    ",,,,,,,::,,,,,,,::,,,,,,,,",
    ",,,,,,,:::::::::::,,,~~~,,",
    ",T,,,,,::,,,,,,,::,,~~~~~,",
    ",,,,,,,::,,T,,,,::,,~~~~~,",
    ",,,T,,,::,,,,,,,::,,,~~~,,",
    ",,,,,,,:::::::::::,,,,,,,,",
    ",T,,,,,,,,,,::,,,,,,T,,,T,",
    ",,,,,,,,,,,,::,,,,,,,,,,,,",
]
CELLS = ",:.r#_~wbtT"  # In the tileset's order. `_` is a wall's face, and `w` the water's second frame.
SPECKS = {
    ",": ("#4f8a45", "#5f9e50", "#447a3e"),
    ":": ("#b09468", "#c0a678", "#9a8058"),
    ".": ("#8b8794", "#96929f", "#817d8a"),
    "r": ("#93323c", "#a53d45", "#c9973f"),
    "#": ("#3e3b4f", "#48455b", "#363445"),
    "_": ("#625d78", "#6d6884", "#58536d"),
    "~": ("#3a78b5", "#4a8bc8", "#8cc0e8"),
    "w": ("#3a78b5", "#4a8bc8", "#8cc0e8"),
}
BOXES = {  # Each is a colour, and a left, top, width and height.
    ".": [("#716d7b", 0, 15, 16, 1), ("#716d7b", 15, 0, 1, 16)],
    "_": [("#3e3b4f", 0, 0, 16, 4), *(("#48455b", 0, y, 16, 1) for y in (7, 11, 15))]
    + [("#48455b", x, y, 1, 3) for x, y in ((3, 4), (11, 4), (7, 8), (15, 8), (3, 12), (11, 12))],
    "b": [("#5c3a1e", 3, 1, 10, 14), ("#93602f", 2, 3, 12, 10), ("#b47c42", 4, 2, 8, 3)]
    + [("#3b3b44", 2, y, 12, 1) for y in (6, 11)],
    "t": [("#a8733c", 0, 0, 16, 16), *(("#7e5227", 0, y, 16, 1) for y in (3, 7, 11, 15))],
    "T": [
        ("#5c3a1e", 6, 11, 4, 5),
        ("#235a34", 1, 3, 14, 8),
        ("#235a34", 3, 1, 10, 12),
        ("#357a43", 3, 3, 8, 6),
        ("#54a055", 4, 3, 4, 2),
    ],
}


def drawn(width, height, boxes):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        for colour, *box in boxes:
            painter.fillRect(*box, QColor(colour))
    return image


def tileset():
    dice, boxes = random.Random(1), []
    for number, cell in enumerate(CELLS):
        own = []
        if cell in SPECKS:
            ground, *specks = SPECKS[cell]
            own = [(ground, 0, 0, SIDE, SIDE)]
            own += [(colour, dice.randrange(15), dice.randrange(16), 2, 1) for colour in specks * 4]
        left, top = number % 6 * SIDE, number // 6 * SIDE
        boxes += [(colour, left + x, top + y, *size) for colour, x, y, *size in own + BOXES.get(cell, [])]
    return drawn(6 * SIDE, 2 * SIDE, boxes)


def figure(coat):
    legs = [("#2b2838", x, 18, 3, 6) for x in (4, 9)]
    body = [(coat, 3, 9, 10, 10), ("#e0b84a", 3, 15, 10, 1), ("#e8b890", 5, 3, 6, 6), ("#222222", 9, 5, 1, 2)]
    arms = [("#c4c9d4", 4, 1, 8, 3), ("#7e5227", 14, 3, 1, 20), ("#e6eaf2", 14, 0, 1, 4)]
    return drawn(16, 24, legs + body + arms)


def write_map(folder):
    """Returns the map's file."""

    def cell_at(x, y):
        return "_" if PLAN[y][x] == "#" and PLAN[y + 1][x] != "#" else PLAN[y][x]

    def layer(name, cell_for):
        cells = [cell_for(cell_at(x, y)) for y, row in enumerate(PLAN) for x in range(len(row))]
        data = [CELLS.index(cell) + 1 if cell else 0 for cell in cells]
        return {"type": "tilelayer", "name": name, "data": data, **size}

    def placed(name, x, y, **more):
        return {"name": name, "x": x * SIDE, "y": y * SIDE, **more}

    size = {"width": len(PLAN[0]), "height": len(PLAN)}
    cell_size = {"tilewidth": SIDE, "tileheight": SIDE}
    corners = [{"x": x * SIDE, "y": y * SIDE} for x, y in ((0, 0), (9, 0), (9, 4), (0, 4), (0, 0))]
    rounds = [{"name": "patrol", "type": "string", "value": "rounds"}]
    objects = [
        placed("guard", 8, 9.5, point=True, properties=rounds),
        placed("guard", 19.5, 5, point=True, rotation=180),
        placed("player", 13, 15, point=True, rotation=270),
        placed("chest", 10.5, 2.5, point=True),
        placed("rounds", 8, 9.5, polyline=corners),
    ]
    layers = [
        layer("Ground", lambda cell: {"T": ",", "b": ".", "t": ".", "#": ".", "_": "."}.get(cell, cell)),
        layer("Walls", lambda cell: cell in "#_" and cell),
        layer("Obstacles", lambda cell: cell in "btT" and cell),
        {
            "type": "objectgroup",
            "name": "People",
            "objects": [one | {"id": id} for id, one in enumerate(objects, 1)],
        },
    ]
    ripple = [{"tileid": CELLS.index(cell), "duration": 400} for cell in "~w"]
    water = {"id": CELLS.index("~"), "type": "water", "animation": ripple}
    tiles = {
        "firstgid": 1,
        "name": "keep",
        "image": "keep.png",
        "columns": 6,
        "tilecount": 12,
        "tiles": [water],
    }
    tiles |= {"imagewidth": 6 * SIDE, "imageheight": 2 * SIDE, **cell_size}
    document = {"type": "map", "orientation": "orthogonal", "layers": layers, "tilesets": [tiles]}
    tileset().save(str(folder / "keep.png"))
    (folder / "keep.tmj").write_text(json.dumps(document | size | cell_size), encoding="utf-8")
    return folder / "keep.tmj"
