"""What the HUD shows of a squad."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime.features.orders.player.controller import SquadController
from runtime.features.orders.player.portraits import draw_portrait, portrait_tip
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, DIM, GOOD, TEXT
from runtime.player.hud.part import COLUMN, HudLayout, HudPart
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera

_CARD = 60
_TONES = {"good": GOOD, "bad": BAD, "": DIM}


def portraits_in(layout: HudLayout) -> dict[str, QRectF]:
    """By their units' ids."""
    return {name.partition(" ")[2]: box for name, box in layout.boxes.items() if name.startswith("portrait ")}


class SquadPanels(HudPart):
    """The units' portraits, and the words at the pointer while an ability is aimed."""

    order = 30

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        if not isinstance(self.controller, SquadController):
            return
        roster, room = list(self.player.selection.roster), layout.room
        if layout.is_roomy:
            free = room.bottom() - 70 - layout.top
            height = _CARD if len(roster) * (_CARD + 5) < free else layout.row_height - 9
            for index, own in enumerate(roster[: int(free // (height + 5))]):
                top = layout.top + index * (height + 5)
                layout.boxes[f"portrait {own}"] = QRectF(room.left(), top, COLUMN, height)
        else:
            free = layout.right - room.left()
            shown = roster[: max(0, int(free // 44))]
            for index, own in enumerate(shown):
                width = min(120, free / len(shown))
                left = room.left() + index * width
                layout.boxes[f"portrait {own}"] = QRectF(left, room.top(), width - 3, layout.row_height)

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        selected = [unit.id for unit in self.player.selection.selected]
        for own, box in portraits_in(layout).items():
            draw_portrait(painter, box, own, world.agents.get(own), own in selected)

    def paint_tip(
        self, painter: QPainter, world: Snapshot, layout: HudLayout, pointer: QPointF, is_on_hud: bool
    ) -> None:
        for own, box in portraits_in(layout).items():
            if box.contains(pointer):
                beside = QRectF(box.right() + 150, box.bottom() + 30, 0, 0) if layout.is_roomy else box
                lines = portrait_tip(world, own, self.player.selection.roster[own])
                panels.draw_tip(painter, layout.view, beside, lines)
        if (
            isinstance(self.controller, SquadController)
            and not is_on_hud
            and (aim := self.controller.aim(False))
        ):
            lines = [(text, _TONES[tone] if index else TEXT) for index, (text, tone) in enumerate(aim.lines)]
            panels.draw_tip(painter, layout.view, QRectF(pointer.x(), pointer.y() - 46, 0, 92), lines)

    def press(self, layout: HudLayout, at: QPointF, shift: bool, is_double: bool) -> None:
        portraits = portraits_in(layout)
        for unit in self.player.selection.units:
            if unit.id in portraits and portraits[unit.id].contains(at):
                self.player.selection.pick(unit.id, shift)
                if is_double and not shift:
                    self.player.free_camera.centre_on(unit.at)
