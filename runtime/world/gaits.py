"""Walking, crouching and sprinting, and the noise of each."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import numpy as np

from runtime.world.bodies import CROUCHING, GAITS, SPRINTING
from runtime.world.entities import Agent
from runtime.world.senses.hearing import FOOTSTEPS, make_noise

if TYPE_CHECKING:
    from runtime.world.world import World

Gait = Literal["walk", "crouch", "sprint"]
STRIDE = 30  # Frames between footsteps.


def set_gait(agent: Agent, gait: Gait) -> None:
    """Call it in the agent's turn in the log."""
    if gait != agent.gait:
        agent.world.bodies["gait"][agent.row] = GAITS.index(gait)
        agent.world.log.add("gait", gait)
        fit_speed(agent)


def fit_speed(agent: Agent) -> None:
    kind = agent.spec.archetype
    pace = {"walk": 1.0, "crouch": kind.crouch_pace, "sprint": kind.sprint_pace}[agent.gait]
    agent.world.bodies["speed"][agent.row] = speed = kind.speed * pace * agent.haste
    if speed == 0:
        agent.world.systems_used.add("fixed")


def make_footsteps(world: World) -> None:
    bodies = world.bodies.rows
    loud = bodies["gait"] == SPRINTING
    if terrain := world.grid.terrain:
        tiles = (
            np.clip(bodies[axis].astype(int), 0, side - 1)
            for axis, side in zip("yx", terrain.noise.shape, strict=True)
        )
        loud |= (bodies["gait"] != CROUCHING) & (terrain.noise[tuple(tiles)] > 0)
    moving = bodies["present"] & (bodies["z"] == 0) & ((bodies["vx"] != 0) | (bodies["vy"] != 0))
    for agent in map(world.agent_in, (loud & moving & ~bodies["hovers"]).nonzero()[0].tolist()):
        tread(agent, agent.gait == "sprint", None)


def tread(agent: Agent, is_heavy: bool, cause: int | None) -> None:
    """A sprinter's step, or a landing, carries twice as far as the ground's noise, and at least its own."""
    grid, kind = agent.world.grid, agent.spec.archetype
    noise = grid.terrain.ground_at(*agent.at).noise if grid.terrain and grid.holds(*agent.at) else 0.0
    if (noise := max(2 * noise, kind.sprint_noise) if is_heavy else noise) and not kind.hovers:
        make_noise(agent.world, agent.at, noise, FOOTSTEPS, cause, agent.id)
