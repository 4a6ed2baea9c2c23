"""The enemies that an agent has noticed, until it forgets them; and its guess at where one went."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.world.entities import Agent, Recollection

if TYPE_CHECKING:
    from runtime.world.world import World


def remember(agent: Agent, other: str | None, at: Point, cause: int | None) -> None:
    """Call it in the agent's turn in the log."""
    if agent.spec.archetype.memory and other is not None and agent.is_hostile_to(other):
        agent.memories.pop(other, None)  # The latest is kept last.
        agent.memories[other] = Recollection(at, agent.world.frame)
        _report(agent, cause)


def forget_what_is_old(world: World) -> None:
    bodies = world.bodies.rows
    for row in (
        (bodies["present"] & (bodies["forgets_at"] <= world.frame) & (bodies["forgets_at"] > 0))
        .nonzero()[0]
        .tolist()
    ):
        review(world.agent_in(row))


def review(agent: Agent) -> None:
    """Forgets those that are past the age limit, or have gone."""
    world, memory = agent.world, agent.spec.archetype.memory
    span = max(1, frames(memory.seconds)) if memory else 0
    cause = None
    for other, known in list(agent.memories.items()):
        if world.frame >= known.frame + span or other not in world.entities:
            del agent.memories[other]
            cause = world.log.add_for(
                agent.id, "forgot", other, (world.frame - known.frame) if other in world.entities else None
            )
    if cause is None:
        world.log.turn_to(agent.id)
    _report(agent, cause)


def track(agent: Agent, row: int) -> None:
    """Notes where the body that it sees is, and how it is moving."""
    bodies = agent.world.bodies
    agent.sighting = bodies.position(row), (bodies["vx"].item(row), bodies["vy"].item(row))


def predict(agent: Agent, other: str, cause: int | None) -> None:
    """Where one that it has just lost will be, if it keeps the course that it was last seen on."""
    prediction, sighting, agent.sighting = agent.spec.archetype.prediction, agent.sighting, None
    if prediction and sighting and other in agent.world.entities:
        (x, y), (across, down) = sighting
        at = agent.surroundings.floor_towards(
            (x, y), (across * prediction.seconds, down * prediction.seconds)
        )
        agent.fill(prediction.writes.predicted_at, at, agent.world.log.add("predicted", other, at, cause))


def _report(agent: Agent, cause: int | None) -> None:
    memory, known = agent.spec.archetype.memory, agent.memories
    oldest, latest = next(iter(known), None), next(reversed(known), None)
    forgets_at = known[oldest].frame + max(1, frames(memory.seconds)) if memory and oldest else 0
    agent.world.bodies["forgets_at"][agent.row] = forgets_at
    if memory:
        agent.fill(memory.writes.enemy, latest, cause)
        agent.fill(memory.writes.enemy_at, known[latest].at if latest else None, cause)
