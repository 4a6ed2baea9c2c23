"""Usable things in the world view: placing them, their wires and slots, and the state of a selected one."""

import math
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import islice

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen

from behaviours.assets.files import Document
from behaviours.assets.ids import label_of
from behaviours.assets.problems import Place
from behaviours.keys.types import Point
from behaviours.trace.words import brief
from levels.document import footprint
from runtime.features.things.assets import THING, stock_kinds
from runtime.features.things.commands import UseThing
from runtime.features.things.loading import PlacedThing
from runtime.features.things.offers import offers_of, worth_offering
from runtime.features.things.rules import holders_of, place_of_slot, things_near
from runtime.features.things.traits import ThingTraits
from runtime.names.naming import as_object
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView
from runtime.view.labels import Priority
from runtime.view.poses import at_angle
from runtime.view.viewport import Viewport
from runtime.world.command import Command
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.selection import Subject
from studio.editors.world.editing.thing_options import Placeable, ThingSource
from studio.editors.world.gestures.handles import Handle
from studio.editors.world.plugin import Switch, WorldPlugin
from studio.features.things.forms import fitting_key, keys_in, whole_kind
from studio.features.things.shipped import files_for
from studio.panels.context import Context

_FIRST = ("door", "locked_door", "key", "lever", "lamp", "bell")  # In the palette.
_LIGHTING = {"lighting": "The level now has lighting. Click the level in the project to set how dark it is."}
_GRAB = 0.8  # Metres from a thing at which a dragged wire, or a right-click, takes hold of it.
_WIDEST = 12  # Metres from the middle of a thing of 16 by 16 tiles to its corner.
_ALONG = 0.7  # How far along a wire its handle is.


class UsableThings(ThingSource):
    """The project's kinds of thing, and those that come with Skulk."""

    def placeable(self, project: Project) -> Iterator[Placeable]:
        own = project.library.names(THING.folder)
        for name in dict.fromkeys((*_FIRST, *stock_kinds(), *own)):
            files = files_for(project, name)
            kind = whole_kind(project.edited(files) if files else project, name)
            deep, wide = (as_object(kind.get("blocks")).get(side) for side in ("deep", "wide"))
            yield Placeable(
                name,
                {"type": name},
                str(kind.get("description", "")),
                files,
                None if files else project.library.file(THING.folder, name),
                fills_a_tile=isinstance(kind.get("blocks"), dict),
                fits_in_walls=kind.get("fits_in_walls") is True,
                radius=radius if isinstance(radius := kind.get("radius"), int | float) else 0.4,
                size=(_side(deep), _side(wide)),
                needs=_LIGHTING if isinstance(kind.get("light"), dict) else {},
            )


def _side(raw: object) -> int:
    return raw if isinstance(raw, int) and 1 <= raw <= 16 else 1


@dataclass(frozen=True)
class WireHandle:
    """The handle that leads one of a thing's wires to another thing. With no `wire`, it makes a new one."""

    file: str
    place: Place
    wire: int | None
    at: Point
    title = "Wire"
    rides_along = False

    @property
    def shape(self) -> str:
        return "diamond" if self.wire is None else "dot"

    @property
    def hint(self) -> str:
        if self.wire is None:
            return "Drag onto another thing to wire this one to it."
        return "Drag onto another thing to move this wire, or onto the ground to delete it."

    def subject(self, shift: bool) -> Subject:
        return Subject(self.file, self.place)

    def moved(self, project: Project, to: Point, shift: bool) -> dict[str, Document]:
        level = project.documents[self.file]
        thing = value_at(level, self.place)
        wires, own = list(thing.get("wires", ())), keys_in(whole_kind(project, thing["type"]))
        near = (one for one in level["things"] if one is not thing and math.dist(one["at"], to) < _WIDEST)
        others = [one for one in near if one.get("type") and one.get("id")]
        other = min(others, key=lambda one: _gap(project, one, to), default=None)
        index = len(wires) if self.wire is None else self.wire
        wire = wires[index] if index < len(wires) else {"key": next(iter(own))}
        if other and _gap(project, other, to) <= _GRAB:
            taken = [
                one.get("other_key")
                for one in wires
                if (one["key"], one.get("thing")) == (wire["key"], other["id"])
            ]
            keys = keys_in(whole_kind(project, other["type"]))
            key = fitting_key(own.get(wire["key"]), {name: keys[name] for name in keys if name not in taken})
            if key and other["id"] != wire.get("thing"):
                wires[index : index + 1] = [wire | {"thing": other["id"], "other_key": key}]
        elif math.dist(to, self.at) > _GRAB:
            del wires[index : index + 1]
        return {self.file: with_value(level, (*self.place, "wires"), wires or ABSENT)}


def _gap(project: Project, thing: Document, to: Point) -> float:
    """From its middle, or from the nearest of its tiles if it is wide."""
    blocks = as_object(whole_kind(project, thing["type"]).get("blocks"))
    tiles = footprint(
        thing["at"], thing.get("facing", 0), _side(blocks.get("deep")), _side(blocks.get("wide"))
    )
    middles = [(x + 0.5, y + 0.5) for x, y in tiles] if blocks else [thing["at"]]
    return min(math.dist(middle, to) for middle in middles)


