"""Who has just killed whom, and with what."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime.features.combat.view.weapons import ability_named, colour_of
from runtime.player.drawing import panels
from runtime.player.drawing.panels import TEXT, width_of, write
from runtime.player.drawing.zooming import stamp
from runtime.snapshots.blending import BlendedSnapshot
from runtime.snapshots.snapshot import Snapshot
from runtime.view.lettering import draw_icon
from runtime.world.world import World

_MOST, _HEIGHT, _PIXELS = 4, 24, 12


class KillNotice(NamedTuple):
    """One entry of the kill feed: killer, weapon and victim."""

    killer: tuple[str, str]  # A name and a colour. The name is empty if the victim did it, or no one.
    weapon: tuple[str, str]  # An icon and a colour.
    victim: tuple[str, str]


def kills_of(world: Snapshot) -> list[KillNotice]:
    """Those of the last few seconds."""
    fatal = {
        one.subject: one for one in world.recent if one.kind == "wound" and one.subject not in world.agents
    }
    kills, live = [], world.source if isinstance(world, BlendedSnapshot) else world
    for victim, wound in list(fatal.items())[-_MOST:]:
        hurt = blow = None
        if isinstance(live, World):
            hurt, blow = next(live.log.since(wound.number, victim), None), live.log.get(wound.cause or 0)
        killer = hurt.subject if hurt and hurt.subject != victim else ""
        ability = ability_named(world, blow.subject) if blow else None
        weapon = (ability.icon, colour_of(ability) or TEXT) if ability else ("skull", TEXT)
        kills.append(KillNotice(_named(world, killer), weapon, _named(world, victim)))
    return kills


def kill_boxes(corner: QPointF, kills: list[KillNotice]) -> list[QRectF]:
    """Down from a top right corner."""
    widths = (
        sum(width_of(name, _PIXELS, True) for name, _ in (kill.killer, kill.victim)) + 50 for kill in kills
    )
    return [
        QRectF(corner.x() - width, corner.y() + index * (_HEIGHT + 3), width, _HEIGHT)
        for index, width in enumerate(widths)
    ]


def draw_kills(painter: QPainter, corner: QPointF, kills: list[KillNotice]) -> None:
    for box, kill in zip(kill_boxes(corner, kills), kills, strict=True):
        stamp(painter, box, _draw_kill, kill)


def _named(world: Snapshot, own: str) -> tuple[str, str]:
    spec = world.loaded.specs.get(own)
    return (spec.archetype.team.capitalize(), spec.archetype.colour or TEXT) if spec else (own, TEXT)


def _draw_kill(painter: QPainter, box: QRectF, kill: KillNotice) -> None:
    panels.draw_panel(painter, box, alpha=205)
    middle = 24 + width_of(kill.killer[0], _PIXELS, True)
    for left, (name, colour) in ((10, kill.killer), (middle + 17, kill.victim)):
        write(painter, box.adjusted(left, 0, 0, 0), name, _PIXELS, colour, bold=True)
    draw_icon(painter, QPointF(middle, box.center().y()), 17, *kill.weapon)
