"""The light meter, and the button of the player's torch."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from runtime.features.light.commands import SwitchCarriedLight
from runtime.features.light.traits import LightTraits
from runtime.features.things.traits import ThingTraits
from runtime.player.controls.buttons import HudButton
from runtime.player.drawing.panels import DIM, LINE, RAISED, RIGHT, TEXT, draw_panel, write
from runtime.player.drawing.zooming import stamp
from runtime.player.hud.part import COLUMN, HudLayout, HudPart
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.particles import draw_glow

_STEPS = 40
_DARK, _BRIGHT = QColor("#27324f"), QColor("#ffd98a")
_WORDS = ((0.25, "In darkness"), (0.6, "In shadow"), (1.0, "Dimly lit"))  # Each holds below its share.


class LightMeter(HudPart):
    """The gem and bar that show how well lit the player is, up to the light in which all is seen."""

    order = 12

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        if LightTraits.find(world) is None or self._agent(world) is None or layout.is_over:
            return
        if layout.is_roomy:
            layout.boxes["light"] = QRectF(layout.room.left(), layout.top, COLUMN, 44)
            layout.top += 52
        else:
            side = layout.row_height
            layout.right -= side + 3
            layout.boxes["light"] = QRectF(layout.right, layout.room.top(), side, side)

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        if (box := layout.box("light")).isValid() and (agent := self._agent(world)):
            stamp(painter, box, _draw_meter, *reading_of(agent))

    def corner_buttons(self, world: Snapshot) -> list[HudButton]:
        light, agent = LightTraits.find(world), self._agent(world)
        if not (light and agent and agent.id in light.bearers and self.controller.character):
            return []
        is_lit = light.is_lit(agent)
        switch = partial(self.player.game.send, SwitchCarriedLight(agent.id, not is_lit))
        return [HudButton("Torch", "torch", "torch", "Light your torch, or put it out.", switch, is_lit)]

    def _agent(self, world: Snapshot) -> AgentView | None:
        selected = (unit.id for unit in self.player.selection.selected)
        return world.agents.get(self.controller.character or next(selected, ""))


def reading_of(agent: AgentView) -> tuple[float, str]:
    """The share of full light that is on it, in the meter's steps, and that in words."""
    light, things = LightTraits.of(agent.world), ThingTraits.find(agent.world)
    if things and things.hiding_place_of(agent):
        return 0.0, "Hidden"
    share = min(1.0, light.light_at(agent.at) / light.settings.full_light)
    return round(share * _STEPS) / _STEPS, next(
        (words for top, words in _WORDS if share < top), "In full light"
    )


def _draw_meter(painter: QPainter, box: QRectF, share: float, words: str) -> None:
    draw_panel(painter, box)
    half = box.height() / 2
    middle, size = QPointF(box.left() + half, box.top() + half), half * 0.58
    mixed = (
        dark + (bright - dark) * share for dark, bright in zip(*map(_parts, (_DARK, _BRIGHT)), strict=True)
    )
    gem = QColor(*map(round, mixed))
    draw_glow(painter, middle, half, _BRIGHT.name(), round(220 * share))
    painter.setPen(QPen(gem.lighter(170), 1))
    painter.setBrush(gem)
    painter.drawPolygon([middle + QPointF(x, y) * size for x, y in ((0, -1), (0.8, 0), (0, 1), (-0.8, 0))])
    if box.width() < 2 * box.height():
        return
    line = QRectF(box.left() + 2 * half, box.top() + 6, box.width() - 2 * half - 12, 18)
    write(painter, line, words, 13, TEXT, bold=True)
    write(painter, line, f"{share:.0%}", 12, DIM, RIGHT)
    bar = QRectF(line.left(), line.bottom() + 4, line.width(), 6)
    painter.setPen(QPen(QColor(LINE), 1))
    painter.setBrush(QColor(RAISED))
    painter.drawRoundedRect(bar, 3, 3)
    fill = QLinearGradient(bar.topLeft(), bar.topRight())
    fill.setStops([(0.0, _DARK.lighter(190)), (1.0, _BRIGHT)])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(QRectF(bar.left(), bar.top(), bar.width() * share, bar.height()), 3, 3)


def _parts(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()
