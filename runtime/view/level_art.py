"""Paints a stretch of a level that has art: its picture layers, with the tiles under and over them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from behaviours.engine.clock import FRAMES_A_SECOND
from levels.art.cells import KEYS, Cell, Codes
from levels.art.fields import OwnPicture, PictureLayer, Tileset
from levels.art.reading import UNDEPICTED, Art, ArtLayer, code_of, hiding
from levels.art.regions import window_of
from levels.grid import Grid
from levels.level import Level
from runtime.project.media import Media
from runtime.project.project import Project
from runtime.view.colours import WorldColours
from runtime.view.patches import SIDE, AnimatedPatch, Patch, Phases
from runtime.view.picture_layers import Joined, LayerPainter, Showing
from runtime.view.pictures import picture_of
from runtime.view.pixels import SOLID, Pixels, image_over
from runtime.view.tileset_cells import FOOTPRINT, CellPictures, Timing, phase_of
from runtime.view.tiling import draw_details, draw_ground, floor_kinds

Mask = NDArray[np.bool_]
Painting = Callable[[QPainter], None]
Depth = Literal["below", "above", "all"]  # Of the figures.

PLAIN_TILES = "plain tiles"  # The switch that shows them over the art.
ZOOMING = "zooming"  # The switch that lets art be stretched, since its scale is about to change again.
_PLAIN_OPACITY = 0.7
_ANIMATED_FROM = 7  # Pixels to the metre. Further out, an animation is too small to be seen.
_OPAQUE = 0xFF000000


@dataclass(frozen=True)
class ShownArt:
    """Which of a level's art a view shows, and at what time."""

    art: Art
    level: Level
    project: Project
    media: Media  # The project's at that time. A run's project goes on to show later ones.
    layers: tuple[int, ...]
    has_plain_tiles: bool  # Over the layers.
    time: int  # Milliseconds.
    is_zooming: bool


def shown_art(
    project: Project, level: Level, switches: Collection[str] = (), frame: int = 0, depth: Depth = "all"
) -> ShownArt | None:
    if level.art is None:
        return None

    def is_shown(layer: PictureLayer) -> bool:
        parts = layer.name.split("/")
        is_hidden = any(hiding("/".join(parts[: end + 1])) in switches for end in range(len(parts)))
        own_depth = "above" if layer.above and PLAIN_TILES not in switches else "below"
        return layer.visible and not is_hidden and depth in ("all", own_depth)

    layers = [index for index, layer in enumerate(level.art.fields.layers) if is_shown(layer)]
    layers.sort(key=[layer.above for layer in level.art.fields.layers].__getitem__)
    time = frame * 1000 // FRAMES_A_SECOND
    is_plain, is_zooming = PLAIN_TILES in switches, ZOOMING in switches
    return ShownArt(level.art, level, project, project.media, tuple(layers), is_plain, time, is_zooming)


@dataclass(frozen=True)
class Square:
    """Where a patch lies, and how finely it is painted."""

    column: int
    row: int
    scale: float  # Pixels to the metre.
    ratio: float
    colours: WorldColours

    @property
    def area(self) -> QRectF:
        side = SIDE / (self.scale * self.ratio)
        return QRectF(self.column * side, self.row * side, side, side)

    @property
    def apron(self) -> QRectF:
        """A tile more on each side, since leaves and shadows reach over."""
        return self.area.adjusted(-1, -1, 1, 1)

    def painted(self, draw: Painting, colour: int = 0) -> Pixels:
        """`draw` works in metres."""
        pixels = np.full((SIDE, SIDE), colour, np.uint32)
        image = image_over(pixels, colour >= _OPAQUE)
        with QPainter(image) as painter:
            painter.translate(-self.column * SIDE, -self.row * SIDE)
            painter.scale(self.scale * self.ratio, self.scale * self.ratio)
            draw(painter)
        return pixels


