"""The noise of walking, sprinting and landing."""

import numpy as np

from behaviours.senses.events import FOOTSTEPS
from behaviours.senses.hearing import make_noise
from behaviours.senses.settings import Senses
from runtime.kernels.bodies import CROUCHING, SPRINTING
from runtime.project.archetypes import Archetype
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system


class Footsteps(Feature):
    """The feature that makes a noise of each stride on loud ground, or at a sprint."""

    def landed(self, agent: Agent, event: int) -> None:
        if agent.gait != "crouch":
            _tread(agent, True, event)

    @system("rules", order=60, every=0.5)
    def make_footsteps(self) -> None:
        world = self.world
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
            _tread(agent, agent.gait == "sprint", None)


def loudness_of_tread(kind: Archetype, ground: float, is_heavy: bool) -> float:
    """A sprinter's step, or a landing, carries twice as far as the ground's noise, and at least its own."""
    if kind.hovers:
        return 0.0
    return max(2 * ground, Senses.of(kind).sprint_noise) if is_heavy else ground


def _tread(agent: Agent, is_heavy: bool, cause: int | None) -> None:
    grid = agent.world.grid
    ground = grid.terrain.ground_at(*agent.at).noise if grid.terrain and grid.holds(*agent.at) else 0.0
    if noise := loudness_of_tread(agent.spec.archetype, ground, is_heavy):
        make_noise(agent.world, agent.at, noise, FOOTSTEPS, cause, agent.id)
