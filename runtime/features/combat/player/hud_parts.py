"""What the HUD shows of health and harm."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from runtime.features.combat.player.vitals import STAMINA_ROW, Vitals, draw_vitals
from runtime.features.combat.stamina import most_stamina
from runtime.features.combat.weapons import weapon_of
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD
from runtime.player.drawing.zooming import stamp
from runtime.player.hud.part import COLUMN, HudLayout, HudPart
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera

_HURT_FRAMES = 24


class HurtFlash(HudPart):
    """The red edge that the view has just after one of the player's agents is hurt."""

    order = 0

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        wounds = (event for event in world.recent if event.kind == "wound" and event.detail[1] > 0)
        last = max(
            (event.frame for event in wounds if event.subject in self.player.selection.roster), default=None
        )
        if self.player.game.playing and last is not None and world.frame - last < _HURT_FRAMES:
            strength = 1 - (world.frame - last) / _HURT_FRAMES
            panels.draw_border(painter, layout.view, BAD, strength, layout.is_roomy)


class VitalsPanel(HudPart):
    """The panel with a directly controlled character's health and ammunition."""

    order = 30

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        if not (own := self.controller.character):
            return
        room, agent = layout.room, world.agents.get(own)
        if layout.is_roomy:
            height = 86 if agent and weapon_of(agent) else 62
            height += STAMINA_ROW if agent and most_stamina(agent) else 0
            layout.boxes["vitals"] = QRectF(room.left(), room.bottom() - height, COLUMN, height)
        else:
            width = max(20, min(150, layout.right - room.left() - 3))
            layout.boxes["vitals"] = QRectF(room.left(), room.top(), width, layout.row_height)

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        if own := self.controller.character:
            stamp(painter, layout.boxes["vitals"], draw_vitals, Vitals.of(own, world.agents.get(own)))
