"""Being staggered or knocked down. Meanwhile a body cannot walk, turn or act."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.engine.clock import frames
from runtime.features.combat.acts import RISING_FRAMES
from runtime.kernels.bodies import DOWN, RISING, STAGGERED, STAGGERS, STEADY
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    pass


class Staggering(Feature):
    """The feature that steadies agents when their time is up."""

    is_used = False

    def load(self, saved: None) -> None:
        self.is_used = True

    @system("rules", order=10)
    def recover(self) -> None:
        if not self.is_used:
            return
        world, bodies = self.world, self.world.bodies.rows
        is_reeling = bodies["present"] & (bodies["reeling"] != STEADY)
        self.is_used = bool(is_reeling.any())
        for row in (is_reeling & (bodies["reels_until"] <= world.frame)).nonzero()[0].tolist():
            if bodies["reeling"][row] == DOWN:
                _enter(world.agent_in(row), RISING, RISING_FRAMES, None)
            else:
                _enter(world.agent_in(row), STEADY, 0, None)


def unbalance(agent: Agent, stagger: float, knock_down: float, cause: int | None) -> None:
    """It interrupts what the agent is doing on its act channel. One that is down, or rising, stays so."""
    world = agent.world
    if (stagger or knock_down) and world.bodies["reeling"][agent.row] in (STEADY, STAGGERED):
        _enter(agent, DOWN if knock_down else STAGGERED, frames(knock_down or stagger), cause)
        if (order := agent.orders.get("act")) and order.status == "running":
            world.movement.stop(agent, "act")
            agent.finish("act", "gave_up", f"it was {'knocked down' if knock_down else 'staggered'}")


def _enter(agent: Agent, state: int, length: int, cause: int | None) -> None:
    world = agent.world
    Staggering.of(world).is_used = True
    world.bodies.set(agent.row, reeling=state, reels_until=world.frame + length)
    world.log.add_for(agent.id, "reel", STAGGERS[state], None, cause)
    if state == STEADY and agent.mind:
        agent.mind.wake()
