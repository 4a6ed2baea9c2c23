"""What is drawn over a node besides its own text: its live state, selection, problems and breakpoints."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from runtime.scenarios.coverage import SEVERE
from studio.editors.tree.cards import CardLine
from studio.editors.tree.lettering import SMALL, draw_text, text_width
from studio.look.theme import CHANGE_STYLES, Look, kind_role

# The icon and colour of each state, so that none is told by colour alone.
_ICONS = {
    "running": ("play", "running"),
    "success": ("check", "success"),
    "failure": ("close", "failure"),
    "refused": ("close", "failure"),
    "aborted": ("lightning-bolt", "failure"),
    "error": ("alert-circle", "failure"),
    "warning": ("alert", "running"),
}


@dataclass(frozen=True)
class Highlight:
    """The live state of one card."""

    outcome: str = ""
    note: str = ""
    refused_by: str = ""
    readings: tuple[tuple[str, str], ...] = ()  # A live figure, such as a score, by the id of its decorator.
    is_forced: bool = False

    @property
    def has_failed(self) -> bool:
        return self.outcome in ("failure", "refused")


UNLIT = Highlight()


class Marks(NamedTuple):
    """All that is drawn over one card or row. Its lines are named by their keys."""

    highlight: Highlight = UNLIT
    chosen: frozenset[str] = frozenset()
    ring: str = ""  # The colour of a ring round it: it is a search's match, or can be aborted.
    problem: str = ""  # The severity of its worst.
    heat: float = 0.0  # From 0 to 1.
    gaps: tuple[tuple[str, str], ...] = ()  # What the scenarios leave uncovered, by line.
    stops: tuple[tuple[str, bool], ...] = ()  # Each line with a breakpoint, and whether it is on.
    faults: tuple[tuple[str, str], ...] = ()  # Each line with a problem, and its severity.
    changes: tuple[tuple[str, str], ...] = ()  # Each line that is under review, and its kind of change.
    lost: int = 0  # How many branches, decorators and services have been removed from it.
    change: str = ""  # The kind for the card as a whole: "inside" if only what is folded into it has any.

    @property
    def sign_count(self) -> int:
        return bool(self.change) + bool(self.lost)


UNMARKED = Marks()


def draw_state(painter: QPainter, look: Look, state: str, box: QRect) -> None:
    """`state` is an outcome or a severity."""
    look.draw_icon(painter, box, *_ICONS[state])


def draw_attachment_icon(painter: QPainter, look: Look, line: CardLine, marks: Marks, box: QRect) -> None:
    """It shows any problem. A condition shows whether it holds or has refused, while that is known."""
    lit = marks.highlight
    if severity := dict(marks.faults).get(line.key):
        draw_state(painter, look, severity, box)
    elif line.part == lit.refused_by:
        draw_state(painter, look, "refused", box)
    elif line.kind == "condition" and lit.outcome == "running":
        draw_state(painter, look, "success", box)
    else:
        look.draw_icon(painter, box, line.icon, kind_role(line.kind))


def draw_badge(
    painter: QPainter, look: Look, text: str, middle: QPointF, fill: str, ink: str, right: float = math.inf
) -> None:
    box = QRectF(0, 0, max(17, text_width(text, SMALL, True) + (6 if text.isdigit() else 10)), 17)
    box.moveCenter(middle)
    box.moveRight(min(box.right(), right))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.colour(fill))
    painter.drawRoundedRect(box, 8.5, 8.5)
    draw_text(painter, box, text, SMALL, look.colour(ink), bold=True, centred=True)


def draw_stop(painter: QPainter, look: Look, at: QPointF, is_on: bool, radius: float) -> None:
    edge, fill = ("deep", "failure") if is_on else ("failure", "deep")
    painter.setPen(QPen(look.colour(edge), 1.5))
    painter.setBrush(look.colour(fill))
    painter.drawEllipse(at, radius, radius)


def draw_heat(painter: QPainter, look: Look, box: QRectF, heat: float) -> None:
    if not heat:
        return
    wash = look.colour("failure")
    wash.setAlpha(round(10 + 65 * heat))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(wash)
    painter.drawRoundedRect(box, 6, 6)
    painter.setBrush(look.colour("failure"))  # A length as well as a colour.
    painter.drawRect(QRectF(box.left() + 6, box.bottom() - 3, (box.width() - 12) * heat, 2.5))


def draw_change(painter: QPainter, look: Look, box: QRectF, kind: str, is_chosen: bool) -> None:
    """A wash over a line that is under review."""
    wash = look.colour(CHANGE_STYLES[kind][1])
    painter.setPen(Qt.PenStyle.NoPen if is_chosen else QPen(wash, 1.5))
    wash.setAlpha(38)
    painter.setBrush(wash)
    painter.drawRoundedRect(box, 5, 5)


def change_badges(marks: Marks) -> list[tuple[str, str]]:
    """The words and colour of each. They tell the kinds apart for one who cannot tell the colours."""
    words = "changed inside" if marks.change == "inside" and not marks.lost else marks.change
    badges = [(words, CHANGE_STYLES[marks.change][1])] if marks.change else []
    return badges + ([(f"{marks.lost} removed", CHANGE_STYLES["removed"][1])] if marks.lost else [])


def draw_change_signs(painter: QPainter, look: Look, marks: Marks, at: QPointF) -> None:
    """Discs with icons, leftwards from `at`, where there is no room for words."""
    for index, kind in enumerate(filter(None, (marks.change, "removed" if marks.lost else ""))):
        icon, role = CHANGE_STYLES[kind]
        middle = at - QPointF(14 * index, 0)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look.colour(role))
        painter.drawEllipse(middle, 6.5, 6.5)
        look.draw_icon(painter, QRect(round(middle.x()) - 6, round(middle.y()) - 6, 12, 12), icon, "deep")


def draw_gap(painter: QPainter, look: Look, box: QRectF, line: CardLine, lack: str) -> None:
    """Red for what never ran, and amber for a condition that did not go both ways."""
    wash = look.colour("failure" if lack in SEVERE else "running")
    painter.setPen(QPen(wash, 1, Qt.PenStyle.DashLine))
    wash.setAlpha(45 if line.is_node else 20)
    painter.setBrush(wash)
    painter.drawRoundedRect(box, 5, 5)
