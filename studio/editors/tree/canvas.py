"""Shows one tree, with its selection and problems, lit by the watched agent."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip

from runtime.project.project import Project
from studio.documents.changes import value_at
from studio.editors.tree.cards import WIDTH, Card, CardLine, KnownCards, abortable, cards_of
from studio.editors.tree.highlights import Highlights
from studio.editors.tree.items import CardItem
from studio.editors.tree.layout import lay_out, lay_out_draft
from studio.editors.tree.slot_trees import slot_trees_for
from studio.editors.tree.viewport import Viewport
from studio.look.widgets import draw_advice, tip
from studio.panels.context import Context

_NO_TREE = "Click an agent in the world, or a tree in the project, to see it here."
_LARGE = 200
_BY_BOUNDS = Qt.ItemSelectionMode.IntersectsItemBoundingRect  # A wire's exact shape is slow to work out.
_EMPTY = "Press Tab, or double-click a node in the palette, to start this tree."
_BARE = "Click it and press Tab to add a node, or drag one onto it from the palette."


class TreeCanvas(Viewport):
    """The view that shows one behaviour tree as cards and wires."""

    rebuilt = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context.look)
        self._context = context
        self.file = ""
        self.files: set[str] = set()  # Its own, and those of the subtrees that are open in place.
        self.earlier: Project | None = None  # The revision that it shows, unless that is today's.
        self.compact = True
        self.opened: set[str] = set()
        self.wanted = ""  # What is being searched for.
        self.cards: dict[str, CardItem] = {}  # By the key of each line.
        self.lines: dict[str, CardLine] = {}
        self.nodes: dict[str, CardItem] = {}  # In reading order.
        self._highlights = Highlights(context)
        self._selected: tuple[object, object, list[CardLine]] = None, None, []  # With what it was found for.
        self._known: KnownCards = {}
        self._slot_trees: Mapping[str, str] = {}
        self._marked: set[CardItem] = set()
        context.workspace.changed.connect(self._on_changed)
        context.workspace.checked.connect(self._show_problems)
        context.workspace.recoded.connect(self._restyle)
        context.selection.subject_changed.connect(self.show_selection)
        context.selection.agent_changed.connect(self._follow_slot_trees)
        context.session.advanced.connect(self._follow_revision)
        context.selection.agent_changed.connect(self._light_up)
        context.session.advanced.connect(self._light_up)
        context.scenario_runner.shown_changed.connect(self._light_up)
        for signal in (self.moved, context.breakpoints.changed, context.analysis.figures_changed):
            signal.connect(self._light_up)
        context.look.changed.connect(self._restyle)
        self.moved.connect(self._keep_advice_still)

    @property
    def project(self) -> Project:
        return self.earlier or self._context.workspace.project

    def show_tree(self, file: str) -> None:
        self.file, self.opened, self._known = file, set(), {}
        self.rebuild(afresh=True)

    def tree_in(self, line: CardLine) -> str:
        """The name of the tree that a subtree use runs, or that is known to fill a slot."""
        return line.subtree or slot_trees_for(self._context, self.file).get(line.slot, "")

    def toggle_open(self, line: CardLine) -> None:
        """Shows the tree in a subtree use or a slot beneath it, or stops showing it."""
        self.opened ^= {line.key}
        self._known = {}
        self.rebuild()

    def rebuild(self, afresh: bool = False) -> None:
        had_advice = len(self.nodes) < 2
        self.earlier = self._context.earlier(self._files_wanted())
        self._slot_trees = slot_trees_for(self._context, self.file)
        tops = cards_of(self.project, self.file, self.opened, self._known, self._slot_trees)
        moved: set[Card] = set()
        bounds = QRectF()
        for index, top in enumerate(tops):
            if top.node.place == ("root",):
                moved |= lay_out(top, self.compact)
                corner = QPointF()
            else:
                position = value_at(self.project.documents[self.file], (*top.node.place, "position"))
                moved |= lay_out_draft(top, position, (-WIDTH - 60, 120.0 * index))
                corner = QPointF(top.x, top.y)
            bounds = bounds.united(QRectF(corner, QPointF(*top.extent)))
        self._take_cards([card for top in tops for card in top.branch()], moved)
        self.home = QPointF(tops[0].x + WIDTH / 2, tops[0].y) if tops else QPointF()
        self.set_bounds(bounds.adjusted(-10, -10, 10, 12), afresh)
        self._show_problems()
        self._mark_selection()
        self._light_up()
        if had_advice or len(self.nodes) < 2:  # The advice is no item, so the scene does not repaint it.
            self.viewport().update()
        self.rebuilt.emit()

    def _take_cards(self, cards: list[Card], moved: Collection[Card] = ()) -> None:
        scene, old, look = self.scene(), self.nodes, self._context.look
        nodes: dict[str, CardItem] = {}
        holders: dict[str, CardItem] = {}
        lines: dict[str, CardLine] = {}
        for card in cards:
            key = card.node.key
            while key in nodes:  # The file gives two nodes one id, which Problems reports.
                key += "'"
            if (item := old.pop(key, None)) is None:
                item = CardItem(card, look)
                scene.addItem(item)
                scene.addItem(item.wire)
            elif card in moved or item.card is not card:
                item.show_card(card)
            nodes[key] = item
            for line in card.lines:
                holders[line.key], lines[line.key] = item, line
        for key, item in old.items():
            self._known.pop(key, None)
            scene.removeItem(item.wire)
            scene.removeItem(item)
        self._marked -= set(old.values())
        self.nodes, self.cards, self.lines = nodes, holders, lines
        self.files = {self.file}
        if self.opened:
            self.files |= {card.node.file for card in cards}

    def position_of(self, key: str) -> QPoint:
        """The middle of a line's strip, in the viewport."""
        item = self.cards[key]
        strip = next(strip for line, strip in item.strips() if line.key == key)
        return self.mapFromScene(item.mapToScene(strip.center()))

    def line_at(self, position: QPoint, slack: float = 0) -> CardLine | None:
        """`slack` is how far from a card, in the scene, still counts."""
        point = self.mapToScene(position)
        for reach in (0.01, slack):
            around = QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)
            for item in self.scene().items(around, _BY_BOUNDS):
                if isinstance(item, CardItem) and around.intersects(item.box.translated(item.pos())):
                    return item.line_at(point)
        return None

    def selected(self) -> list[CardLine]:
        """The first is the one that was clicked last."""
        subject = self._context.selection.subject
        if self._selected[0] is not subject or self._selected[1] is not self.lines:
            rank = {part: index for index, part in enumerate(subject.parts)} if subject else {}
            chosen = (
                line
                for line in self.lines.values()
                if line.part in rank and subject and line.file == subject.file
            )
            self._selected = subject, self.lines, sorted(chosen, key=lambda line: rank[line.part])
        return self._selected[2]

    def matches(self) -> list[CardLine]:
        wanted = self.wanted.casefold()
        lines = self.lines.values() if wanted else ()
        return [
            line
            for line in lines
            if wanted in f"{line.title} {line.detail} {line.type} {line.comment}".casefold()
        ]

    def show_selection(self) -> None:
        seen = self.seen
        self._mark_selection()
        if self.seen != seen:
            self.moved.emit()

    def _mark_selection(self) -> None:
        """It scrolls to a line that is selected alone."""
        for item in self._marked:
            item.chosen, item.ring = frozenset(), ""
        selected = self.selected()
        rings = {self.cards[line.key]: "running" for line in self.matches()}
        if len(selected) == 1:
            first = self.cards[selected[0].key]
            rings |= {self.cards[card.node.key]: "failure" for card in abortable(first.card, selected[0])}
            if not self.seen.contains(self.bounds):
                self.fitted = False
                self.ensureVisible(first, 8, 8)
        for item, ring in rings.items():
            item.ring = ring
        for line in selected:
            self.cards[line.key].chosen |= {line.key}
        was_marked, self._marked = self._marked, {*rings, *(self.cards[line.key] for line in selected)}
        for item in was_marked | self._marked:
            item.update()

    def _on_changed(self, files: list[str]) -> None:
        if self.files.intersection(files):
            self.rebuild()
        else:
            self._follow_revision()

    def _files_wanted(self) -> set[str]:
        """With the trees of the uses that have just been opened, which are not yet among its `files`."""
        names = (self.tree_in(self.lines[key]) for key in self.opened if key in self.lines)
        return {self.file, *(self.project.library.file("trees", name) for name in names if name)}

    def _follow_revision(self) -> None:
        if self._context.earlier(self._files_wanted()) is not self.earlier:
            self.rebuild()
        else:
            self._follow_slot_trees()

    def _follow_slot_trees(self) -> None:
        if self.opened and slot_trees_for(self._context, self.file) != self._slot_trees:
            self.rebuild()

    def _keep_advice_still(self) -> None:
        if self._is_bare:
            self.viewport().update()

    def _restyle(self) -> None:
        self._known = {}
        self._take_cards([])
        self.rebuild()

    def _show_problems(self) -> None:
        for item in (item for item in self.nodes.values() if item.problems):
            item.problems = {}
            item.update()
        todays = [] if self.earlier else self._context.workspace.problems
        problems = [problem for problem in todays if problem.file in self.files]
        lines = {(line.file, line.place): line for line in self.lines.values()} if problems else {}
        for problem in reversed(problems):
            places = ((problem.file, problem.place[:length]) for length in range(len(problem.place), 0, -1))
            if line := next((lines[place] for place in places if place in lines), None):
                self.cards[line.key].problems[line.part] = problem.severity, problem.message
                self.cards[line.key].update()

    def _light_up(self) -> None:
        self._highlights.look_at(self.file)
        heat, stops = self._context.analysis.heat, self._stops()
        for item in self._worth_lighting():
            if (highlight := self._highlights.of(item.card.node.key)) is not item.highlight:
                item.show_highlight(highlight)
            if (gaps := self._context.scenario_runner.gaps) or item.gaps:
                lacks = ((line.key, gaps.get((line.file, line.part))) for line in item.card.lines)
                item.show_gaps({key: lack for key, lack in lacks if lack})
            if heat or stops or item.heat or item.stops:
                lines = [(line.key, (line.file, line.part)) for line in item.card.lines]
                own = tuple((key, stops[part]) for key, part in lines if part in stops)
                item.show_debugging(max(heat.get(part, 0.0) for _, part in lines), own)

    def _stops(self) -> dict[tuple[str, str], bool]:
        """Whether any breakpoint is enabled, for each part that has one."""
        points = sorted(self._context.breakpoints.points, key=lambda point: point.enabled)
        return {(point.file, point.what): point.enabled for point in points if point.file}

    def _worth_lighting(self) -> list[CardItem]:
        """In a large tree, only the cards in view and those whose wires may be."""
        if len(self.nodes) <= _LARGE:
            return list(self.nodes.values())
        in_view = [
            item for item in self.items(self.viewport().rect(), _BY_BOUNDS) if isinstance(item, CardItem)
        ]
        children = (child.node.key for item in in_view for child in item.card.children)
        return list({*in_view, *(self.nodes[key] for key in children if key in self.nodes)})

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.nodes:
            advice = _EMPTY if self.file else _NO_TREE
            if broken := self.project.library.broken.get(self.file):
                advice = f"{broken[0]}\n\nMend it in a text editor."
            with QPainter(self.viewport()) as painter:
                draw_advice(painter, self.viewport(), advice)
        elif self._is_bare:
            with QPainter(self.viewport()) as painter:
                painter.translate(0, self.viewport().height() / 4)
                draw_advice(painter, self.viewport(), _BARE)

    @property
    def _is_bare(self) -> bool:
        """Whether it has only a root that waits for children."""
        return len(self.nodes) == 1 and all(
            item.port is not None and not item.card.hidden for item in self.nodes.values()
        )

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        notes: tuple[str, ...] = ()
        if line := self.line_at(event.pos()):
            item = self.cards[line.key]
            problem = item.problems.get(line.part, ("", ""))[1]
            cls = self.project.catalog.get(line.type)
            notes = (
                line.summary,
                cls.summary() if cls else "",
                line.comment,
                item.highlight.note if line.is_node else "",
                problem,
            )
        QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, notes))), self)
        return True
