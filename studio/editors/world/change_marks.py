"""Draws the changes under review on the level."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from runtime.view.camera import Camera
from runtime.view.colours import tinted
from runtime.view.labels import Priority
from runtime.view.viewport import Viewport
from studio.documents.level_parts import Box
from studio.editors.world.editing.stamp_picture import draw_area
from studio.editors.world.editor_layer import EditorLayer
from studio.editors.world.selection_marks import edges_of
from studio.look.theme import CHANGE_STYLES
from studio.panels.context import Context
from studio.review.labels import short
from studio.review.level_shapes import Shape, shape_of

_MOST_NAMED = 12
_MOST_DRAWN = 200  # In view at once. More are dots.


class ChangeMarks(EditorLayer):
    """The layer that shows what was painted, added, moved and removed. What was there before is dashed."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._made_for: object = None
        self._shapes: list[tuple[Shape, QRectF, list[QLineF]]] = []  # With its bounds, and its area's edges.
        context.review.changed.connect(self.changed)
        context.review.chosen_changed.connect(self.changed)

    def shapes(self) -> list[tuple[Shape, QRectF, list[QLineF]]]:
        context = self._context
        review, world = context.review.latest, context.session.snapshot
        if review is None or world is None or not world.has_level or context.is_level_earlier:
            return []
        if (entries := review.files.get(world.level.file)) is not self._made_for:
            found = filter(None, (shape_of(review, entry) for entry in entries or ()))
            self._shapes = [
                (
                    one,
                    QRectF(*one.bounds).adjusted(-0.6, -0.6, 0.6, 0.6),
                    edges_of(one.area) if one.area else [],
                )
                for one in found
            ]
            self._made_for = entries
        return self._shapes

    def paint(self, view: Viewport) -> None:
        visible, chosen = view.camera.visible, self._context.review.chosen
        seen = [(shape, edges) for shape, bounds, edges in self.shapes() if bounds.intersects(visible)]
        named = set()
        for shape, edges in seen:
            colour = getattr(self._context.look.theme, CHANGE_STYLES[shape.kind][1])
            is_chosen, width = chosen is not None and shape.entry.change is chosen.change, 2.0
            if is_chosen:
                width = 3.5
            elif len(seen) > _MOST_DRAWN and not shape.area:
                view.painter.setPen(QPen(QColor(colour), 5))
                view.painter.drawPoint(
                    view.camera.to_screen((shape.after.boxes or shape.before.boxes)[0][:2])
                )
                continue
            if shape.area:
                draw_area(view.painter, view.camera, shape.area, tinted(colour, 70))
                _stroke(view, [view.camera.transform.map(line) for line in edges], [], colour, width)
            else:
                _draw_figures(view, shape, colour, width)
            if is_chosen or (
                len(seen) <= _MOST_NAMED and shape.name and (shape.name, shape.kind) not in named
            ):
                named.add((shape.name, shape.kind))
                frame = _frame(
                    view.camera,
                    shape.area.box if shape.area else (shape.after.boxes or shape.before.boxes)[0],
                )
                text = short(shape.entry.text) if is_chosen else f"{shape.name} {shape.kind}"
                priority = Priority.POINTED if is_chosen else Priority.NOTE
                view.labels.caption(
                    frame.center(), text, colour, priority, "above", frame.height() / 2, short=shape.kind
                )

    def reading_at(self, position: QPointF, camera: Camera) -> str:
        at = camera.to_world(position)
        for shape, bounds, _ in self.shapes():
            frames = (_frame(camera, box) for box in (*shape.before.boxes, *shape.after.boxes))
            if bounds.contains(*at) and (
                shape.area.holds(at) if shape.area else any(one.contains(position) for one in frames)
            ):
                return f"Since {self._context.review.name}: {shape.entry}"
        return ""


def _frame(camera: Camera, box: Box) -> QRectF:
    edge = 0 if box.width else max(7, 0.6 * camera.scale)
    return camera.transform.mapRect(QRectF(*box)).adjusted(-edge, -edge, edge, edge)


def _draw_figures(view: Viewport, shape: Shape, colour: str, width: float) -> None:
    camera = view.camera
    old, new = ([_frame(camera, box) for box in side.boxes] for side in (shape.before, shape.after))
    if shape.kind != "changed":
        route = [camera.to_screen(point) for point in shape.before.route]
        lines = list(map(QLineF, route, route[1:]))
        if shape.kind == "moved" and len(old) == len(new) == 1:
            lines.append(QLineF(old[0].center(), new[0].center()))
        _stroke(view, lines, old, colour, width - 0.5, Qt.PenStyle.DashLine)
    crosses = []
    for frame in old if shape.kind == "removed" else ():
        middle, arm = frame.center(), min(frame.width(), frame.height(), 24) / 4
        crosses += [
            QLineF(middle + QPointF(-arm, -arm * way), middle + QPointF(arm, arm * way)) for way in (1, -1)
        ]
    _stroke(view, crosses, new, colour, width)


def _stroke(
    view: Viewport,
    lines: list[QLineF],
    frames: list[QRectF],
    colour: str,
    width: float,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    """Over a wider line of the outline's colour, so that it shows on any ground."""
    view.painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(tinted(view.colours.outline, 130), width + 2), QPen(QColor(colour), width, style)):
        view.painter.setPen(pen)
        view.painter.drawLines(lines)
        for frame in frames:
            view.painter.drawRoundedRect(frame, 4, 4)
