"""The question and its answer in the world view."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPen

from behaviours.assets.ids import label_of
from behaviours.assets.wording import listed
from behaviours.keys.types import Point
from runtime.features.sneak.answers import Answer, Blocked, Measures, Route, Step
from runtime.features.sneak.wording import blocked_words, step_words, tightest_words
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import tinted
from runtime.view.labels import Priority
from runtime.view.viewport import Viewport
from studio.editors.world.editor_layer import EditorLayer
from studio.editors.world.gestures.dragging import Gesture
from studio.features.sneak import marks
from studio.features.sneak.finder import RouteFinder
from studio.features.sneak.picking import End, PinDrag, start_of
from studio.features.sneak.questions import is_plain
from studio.features.sneak.rows import spare_words, titled_routes
from studio.panels.context import Context

_STALE, _OTHER = 0.45, 0.65  # The opacity of an old answer, and of the route that is not chosen.
_INTRUDER = 10  # The radius of its ring, in pixels.
_MOVES = ("move", "door", "climb")
_LONG_WAIT = 0.5  # Seconds. A shorter one has a smaller badge and no label.


class RoutesLayer(EditorLayer):
    """The pins of the start and the goal, the routes or how far the search got, and the measures."""

    def __init__(self, context: Context, finder: RouteFinder) -> None:
        super().__init__()
        self._context, self._finder = context, finder
        finder.changed.connect(self.changed)

    @property
    def _world(self) -> Snapshot | None:
        """A scenario may have other guards, or another map, than the answer is about."""
        world, request, stage = self._finder.world, self._finder.request, self._context.session.stage
        if not (world and request):
            return None
        is_other = stage and (world.seed != request.seed or not is_plain(stage, request.agent))
        return None if is_other else world

    def pins(self) -> dict[End, Point]:
        world, request = self._world, self._finder.request
        if not (world and request):
            return {}
        start = start_of(world, request)
        return {"to": request.to, "start": start} if start else {"to": request.to}

    def paint_ground(self, painter: QPainter, camera: Camera) -> None:
        finder, colours = self._finder, self._context.look.theme.world
        if not (self._world and (answer := finder.answer)):
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(opacity := _STALE if finder.is_stale else 1)
        for stretch in answer.measures.bottlenecks if answer.measures else ():
            tiles = QPainterPath()
            # A route need not cross the very tiles of the stretch, but it does cross these.
            near = {(x + dx, y + dy) for x, y in stretch for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            for x, y in sorted(near):
                if (x, y) in stretch or not self._world.grid.blocker(x, y):
                    tiles.addRect(QRectF(x - 0.5, y - 0.5, 1, 1))
            painter.setPen(QPen(tinted(colours.chosen, 230), 1.2))
            painter.setBrush(tinted(colours.chosen, 80))
            painter.drawPath(camera.transform.map(tiles.simplified()))
        for route, colour in self._coloured(answer):
            painter.setOpacity(opacity * (1 if route is finder.route else _OTHER))
            for gait, points in _stretches(route.steps):
                marks.draw_way(painter, [*map(camera.to_screen, points)], gait, colour, colours.outline)
        if blocked := answer.blocked:
            way = [*map(camera.to_screen, (*blocked.way, blocked.at))]
            marks.draw_way(painter, way, "walk", self._context.look.theme.failure, colours.outline)
        painter.restore()

    def paint(self, view: Viewport) -> None:
        finder, painter = self._finder, view.painter
        if not (pins := self.pins()):
            return
        painter.save()
        intruder = view.world.agents.get(finder.request.agent) if finder.request else None
        here = view.camera.to_screen(intruder.at) if intruder else None
        if here and self._context.session.stage:  # The route's badges must not hide whoever plays it.
            marks.draw_ring(view, here, _INTRUDER, view.colours.player)
            around, hole = QPainterPath(), QPainterPath()
            around.addRect(0, 0, view.camera.width, view.camera.height)
            hole.addEllipse(here, _INTRUDER + 1, _INTRUDER + 1)
            painter.setClipPath(around - hole)
        if answer := finder.answer:
            painter.setOpacity(opacity := _STALE if finder.is_stale else 1)
            for route, colour in self._coloured(answer):
                painter.setOpacity(opacity * (1 if route is finder.route else _OTHER))
                _draw_steps(view, route, colour, route is finder.route and not finder.is_stale)
            if not finder.is_stale:
                self._draw_findings(view, answer, pins.get("start"))
        painter.setOpacity(1)
        painter.setClipping(False)
        for end, at in pins.items():
            marks.draw_pin(view, at, end, view.colours.player)
        painter.restore()
        if finder.is_stale:
            view.labels.heading("Out of date. Searching again…" if finder.is_searching else "Out of date")

    def grab(self, position: QPointF, camera: Camera) -> Gesture | None:
        if (end := self._pin_at(position, camera)) is None:
            return None
        (x, y), (held_x, held_y) = self.pins()[end], camera.to_world(position)
        return PinDrag(self._finder, end, (x - held_x, y - held_y))

    def hint_at(self, position: QPointF, camera: Camera) -> str:
        end = self._pin_at(position, camera)
        return f"Drag to move the route's {'goal' if end == 'to' else 'start'}." if end else ""

    def reading_at(self, position: QPointF, camera: Camera) -> str:
        near = (
            words for at, words in self._readings() if _gap(camera.to_screen(at), position) <= marks.BADGE
        )
        return next(near, "")

    def _readings(self) -> Iterator[tuple[Point, str]]:
        answer, route = self._finder.answer, self._finder.route
        if not (self._world and answer) or self._finder.is_stale:
            return
        if answer.blocked:
            yield answer.blocked.at, f"{blocked_words(answer.blocked)}."
        if route and route.tightest:
            yield route.tightest.at, f"The tightest moment: {tightest_words(route)}."
        for step in route.steps if route else ():
            yield step.at, f"At {step.time:.1f} s: {step_words(step)}."

    def _pin_at(self, position: QPointF, camera: Camera) -> End | None:
        heads = ((end, marks.head_of(camera, at)) for end, at in self.pins().items())
        return next((end for end, head in heads if _gap(head, position) <= marks.PIN_HEAD + 1), None)

    def _coloured(self, answer: Answer) -> list[tuple[Route, str]]:
        """The chosen one last, so that it is on top."""
        theme = self._context.look.theme
        routes = [(route, getattr(theme, tone)) for _, route, tone in titled_routes(answer)]
        return sorted(routes, key=lambda pair: pair[0] is self._finder.route)

    def _draw_findings(self, view: Viewport, answer: Answer, start: Point | None) -> None:
        route, colour = self._finder.route, self._context.look.theme.failure
        if route and (call := route.tightest):
            at, spare = view.camera.to_screen(call.at), spare_words(call.spare)
            marks.draw_badge(view, at, "exclamation-thick", colour)
            words = f"{spare} from {label_of(call.by)}"
            view.labels.caption(at, words, colour, Priority.BADGE, gap=marks.BADGE, short=spare)
            _ring_guards(view, [call.by], colour)
        if answer.measures:
            _draw_measures(view, answer.measures, start)
        if answer.blocked:
            _draw_blocked(view, answer.blocked, colour)


def _gap(one: QPointF, other: QPointF) -> float:
    return QLineF(one, other).length()


def _stretches(steps: Iterable[Step]) -> Iterator[tuple[str, list[Point]]]:
    """Each run of one gait as one line, so that its dashes are even."""
    moves = (step for step in steps if step.kind in _MOVES)
    for gait, run in groupby(moves, lambda step: step.gait):
        yield gait, [place for step in run for place in (step.at, step.to)]


def _draw_steps(view: Viewport, route: Route, colour: str, is_labelled: bool) -> None:
    taken: list[QPointF] = []
    for step in route.steps:
        if is_labelled and step.kind in _MOVES:
            marks.keep_clear(view, step.at, step.to)
        if step.kind == "move":
            continue
        at, to = view.camera.to_screen(step.at), view.camera.to_screen(step.to)
        seconds, words = step.until - step.time, label_of(step.what)
        is_slight = step.kind == "wait" and seconds < _LONG_WAIT
        if step.kind == "distract":
            marks.draw_throw(view, at, to, colour)
        elif step.kind == "wait":
            words = f"wait {seconds:.1f} s"
        else:
            at = to = (at + to) / 2
        if taken and _gap(taken[-1], at) < marks.BADGE:  # As a throw after a wait is.
            at = taken[-1] - QPointF(0, 1.7 * marks.BADGE)
        taken.append(at)
        marks.draw_badge(view, at, marks.icon_of(step), colour, marks.BADGE - 2 * is_slight)
        if is_labelled and words and not is_slight:
            short = f"{seconds:.1f} s" if step.kind == "wait" else ""
            view.labels.caption(to, words, colour, gap=marks.BADGE, short=short)


def _draw_measures(view: Viewport, measures: Measures, start: Point | None) -> None:
    camera, colours = view.camera, view.colours
    if start:
        head, share = marks.head_of(camera, start), f"{measures.share_of_starts:.0%}"
        marks.draw_starts(view, head, [one in measures.starts_that_work for one in measures.starts_tried])
        words = f"{share} of starts work"
        view.labels.caption(head, words, side="above", gap=marks.PIN_HEAD + 7, short=share)
    tiles = (camera.to_screen(one) for stretch in measures.bottlenecks for one in stretch)
    view.labels.keep_clear(square_round(one, camera.scale / 2) for one in tiles)
    for stretch in sorted(measures.bottlenecks, key=len)[-1:]:  # The rest are known by their colour.
        middle = camera.to_screen(stretch[len(stretch) // 2])
        view.labels.caption(middle, "all routes pass", colours.chosen, gap=camera.scale / 2)
    _ring_guards(view, measures.guards_who_never_matter, colours.text, "never matters")


def _draw_blocked(view: Viewport, blocked: Blocked, colour: str) -> None:
    at = view.camera.to_screen(blocked.at)
    marks.draw_badge(view, at, "close-thick", colour, marks.PIN_HEAD)
    words = f"stopped by {listed([*map(label_of, blocked.by)])}" if blocked.by else "got this far"
    view.labels.caption(at, words, colour, Priority.WATCHED, gap=marks.PIN_HEAD)
    _ring_guards(view, blocked.by, colour)


def _ring_guards(view: Viewport, guards: Iterable[str], colour: str, words: str = "") -> None:
    """Where they are at the moment on show. A ring with words is dashed."""
    for guard in filter(None, map(view.world.agents.get, guards)):
        if view.near.contains(*guard.at):
            at, radius = view.camera.to_screen(guard.at), guard.radius * view.camera.scale + 7
            marks.draw_ring(view, at, radius, colour, bool(words))
            if words:
                view.labels.caption(at, words, colour, Priority.DETAIL, "above", radius, 10)
