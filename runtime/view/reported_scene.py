"""Draws a frame of another program, from what that reports, in its own units."""

import math
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from behaviours.assets.ids import label_of
from behaviours.trace.shapes import Circle, Cone, Line, Route, Shape, Text, Wall
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.reported import Reported
from runtime.snapshots.snapshot import Snapshot
from runtime.view import reported_shapes
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours
from runtime.view.labels import LabelPlacer, Priority
from runtime.view.lettering import font_of
from runtime.view.name_tags import activity_of
from runtime.view.reported_grid import number_lines, paint_ground
from runtime.view.reported_walls import Reals, ReportedWalls, is_drawable
from runtime.view.viewport import MOST_DETAILED, MOST_FIGURES

_MARGIN = 34  # Pixels round all that there is.
_SLACK = 0.15  # Of its size, by which the view widens when a body leaves it, so that it seldom has to.
_POINTING = 6  # Pixels by which the pointer may miss a body.
_UNSIZED, _SMALLEST, _SMALLEST_IN_A_CROWD, _LARGEST_DOT = 8.0, 5.0, 2.5, 16  # Radii, in pixels.


class ReportedScene:
    """The renderer of a snapshot that has no level. It keeps the area in which bodies have been seen."""

    def __init__(self) -> None:
        self._walls = ReportedWalls([])
        self._with_walls: list[tuple[Shape, ...]] = []
        self._area: Reals | None = None  # Its least and greatest corners.
        self._teams: dict[str, int] = {}

    def forget_area(self) -> None:
        self._area = None

    def fitting(self, world: Snapshot, width: int, height: int) -> Camera:
        """One that shows the walls, and everywhere that it has seen a body."""
        assert world.reported is not None
        self._follow_walls(world.reported)
        bodies = world.bodies.rows[world.reported.rows]
        points = np.vstack([self._walls.corners, np.column_stack([bodies["x"], bodies["y"]])])
        if not len(self._walls.corners):
            points = np.vstack([points, np.reshape(list(_extremes(world, world.reported)), (-1, 2))])
        if len(points):
            self._widen(np.array([points.min(axis=0), points.max(axis=0)]), bodies["radius"].max(initial=0))
        (left, top), (right, bottom) = ((-5, -5), (5, 5)) if self._area is None else self._area.tolist()
        span = max(right - left, bottom - top)
        room = (max(1, width - 2 * _MARGIN), max(1, height - 2 * _MARGIN))
        scale = min(room[0] / max(right - left, span / 50), room[1] / max(bottom - top, span / 50))
        return Camera(
            width, height, (left + right) / 2, (top + bottom) / 2, scale, (scale / 50, scale * 2000)
        )

    def _widen(self, needed: Reals, radius: float) -> None:
        outwards, area = np.array([[-1.0], [1.0]]), self._area
        if area is None:
            is_walled = len(self._walls.corners) and np.ptp(needed, axis=0).any()
            size = max(np.ptp(needed, axis=0).max(), 30 * radius) or 10.0
            self._area = needed + outwards * (0 if is_walled else _SLACK * size)
        elif (is_out := (needed - area) * outwards > 0).any():
            wider = np.where(is_out, needed, area)
            self._area = wider + is_out * outwards * _SLACK * np.ptp(wider, axis=0).max()

    def paint(
        self,
        painter: QPainter,
        world: Snapshot,
        camera: Camera,
        colours: WorldColours,
        switches: Collection[str],
        chosen: AgentView | None,
        pointer: QPointF | None = None,
    ) -> LabelPlacer:
        """It heeds the switches "cones", "paths", "shapes", "labels" and "tasks"."""
        reported = world.reported
        assert reported is not None
        self._follow_walls(reported)
        labels, watched = LabelPlacer(painter, camera, colours, pointer), chosen.id if chosen else None
        lines = paint_ground(painter, camera, colours)
        self._walls.paint(painter, camera, colours)
        number_lines(painter, lines, colours, labels)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rows = _in_view(world, reported, camera)
        placed = {world.ids[row] for row in reported.rows.tolist()}
        in_view = [world.entities[world.ids[row]] for row in rows.tolist()]
        ratio = painter.device().devicePixelRatioF()
        marks: list[Line | Circle | Text] = []
        # In a crowd, what belongs to each body would hide them all, so only the watched one has its own.
        is_crowd, near = len(rows) > MOST_FIGURES, {one.id for one in in_view}
        for (own, _), shapes in reported.groups.items():
            if own and own != watched and (is_crowd or (len(placed) > MOST_FIGURES and own not in near)):
                continue
            body = world.entities[own] if own in placed else None
            for shape in () if isinstance(shapes[0], Wall) and isinstance(shapes[-1], Wall) else shapes:
                if isinstance(shape, Cone) and body and "cones" in switches:
                    walls = self._walls if len(rows) <= MOST_DETAILED or own == watched else None
                    reported_shapes.draw_cone(
                        painter, camera, body, shape, colours.calm, walls, own == watched
                    )
                elif isinstance(shape, Route) and "paths" in switches:
                    start = body.at if body else None
                    reported_shapes.draw_route(painter, camera, start, shape, colours.chosen, own == watched)
                elif isinstance(shape, Line | Circle | Text) and "shapes" in switches:
                    marks.append(shape)
        for entity in sorted(in_view, key=lambda one: one.id == watched):
            radius = _pixel_radius(entity.radius, camera, is_crowd)
            colour = self._colour_of(entity, colours)
            if is_crowd and entity.id != watched and radius < _LARGEST_DOT:
                dot = _dot(colour, colours.ink, round(2 * radius), ratio)
                painter.drawImage(camera.to_screen(entity.at) - QPointF(radius + 1, radius + 1), dot)
            else:
                _draw_body(painter, entity, camera, radius, colour, colours, entity.id == watched)
        for mark in marks:
            reported_shapes.draw_debug_shape(painter, camera, mark, colours, labels)
        shows_names = "labels" in switches or "tasks" in switches
        if shows_names:
            _name(labels, in_view, camera, watched, reported_at(world, camera, pointer), "tasks" in switches)
        painter.setFont(font_of(11))
        labels.paint(says_hidden=shows_names)
        return labels

    def _follow_walls(self, reported: Reported) -> None:
        groups = [
            shapes
            for (own, _), shapes in reported.groups.items()
            if isinstance(shapes[0], Wall) or (not own and any(isinstance(one, Wall) for one in shapes))
        ]
        if groups != self._with_walls:
            self._walls = ReportedWalls([one for one in chain(*groups) if isinstance(one, Wall)])
        self._with_walls = groups

    def _colour_of(self, entity: EntityView, colours: WorldColours) -> str:
        fields = entity.source if isinstance(entity.source, dict) else {}
        kind = entity.spec.archetype if isinstance(entity, AgentView) else None
        team = str(fields.get("team", entity.team) or "")
        if kind and kind.colour:
            return kind.colour
        if (kind and kind.player) or not (kind or team in self._teams):
            return colours.player
        return colours.teams[self._teams.setdefault(team, len(self._teams)) % len(colours.teams)]


