"""Uses a state machine's graph with mouse and key events."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.editors.machine.diagram import ANY_STATE
from tests.support.designer import LEFT, PLAIN


class GraphUser:
    """States are named by their titles, and an arrow by those of its two ends."""

    def __init__(self, studio):
        self.studio, self.graph = studio, studio.window.trees.graph

    @property
    def titles(self):
        diagram = self.graph.diagram
        states = {own: card.node.title for own, card in diagram.states.items()}
        return states | {own: terminal.title for own, terminal in diagram.terminals.items()}

    @property
    def states(self):
        return [card.node.title for card in self.graph.diagram.states.values()]

    @property
    def arrows(self):
        return [
            (self.titles[one.source], self.titles[one.target], one.text) for one in self.graph.diagram.arrows
        ]

    @property
    def crumbs(self):
        return [crumb.title for crumb in self.studio.window.trees.breadcrumbs.crumbs]

    @property
    def lit(self):
        """The titles of the states, and the ends of the arrows, that are drawn as running."""
        drawn = self.graph.drawn
        states = [own for own, item in drawn.states.items() if item.marks.highlight.outcome == "running"]
        taken = [item.arrow for item in drawn.arrows.values() if item.marks.is_taken]
        return [
            *map(self.titles.get, states),
            *((self.titles[one.source], self.titles[one.target]) for one in taken),
        ]

    def id_of(self, title):
        return next(own for own, known in self.titles.items() if known == title)

    def arrow(self, source, target):
        ends = self.id_of(source), self.id_of(target)
        return next(item for item in self.graph.drawn.arrows.values() if item.arrow[1:3] == ends)

    def at(self, what):
        if isinstance(what, QPoint):
            return what
        if isinstance(what, tuple):
            return self.graph.position_of(self.arrow(*what).arrow.line.key)
        return self.graph.mapFromScene(self.graph.drawing.boxes[self.id_of(what)].rect.center())

    def spot(self, across, down):
        return QPoint(round(across * self.graph.width()), round(down * self.graph.height()))

    def click(self, what, modifier=PLAIN):
        self.graph.setFocus()
        QTest.mouseClick(self.graph.viewport(), LEFT, modifier, self.at(what))

    def double_click(self, what):
        self.click(at := self.at(what))
        QTest.mouseDClick(self.graph.viewport(), LEFT, PLAIN, at)
        QApplication.processEvents()

    def drag(self, start, end, release=True):
        start, end, viewport = self.at(start), self.at(end), self.graph.viewport()
        self.graph.setFocus()
        QTest.mousePress(viewport, LEFT, PLAIN, start)
        for at in ((start + end) / 2, end):
            QTest.mouseMove(viewport, at)
        if release:
            QTest.mouseRelease(viewport, LEFT, PLAIN, end)

    def draw_arrow(self, source, target, reason=None):
        own = self.id_of(source)
        port = source if own == ANY_STATE else self.graph.mapFromScene(self.graph.drawn.states[own].port)
        self.drag(port, target)
        if reason is not None:
            self.enter(reason)

    def enter(self, text):
        field = self.studio.window.focusWidget()
        QTest.keyClicks(field, text)
        QApplication.processEvents()
        QTest.keyClick(QApplication.activePopupWidget() or field, Qt.Key.Key_Return)
        if not QApplication.activePopupWidget():
            self.studio.refocus()

    def go_back(self):
        QApplication.processEvents()
        QTest.mouseClick(self.studio.window.trees.breadcrumbs.buttons[-1], LEFT)
        QApplication.processEvents()
