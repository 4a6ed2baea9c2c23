"""Being staggered or knocked down. Meanwhile a body cannot walk, turn or act."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.engine.clock import frames
from runtime.world.bodies import DOWN, RISING, STAGGERED, STAGGERS, STEADY
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.world.world import World

RISING_FRAMES = 30


def unbalance(agent: Agent, stagger: float, knock_down: float, cause: int | None) -> None:
    """It interrupts what the agent is doing on its act channel. One that is down, or rising, stays so."""
    world = agent.world
    if (stagger or knock_down) and world.bodies["reeling"][agent.row] in (STEADY, STAGGERED):
        _enter(agent, DOWN if knock_down else STAGGERED, frames(knock_down or stagger), cause)
        if agent.id in world.acting.acts:
            world.acting.cancel(agent)
            agent.finish("act", "gave_up", f"it was {'knocked down' if knock_down else 'staggered'}")


def recover(world: World) -> None:
    bodies = world.bodies.rows
    due = bodies["present"] & (bodies["reeling"] != STEADY) & (bodies["reels_until"] <= world.frame)
    for agent in map(world.agent_in, due.nonzero()[0].tolist()):
        is_down = bodies["reeling"][agent.row] == DOWN
        _enter(agent, RISING if is_down else STEADY, RISING_FRAMES * bool(is_down), None)


def _enter(agent: Agent, state: int, length: int, cause: int | None) -> None:
    world = agent.world
    world.systems_used.add("reeling")
    world.bodies.set(agent.row, reeling=state, reels_until=world.frame + length)
    world.log.add_for(agent.id, "reel", STAGGERS[state], None, cause)
    if state == STEADY and agent.mind:
        agent.mind.wake()
