"""Queries in the world view: the probe's while one is open, and else the watched agent's latest."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPen

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.keys.types import Point
from behaviours.trace.words import seconds
from runtime.debugging.outline import own_id
from runtime.features.queries.findings import Findings
from runtime.features.queries.nodes.run_query import RunQuery
from runtime.view.camera import Camera
from runtime.view.colours import tinted
from runtime.view.labels import Priority
from runtime.view.viewport import Viewport
from studio.editors.world.editor_layer import EditorLayer
from studio.features.queries import drawing
from studio.features.queries.commands import open_query, selected_test
from studio.features.queries.probe import FACING, PROBE, Pin, PinDrag, Probe
from studio.panels.context import Context

_GRAB_PIXELS = 11
_NOSE_PIXELS = 28
_FRESH_FRAMES = 180  # An older query is drawn faintly.
_VEIL = 90  # How much the world fades behind the probe's points, of 255.
_HINTS = {
    "probe": "Drag the probe: the query runs as if the agent stood there.",
    "facing": "Drag to turn the probe.",
    "key": "Drag this stand-in for the key {}.",
    "enemy": "Drag this stand-in for a known enemy.",
}


class QueryLayer(EditorLayer):
    """The world view's overlay of a query's points and their scores."""

    def __init__(self, context: Context, probe: Probe) -> None:
        super().__init__()
        self._context, self.probe = context, probe
        self.shown: Findings | None = None  # As it was last painted.
        self._askers: tuple[object, list[PartPlan]] = None, []  # A plan, and its nodes that run queries.
        self._pointer: QPointF | None = None
        self._unpacked: tuple[Event, Findings] | None = None
        self.probe.changed.connect(self.changed)
        for signal in (context.workspace.changed, context.selection.subject_changed):
            signal.connect(self._follow)

    def _follow(self) -> None:
        if self.shown or open_query(self._context) or self.latest():
            self.changed.emit()

    def paint(self, view: Viewport) -> None:
        self.shown, camera = None, view.camera
        if open_query(self._context):
            self._paint_probe(view)
        elif "queries" in view.switches and (event := self.latest()):
            self._paint_recorded(view, event)
        index = self.hovered(camera)
        index = self.probe.marked if index is None and open_query(self._context) else index
        if self.shown and index is not None and index < len(self.shown.points):
            drawing.draw_card(view, self.shown, index)

    def latest(self) -> Event | None:
        """The watched agent's latest query by the moment shown; that of the selected node, if it runs one."""
        run, agent, subject = self._context.session.run, self._context.agent, self._context.selection.subject
        if run is None or agent is None or agent.spec.plan is None:
            return None
        if self._askers[0] is not (plan := agent.spec.plan):  # Each paint asks.
            self._askers = plan, [part for part in plan.parts.values() if part.cls is RunQuery]
        parts = self._askers[1]
        chosen = [
            one
            for one in parts
            if subject and (one.file, own_id(one.address)) == (subject.file, subject.part)
        ]
        events = (
            run.event_index.events_of(agent.id).latest(("query",), run.moment.event, one.address)
            for one in chosen or parts
        )
        return max(filter(None, events), key=lambda event: event.number, default=None)

    def point_at(self, pointer: QPointF | None, camera: Camera) -> None:
        before = self.hovered(camera)
        self._pointer = pointer
        if before != self.hovered(camera):
            self.changed.emit()

    def hovered(self, camera: Camera) -> int | None:
        pointer, found = self._pointer, self.shown
        if pointer is None or found is None or not len(found.points) or self._pin_at(pointer, camera):
            return None
        gaps = np.hypot(*(drawing.pixels_of(found, camera) - (pointer.x(), pointer.y())).T)
        return int(gaps.argmin()) if gaps.min() <= _GRAB_PIXELS else None

    def hint_at(self, position: QPointF, camera: Camera) -> str:
        pin = self._pin_at(position, camera)
        return _HINTS[pin[0]].format(pin[1]) if pin else ""

    def grab(self, position: QPointF, camera: Camera) -> PinDrag | None:
        pin = self._pin_at(position, camera)
        return PinDrag(self.probe, pin, self.pins(camera)[pin]) if pin else None

    def pins(self, camera: Camera) -> dict[Pin, Point]:
        if not (pins := self.probe.pins()):
            return {}
        (x, y), angle, reach = pins[PROBE], math.radians(self.probe.facing), _NOSE_PIXELS / camera.scale
        return pins | {FACING: (x + reach * math.cos(angle), y + reach * math.sin(angle))}

    def _pin_at(self, position: QPointF, camera: Camera) -> Pin | None:
        gaps = {pin: QLineF(camera.to_screen(at), position).length() for pin, at in self.pins(camera).items()}
        return min((pin for pin in gaps if gaps[pin] <= _GRAB_PIXELS), key=gaps.__getitem__, default=None)

    def _paint_probe(self, view: Viewport) -> None:
        painter, camera, colours, query = view.painter, view.camera, view.colours, self.probe.query
        self.shown = found = self.probe.findings()
        if found is None or query is None:
            view.labels.heading("The query has errors. See Problems.")
            return
        test = selected_test(self._context)
        row = list(query.tests).index(test) if test is not None and test in query.tests else None
        painter.fillRect(0, 0, camera.width, camera.height, tinted(colours.outside, _VEIL))
        drawing.draw_points(view, found, row, Priority.NUMBER)
        pins = {pin: camera.to_screen(at) for pin, at in self.pins(camera).items()}
        nose = pins.pop(FACING)
        painter.setPen(QPen(QColor(colours.player), 2))
        painter.setBrush(QColor(colours.text))
        painter.drawLine(pins[PROBE], nose)
        painter.drawEllipse(nose, 4, 4)
        for (kind, name), at in reversed(pins.items()):
            colour = {"probe": colours.player, "key": colours.zone, "enemy": colours.alarmed}[kind]
            drawing.draw_place(view, at, str(name) if kind == "key" else kind, colour, 10)
        drawing.draw_winner(view, found)
        only = f"; showing “{found.columns[row].title}”" if row is not None else ""
        view.labels.heading(_outcome(found) + only)

    def _paint_recorded(self, view: Viewport, event: Event) -> None:
        run, painter, camera, colours = self._context.session.run, view.painter, view.camera, view.colours
        assert run is not None
        if self._unpacked is None or self._unpacked[0] is not event:
            self._unpacked = event, Findings.unpacked(event.detail)
        self.shown = found = self._unpacked[1]
        age = run.moment.frame - event.frame
        painter.setOpacity(1 if age <= _FRESH_FRAMES or self.hovered(camera) is not None else 0.4)
        drawing.draw_points(view, found, None, Priority.DETAIL)
        asker, named = found.places[0][1:], set()
        for name, x, y in sorted(found.places, key=lambda place: math.dist(place[1:], asker)):
            caption = "" if name in named else name  # Of a crowd of allies, only the nearest is named.
            drawing.draw_place(view, camera.to_screen((x, y)), caption, colours.zone, 5)
            named.add(name)
        drawing.draw_winner(view, found)
        painter.setOpacity(1)
        view.labels.heading(f"{seconds(age)} ago, {_outcome(found)}")


def _outcome(found: Findings) -> str:
    if found.failure:
        return f"{found.query} found nothing: {found.failure}"
    return f"{found.query} kept {int(found.kept.sum())} of {len(found.points)}"