def reported_at(world: Snapshot, camera: Camera, pixel: QPointF | None) -> EntityView | None:
    """The body under the pointer. An agent comes before anything else."""
    if pixel is None or not world.reported:
        return None
    (x, y), rows = camera.to_world(pixel), world.reported.rows
    bodies = world.bodies.rows[rows]
    gaps = np.hypot(bodies["x"] - x, bodies["y"] - y) * camera.scale
    is_under = gaps <= np.maximum(bodies["radius"] * camera.scale, _UNSIZED) + _POINTING
    under = [world.entities[world.ids[row]] for row in rows[is_under][gaps[is_under].argsort()].tolist()]
    return min(under, key=lambda one: not isinstance(one, AgentView), default=None)


def _in_view(world: Snapshot, reported: Reported, camera: Camera) -> NDArray[np.intp]:
    bodies, seen = world.bodies.rows[reported.rows], camera.visible
    reach = bodies["radius"] + 2 * _UNSIZED / camera.scale
    is_near_x = abs(bodies["x"] - camera.x) < seen.width() / 2 + reach
    return reported.rows.compress(is_near_x & (abs(bodies["y"] - camera.y) < seen.height() / 2 + reach))


def _extremes(world: Snapshot, reported: Reported) -> Iterator[tuple[float, float]]:
    """With no walls to go by: how far the cones reach; or with no bodies either, where the shapes are."""
    rows = reported.rows[:MOST_DETAILED].tolist()
    for body in (world.entities[world.ids[row]] for row in rows):
        for cone in reported.groups.get((body.id, "cones"), ()):
            if isinstance(cone, Cone) and is_drawable(cone.range):
                yield from ((body.at[0] + way, body.at[1] + way) for way in (-cone.range, cone.range))
    for shape in () if rows else chain(*reported.groups.values()):
        points = (shape.at,) if isinstance(shape, Circle | Text) else getattr(shape, "points", ())
        yield from (point for point in points if is_drawable(*point))


