"""Draws agents as tokens: their archetypes' symbols, each with a nose."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from runtime.snapshots.entities import AgentView
from runtime.view.pens import NO_PEN, brush_of
from runtime.view.sprites import Sprite
from runtime.view.symbols import LARGEST_KEPT, SMALLEST_SYMBOL, Symbol, draw_symbol, symbol_of, symbol_sprite
from runtime.view.viewport import Viewport


class _Token(NamedTuple):
    """An agent's symbol, with all that it follows from."""

    facts: tuple[object, ...]
    symbol: Symbol
    size: int
    sprite: Sprite | None  # Unless it is too large to keep.


class Tokens:
    """The renderer of agents that are small, or many. It keeps each one's symbol until its look changes."""

    def __init__(self) -> None:
        self._known_for: tuple[object, ...] = ()
        self._known: dict[int, _Token] = {}  # By row.

    def draw(self, view: Viewport, agents: Iterable[AgentView]) -> None:
        painter, world, spots, teams = view.painter, view.world, view.spots, view.appearance.teams
        if self._known_for != (current := (world.project, view.roster, view.ratio)):
            self._known_for, self._known = current, {}
        facings, gaits = world.bodies.cells["facing"], world.bodies.cells["gait"]
        flashing, nose, is_ready = view.appearance.flashing, brush_of(view.colours.text), False
        for agent in agents:
            row, colour = agent.row, "white" if agent.id in flashing else teams[agent.team]
            (x, y, radius), token = spots[row], self._known.get(row)
            facts = agent.spec, colour, gaits[row], radius
            if token is None or token.facts != facts:
                token = self._known[row] = _token_of(agent, colour, radius, view.ratio, facts)
            if not is_ready:
                painter.setPen(NO_PEN)
                painter.setBrush(nose)
            angle = math.radians(facings[row])
            across, down = radius * math.cos(angle), radius * math.sin(angle)
            painter.drawConvexPolygon(
                [
                    QPointF(x + 2.1 * across, y + 2.1 * down),
                    QPointF(x - 0.45 * down, y + 0.45 * across),
                    QPointF(x + 0.45 * down, y - 0.45 * across),
                ]
            )
            if sprite := token.sprite:
                painter.drawImage(round(x) + sprite.left, round(y) + sprite.top, sprite.image)
            else:
                draw_symbol(painter, QPointF(x, y), token.symbol, token.size)
            is_ready = sprite is not None


def _token_of(
    agent: AgentView, colour: str, radius: float, ratio: float, facts: tuple[object, ...]
) -> _Token:
    symbol, size = symbol_of(agent, colour), max(SMALLEST_SYMBOL, round(2 * radius))
    if agent.gait == "crouch":
        symbol = symbol._replace(colour=QColor(colour).darker(150).name())
    return _Token(facts, symbol, size, symbol_sprite(symbol, size, ratio) if size <= LARGEST_KEPT else None)
