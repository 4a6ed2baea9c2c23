"""A player's orders to pick up, wake or loot someone, who may have to be walked to first."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.assets.wording import listed
from behaviours.bodies.body import PLAYER
from runtime.features.bodies.carrying import Carrying
from runtime.features.bodies.rules import (
    WALK_TO,
    is_in_reach,
    loot_on,
    why_not_looted,
    why_not_picked_up,
    why_not_woken,
)
from runtime.features.things.systems import Things
from runtime.snapshots.entities import EntityView
from runtime.world.entities import Agent
from runtime.world.feature import system

if TYPE_CHECKING:
    from runtime.world.world import World

Deed = Literal["pick_up", "wake", "loot"]
OBSTACLES = {"pick_up": why_not_picked_up, "wake": why_not_woken, "loot": why_not_looted}
_Errands = dict[str, tuple[Deed, str, int]]  # By agent: what it will do, to whom, and the order's event.


class _Saved(msgspec.Struct):
    """The errands' part of a world's saved state."""

    body_errands: _Errands | UnsetType = UNSET


class Errands(Carrying):
    """The feature of bodies and loads, with the orders that players have yet to see carried out."""

    saved_type = _Saved

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._errands: _Errands = {}

    def save(self) -> _Saved:
        return _Saved(self._errands or UNSET)

    def load(self, saved: _Saved) -> None:
        super().load(saved)
        self._errands = saved.body_errands or {}

    def removed(self, entity: EntityView) -> None:
        self._errands.pop(entity.id, None)
        super().removed(entity)

    def do(self, agent: Agent, deed: Deed, own: str, cause: int | None) -> str:
        """Returns why it cannot, or ""."""
        if reason := OBSTACLES[deed](agent, own):
            return reason
        if not is_in_reach(agent, self.world.entities[own]):
            return f"{own} is out of reach"
        if deed == "wake":
            self.wake(self.world.out_of_play[own], agent.id, cause)
        elif deed == "loot":
            self._loot(agent, self.world.out_of_play[own], cause)
        else:
            self.pick_up(agent, own, cause)
        return ""

    def _loot(self, agent: Agent, body: Agent, cause: int | None) -> None:
        world, items = self.world, loot_on(self.world, body.id)
        event = world.log.add_for(agent.id, "looted", body.id, listed(list(items)), cause)
        for item in items:
            Things.of(world).hand_over(body, item, -1, event, is_shown=False)
            Things.of(world).hand_over(agent, item, 1, event)
        world.engine.resume_turn()

    def order(self, agent: Agent, deed: Deed, own: str, cause: int) -> None:
        """Raises `ValueError` if it is refused."""
        if reason := OBSTACLES[deed](agent, own):
            raise ValueError(reason)
        self._errands.pop(agent.id, None)
        if self.do(agent, deed, own, cause):
            self._errands[agent.id] = deed, own, cause
            agent.take("move", PLAYER, cause)
            self.world.movement.go_to(agent, own, WALK_TO, partial=True, pace=1.0)

    @system("rules", order=13)
    def run_errands(self) -> None:
        for name, (deed, own, cause) in sorted(self._errands.items()):
            agent = self.world.agents[name]
            move = agent.orders.get("move")
            if move and move.given == cause:
                continue
            del self._errands[name]
            is_called_away = move is not None and move.status == "running"
            if reason := "it was called away" if is_called_away else self.do(agent, deed, own, cause):
                self.world.log.add_for(name, "not_handled", own, reason, cause)
