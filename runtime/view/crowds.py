"""Draws a crowd as symbols, and the key to them."""

import math
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPainter

from runtime.kernels.stamping import stamp_all
from runtime.snapshots.entities import AgentView, EntityView
from runtime.view.appearance import Wholes
from runtime.view.colours import WorldColours
from runtime.view.labels import Face, Priority, draw_plate, sprite_face
from runtime.view.lettering import font_of
from runtime.view.pixels import Pixels, image_over, pixels_of
from runtime.view.sprites import cut_out, put
from runtime.view.symbols import SMALLEST_SYMBOL, Symbol, symbol_of, symbol_sprite
from runtime.view.viewport import Viewport

_NOSES_FROM = 10  # Pixels across.
_LARGEST_DOT = 200
_LANES = 8  # Pixels that the processor blends at once. A stamp that is a multiple wide takes half the time.
_LINE, _SWATCH, _MOST_LINES = 17, 16, 3
_BESIDE_KEY = 130  # Pixels left for the note of hidden labels.
_Entry = tuple[Symbol | None, str, QPointF]


class Crowd:
    """The renderer of many bodies at once.

    It remembers only which kind each row is, so that no Python is run for a body.
    """

    def __init__(self) -> None:
        self._known_for: tuple[object, ...] = ()
        self._pixels: Pixels = np.empty((0, 0), np.uint32)
        self._stamped_for: object = None
        self._picture: tuple[QPointF, QImage] | None = None
        self._ids: list[str] = []
        self._kinds: dict[tuple[str, Symbol], int] = {}  # By an archetype's name or a thing's kind.
        self._index: Wholes = np.zeros(0, np.int64)
        self._keyed_for: tuple[object, ...] = ()
        self._key: Face | None = None

    def draw(self, view: Viewport) -> None:
        """A slow game is painted several times for each of its frames, so its picture is kept."""
        columns = [view.dots, view.x, view.y, view.radii]
        if 2 * view.radii.max() * view.camera.scale > _NOSES_FROM - 1:
            columns.append(view.world.bodies.rows["facing"])
        given = view.roster, view.world.project, view.camera, view.ratio, "unmarked" in view.switches
        if self._stamped_for != (facts := (given, [column.tobytes() for column in columns])):
            self._stamped_for, self._picture = facts, self._stamp(view)
        if self._picture:
            view.painter.drawImage(*self._picture)

    def _stamp(self, view: Viewport) -> tuple[QPointF, QImage] | None:
        """Their picture, and its corner. Those that are large enough have a nose."""
        self._stamped_for = None
        camera, bodies, rows = view.camera, view.world.bodies, view.dots
        kinds = self._kinds_of(view, rows)
        symbols = [symbol for _, symbol in self._kinds]
        if "unmarked" in view.switches:
            is_marker = np.array([name == "marker" and one.shape == "diamond" for name, one in self._kinds])
            rows, kinds = rows[~is_marker[kinds]], kinds[~is_marker[kinds]]
        if not len(rows):
            return None
        origin, ratio = camera.to_screen((0, 0)), view.ratio
        x, y = view.x[rows] * camera.scale + origin.x(), view.y[rows] * camera.scale + origin.y()
        sizes = np.rint(2 * view.radii[rows] * camera.scale).clip(SMALLEST_SYMBOL, _LARGEST_DOT).astype(int)
        keys = kinds * (_LARGEST_DOT + 1) + sizes
        # They are joined in one picture, which has room for any that reach into the view.
        edge = math.ceil((sizes.max() + 8) * ratio) + _LANES
        across, down = (np.rint(one * ratio).astype(np.int64) + 2 * edge for one in (x, y))
        height, width = (math.ceil(side * ratio) + 4 * edge for side in (camera.height, camera.width))
        keys[(across < edge) | (across > width - edge) | (down < edge) | (down > height - edge)] = 0
        if self._pixels.shape != (height, width):
            self._pixels = np.empty((height, width), np.uint32)
        self._pixels.fill(0)
        counts = np.bincount(keys)
        # The rarest come last, so that a crowd does not hide them.
        for key in sorted(filter(None, counts.nonzero()[0].tolist()), key=lambda key: -counts[key]):
            (kind, size), own = divmod(key, _LARGEST_DOT + 1), np.flatnonzero(keys == key)
            symbol, left, top = _stamp_of(symbols[kind], size, ratio)
            stamp_all(self._pixels, symbol, across[own] + left, down[own] + top)
            if size >= _NOSES_FROM and symbols[kind].shape != "diamond":
                angles, side = np.radians(bodies["facing"][rows[own]]), round(max(2, size // 5) * ratio)
                nose = np.full((side, side), QColor(view.colours.text).rgb(), np.uint32)
                lefts, tops = (
                    middle[own] + np.rint(0.7 * size * ratio * way(angles) - side / 2).astype(np.int64)
                    for middle, way in ((across, np.cos), (down, np.sin))
                )
                stamp_all(self._pixels, nose, lefts, tops)
        image = image_over(self._pixels)
        image.setDevicePixelRatio(ratio)
        return QPointF(-2 * edge, -2 * edge) / ratio, image

    def add_key(self, view: Viewport) -> None:
        """Of the archetypes in the whole world, so that it holds still as they walk in and out of view."""
        facts = view.roster, view.world.project, view.camera.width, view.ratio
        if len(view.upright) or self._keyed_for != facts:
            self._keyed_for, self._key = () if len(view.upright) else facts, self._key_for(view)
        if self._key:
            view.labels.panel("bottom left", self._key, priority=Priority.BADGE)

    def _key_for(self, view: Viewport) -> Face | None:
        rows = np.flatnonzero(view.roster.present & view.roster.collides)
        if len(view.upright):  # Those need no key, and the rest are known only as far as they are in view.
            is_keyed = np.zeros(len(view.x), bool)
            is_keyed[view.rows], is_keyed[view.upright] = True, False
            rows = rows[is_keyed[rows]]
        present, kinds = np.bincount(self._kinds_of(view, rows)).nonzero()[0].tolist(), list(self._kinds)
        # Of an archetype that is in several teams, one stands for all.
        symbols = dict(sorted(kinds[kind] for kind in present))
        if len(symbols) < 2:
            return None
        return _key_face(tuple(symbols.items()), view.camera.width - _BESIDE_KEY, view.colours, view.ratio)

    def _kinds_of(self, view: Viewport, rows: Wholes) -> Wholes:
        world, teams = view.world, view.appearance.teams
        if self._ids is not world.ids or self._known_for != (world.loaded, teams):
            self._ids, self._known_for = world.ids, (world.loaded, teams)
            self._kinds, self._index = {}, self._index[:0]
        if lacking := len(world.ids) - len(self._index):
            self._index = np.append(self._index, np.full(lacking, -1))
        for row in rows[self._index[rows] < 0].tolist():
            entity = world.entities[world.ids[row]]
            kind = _name_of(entity), symbol_of(entity, teams[entity.team])
            self._index[row] = self._kinds.setdefault(kind, len(self._kinds))
        return self._index[rows]


@lru_cache(maxsize=256)
def _stamp_of(symbol: Symbol, size: int, ratio: float) -> tuple[Pixels, int, int]:
    """With the device's pixels from its place to its corner."""
    image, left, top = symbol_sprite(symbol, size, ratio)
    return (
        np.pad(pixels_of(image), ((0, 0), (0, -image.width() % _LANES))),
        round(left * ratio),
        round(top * ratio),
    )


def _name_of(entity: EntityView) -> str:
    return entity.placement.archetype or "no archetype" if isinstance(entity, AgentView) else entity.kind


@lru_cache(maxsize=4)
def _key_face(
    symbols: tuple[tuple[str, Symbol], ...], room: int, colours: WorldColours, ratio: float
) -> Face:
    """In lines, like words. Those past the last line are counted."""
    metrics, x, line = QFontMetrics(font_of(11)), 0, 0
    entries: list[_Entry] = []
    for name, symbol in symbols:
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, 110)
        width = _SWATCH + metrics.horizontalAdvance(name) + 8
        if x and x + width > room - 8:
            x, line = 0, line + 1
        if line == _MOST_LINES:
            entries[-1] = None, f"+{len(symbols) - len(entries) + 1}", entries[-1][2]
            break
        entries.append((symbol, name, QPointF(x + 4, line * _LINE + 2)))
        x += width
    right = max(at.x() + _SWATCH + metrics.horizontalAdvance(name) for _, name, at in entries)
    text = ", ".join(name for _, name, _ in entries)
    box = QRectF(0, 0, right + 6, entries[-1][2].y() + _LINE + 2)
    sprite = cut_out(partial(_draw_key, entries, colours, box, ratio), box.width(), 0, box.height(), ratio)
    return sprite_face(sprite)._replace(text=text)


def _draw_key(
    entries: list[_Entry], colours: WorldColours, box: QRectF, ratio: float, painter: QPainter
) -> None:
    draw_plate(painter, box, colours, 215)
    for symbol, name, at in entries:
        corner = box.topLeft() + at
        if symbol:
            put(painter, corner + QPointF(_SWATCH - 2, _LINE) / 2, symbol_sprite(symbol, 9, ratio))
        painter.drawText(
            QRectF(corner.x() + _SWATCH, corner.y(), 200, _LINE), Qt.AlignmentFlag.AlignVCenter, name
        )
