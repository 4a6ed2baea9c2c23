"""Draws the zones that are being captured or defended."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from levels.missions import CONTESTS, Mission
from runtime.features.missions.contests import contest_of, shares_of
from runtime.features.missions.game_fields import Holder
from runtime.features.missions.progress import state_of
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.colours import WorldColours, tinted
from runtime.view.layer import GROUND, Layer
from runtime.view.lettering import draw_icon
from runtime.view.viewport import Viewport

ICONS = {"capture": "flag", "defend": "shield"}


def open_contests(world: Snapshot) -> list[Mission]:
    missions = (one for one in world.level.missions.values() if one.kind in CONTESTS)
    return [one for one in missions if one.zone in world.level.zones and state_of(world, one) == "open"]


def holder_colour(holder: Holder, colours: WorldColours) -> str:
    by_holder = {"players": colours.player, "enemies": colours.alarmed, "contested": colours.chosen}
    return by_holder.get(holder, colours.text)


class ContestedZones(Layer):
    """The layer of zones in the colour of whoever has them, with a ring that fills as they are held."""

    order = GROUND + 11
    part = "zones"

    def paint(self, view: Viewport) -> None:
        painter, world = view.painter, view.world
        for mission in open_contests(world):
            contest, box = (
                contest_of(world, mission.id),
                view.camera.box_of(world.level.zones[mission.zone or ""]),
            )
            colour = holder_colour(contest.holder, view.colours)
            painter.setPen(QPen(tinted(colour, 220), 2, Qt.PenStyle.DashLine))
            painter.setBrush(tinted(colour, 36))
            painter.drawRoundedRect(box, 6, 6)
            radius = min(0.3 * min(box.width(), box.height()), 1.3 * view.camera.scale)
            ring, (held, lost) = square_round(box.center(), radius), shares_of(contest, mission)
            arcs = (
                (tinted(colour, 70), 1.0),
                (QColor(view.colours.player), held),
                (QColor(view.colours.alarmed), -lost),
            )
            for shade, share in arcs:
                painter.setPen(QPen(shade, max(2.0, radius / 6), c=Qt.PenCapStyle.FlatCap))
                painter.drawArc(ring, 90 * 16, round(-360 * 16 * share))
            draw_icon(painter, box.center(), min(64, max(6, round(radius))), ICONS[mission.kind], colour)
