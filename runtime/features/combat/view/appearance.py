"""What fighting does to an agent's figure."""

import math
from collections.abc import Collection
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.combat.blocks import block_of
from runtime.features.combat.timing import risen_share, stroke_of
from runtime.features.combat.traits import CombatTraits
from runtime.features.combat.view.cues import LONGEST_HURT, cue_of_act, cue_of_harm
from runtime.features.combat.view.poses import limbs_of, posture_of
from runtime.features.combat.view.weapons import colour_of, gear_of, is_armoured
from runtime.features.combat.weapons import abilities_of, is_marked, weapon_of
from runtime.looks.sheet import Cue, Sheet
from runtime.snapshots.entities import AgentView, EntityView
from runtime.view.appearance import Appearance, Wholes
from runtime.view.badges import badged_agents
from runtime.view.boxes import square_round
from runtime.view.characters import LARGER
from runtime.view.figure_art import STEEL, Outfit
from runtime.view.figures import pixel_radius
from runtime.view.layer import LABELS, Layer
from runtime.view.poses import Posture
from runtime.view.viewport import Viewport

_FLASH_FRAMES, _MOST_FLASHING = 6, 60


class CombatAppearance(Appearance):
    """The appearance of agents that hold weapons, swing them and are hurt."""

    @cached_property
    def flashing(self) -> Collection[str]:
        wounds = self.events.young("wound", _FLASH_FRAMES, _MOST_FLASHING)
        return {event.subject for event, _ in wounds if event.detail[1] > 0}

    @cached_property
    def _wounded(self) -> dict[str, int]:
        return {event.subject: event.frame for event in self.events.by_kind["wound"] if event.detail[1] > 0}

    def since_wound(self, agent: str) -> float:
        """In seconds. It is infinite unless that was lately."""
        return (self.world.frame - self._wounded.get(agent, -math.inf)) / FRAMES_A_SECOND

    def cue(self, entity: EntityView, sheet: Sheet) -> Cue:
        usual = super().cue(entity, sheet)
        if not isinstance(entity, AgentView):
            return usual
        return cue_of_act(entity, sheet) or cue_of_harm(entity, sheet, usual, self.since_wound(entity.id))

    def cue_states(self, rows: Wholes, speeds: NDArray[np.float64]) -> Wholes:
        agents = self.world.agents
        hurt = [
            agents[own].row for own in self._wounded if self.since_wound(own) < LONGEST_HURT and own in agents
        ]
        blocking = []
        if CombatTraits.of(self.world).has_blockers:
            blocking = [agent.row for agent in agents.values() if block_of(agent)]
        return np.where(np.isin(rows, hurt + blocking), -1 - rows, super().cue_states(rows, speeds))

    def highlighted(self) -> list[int]:
        bodies = self.world.bodies
        marked: list[int] = (bodies.rows["marked_until"] > self.world.frame).nonzero()[0].tolist()
        return [row for row in marked if bodies.cells["present"][row]]

    def outfit(self, agent: AgentView, colour: str) -> Outfit:
        outfit = (
            super()
            .outfit(agent, colour)
            ._replace(is_armoured=is_armoured(agent.spec), gear=gear_of(agent.spec))
        )
        if (name := weapon_of(agent)) is None:
            return outfit
        weapon = abilities_of(agent.spec)[name]
        return outfit._replace(barrel=min(1.75, 0.2 + weapon.range / 9), gun=colour_of(weapon) or STEEL)

    def posture(self, agent: AgentView, metres: float) -> Posture:
        return posture_of(agent, metres)

    def limbs(self, agent: AgentView) -> Collection[str]:
        return limbs_of(agent)

    def risen(self, agent: AgentView) -> float:
        return risen_share(agent)

    def charge(self, agent: AgentView) -> float | None:
        stroke = stroke_of(agent)
        return stroke.share if stroke and stroke.phase == "wind_up" else None


class MarkRings(Layer):
    """The layer of the ring that turns round each marked agent."""

    order = LABELS + 10

    def paint(self, view: Viewport) -> None:
        for agent in filter(is_marked, badged_agents(view)):
            view.painter.setPen(QPen(QColor(view.colours.mark), 2))
            box = square_round(view.camera.to_screen(agent.at), pixel_radius(agent, view.camera) * LARGER + 5)
            for quarter in range(4):
                view.painter.drawArc(box, 16 * (90 * quarter + 20 + view.world.frame % 360), 16 * 50)
