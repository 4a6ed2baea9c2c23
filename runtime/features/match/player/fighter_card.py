"""A fighter's name, the rounds that it has won, and its weapon with what is left in it."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from runtime.features.combat.player.driver import title_of
from runtime.features.combat.player.vitals import reloaded_share, rounds_of
from runtime.features.combat.view.weapons import colour_of, draw_rank
from runtime.features.combat.weapons import abilities_of, ammo_of, weapon_of
from runtime.features.match.player.scoreboard import Fighter
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, DIM, LINE, RIGHT, TEXT, WARM, write
from runtime.player.drawing.zooming import stamp
from runtime.snapshots.entities import AgentView
from runtime.view.lettering import draw_icon

WIDTH, HEIGHT = 250, 78
_MOST_PIPS = 32


def draw_card(painter: QPainter, box: QRectF, fighter: Fighter, agent: AgentView | None, note: str) -> None:
    """`note` takes the place of the weapon of one who has fallen."""
    if agent is None or (name := weapon_of(agent)) is None:
        stamp(painter, box, _draw_frame, fighter, note, "skull" if agent is None else "", DIM, 0)
        return
    ability, share, loaded = abilities_of(agent.spec)[name], reloaded_share(agent), ammo_of(agent)
    title, colour = title_of(name, ability), colour_of(ability) or WARM
    if share is not None:
        title, loaded = "Reloading…", max(loaded, int(share * ability.magazine))
    stamp(painter, box, _draw_frame, fighter, title, ability.icon, colour, ability.rank)
    row = QRectF(box.left() + 56, box.bottom() - 28, box.width() - 68, 22)
    stamp(painter, row, _draw_ammo, rounds_of(agent), loaded, ability.magazine, colour)


def _draw_ammo(painter: QPainter, row: QRectF, rounds: str, loaded: int, magazine: int, colour: str) -> None:
    write(painter, row, rounds, 20 if rounds == "∞" else 16, TEXT if loaded else BAD, RIGHT, True)
    pips = min(magazine, _MOST_PIPS)
    for index in range(pips):
        step, is_full = (row.width() - 64) / pips, index < loaded * pips / magazine
        pip = QRectF(row.left() + index * step, row.top() + 6, step - 1.5, 11)
        painter.fillRect(pip, QColor(colour if is_full else LINE))


def _draw_frame(
    painter: QPainter, box: QRectF, fighter: Fighter, title: str, icon: str, colour: str, rank: int
) -> None:
    panels.draw_panel(painter, box, fighter.colour, alpha=215)
    row = QRectF(12, 6, box.width() - 24, 18)
    write(painter, row, fighter.name.upper(), 12, fighter.colour, bold=True)
    write(painter, row, str(fighter.wins), 13, TEXT, RIGHT, True)
    draw_icon(painter, QPointF(row.right() - 28, row.center().y()), 14, "trophy", WARM)
    if icon:
        draw_icon(painter, QPointF(29, 44), 30, icon, colour)
    draw_rank(painter, QPointF(29, 67), 9, rank, colour)
    write(painter, QRectF(56, 28 if rank else 34, box.width() - 64, 20), title, 14, TEXT, bold=True)
