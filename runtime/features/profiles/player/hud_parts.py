"""What the HUD says of the agent under the pointer."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime.features.orders.player.controller import SquadController
from runtime.features.profiles.kinds import profile_of, title_of
from runtime.player.drawing import panels
from runtime.player.drawing.panels import DIM, GOOD, TEXT
from runtime.player.hud.part import HudLayout, HudPart
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.name_tags import entity_at


class ProfileTip(HudPart):
    """The profile of whoever is pointed at, unless the pointer is busy aiming."""

    def paint_tip(
        self, painter: QPainter, world: Snapshot, layout: HudLayout, pointer: QPointF, is_on_hud: bool
    ) -> None:
        controller = self.controller
        is_aiming = (
            controller.aim(False) if isinstance(controller, SquadController) else self.player.game.playing
        )
        if is_on_hud or is_aiming:
            return
        agent = entity_at(world, self.player.viewer.camera, self.player.pointer)
        if not isinstance(agent, AgentView) or agent.spec.archetype.player or agent.out_of_play:
            return
        if profile := profile_of(agent.spec):
            title = title_of(agent.placement.archetype or agent.id, agent.spec)
            lines = [line for line in ((title, TEXT), (profile.text, DIM), (profile.advice, GOOD)) if line[0]]
            panels.draw_tip(painter, layout.view, QRectF(pointer.x(), pointer.y() - 40, 0, 80), lines)
