"""The drags that select parts of a level, and that move all of those that are selected."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.view.colours import tinted
from runtime.view.labels import Priority
from runtime.view.viewport import Viewport
from studio.documents.changes import as_typed
from studio.documents.level_layers import has_open_tiles
from studio.documents.level_motion import Motion, Turn
from studio.documents.level_parts import Area, Box, Parts, all_places, box_of, fields_at, shape_of
from studio.editors.world.editing.open_level import OpenLevel
from studio.editors.world.editing.stamp_picture import StampPicture
from studio.editors.world.gestures.dragging import Gesture, Shown
from studio.panels.context import Context

_Keys = Qt.KeyboardModifier


def combine(context: Context, parts: Parts, keys: _Keys) -> None:
    """Selects them: with Shift as well as what is selected, and with Ctrl it takes them out of that."""
    level = OpenLevel(context)
    if keys & (_Keys.ShiftModifier | _Keys.ControlModifier) and (compiled := level.compiled):
        shape = compiled.grid.rows, compiled.grid.columns
        parts = level.selected.joined(parts, shape, not keys & _Keys.ControlModifier)
    level.select(parts)


class ClickOrDrag(Shown):
    """A press that is a click until the pointer moves, and then begins a drag."""

    def __init__(self, click: Callable[[], None], begin: Callable[[], Gesture | None]) -> None:
        self._click: Callable[[], None] | None = click
        self._begin = begin
        self._drag: Gesture | None = None

    def move(self, to: Point) -> None:
        if self._click:
            self._click, self._drag = None, self._begin()
        if self._drag:
            self._drag.move(to)

    def cancel(self) -> None:
        self._click = None
        if self._drag:
            self._drag.cancel()

    def finish(self) -> None:
        if self._click:
            self._click()
        elif self._drag:
            self._drag.finish()

    def paint(self, view: Viewport) -> None:
        if isinstance(self._drag, Shown):
            self._drag.paint(view)


class BoxDrag(Shown):
    """A box that selects what lies in it. It takes the tiles too, unless Alt is held or they are all bare."""

    def __init__(self, context: Context, start: Point, keys: _Keys) -> None:
        self._context, self._start, self._keys = context, start, keys
        self._box: Box | None = None

    def move(self, to: Point) -> None:
        self._box = Box.around((self._start, to))

    def cancel(self) -> None:
        self._box = None

    def finish(self) -> None:
        level = OpenLevel(self._context)
        if self._box and not level.why_no_edit() and level.compiled:
            combine(self._context, self._parts(level, self._box), self._keys)

    def paint(self, view: Viewport) -> None:
        if self._box:
            painter, colour = view.painter, self._context.look.theme.accent
            box = view.camera.transform.mapRect(QRectF(*self._box))
            painter.setPen(QPen(tinted(colour, 255), 1.2))
            painter.setBrush(tinted(colour, 36))
            painter.drawRect(box)
            columns, rows = self._box.tiles[2:]
            view.labels.caption(box.bottomRight(), f"{columns} × {rows}", priority=Priority.POINTED)

    def _parts(self, level: OpenLevel, box: Box) -> Parts:
        document, closed = level.document, self._context.level.closed
        if level.why_no_drawing():
            self._context.session.refused.emit(f"Nothing was selected: {level.why_no_drawing()}.")
            return Parts()
        boxes = {
            one: box_of(fields_at(document, one)) for one in all_places(document) if one[0] not in closed
        }
        area = None
        if not self._keys & _Keys.AltModifier and has_open_tiles(document, closed):
            area = _area_in(box, shape_of(document))
        if area:
            places = tuple(place for place, own in boxes.items() if _is_within(own, area))
            if not (places and _is_bare(document, area)) or (level.selected.area and self._keys):
                return Parts(places, area)
        world = self._context.session.snapshot
        agents = world.agents.values() if world else ()
        walked_in = {one.placed.place for one in agents if one.placed and box.holds(one.at)}
        return Parts(
            tuple(one for one, own in boxes.items() if one in walked_in or all(map(box.holds, own.corners)))
        )


def _area_in(box: Box, shape: tuple[int, int]) -> Area | None:
    left, top, columns, rows = box.tiles
    mask = np.zeros(shape, bool)
    mask[max(0, top) : max(0, top + rows), max(0, left) : max(0, left + columns)] = True
    return Area.of(mask)


def _is_within(box: Box, area: Area) -> bool:
    return all(map(area.box.holds, box.corners)) if box.width else area.holds(box[:2])


def _is_bare(level: Document, area: Area) -> bool:
    down, across = area.window
    return not level.get("art") and not any(row[across].strip(".") for row in level["tiles"][down])


class MoveDrag(Shown):
    """A drag of all that is selected. It shows where they would land, and edits the level when it ends."""

    def __init__(self, context: Context, start: Point, is_free: bool) -> None:
        """Raises `ValueError`."""
        self._context, self._start, self._level = context, start, OpenLevel(context)
        self._parts, self._before, edit = self._level.selected, self._level.document, self._level.edit()
        self._step = 1 if self._parts.area else 0.01 if is_free else 0.5
        self._edit, self._box = edit, edit.box_of(self._parts)
        self._picture = StampPicture(context.workspace.project, edit.copied(self._parts), Turn())
        self._motion: Motion | None = None

    def move(self, to: Point) -> None:
        steps = (round((end - start) / self._step) for start, end in zip(self._start, to, strict=True))
        self._motion = self._edit.shift(self._box, *(count * self._step for count in steps))

    def cancel(self) -> None:
        self._motion = None

    def finish(self) -> None:
        """Unless the level has changed meanwhile, and the selection may mean other parts."""
        is_same = OpenLevel(self._context).document is self._before
        if is_same and self._motion and self._motion.to != self._box[:2]:
            self._level.move("Move", self._parts, self._motion)

    def paint(self, view: Viewport) -> None:
        if self._motion:
            across, down = (as_typed(self._motion.to[axis] - self._box[axis]) for axis in (0, 1))
            left, top = self._picture.stamp["at"]
            self._picture.paint(view, (left + across, top + down), self._context.look.colour("accent"))
            at = view.camera.to_screen(self._motion.target.corners[1])
            view.labels.caption(at, f"{across:+g}, {down:+g} m", priority=Priority.POINTED)
