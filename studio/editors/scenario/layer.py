"""Scenarios in the world view: a heat map, and the places that the open one names, which can be dragged."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QLinearGradient, QPainter, QPen

from behaviours.assets.fields import unwrapped
from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.assets.wording import counted
from behaviours.keys.types import Point
from runtime.project.project import Project
from runtime.scenarios.inputs import input_types
from runtime.scenarios.maps import MAPS, Heat
from runtime.scenarios.mentions import items_in, placed_in
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import tinted
from runtime.view.labels import Face, draw_plate
from runtime.view.lettering import font_of
from runtime.view.viewport import Viewport
from studio.documents.changes import as_typed, with_value
from studio.documents.scenario_rows import row_at
from studio.documents.selection import Subject
from studio.editors.scenario.reading import open_scenario
from studio.editors.world.editor_layer import EditorLayer
from studio.editors.world.gestures.dragging import Drag
from studio.inspector.document_fields import fields_of
from studio.panels.context import Context

_GRAB_PIXELS = 10
_MOST_PINS = 12  # With more than this, only those of the selected row are shown.
# From least to most, by theme. Each stands out more and more from the floor, so it reads without its hues.
_RAMPS = {
    "dark": np.array([(72, 40, 160, 70), (190, 55, 130, 140), (248, 140, 40, 165), (255, 232, 120, 190)]),
    "light": np.array([(255, 220, 90, 90), (248, 140, 40, 140), (190, 45, 110, 165), (70, 20, 120, 190)]),
}


class Pin(NamedTuple):
    """A draggable marker in the world for a place that a scenario names."""

    place: Place
    at: Point
    title: str
    reach: float = 0.0


class _Picture(NamedTuple):
    """A cached image of a heat map, with what it was made from."""

    of: tuple[Heat, int, str, str]
    image: QImage
    most: float


class ScenarioLayer(EditorLayer):
    """The world view's overlay of a heat map and the open scenario's pins."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._picture: _Picture | None = None
        context.scenario_runner.shown_changed.connect(self.changed)

    @property
    def heat(self) -> Heat | None:
        """Of the scenario that the world is running, if a map is wanted."""
        scenario_runner, stage = self._context.scenario_runner, self._context.session.stage
        if stage is None or not scenario_runner.map:
            return None
        groups, grid = scenario_runner.groups_of(stage.name), stage.company.level.grid
        heat = (
            min(groups, key=lambda group: group.value != scenario_runner.map_value).heat if groups else None
        )
        return heat if heat and heat.shape == (grid.rows, grid.columns) else None

    def paint_ground(self, painter: QPainter, camera: Camera) -> None:
        if heat := self.heat:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            area = camera.transform.mapRect(QRectF(0, 0, heat.shape[1], heat.shape[0]))
            painter.drawImage(area, self._picture_of(heat).image)
            painter.restore()

    def paint(self, view: Viewport) -> None:
        session, painter, camera, colours = self._context.session, view.painter, view.camera, view.colours
        if session.debug_run is None or session.stage is None:
            return
        chosen = self._context.selection.subject
        for pin in self.pins():
            is_chosen = chosen is not None and chosen.place == row_at(pin.place)
            colour, at = colours.chosen if is_chosen else colours.zone, camera.to_screen(pin.at)
            if pin.reach and is_chosen:
                painter.setPen(QPen(QColor(colour), 1, Qt.PenStyle.DashLine))
                painter.setBrush(tinted(colour, 25))
                painter.drawEllipse(at, pin.reach * camera.scale, pin.reach * camera.scale)
            painter.setPen(QPen(QColor(colours.outline), 1.2))
            painter.setBrush(QColor(colour))
            painter.drawPolygon([at + QPointF(*way) * 6 for way in ((0, -1), (1, 0), (0, 1), (-1, 0))])
            view.labels.keep_clear([square_round(at, 6)])
            if pin.place[0] == "inputs":  # Above it, since an agent's label is beneath.
                view.labels.caption(at, pin.title, colour, side="above", gap=6)
        name, sweeping, value, draft = session.debug_run
        swept = "" if value is None else f", {sweeping.partition(':')[2]} = {value:g}"
        is_over = session.run is not None and session.run.moment.frame > session.stage.frames
        ended = " (past its end)" if is_over else ""
        view.labels.heading(f"{'Unsaved scenario' if draft else 'Scenario'} {name}{swept}{ended}")
        if heat := self.heat:
            title = f"{MAPS[self._context.scenario_runner.map].title}, {counted(heat.runs, 'run')}"
            width = max(170, QFontMetrics(font_of(11)).horizontalAdvance(title)) + 16
            view.labels.panel("bottom left", Face(width, 50, partial(self._paint_legend, heat, title), title))

    def pins(self) -> list[Pin]:
        file, context = open_scenario(self._context), self._context
        if (
            not (
                context.session.debug_run
                and context.session.debug_run.file_in(context.workspace.project) == file
            )
            or self.heat
        ):
            return []
        pins, chosen = (
            list(_pins_in(context.workspace.project, context.workspace.document(file))),
            context.selection.subject,
        )
        own = [pin for pin in pins if chosen and row_at(pin.place) == chosen.place]
        return own if len(pins) > _MOST_PINS else [*(pin for pin in pins if pin not in own), *own]

    def hint_at(self, position: QPointF, camera: Camera) -> str:
        if pin := self._pin_at(position, camera):
            return f"Drag to move this place of the scenario: {pin.title}."
        return ""

    def reading_at(self, position: QPointF, camera: Camera) -> str:
        """The heat map's figure for the tile under the pointer."""
        heat, (x, y) = self.heat, camera.to_world(position)
        if heat is None or not (0 <= x < heat.shape[1] and 0 <= y < heat.shape[0]):
            return ""
        kind = MAPS[self._context.scenario_runner.map]
        mean = heat.mean(kind.name)[int(y), int(x)]
        return f"{kind.title}, ({int(x)}, {int(y)}): {mean:.3g} {kind.unit}"

    def grab(self, position: QPointF, camera: Camera) -> Drag | None:
        pin, file = self._pin_at(position, camera), open_scenario(self._context)
        if pin is None:
            return None

        def moved(project: Project, to: Point) -> dict[str, Document]:
            return {file: with_value(project.documents[file], pin.place, [as_typed(part, 1) for part in to])}

        self._context.selection.inspect(Subject(file, row_at(pin.place)))
        return Drag(self._context, "Move a scenario's place", moved, holds_game=True)

    def _pin_at(self, position: QPointF, camera: Camera) -> Pin | None:
        near = (
            pin
            for pin in self.pins()[::-1]
            if QLineF(camera.to_screen(pin.at), position).length() <= _GRAB_PIXELS
        )
        return next(near, None)

    def _picture_of(self, heat: Heat) -> _Picture:
        name, stage = self._context.scenario_runner.map, self._context.session.stage
        theme = self._context.look.theme.name
        if self._picture is None or self._picture.of != (heat, heat.runs, name, theme):
            assert stage is not None
            values = heat.mean(name) * (~stage.company.level.grid.solid if name == "unwatched" else 1)
            most = float(values.max())
            # One post that is stood on all the time would otherwise hide every path.
            shares = (values / (most or 1)) ** (0.5 if name == "went" else 1)
            steps = np.linspace(0, 1, len(_RAMPS[theme]))
            pixels = np.stack([np.interp(shares, steps, channel) for channel in _RAMPS[theme].T], -1).astype(
                np.uint8
            )
            pixels[values == 0] = 0
            rows, columns = heat.shape
            image = QImage(pixels.tobytes(), columns, rows, 4 * columns, QImage.Format.Format_RGBA8888).copy()
            self._picture = _Picture((heat, heat.runs, name, theme), image, most)
        return self._picture

    def _paint_legend(self, heat: Heat, title: str, painter: QPainter, plate: QRectF) -> None:
        colours, name, most = (
            self._context.look.theme.world,
            self._context.scenario_runner.map,
            self._picture_of(heat).most,
        )
        unit = MAPS[name].unit
        draw_plate(painter, plate, colours, 225)
        inside = plate.adjusted(8, 3, -8, -3)
        bar = QRectF(inside.left(), inside.top() + 18, inside.width(), 8)
        ramp = QLinearGradient(bar.topLeft(), bar.topRight())
        stops = _RAMPS[self._context.look.theme.name].tolist()
        for index, colour in enumerate(stops):
            ramp.setColorAt((index / (len(stops) - 1)) ** (2 if name == "went" else 1), QColor(*colour))
        painter.fillRect(bar, ramp)
        painter.setPen(QColor(colours.text))
        painter.drawText(inside, Qt.AlignmentFlag.AlignTop, title)
        painter.drawText(inside, Qt.AlignmentFlag.AlignBottom, "0" if most else "Nowhere")
        if most:
            painter.drawText(
                inside, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, f"{most:.3g} {unit}"
            )


def _pins_in(project: Project, scenario: Document) -> Iterator[Pin]:
    for place, item in (*placed_in(scenario), *items_in(scenario)):
        titles = {"at": f"{item.get('id')} starts", "point": f"{item.get('time', 0)} s", "to": "near"}
        for field, title in titles.items():
            at = item.get(field)
            if isinstance(at, list) and len(at) == 2 and all(type(part) in (int, float) for part in at):
                reach = item.get("distance", 1.5) if field == "to" else _reach_of(project, item)
                yield Pin((*place, field), (at[0], at[1]), title, reach if type(reach) in (int, float) else 0)


def _reach_of(project: Project, item: Document) -> Any:
    """An input's field that is marked as how far it carries."""
    if kind := input_types(project).get(str(item.get("type"))):
        for name, field in fields_of(kind).items():
            if unwrapped(field.type)[2].get("reach"):
                return item.get(name, field.default)
    return 0
