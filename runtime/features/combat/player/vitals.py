"""One character's health, ammunition and state."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from behaviours.assets.ids import label_of
from behaviours.engine.clock import frames
from runtime.features.combat.stamina import most_stamina, stamina_of
from runtime.features.combat.traits import act_of
from runtime.features.combat.view.defence import TIRED
from runtime.features.combat.weapons import abilities_of, ammo_of, is_marked, supply_of, weapon_of
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, DIM, GOOD, LINE, RIGHT, TEXT, WARM, write
from runtime.snapshots.entities import AgentView
from runtime.view.badges import health_colour
from runtime.view.characters import is_concealed
from runtime.view.colours import DARK

_STATES = {"stagger": "Staggered", "knocked_down": "Knocked down", "rising": "Getting up"}
_MOST_PIPS = 40
STAMINA_ROW = 20  # Pixels.
_ROOMY_FROM = 50  # Pixels high.


class Vitals(NamedTuple):
    """What the HUD shows of one character's health, ammunition and state."""

    name: str
    state: tuple[str, str]
    health: int = 0
    whole: float = 1
    rounds: str = ""
    loaded: int = 0
    magazine: int = 0
    stamina: float | None = None  # As a share.

    @classmethod
    def of(cls, own: str, agent: AgentView | None) -> "Vitals":
        name = label_of(own)
        if agent is None:
            return cls(name, state_of(None))
        state, share, loaded = state_of(agent), reloaded_share(agent), ammo_of(agent)
        magazine = abilities_of(agent.spec)[weapon].magazine if (weapon := weapon_of(agent)) else 0
        if agent.pose in _STATES:
            state = _STATES[agent.pose], BAD
        elif share is not None:
            state, loaded = ("Reloading", WARM), max(loaded, int(share * magazine))
        elif state[1] == DIM and agent.gait == "crouch":
            state = "Crouching", WARM
        whole = agent.max_health or 1
        left = stamina_of(agent)
        stamina = None if left is None else round(left / most_stamina(agent), 2)
        return cls(name, state, math.ceil(agent.health), whole, rounds_of(agent), loaded, magazine, stamina)


def reloaded_share(agent: AgentView) -> float | None:
    """None unless it is reloading."""
    act = act_of(agent)
    if act is None or not act.is_reload or act.ability not in abilities_of(agent.spec):
        return None
    return 1 - (act.due - agent.world.frame) / max(1, frames(abilities_of(agent.spec)[act.ability].reload))


def draw_vitals(painter: QPainter, box: QRectF, vitals: Vitals) -> None:
    share, is_roomy = min(1.0, vitals.health / vitals.whole), box.height() >= _ROOMY_FROM
    panels.draw_panel(painter, box, BAD if share <= 0.3 else LINE)
    row = QRectF(11, 6, box.width() - 22, 18) if is_roomy else QRectF(6, 1, box.width() - 12, 16)
    aside = vitals.state if is_roomy else (vitals.rounds, TEXT)
    name = row.adjusted(0, 0, -panels.width_of(aside[0], 11, True), 0)
    write(painter, name, vitals.name, 13 if is_roomy else 10, bold=True)
    write(painter, row, aside[0], 11, aside[1], RIGHT, True)
    if not is_roomy:
        _draw_bar(painter, QRectF(row.left(), row.bottom() + 1, row.width(), 5), share)
        if vitals.stamina is not None:
            _draw_stamina(painter, QRectF(row.left(), row.bottom() + 7, row.width(), 2), vitals.stamina)
        return
    row.translate(0, 26)
    _draw_bar(painter, row.adjusted(0, 1, -64, -1), share)
    write(painter, row, str(vitals.health), 17, TEXT, RIGHT, True)
    if vitals.stamina is not None:
        row.translate(0, STAMINA_ROW)
        _draw_stamina(painter, row.adjusted(0, 5, -64, -5), vitals.stamina)
        write(painter, row, "Stamina", 11, DIM, RIGHT, True)
    if vitals.rounds:
        row.translate(0, 25)
        write(painter, row, vitals.rounds, 14, TEXT if vitals.loaded else BAD, RIGHT, True)
        pips = min(vitals.magazine, _MOST_PIPS)
        for index in range(pips):
            step, is_full = (row.width() - 62) / pips, index < vitals.loaded * pips / vitals.magazine
            pip = QRectF(row.left() + index * step, row.top() + 3, step - 2, 12)
            painter.fillRect(pip, QColor(WARM if is_full else LINE))


def _draw_stamina(painter: QPainter, box: QRectF, share: float) -> None:
    _draw_bar(painter, box, share, WARM if share < TIRED else DARK.warp)


def _draw_bar(painter: QPainter, box: QRectF, share: float, fill: str = "") -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for part, colour in ((1.0, LINE), (share, fill or health_colour(share, DARK))):
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(box.left(), box.top(), box.width() * part, box.height()), 3, 3)


def state_of(unit: AgentView | None) -> tuple[str, str]:
    """A word, and its colour."""
    if unit is None:
        return "Fallen", DIM
    if is_marked(unit):
        return "Marked!", DARK.mark
    bodies = unit.world.bodies.rows
    watchers = (bodies["present"] & (bodies["seen"] == unit.row)).nonzero()[0].tolist()
    if any(unit.world.agent_in(row).is_hostile_to(unit.id) for row in watchers):
        return "Seen!", BAD
    if is_concealed(unit):
        return "Hidden", GOOD
    return "Unseen", DIM


def rounds_of(unit: AgentView) -> str:
    if (weapon := weapon_of(unit)) is None:
        return ""
    supply = supply_of(unit, weapon)
    spare = "∞" if supply.spare is None else str(supply.spare)
    return f"{supply.loaded}/{spare}" if abilities_of(unit.spec)[weapon].magazine else spare
