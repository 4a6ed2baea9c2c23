"""What a press of the Select tool finds, and the drag that it begins."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt

from behaviours.assets.problems import Place
from behaviours.keys.types import Point
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.picking import pictured_at
from studio.documents.level_edits import tile_at
from studio.documents.level_layers import has_open_tiles
from studio.documents.level_parts import Area, Box, Parts, boxes_of
from studio.editors.world.editing.open_level import OpenLevel
from studio.editors.world.gestures.dragging import Drag, Gesture
from studio.editors.world.gestures.handles import Handle
from studio.editors.world.gestures.placed_handles import MoveHandle
from studio.editors.world.gestures.selecting import BoxDrag, ClickOrDrag, MoveDrag, combine
from studio.panels.context import Context

_GRAB_PIXELS = 10.0
_ZONE_EDGE = 0.5  # Metres within a zone's edge at which a click selects it.
_Keys = Qt.KeyboardModifier


class Picker:
    """The finder of what lies under the pointer, among the layers that are neither hidden nor locked."""

    def __init__(self, context: Context, world: Snapshot, camera: Camera, handles: Sequence[Handle]) -> None:
        self._context, self._world, self._camera, self._handles = context, world, camera, handles
        self._level = OpenLevel(context)

    def under(self, position: QPointF) -> AgentView | Handle | None:
        """The nearest thing to grab. An agent comes before a waypoint, until it is the one being watched."""
        camera, agent = self._camera, self.agent_at(position)
        gaps = [(QLineF(camera.to_screen(handle.at), position).length(), handle) for handle in self._handles]
        gap, handle = min(gaps, key=lambda pair: pair[0], default=(np.inf, None))
        if agent is None and gap > _GRAB_PIXELS:
            pictured = {entity.at for entity in self._pictured_at(position)}
            return next((one for one in self._handles if one.at in pictured and not one.shape), None)
        watched = agent is None or agent is self._context.agent
        return handle if gap <= _GRAB_PIXELS and (watched or (handle and handle.shape)) else agent

    def agent_at(self, position: QPointF) -> AgentView | None:
        if not (self._world.agents or self._world.out_of_play) or "agents" in self._context.level.closed:
            return None
        for entity in self._pictured_at(position):
            if isinstance(entity, AgentView):
                return entity
        (x, y), bodies = self._camera.to_world(position), self._world.bodies.rows
        gaps = np.hypot(bodies["x"] - x, bodies["y"] - y) - bodies["radius"]
        is_agent = bodies["present"] & bodies["collides"]
        is_agent[[one.row for one in self._world.out_of_play.values()]] = True
        gaps[~is_agent] = np.inf
        row = int(gaps.argmin())
        return self._world.agent_in(row) if gaps[row] * self._camera.scale <= _GRAB_PIXELS else None

    def is_on_selection(self, at: Point) -> bool:
        """On its tiles, in one of its zones, or where one of its agents starts."""
        parts, level, reach = self._level.selected, self._level.document, _GRAB_PIXELS / self._camera.scale
        boxes = boxes_of(level, parts.places)
        on_tiles = bool(parts.area and parts.area.holds(at))
        return on_tiles or any(box.holds(at) or math.dist(box[:2], at) <= reach for box in boxes)

    def press(self, position: QPointF, keys: _Keys) -> Gesture | None:
        at, under, selected = self._camera.to_world(position), self.under(position), self._level.selected
        shift, combines = (
            bool(keys & _Keys.ShiftModifier),
            keys & (_Keys.ShiftModifier | _Keys.ControlModifier),
        )
        if under is None:
            click = partial(self._click_ground, at, keys)
            if not keys and self.is_on_selection(at):
                return ClickOrDrag(click, partial(self._move_all, at, False))
            return ClickOrDrag(click, partial(BoxDrag, self._context, at, keys))
        drag_it = partial(self._drag_one, under, shift)
        if (place := _place_of(under)) is None:
            return drag_it()
        is_among = place in selected.places and selected != Parts((place,))
        if not (combines or is_among):
            return drag_it()
        click = partial(self._toggle, Parts((place,)), place in selected.places, keys)
        return ClickOrDrag(click, partial(self._move_all, at, shift) if is_among else drag_it)

    def _pictured_at(self, position: QPointF) -> Iterable[EntityView]:
        return pictured_at(self._world, self._camera.to_world(position), 2 / self._camera.scale)

    def _drag_one(self, under: AgentView | Handle, shift: bool) -> Gesture | None:
        if not isinstance(under, AgentView):
            return Drag.of_handle(self._context, under, shift)
        self._context.pick(under)
        if (placed := under.placed) is None:
            return None
        return Drag.of_handle(self._context, MoveHandle(self._world.level, placed.place, under.at), shift)

    def _move_all(self, start: Point, is_free: bool) -> Gesture | None:
        with self._level.refusing("Move"):
            return MoveDrag(self._context, start, is_free) if self._level.selected else None
        return None

    def _toggle(self, parts: Parts, is_selected: bool, keys: _Keys) -> None:
        """With Shift or Ctrl it is added or taken out; and else selected alone."""
        if keys & (_Keys.ShiftModifier | _Keys.ControlModifier):
            keys = _Keys.ControlModifier if is_selected else _Keys.ShiftModifier
        combine(self._context, parts, keys)

    def _click_ground(self, at: Point, keys: _Keys) -> None:
        level, selected = self._level, self._level.selected
        has_tiles = not level.why_no_drawing() and has_open_tiles(level.document, self._context.level.closed)
        if zone := self._zone_at(at):
            self._toggle(Parts((zone,)), zone in selected.places, keys)
        elif keys and has_tiles and self._world.grid.holds(*at):
            tile = Area(*tile_at(at), np.ones((1, 1), bool))
            self._toggle(Parts((), tile), bool(selected.area and selected.area.holds(at)), keys)
        elif selected and not keys:
            level.select(Parts())

    def _zone_at(self, at: Point) -> Place | None:
        """The smallest whose edge is near."""
        if "zones" in self._context.level.closed:
            return None
        reach, found = max(_ZONE_EDGE, _GRAB_PIXELS / self._camera.scale), []
        for index, zone in enumerate(self._world.level.zones.values()):
            (x, y), (width, height) = zone.at, zone.size
            inner = Box(x + reach, y + reach, width - 2 * reach, height - 2 * reach)
            if zone.holds(*at) and not (inner.holds(at) and min(inner[2:]) > 1):
                found.append((width * height, index))
        return ("zones", min(found)[1]) if found else None


def _place_of(under: AgentView | Handle) -> Place | None:
    """In the level's file. A spawned agent has none, nor has a handle that changes one field."""
    if isinstance(under, AgentView):
        return under.placed.place if under.placed and under.placed.place[0] == "agents" else None
    return None if under.shape else under.subject(False).place
