"""A boss's health bar."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from behaviours.assets.ids import label_of
from runtime.features.bosses.archetype_fields import Boss
from runtime.features.bosses.traits import BossTraits, health_share_of
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, DIM, LINE, RIGHT, TEXT, WARM
from runtime.player.drawing.zooming import stamp
from runtime.player.hud.part import COLUMN, HudLayout, HudPart, covers_someone
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera

_WIDEST = 480
_LATER = "#8c3a44"  # The health of the phases to come.


class Bar(NamedTuple):
    """What the HUD shows of a boss."""

    title: str
    boss: Boss
    share: float
    phase: int

    @property
    def phase_words(self) -> str:
        if not (phases := self.boss.phases):
            return ""
        return " · ".join(filter(None, (phases[self.phase - 1].name, f"{self.phase} of {len(phases)}")))

    @property
    def hint(self) -> str:
        return self.boss.phases[self.phase - 1].hint if self.boss.phases else ""


class BossBar(HudPart):
    """The health bar of the nearest hostile boss, with its phases."""

    order = 35
    bar: Bar | None = None

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        self.bar = bar = self._nearest(world)
        if bar is None:
            return
        room = layout.room
        if layout.is_roomy:
            width, top = min(_WIDEST, room.width() - 2 * COLUMN - 100), room.top()
            top += 0 if self.player.game.playing else 60  # Under the notice of the pause.
        else:
            width, top = min(_WIDEST / 2, room.width()), room.top() + layout.row_height + 4
        height = 44 + (
            panels.wrapped(bar.hint, 11, width - 22).height() + 2 if bar.hint and layout.is_roomy else 0
        )
        layout.boxes["boss"] = QRectF(room.center().x() - width / 2, top, width, height)

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        if self.bar:
            box = layout.boxes["boss"]
            stamp(painter, box, _draw_bar, self.bar, layout.is_roomy, covers_someone(box, world, camera))

    def _nearest(self, world: Snapshot) -> Bar | None:
        near = [
            (gap, agent.id, agent, boss)
            for agent, boss in BossTraits.of(world).bosses()
            for unit in self.player.selection.units
            if unit.is_hostile_to(agent.id) and (gap := math.dist(unit.at, agent.at)) <= boss.shown_within
        ]
        if not near:
            return None
        _, own, agent, boss = min(near, key=lambda one: one[:2])
        share = health_share_of(agent)
        return Bar(boss.title or label_of(own), boss, share, boss.phase_at(share))


def _draw_bar(painter: QPainter, box: QRectF, bar: Bar, has_hint: bool, is_faint: bool) -> None:
    painter.setOpacity(panels.OVER_A_FIGURE if is_faint else 1)
    panels.draw_panel(painter, box, BAD)
    painter.setOpacity(1)
    row = QRectF(box.left() + 11, box.top() + 5, box.width() - 22, 18)
    title = row.adjusted(0, 0, -min(row.width() / 2, panels.width_of(bar.phase_words, 12, True)), 0)
    panels.write(painter, title, bar.title, 13, TEXT, bold=True)
    panels.write(painter, row.adjusted(title.width(), 0, 0, 0), bar.phase_words, 12, WARM, RIGHT, True)
    tops = [1.0, *(phase.at for phase in bar.boss.phases[1:])]
    for number, (top, bottom) in enumerate(zip(tops, [*tops[1:], 0.0], strict=True), 1):
        for end, colour in ((top, LINE), (min(top, bar.share), BAD if number == bar.phase else _LATER)):
            if (width := (end - bottom) * row.width() - 3 * (end == top < 1)) > 0:
                painter.fillRect(
                    QRectF(row.left() + bottom * row.width(), row.bottom() + 3, width, 11), QColor(colour)
                )
    if has_hint:
        panels.write_wrapped(painter, box.adjusted(11, 41, -11, 0), bar.hint, 11, TEXT if is_faint else DIM)