class ArtPainter:
    """The painter of a level's art.

    Plain tiles, or their looks, lie under the layers. A tile that is not the one that the layers depict takes
    their place, so the picture always shows what blocks the way.
    """

    def __init__(self, shown: ShownArt, grid: Grid) -> None:
        self.shown, self._grid = shown, grid
        self.reach = 1  # Tiles from its own that any cell so far may be drawn.
        self._cut_for: object = None
        self._layers: list[LayerPainter] = []
        self._sorted: _Tiles | None = None
        self._read(shown)

    def follow(self, shown: ShownArt, grid: Grid) -> Mask | None:
        """Returns the tiles whose cells an edit has changed, or None if it may have changed anything."""
        old, self.shown, self._grid = self.shown, shown, grid
        is_alike = (old.layers, old.has_plain_tiles) == (shown.layers, shown.has_plain_tiles)
        is_alike &= old.media is shown.media
        if is_alike and old.art is shown.art:
            return np.zeros((0, 0), bool)
        self._read(shown)
        if not is_alike or _but_for_cells(old.art) != _but_for_cells(shown.art):
            return None
        changed: Mask = old.art.drawn_for != shown.art.drawn_for
        for before, after in zip(old.art.layers, shown.art.layers, strict=True):
            if before.codes is not after.codes and after.codes.size:  # An empty layer has no rows.
                changed |= before.codes != after.codes
        return changed

    def patch(self, square: Square, country: Painting | None) -> Patch:
        """With no `country` to start from, it has the layers alone."""
        still: Joined = {}

        def paint(phase: Callable[[Timing], int]) -> Pixels:
            def showing(code: int) -> int:
                animation = self.cells.animation(code)
                return animation.codes[phase(animation.timing)] if animation else code

            draw = partial(self._draw, square, showing, still)
            if country:
                return self._with_tiles(square, country, draw)
            return square.painted(partial(draw, self._layers))

        def covered(wanted: Collection[Timing]) -> Mask:
            def showing(code: int) -> int:
                animation = self.cells.animation(code)
                return code | FOOTPRINT if animation and animation.timing in wanted else 0

            layers = (*self._layers, *(self._tiles.looks if country else ()))
            animated = [one for one in layers if one.is_animated]
            return square.painted(partial(self._draw, square, showing, {}, animated)) > 0

        phases: dict[Timing, int] = {}  # Of the animations that it turns out to have.
        if square.scale < _ANIMATED_FROM:
            pixels = paint(lambda timing: 0)
        else:
            pixels = paint(lambda timing: phases.setdefault(timing, phase_of(timing, self.shown.time)))
        if not phases:
            return Patch(pixels, square.ratio, country is not None)

        def paint_again(later: Phases) -> Pixels:
            return paint(lambda timing: later.get(timing, 0))

        return AnimatedPatch(pixels, square.ratio, country is not None, phases, paint_again, covered, still)

    def _read(self, shown: ShownArt) -> None:
        fields, project = shown.art.fields, shown.project
        if self._cut_for != (cut_for := (fields.tilesets, fields.looks, project.media)):
            self._cut_for, self._layers = cut_for, []
            # The looks that are whole pictures are cells of one more tileset.
            key, wholes = next((key for key in KEYS[::-1] if key not in fields.tilesets), KEYS[-1]), {}
            self._looks = {
                symbol: code for symbol, look in fields.looks.items() if (code := code_of(look.cell))
            }
            for number, (symbol, look) in enumerate(fields.looks.items()):
                if look.picture and symbol not in self._looks:
                    image = picture_of(project, look.picture).image
                    wholes[str(number)] = OwnPicture(look.picture, (image.width(), image.height()))
                    self._looks[symbol] = Cell(key, number).code
            self.cells = CellPictures(
                {key: Tileset(fit="stretch", pictures=wholes)} | fields.tilesets, project
            )
        known = {id(one.layer.codes): one for one in self._layers}
        self._layers, self._sorted = [], None
        for layer in (shown.art.layers[index] for index in shown.layers):
            old = known.get(id(layer.codes))
            self._layers.append(
                old if old and old.layer.fields == layer.fields else LayerPainter(layer, self.cells)
            )
        spans = [(one.reach, one.layer.fields.offset) for one in self._layers]
        for span, offset in (*spans, *((self.cells.span(code), (0, 0)) for code in self._looks.values())):
            tiles = max(-span.left(), -span.top(), span.right(), span.bottom()) + max(map(abs, offset))
            self.reach = max(self.reach, int(tiles) + 1)

    @property
    def _tiles(self) -> "_Tiles":
        if self._sorted is None or self._sorted.grid is not self._grid:
            self._sorted = _Tiles(self._grid, self.shown, self._looks, self.cells)
        return self._sorted

    def _draw(
        self, square: Square, showing: Showing, still: Joined, layers: list[LayerPainter], painter: QPainter
    ) -> None:
        painter.save()
        painter.setClipRect(QRectF(0, 0, *self.shown.art.drawn_for.shape[::-1]))
        for layer in layers:
            layer.paint(painter, square.area, showing, still)
        painter.restore()

    def _with_tiles(
        self, square: Square, country: Painting, draw: Callable[[list[LayerPainter], QPainter], None]
    ) -> Pixels:
        area, scale, colours, tiles = square.apron, square.scale, square.colours, self._tiles
        seen, background = area.toAlignedRect(), self.shown.art.fields.background
        box = seen.x(), seen.y(), seen.width(), seen.height()
        changed, (floor, looks, changed_looks) = window_of(tiles.changed, box, False), tiles.looks

        def draw_layers(painter: QPainter) -> None:
            if background:
                _fill(painter, seen, window_of(tiles.depicted, box, False), QColor(background).rgb())
            draw(self._layers, painter)
            if changed.any():  # The layers' floor stays under what now stands on it.
                is_standing = floor_kinds(tiles.bare, scale)[window_of(tiles.bare.tiles, box, 0)]
                is_standing &= window_of(tiles.was_floor, box, False)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
                _fill(painter, seen, changed & ~is_standing, SOLID)

        def draw_all(painter: QPainter) -> None:
            if layers.min() < _OPAQUE:
                country(painter)
                draw_ground(painter, tiles.bare, area, scale, colours)
                draw([floor], painter)
                draw_details(painter, tiles.bare, area, scale, colours, tiles.unchanged, not floor.layer.used)
                draw([looks], painter)
            _put(painter, layers)
            if changed.any():
                draw_details(painter, tiles.bare, area, scale, colours, tiles.changed, False)
            draw([changed_looks], painter)
            if self.shown.has_plain_tiles:
                painter.setOpacity(_PLAIN_OPACITY)
                _put(painter, square.painted(draw_plain))

        def draw_plain(painter: QPainter) -> None:
            country(painter)
            draw_ground(painter, tiles.grid, area, scale, colours)
            draw_details(painter, tiles.grid, area, scale, colours)

        layers = square.painted(draw_layers)
        return square.painted(draw_all, QColor(colours.outside).rgb())


