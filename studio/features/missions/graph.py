"""Draws the missions as cards that show how each stands, and links them with the mouse."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from behaviours.assets.files import Document
from behaviours.assets.ids import label_of
from levels.missions import CONTESTS, Mission
from runtime.features.missions.contests import attackers_left, contest_of
from runtime.features.missions.progress import Quest, quest_log
from runtime.snapshots.snapshot import Snapshot
from studio.documents.level_ids import entries
from studio.features.missions.layout import CARD, MissionLayout, MissionLink, wire
from studio.look.widgets import draw_advice
from studio.panels.context import Context

ICONS = {
    "collect": "diamond-stone",
    "craft": "anvil",
    "deliver": "package-variant",
    "reach": "flag-variant",
    "defeat": "sword-cross",
    "loot": "sack",
    "condition": "function-variant",
    "avoid": "cancel",
    "capture": "flag-plus",
    "defend": "shield",
}
_TONES = {"done": "success", "open": "running", "locked": "faint", "failed": "failure"}
_PORT = 5
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class MissionGraph(QWidget):
    """The canvas that shows missions as cards, with arrows for what each waits for."""

    chosen = Signal(object)  # A mission's index, or None.
    linked = Signal(int, int)  # The second is to wait for the first.

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.file = ""
        self.selected: int | None = None
        self.selected_link: MissionLink | None = None
        self.layout_now = MissionLayout({}, 1)
        self._wire: tuple[int, QPointF] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Mission graph")

    @property
    def level(self) -> Document:
        return self._context.workspace.document(self.file)

    def lay_out(self) -> None:
        self.layout_now = MissionLayout(self.level, self.width())
        self.selected_link = self.selected_link if self.selected_link in self.layout_now.links else None
        self.setMinimumSize(round(CARD.width()), self.layout_now.height)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, layout = event.position(), self.layout_now
        port = next(
            (own for own in layout.cards if (layout.port(own) - at).manhattanLength() < 3 * _PORT), None
        )
        card = self._card_at(at) if port is None else port
        stroker = QPainterPathStroker(QPen(Qt.GlobalColor.black, 12))
        near = (link for link in layout.links if stroker.createStroke(layout.path(link)).contains(at))
        self.selected_link = next(near, None) if card is None else None
        self._wire = (port, at) if port is not None and event.button() == Qt.MouseButton.LeftButton else None
        self.chosen.emit(card)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._wire:
            self._wire = self._wire[0], event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._wire = self._wire, None
        if dragged and (card := self._card_at(event.position())) not in (None, dragged[0]):
            self.linked.emit(dragged[0], card)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        order, keys = list(self.layout_now.cards), Qt.Key
        step = (event.key() in (keys.Key_Down, keys.Key_Right)) - (
            event.key() in (keys.Key_Up, keys.Key_Left)
        )
        if step and order:
            self.selected_link = None
            self.chosen.emit(
                order[(order.index(self.selected) + step) % len(order) if self.selected in order else 0]
            )
        elif event.key() == keys.Key_Escape and self._wire:
            self._wire = None
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, layout, world = self._context.look, self.layout_now, self._context.session.snapshot
        is_running = world and world.level.file == self.file
        quests = {quest.mission.id: quest for quest in quest_log(world)} if world and is_running else {}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), look.colour("deep"))
            if not layout.cards:
                draw_advice(painter, self, "This level has no missions. Add one with the buttons above.")
            if layout.free_from is not None:
                painter.setPen(look.colour("dim"))
                caption = QRectF(0, layout.free_from - 24, self.width(), 20)
                painter.drawText(caption, Qt.AlignmentFlag.AlignCenter, "Always open")
            for link in layout.links:
                role = "failure" if link.is_in_cycle else "wire"
                self._draw_arrow(painter, layout.path(link), "accent" if link == self.selected_link else role)
            for index, mission in enumerate(entries(self.level, "missions")):
                if index in layout.cards:
                    self._draw_card(painter, index, mission, quests.get(str(mission.get("id"))))
            if self._wire and self._wire[0] in layout.cards:
                self._draw_arrow(painter, wire(layout.port(self._wire[0]), self._wire[1]), "accent")

    def _card_at(self, at: QPointF) -> int | None:
        return next((index for index, box in self.layout_now.cards.items() if box.contains(at)), None)

    def _draw_arrow(self, painter: QPainter, path: QPainterPath, role: str) -> None:
        painter.setPen(QPen(self._context.look.colour(role), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPath(path)
        turn, end = QTransform().rotate(-path.angleAtPercent(0.99)), path.currentPosition()
        painter.drawPolyline([end + turn.map(QPointF(-6, -4)), end, end + turn.map(QPointF(-6, 4))])

    def _draw_card(self, painter: QPainter, index: int, mission: Document, quest: Quest | None) -> None:
        look, box, kind = self._context.look, self.layout_now.cards[index], str(mission.get("kind", "reach"))
        tone, is_selected = _TONES[quest.state] if quest else "faint", index == self.selected
        painter.setPen(QPen(look.colour("accent" if is_selected else tone), 2.5 if is_selected else 1.3))
        painter.setBrush(look.colour("picked" if is_selected else "raised"))
        painter.drawRoundedRect(box, 7, 7)
        painter.setPen(QPen(look.colour("dim"), 1.3))
        painter.drawEllipse(self.layout_now.port(index), _PORT, _PORT)
        left, top = round(box.left()), round(box.top())
        look.draw_icon(painter, QRect(left + 7, top + 5, 17, 17), ICONS.get(kind, "help"), "accent")
        problems = self._context.workspace.problems
        found = [one for one in problems if one.file == self.file and one.place[:2] == ("missions", index)]
        if found:
            role = "failure" if found[0].severity == "error" else "running"
            look.draw_icon(painter, QRect(round(box.right()) - 21, top + 39, 16, 16), "alert", role)
        progress = progress_words(self._context.session.snapshot, quest, mission)
        lines = (
            (str(mission.get("title") or label_of(str(mission.get("id", "")))), "text", 28),
            (_what(kind, mission), "dim", 9),
            (progress, "dim" if tone == "faint" else tone, 9),
        )
        for line, (text, role, indent) in enumerate(lines):
            font = self.font()
            font.setBold(line == 0)
            painter.setFont(font)
            painter.setPen(look.colour(role))
            room = QRectF(left + indent, top + 5 + 17 * line, box.width() - indent - 5, 17)
            painter.drawText(
                room,
                _LEFT,
                painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(room.width())),
            )


def _what(kind: str, mission: Document) -> str:
    items, zone = f"{mission.get('count', 1)} {mission.get('item', '?')}", mission.get("zone", "?")
    targets = mission.get("targets")
    whom = [*targets, mission.get("team")] if isinstance(targets, list) else [mission.get("team")]
    return {
        "collect": f"collect {items}",
        "craft": f"{items} → {mission.get('makes', '?')}",
        "deliver": f"{items} to {zone}",
        "defeat": f"defeat {', '.join(str(one) for one in whom if one) or '?'}",
        "loot": f"loot worth {mission.get('count', 1)}",
        "condition": str(mission.get("done_when") or "?"),
        "avoid": f"never {mission.get('fails_when') or '?'}",
        "capture": f"take {zone}, hold it {mission.get('seconds', 0)} s",
        "defend": f"defend {zone} for {mission.get('seconds', 0)} s",
    }.get(kind, f"reach {zone}")


def progress_words(world: Snapshot | None, quest: Quest | None, mission: Document) -> str:
    words: list[str] = [quest.state] if quest else []
    if quest and quest.state == "open" and (quest.stayed or quest.need):
        words.append(f"{quest.stayed:.0%}" if quest.stayed else f"{quest.have} of {quest.need}")
    if world and quest and quest.state == "open" and quest.mission.kind in CONTESTS:
        words += _hindrance(world, quest.mission)
    words += (flag for flag in ("optional", "checkpoint") if mission.get(flag))
    return " · ".join(words)


def _hindrance(world: Snapshot, mission: Mission) -> list[str]:
    """What keeps a capture or a defence open, other than time."""
    holder = contest_of(world, mission.id).holder
    if holder in ("contested", "enemies"):
        return ["contested" if holder == "contested" else "enemy has it"]
    left = attackers_left(world, mission) if mission.kind == "defend" else 0
    return [f"{left} to defeat"] if left else []