def _pixel_radius(radius: float, camera: Camera, is_crowd: bool) -> float:
    if is_crowd:
        return max(radius * camera.scale, _SMALLEST_IN_A_CROWD)
    return max(radius * camera.scale, _SMALLEST) if radius > 0 else _UNSIZED


@lru_cache(256)
def _dot(colour: str, ink: str, side: int, ratio: float) -> QImage:
    """One of a crowd, as a picture, which is several times quicker to draw."""
    pixels = math.ceil((side + 2) * ratio)
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(ink), 0.8))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(QRectF(1, 1, side, side))
    return image


def _draw_body(
    painter: QPainter,
    entity: EntityView,
    camera: Camera,
    radius: float,
    colour: str,
    colours: WorldColours,
    is_watched: bool,
) -> None:
    """A disc that comes to a point on the side that it faces."""
    at, is_dot = camera.to_screen(entity.at), radius < _SMALLEST
    painter.setPen(Qt.PenStyle.NoPen if is_dot else QPen(QColor(colours.ink), 1.2))
    if not is_dot and math.isfinite(entity.facing):
        angle = math.radians(entity.facing)
        ahead, aside = QPointF(math.cos(angle), math.sin(angle)), QPointF(-math.sin(angle), math.cos(angle))
        base, side = at + ahead * radius * 0.7, aside * radius * 0.65
        painter.setBrush(QColor("#f2f5fa"))
        painter.drawPolygon([at + ahead * (radius + max(0.5 * radius, 6)), base + side, base - side])
    painter.setBrush(QColor(colour))
    painter.drawEllipse(at, radius, radius)
    if is_watched:
        painter.setPen(QPen(QColor(colours.text), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(at, radius + 4, radius + 4)


def _name(
    labels: LabelPlacer,
    in_view: list[EntityView],
    camera: Camera,
    watched: str | None,
    pointed: EntityView | None,
    with_task: bool,
) -> None:
    is_crowd = len(in_view) > MOST_FIGURES
    spots = [(camera.to_screen(one.at), _pixel_radius(one.radius, camera, is_crowd)) for one in in_view]
    if not is_crowd:
        labels.avoid(lambda: [(at.x() - r, at.y() - r, at.x() + r, at.y() + r) for at, r in spots])
    for entity, (at, radius) in zip(in_view, spots, strict=True):
        priority = Priority.POINTED if entity is pointed else Priority.NAME
        priority = Priority.WATCHED if entity.id == watched else priority
        if priority is Priority.NAME and len(in_view) > MOST_DETAILED:
            labels.hidden += 1
            continue
        activity = activity_of(entity, with_task) if isinstance(entity, AgentView) else ""
        text = " · ".join(filter(None, (label_of(entity.id), activity)))
        labels.caption(
            at, text, priority=priority, gap=radius + 4, short=label_of(entity.id) if activity else ""
        )
