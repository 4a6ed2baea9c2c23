"""Light in the world view: the overlay's legend and reading, and the reach of a lamp or a torch."""

import math
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.assets.files import Document
from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from levels.lighting import LONGEST_REACH, SHORTEST_REACH
from runtime.features.light.traits import LightTraits
from runtime.features.light.view.layers import LIGHT_LEVELS, WORK_LIGHT
from runtime.features.light.view.lightmap import BANDS
from runtime.features.things.assets import THING
from runtime.features.things.loading import PlacedThing
from runtime.project.project import Project
from runtime.view.colours import WorldColours, tinted
from runtime.view.labels import Face, Priority, draw_plate
from runtime.view.viewport import Viewport
from studio.documents.changes import as_typed, with_value
from studio.documents.selection import Subject
from studio.editors.world.plugin import Switch, WorldPlugin
from studio.features.senses.handles import SenseHandle
from studio.features.things.world_view import selected_thing

_HANDLE_ANGLE = 35  # Clear of a cone's handles and a wire's.


def _reach_to(middle: Point, to: Point) -> float:
    return as_typed(min(max(math.dist(middle, to), SHORTEST_REACH), LONGEST_REACH), 1)


@dataclass(frozen=True)
class LampHandle:
    """The handle that sets a lamp's reach: its kind's; or its own, with Shift or where it has one."""

    lamp: PlacedThing
    placed: Subject
    kind_file: str
    middle: Point
    at: Point
    title, shape, rides_along = "Change reach", "dot", False

    @property
    def hint(self) -> str:
        if self.lamp.placement.light_reach:
            return f"Drag to change the reach of {self.lamp.id}."
        return f"Drag: reach of every {self.lamp.kind.name}. Shift-drag: only {self.lamp.id}."

    def subject(self, shift: bool) -> Subject:
        """The lamp stays selected, so that its ring stays in view."""
        return self.placed

    def moved(self, project: Project, to: Point, shift: bool) -> dict[str, Document]:
        file, place = self.placed.file, (*self.placed.place, "light_reach")
        if not (shift or self.lamp.placement.light_reach):
            file, place = self.kind_file, ("light", "reach")
        return {file: with_value(project.documents[file], place, _reach_to(self.middle, to))}


class TorchHandle(SenseHandle):
    """The handle that sets the reach of the light that an agent carries."""

    def _values(self, to: Point) -> dict[str, float]:
        return {self.field: _reach_to(self.agent.at, to)}


class LightPlugin(WorldPlugin):
    """Light's part of the world view."""

    switches = (
        Switch(LIGHT_LEVELS, 66, is_on=False, reads_pointer=True),
        Switch(WORK_LIGHT, 67, is_on=False),
    )

    def paint(self, view: Viewport) -> None:
        if (light := LightTraits.find(view.world)) is None:
            if LIGHT_LEVELS in view.switches:
                view.labels.heading("This level has no lighting. Turn it on in the level's form.")
            return
        view.painter.setBrush(Qt.BrushStyle.NoBrush)
        view.painter.setPen(QPen(tinted(view.colours.chosen, 170), 1, Qt.PenStyle.DashLine))
        for handle in self.handles(view.switches):
            middle = handle.middle if isinstance(handle, LampHandle) else handle.agent.at
            radius = math.dist(middle, handle.at) * view.camera.scale
            view.painter.drawEllipse(view.camera.to_screen(middle), radius, radius)
        if LIGHT_LEVELS in view.switches:
            legend = partial(_draw_legend, view.colours, light.settings.full_light)
            view.labels.panel("bottom left", Face(190, 50, legend, "Light"))
            _add_reading(view, light)

    def handles(self, switches: Container[str]) -> Iterator[LampHandle | TorchHandle]:
        world, agent = self.context.session.snapshot, self.context.agent
        if world is None or (light := LightTraits.find(world)) is None:
            return
        if (chosen := selected_thing(self.context)) and (own := light.lights.get(chosen[0].id)):
            (lamp, place), middle = chosen, light.flame(chosen[0].id)
            file = world.project.library.file(THING.folder, lamp.kind.name)
            at = offset(middle, _HANDLE_ANGLE, own.fields.reach)
            yield LampHandle(lamp, Subject(world.level.file, place), file, middle, at)
        if agent and agent.placed and "senses" in switches and light.is_lit(agent):
            at = offset(agent.at, agent.facing + 180 - _HANDLE_ANGLE, light.bearers[agent.id].reach)
            yield TorchHandle(agent, ("carried_light",), "reach", at)


def _add_reading(view: Viewport, light: LightTraits) -> None:
    grid, pointer = view.world.grid, view.labels.pointer
    if pointer is None or not grid.holds(*(at := view.camera.to_world(pointer))):
        return
    if not grid.opaque[int(at[1]), int(at[0])]:
        on_range = light.factors(np.array([level := light.light_at(at)]))[0][0]
        text = f"Light {level:.2f} · seen from {on_range:.0%} of a sight range"
        view.labels.caption(pointer, text, "", Priority.POINTED, "above", 10, short=f"{level:.2f}")


def _draw_legend(colours: WorldColours, full_light: float, painter: QPainter, plate: QRectF) -> None:
    draw_plate(painter, plate, colours, 225)
    inside = plate.adjusted(8, 3, -8, -3)
    width = inside.width() / len(BANDS)
    for index, colour in enumerate(BANDS):
        painter.fillRect(QRectF(inside.left() + index * width, inside.top() + 18, width, 8), QColor(*colour))
    painter.setPen(QColor(colours.text))
    bottom = Qt.AlignmentFlag.AlignBottom
    painter.drawText(inside, Qt.AlignmentFlag.AlignTop, "Light")
    painter.drawText(inside, bottom, "0")
    painter.drawText(inside, bottom | Qt.AlignmentFlag.AlignRight, f"{full_light:g} or more")
