"""The graph of a state machine: its states as cards, and its transitions as arrows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTransform

from studio.editors.machine.diagram import ANY_STATE, Arrow, Diagram
from studio.editors.machine.drawing import SCALES, Drawing, Scale, bounds_of, boxes_of, places_for
from studio.editors.machine.geometry import Box, as_complex, as_point
from studio.editors.machine.items import ArrowMarks, Items
from studio.editors.machine.live import Whereabouts, whereabouts
from studio.editors.tree.cards import Card, CardLine, Strips
from studio.editors.tree.fitting import zoom_to_fit
from studio.editors.tree.items import placed_strips
from studio.editors.tree.lettering import LEAST_ZOOM, SMALL, text_width
from studio.editors.tree.marks import Highlight, draw_badge
from studio.editors.tree.shown_tree import ShownTree
from studio.editors.tree.zooming_view import MOST_FITTED_ZOOM, ZoomingView
from studio.panels.context import Context

_WAYS: dict[int, complex] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: -1j,
    Qt.Key.Key_Down: 1j,
}
_RIM = 8  # An arrow is drawn from this near a state's edge.
_NO_STATES = "Double-click here, or press N, to add the first state."
_NO_ARROWS = "Drag from the edge of a state, or select it and press T, to add a transition."


class MachineGraph(ZoomingView):
    """The view of the machine that a `ShownTree` has open. It is empty while there is none."""

    def __init__(self, tree: ShownTree, context: Context) -> None:
        super().__init__(tree, context.look)
        self._context = context
        self.drawing: Drawing | None = None
        self.drawn: Items | None = None
        self.places: dict[str, complex] = {}
        self.live = Whereabouts()
        self.removals: list[str] = []  # In words, the states that a review finds to have gone.
        self._scale = SCALES[0]
        self._earlier: dict[tuple[str, str], dict[str, complex]] = {}  # The places last shown, by machine.
        tree.rebuilt.connect(self._on_rebuilt)
        tree.marked.connect(self._light_up)
        self.moved.connect(self._keep_removals_still)
        context.workspace.opened.connect(self._earlier.clear)

    @property
    def diagram(self) -> Diagram:
        assert self.drawing is not None
        return self.drawing.diagram

    @property
    def layout_key(self) -> object:
        return self._scale

    def boxes(self) -> list[QRectF]:
        return [box.rect for box in self.drawing.boxes.values()] if self.drawing else []

    def arrow_of(self, line: CardLine) -> Arrow | None:
        return self.drawn.arrows[line.key].arrow if self.drawn and line.key in self.drawn.arrows else None

    def is_state(self, line: CardLine) -> bool:
        return self.drawing is not None and line.key in self.diagram.states

    def shows(self, line: CardLine) -> bool:
        """Whether it is drawn, and not somewhere inside a state."""
        card = self.tree.cards[line.key]
        return bool(self.arrow_of(line)) or self.tree.machine in (card, card.parent)

    def end_at(self, position: QPoint, slack: float = 0) -> str:
        """The state or terminal there."""
        point = Box(as_complex(self.mapToScene(position)), complex(slack, slack))
        boxes = self.drawing.boxes if self.drawing else {}
        return next((own for own, box in boxes.items() if box.overlaps(point)), "")

    def place_at(self, position: QPoint) -> complex:
        """As it would be stored."""
        return self._scale.stored(as_complex(self.mapToScene(position)))

    def try_places(self, places: Mapping[str, complex]) -> None:
        """Shows states somewhere else, as they are dragged."""
        self._show(Drawing(self.diagram, {**self.places, **places}, self._scale))

    def forget_places(self) -> None:
        self._earlier.pop((self.tree.file, self.tree.scope), None)

    def fit(self) -> None:
        self.fitted = True
        self._refit(recentre=True)

    def zoom(self, factor: float, about: QPoint | None = None) -> None:
        if self.drawing is None:
            return
        about = self.viewport().rect().center() if about is None else about
        fixed, zoom = self.place_at(about), self.scale_now * factor
        at = was = [scale.across for scale in SCALES].index(self._scale.across)
        fits = zoom_to_fit(self.bounds, self._room) >= LEAST_ZOOM
        if zoom < LEAST_ZOOM - 0.02 and at + 1 < len(SCALES) and not fits:
            at, zoom = at + 1, 1.0
        elif zoom > MOST_FITTED_ZOOM + 0.02 and at > 0:
            at, zoom = at - 1, 1.0
        if at != was:
            self._show(Drawing(self.diagram, self.places, SCALES[at]))
        self._set_scale(zoom)
        self.pan(about - self.mapFromScene(as_point(self._scale.shown(fixed))))

    def running(self) -> list[Card]:
        states = self.diagram.states if self.drawing else {}
        return [states[self.live.state]] if self.live.state in states else []

    def box_of(self, card: Card) -> QRectF:
        if self.drawing is None or not self.drawing.boxes:
            return QRectF()
        return self.drawing.boxes[self.diagram.state_of(card) or ANY_STATE].rect

    def strips_of(self, card: Card) -> Strips:
        if self.drawing is None or self.drawn is None:
            return []
        face = self.diagram.faces.get(card.node.key)
        strips = placed_strips(face, self._scale.detail) if face else []
        on_face = [(self.tree.lines[line.key], strip) for line, strip in strips]
        arrows = self.drawn.arrows
        return on_face + [(line, arrows[line.key].strip) for line in card.lines if line.key in arrows]

    def cards_in(self, area: QRectF) -> list[Card]:
        states = self.diagram.states.values() if self.drawing else ()
        return [card for card in states if area.intersects(self.box_of(card))]

    def is_listed(self, card: Card) -> bool:
        return False

    def line_at(self, position: QPoint, slack: float = 0) -> CardLine | None:
        if self.end_at(position) == ANY_STATE:
            return self.diagram.machine.node
        return super().line_at(position, slack) or self._arrow_at(position)

    def port_at(self, position: QPoint) -> CardLine | None:
        """A state's rim, or all of "Any state"."""
        own = self.end_at(position, _RIM)
        if own == ANY_STATE:
            return self.diagram.machine.node
        if not own or own not in self.diagram.states or self.end_at(position, -3):
            return None
        return (
            None
            if self._arrow_at(position, 3) and not self.end_at(position, 3)
            else self.diagram.states[own].node
        )

    def neighbour(self, line: CardLine, key: int) -> CardLine:
        """An arrow key goes to what is nearest that way. Page Up and Page Down go through all in order."""
        cards = (self.diagram.machine, *self.diagram.states.values())
        lines = [one for card in cards for one in (card.node, *(own for own, _ in self.strips_of(card)))]
        lines = list(dict.fromkeys([*lines, *(arrow.line for arrow in self.diagram.arrows)]))
        if key not in _WAYS:
            step = -1 if key == Qt.Key.Key_PageUp else 1
            return lines[(lines.index(line) + step) % len(lines)] if line in lines else lines[0]
        here = as_complex(self.strip_of(line.key).center())
        ways = ((one, (as_complex(self.strip_of(one.key).center()) - here) / _WAYS[key]) for one in lines)
        ahead = {one: way.real + 2 * abs(way.imag) for one, way in ways if way.real > 1 + abs(way.imag) / 4}
        return min(ahead, key=ahead.__getitem__, default=line)

    def reveal_line(self, line: CardLine) -> None:
        if self.drawing and self.drawing.boxes:
            self._reveal_area(self.strip_of(line.key))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, text in enumerate(self.removals):
                middle = QPointF(13 + text_width(text, SMALL, True) / 2, 16 + 20 * row)
                draw_badge(painter, self._look, text, middle, "failure", "deep")

    def _keep_removals_still(self) -> None:
        if self.removals:
            self.viewport().update()

    def _tip_at(self, position: QPoint) -> str:
        terminal = self.diagram.terminals.get(self.end_at(position)) if self.drawing else None
        return "\n".join(filter(None, (terminal and terminal.tip, super()._tip_at(position))))

    @property
    def _advice_drop(self) -> float:
        return 0.4 if self.drawing and self.diagram.states else 0

    def _wording(self) -> str:
        if self.drawing is None or self.diagram.arrows or len(self.diagram.states) > 3:
            return ""
        return _NO_ARROWS if self.diagram.states else _NO_STATES

    def _arrow_at(self, position: QPoint, reach: float = 5) -> CardLine | None:
        if self.drawing is None:
            return None
        point, arrows = Box(as_complex(self.mapToScene(position)), 0j), self.diagram.arrows
        for arrow, label in zip(arrows, self.drawing.labels, strict=True):
            if label and label.box.overlaps(point):
                return arrow.line
        for arrow, line in zip(arrows, self.drawing.lines, strict=True):
            if point.grown(reach).is_cut_by(line[:-1], line[1:]).any():
                return arrow.line
        return None

    def _on_rebuilt(self, afresh: bool) -> None:
        tree = self.tree
        if tree.machine is None:
            self._show(None)
            return
        diagram, key = Diagram(tree.machine, tree.document, tree.project.catalog), (tree.file, tree.scope)
        self.places = places_for(diagram, self._earlier.get(key, {}))
        # What the file gives is not remembered, so that undoing a first move puts the state back.
        remembered = {own: at for own, at in self.places.items() if own not in diagram.stored}
        self._earlier[key] = self._earlier.get(key, {}) | remembered
        self.fitted |= afresh
        if not afresh and self.drawing:
            self._show(Drawing(diagram, self.places, self._scale))
        if afresh or (self.fitted and not self.shows_all):
            self._fit(diagram)
        self._advise()
        self._show_selection()

    def _refit(self, recentre: bool) -> None:
        if self.drawing:
            self._fit(self.diagram)

    def _fit(self, diagram: Diagram) -> None:
        """At the nearest scale that has room for it. If none has, it is shown in part, with its labels."""
        for scale in self._scales_to_try():
            if self._has_room(bounds_of(boxes_of(diagram, self.places, scale))):
                drawing = self._drawing_at(diagram, scale)
                if self._has_room(drawing.bounds):
                    break
        else:
            drawing = self._drawing_at(diagram, SCALES[3])
        self._show(drawing)
        self._set_scale(min(zoom_to_fit(self.bounds, self._room), MOST_FITTED_ZOOM))
        selected = [self.tree.cards[line.key] for line in self.selected()]
        self._centre_near(self.box_of([*selected, *diagram.states.values(), diagram.machine][0]).center())
        self.moved.emit()
        self.rearranged.emit()

    def _scales_to_try(self) -> Iterator[Scale]:
        """Each is first tried as tall as there is room for, which leaves more room for labels."""
        heights = [place.imag for place in self.places.values()] or [0]
        tallest = min((self._room.height() - 90) / (max(heights) - min(heights) + 1), 1)
        for scale in SCALES:
            if tallest > scale.down:
                yield scale._replace(down=tallest)
            yield scale

    def _has_room(self, bounds: QRectF) -> bool:
        return zoom_to_fit(bounds, self._room) >= LEAST_ZOOM

    def _drawing_at(self, diagram: Diagram, scale: Scale) -> Drawing:
        if self.drawing and self.diagram is diagram and self._scale == scale:
            return self.drawing
        return Drawing(diagram, self.places, scale)

    def _set_scale(self, zoom: float) -> None:
        zoom = min(max(zoom, LEAST_ZOOM), self._scale.detail.most_zoom)
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def _restyle(self) -> None:
        self._show(self.drawing)

    def _show(self, drawing: Drawing | None) -> None:
        for item in self.drawn.all() if self.drawn else ():
            self.scene().removeItem(item)
        self.drawing, self.drawn = drawing, Items(drawing, self._look) if drawing else None
        if drawing and self.drawn:
            self._scale = drawing.scale
            self._set_bounds(drawing.bounds if drawing.boxes else QRectF(QPointF(-1, -1), QPointF(1, 1)))
            for item in self.drawn.all():
                self.scene().addItem(item)
            self._light_up()
            self.moved.emit()

    def _light_up(self) -> None:
        tree, drawn = self.tree, self.drawn
        if drawn is None or self.diagram.machine is not tree.machine:
            return
        if (removals := tree.changes.removed_from(self.diagram.machine)) != self.removals:
            self.removals = removals
            self.viewport().update()
        self.live = live = whereabouts(self._context, tree.file, tree.scope, drawn.arrows)
        found, severities = {line.key for line in tree.matches()}, defaultdict(list)
        for key, problem in tree.problems.items():
            if key not in drawn.arrows and tree.cards[key].path()[0] is tree.machine:
                severities[self.diagram.state_of(tree.cards[key]) or ANY_STATE].append(problem.severity)
        for own, item in drawn.states.items():
            marks = tree.marks(self.diagram.states[own], with_branch=True)
            lit = Highlight("running") if own == live.state else marks.highlight
            lit = lit if marks.highlight.outcome != "running" else marks.highlight
            if marks.changes and all(
                key in drawn.arrows for key, _ in marks.changes
            ):  # Those show their own.
                marks = marks._replace(
                    change="inside" if tree.changes.is_above_one(self.diagram.states[own]) else ""
                )
            item.show_marks(marks._replace(highlight=lit, problem=min(severities[own], default="")))
            item.show_time(live.time if own == live.state else "")
        for key, arrow in drawn.arrows.items():
            marks = tree.marks(tree.cards[key])
            severity, stop = dict(marks.faults).get(key, ""), dict(marks.stops).get(key)
            gap, change = dict(marks.gaps).get(key, ""), dict(marks.changes).get(key, "")
            arrow.show_marks(
                ArrowMarks(key in marks.chosen, key == live.taken, key in found, severity, stop, gap, change)
            )
        if source := drawn.terminals.get(ANY_STATE):
            source.show_marks(
                self.diagram.machine.node in self.selected(), min(severities[ANY_STATE], default="")
            )