class ThingsPlugin(WorldPlugin):
    """Things' part of the world view."""

    switches = (Switch("wires", 65),)

    def paint(self, view: Viewport) -> None:
        things, chosen = ThingTraits.find(view.world), selected_thing(self.context)
        if things is None:
            return
        if "wires" in view.switches:
            for thing in things.placed.values():
                _draw_wires(view, things, thing, chosen is not None and chosen[0].id == thing.id)
        if chosen and chosen[0].id in things.placed:
            _draw_state(view, things, things.placed[chosen[0].id])

    def orders_at(self, at: Point, player: AgentView) -> Iterator[tuple[str, Command]]:
        things = ThingTraits.find(player.world)
        near = things_near(player.world, things.placed, at, _GRAB) if things else ()
        for offer in worth_offering(offers_of(player, islice(near, 1))):
            title = f"{offer.prompt}: {offer.entity}" + (f" ({offer.refusal})" if offer.refusal else "")
            yield title, UseThing(player.id, offer.entity, offer.use.name)

    def handles(self, switches: Container[str]) -> Iterator[Handle]:
        world = self.context.session.snapshot
        if world is None or "wires" not in switches or (chosen := selected_thing(self.context)) is None:
            return
        (thing, place), placed = chosen, ThingTraits.of(world).placed
        (x, y), radius = thing.placement.at, thing.kind.fields.radius
        if thing.keys:
            yield WireHandle(world.level.file, place, None, (x + radius + 0.35, y - radius - 0.35))
        for index, wire in enumerate(thing.placement.wires):
            if other := placed.get(wire.thing):
                to_x, to_y = other.placement.at
                yield WireHandle(
                    world.level.file, place, index, (x + (to_x - x) * _ALONG, y + (to_y - y) * _ALONG)
                )


def selected_thing(context: Context) -> tuple[PlacedThing, Place] | None:
    world, subject = context.session.snapshot, context.selection.subject
    things = ThingTraits.find(world) if world else None
    if (
        not (world and things and subject)
        or subject.file != world.level.file
        or subject.place[:1] != ("things",)
    ):
        return None
    ids, index = list(world.level.things), subject.place[-1]
    is_there = len(subject.place) == 2 and isinstance(index, int) and index < len(ids)
    thing = things.placed.get(ids[int(index)]) if is_there else None
    return (thing, subject.place) if thing else None


def _draw_wires(view: Viewport, things: ThingTraits, thing: PlacedThing, is_chosen: bool) -> None:
    """One that carries a true value is bright and whole."""
    painter, camera = view.painter, view.camera
    for wire in thing.placement.wires:
        start, is_out = camera.to_screen(thing.placement.at), wire.direction == "sets"
        colour = view.colours.signal
        if (other := things.placed.get(wire.thing)) is None:
            text = f"{wire.key} {'→' if is_out else '←'} {'not ' if wire.inverted else ''}{wire.other_key}"
            gap = thing.kind.fields.radius * camera.scale
            view.labels.caption(
                start, text, colour, Priority.NOTE if is_chosen else Priority.DETAIL, "above", gap
            )
            continue
        end = camera.to_screen(other.placement.at)
        is_live = things.value_of(*((thing.id, wire.key) if is_out else (other.id, wire.other_key)))
        painter.setPen(
            QPen(
                QColor(colour),
                2.2 if is_chosen else 1.4,
                Qt.PenStyle.SolidLine if is_live else Qt.PenStyle.DashLine,
            )
        )
        painter.drawLine(start, end)
        if length := math.hypot((way := end - start).x(), way.y()):
            ahead = way * (7 / length) * (1 if is_out else -1)
            middle, aside = (start + end) / 2, QPointF(-ahead.y(), ahead.x()) * 0.7
            arrow = QPainterPath(middle + ahead)
            arrow.lineTo(middle - ahead + aside)
            arrow.lineTo(middle - ahead - aside)
            painter.fillPath(arrow, QColor(colour))
            if is_chosen:
                text = (
                    f"{wire.key} {'→' if is_out else '←'} {'not ' if wire.inverted else ''}{wire.other_key}"
                )
                view.labels.caption(middle, text, colour, Priority.NOTE, "above", 8)


def _key_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        return key if value else f"not {key}"
    return f"{key}: {brief(value)}"


def _draw_state(view: Viewport, things: ThingTraits, thing: PlacedThing) -> None:
    """Its keys and users as they are in the frame that is shown, and its slots."""
    painter, camera, colour = view.painter, view.camera, view.colours.chosen
    lines = [_key_words(key, value) for key, value in things.keys_of(thing.id).items()]
    for one in holders_of(view.world, thing.id):
        lines.append(f"{label_of(one.agent)}: {one.use}{' (on its way)' if one.began is None else ''}")
    if lines:
        gap = thing.kind.fields.radius * camera.scale + 20
        view.labels.caption(
            camera.to_screen(thing.placement.at), " · ".join(lines), "", Priority.WATCHED, "below", gap
        )
    painter.setPen(QPen(QColor(colour), 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for use in thing.kind.uses.values():
        for at, facing in filter(
            None, (place_of_slot(thing, use, slot) for slot in range(len(use.fields.slots)))
        ):
            middle, radius = camera.to_screen(at), 0.22 * camera.scale
            painter.drawEllipse(middle, radius, radius)
            painter.drawLine(middle, middle + QPointF(*at_angle(facing, 1.7 * radius)))
