"""Where each mission's card goes: beneath all that it waits for."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from behaviours.assets.files import Document
from studio.documents.level_ids import entries, ids_of
from studio.features.missions.edits import waits_of

CARD = QSizeF(204, 60)
MARGIN = 16
_GAP = QSizeF(14, 42)


class MissionLink(NamedTuple):
    """An arrow from one mission to another that waits for it, by their indices."""

    before: int
    after: int
    is_in_cycle: bool


class MissionLayout:
    """The positions of the cards and arrows in the graph of a level's missions.

    It reads the raw document, so that a level with a cycle can still be shown and mended.
    """

    def __init__(self, level: Document, width: int) -> None:
        self.links: list[MissionLink] = []
        self.cards: dict[int, QRectF] = {}
        self.free_from: float | None = None
        self.height = MARGIN
        if not (ids := ids_of(level, "missions")):
            return
        import networkx  # Here, as it is slow to import and most starts need none of it.

        index_of = {own: index for index, own in enumerate(ids)}
        graph: networkx.DiGraph[int] = networkx.DiGraph()
        graph.add_nodes_from(range(len(ids)))
        for index, mission in enumerate(entries(level, "missions")):
            graph.add_edges_from((index_of[own], index) for own in waits_of(mission) if own in index_of)
        knots = networkx.condensation(graph)
        knot_of = knots.graph["mapping"]
        self.links = [
            MissionLink(before, after, knot_of[before] == knot_of[after]) for before, after in graph.edges
        ]
        across, row = max(1, int((width - 2 * MARGIN + _GAP.width()) // (CARD.width() + _GAP.width()))), 0
        parts = sorted(networkx.weakly_connected_components(knots), key=lambda part: -len(part))
        free = [index for index in graph if not graph.degree(index)]
        for part in parts:
            for generation in networkx.topological_generations(knots.subgraph(part)):
                members = [sorted(set(knots.nodes[knot]["members"]) - set(free)) for knot in generation]
                # The missions of a cycle go one beneath another.
                for depth in range(max(map(len, members))):
                    row = self._add_rows(
                        sorted(one[depth] for one in members if depth < len(one)), row, across, width
                    )
        self.free_from = MARGIN + row * (CARD.height() + _GAP.height()) if row and free else None
        row = self._add_rows(free, row, across, width)
        self.height = round(MARGIN + row * (CARD.height() + _GAP.height()))

    def _add_rows(self, missions: list[int], row: int, across: int, width: int) -> int:
        for first in range(0, len(missions), across):
            line, step = missions[first : first + across], CARD.width() + _GAP.width()
            left = round((width - len(line) * step + _GAP.width()) / 2)
            for column, index in enumerate(line):
                corner = QPointF(left + column * step, MARGIN + row * (CARD.height() + _GAP.height()))
                self.cards[index] = QRectF(corner, CARD)
            row += 1
        return row

    def port(self, index: int) -> QPointF:
        return QPointF(self.cards[index].center().x(), self.cards[index].bottom())

    def path(self, link: MissionLink) -> QPainterPath:
        """One that skips a row, or goes back up, swings out past the cards between."""
        before, after = self.cards[link.before], self.cards[link.after]
        if 0 < after.top() - before.bottom() <= _GAP.height():
            return wire(self.port(link.before), QPointF(after.center().x(), after.top()))
        is_up = after.top() <= before.top()
        start, end = (
            QPointF(card.right() if is_up else card.left(), card.center().y()) for card in (before, after)
        )
        swing, bend = QPointF(52 if is_up else -52, 0), QPointF(0, 14 if before == after else 0)
        path = QPainterPath(start + bend)
        path.cubicTo(start + bend + swing, end - bend + swing, end - bend)
        return path


def wire(start: QPointF, end: QPointF) -> QPainterPath:
    path, bend = QPainterPath(start), QPointF(0, max(16, abs(end.y() - start.y()) / 2))
    path.cubicTo(start + bend, end - bend, end)
    return path