class _Tiles:
    """One state of a level's tiles, sorted by how each is drawn with the art."""

    def __init__(self, grid: Grid, shown: ShownArt, looks: dict[str, int], cells: CellPictures) -> None:
        self.grid, symbols, drawn = grid, list(grid.legend), shown.level.grid
        present, drawn_for = np.array(symbols)[grid.tiles], shown.art.drawn_for
        self.depicted: Mask = drawn_for != UNDEPICTED
        drawn_for = np.where(self.depicted, drawn_for, np.array(list(drawn.legend))[drawn.tiles])
        self.changed: Mask = (present != drawn_for) & bool(shown.art.layers)
        self.unchanged = ~self.changed
        self.was_floor: Mask = drawn_for == "."
        self.bare = grid  # With floor in place of the tiles that have looks.
        codes = np.array([looks.get(symbol, 0) * (symbol != ".") for symbol in symbols], np.uint32)[
            grid.tiles
        ]
        if codes.any():
            self.bare = Grid(np.where(codes, symbols.index("."), grid.tiles), grid.legend, grid.terrain)
        floor = floor_kinds(self.bare, np.inf)[self.bare.tiles] * np.uint32(looks.get(".", 0))
        self.looks = [
            LayerPainter(_layer_of(own, set(looks.values())), cells)
            for own in (floor, codes * self.unchanged, codes * self.changed)
        ]


def _layer_of(codes: Codes, candidates: set[int]) -> ArtLayer:
    used = frozenset(code for code in candidates if (codes == code).any())
    return ArtLayer(PictureLayer(""), codes, used, [], {})


def _but_for_cells(art: Art) -> object:
    layers = [(replace(layer.fields, cells=[]), layer.codes.shape) for layer in art.layers]
    return replace(art.fields, layers=[], drawn_for=[]), layers, art.drawn_for.shape


def _fill(painter: QPainter, seen: QRect, tiles: Mask, colour: int | np.uint32) -> None:
    painter.drawImage(QRectF(seen), image_over(tiles * np.uint32(colour)))


def _put(painter: QPainter, pixels: Pixels) -> None:
    painter.setWorldMatrixEnabled(False)
    painter.drawImage(0, 0, image_over(pixels))
    painter.setWorldMatrixEnabled(True)
