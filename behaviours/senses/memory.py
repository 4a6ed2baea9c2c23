"""The enemies that an agent has noticed, until it forgets them; and its guess at where one went."""

from __future__ import annotations

from behaviours.bodies.body import Body
from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from behaviours.keys.values import Key
from behaviours.senses.perceiving import senses_of
from behaviours.senses.perception import Perception, Recollection


def remember(agent: Body, other: str | None, at: Point, cause: int | None) -> None:
    """Call it in the agent's turn in the log."""
    if note(agent, other, at):
        _report(agent, cause)


def note(agent: Body, other: str | None, at: Point) -> bool:
    """As `remember`, but it leaves the keys for later. Returns whether that is one to remember."""
    if not (senses_of(agent).memory and other is not None and agent.is_hostile_to(other)):
        return False
    own = Perception.of(agent.state)
    own.memories = [known for known in own.memories if known[0] != other]
    own.memories.append((other, Recollection(at, agent.world.frame)))
    agent.note_known()
    return True


def review(agent: Body) -> None:
    """Forgets those that are past the age limit, or have gone."""
    world, memory = agent.world, senses_of(agent).memory
    span = max(1, frames(memory.seconds)) if memory else 0
    cause, memories = None, Perception.of(agent.state).memories
    for other, known in list(memories):
        if world.frame >= known.frame + span or other not in world.entities:
            memories.remove((other, known))
            cause = world.log.add_for(
                agent.id, "forgot", other, (world.frame - known.frame) if other in world.entities else None
            )
    if cause is None:
        world.log.turn_to(agent.id)
    _report(agent, cause)


def forget_latest(agent: Body, key: Key) -> None:
    """Something other than a sense has cleared the key that held the enemy which it last noticed."""
    if memories := Perception.of(agent.state).memories:
        _report(agent, agent.world.log.add_for(agent.id, "forgot", memories.pop()[0], None, key.written))


def track(agent: Body, row: int) -> None:
    """Notes where the body that it sees is, and how it is moving."""
    bodies = agent.world.bodies
    Perception.of(agent.state).sighting = (
        bodies.position(row),
        (bodies.cells["vx"][row], bodies.cells["vy"][row]),
    )


def predict(agent: Body, other: str, cause: int | None) -> None:
    """Where one that it has just lost will be, if it keeps the course that it was last seen on."""
    own = Perception.of(agent.state)
    prediction, sighting, own.sighting = senses_of(agent).prediction, own.sighting, None
    if prediction and sighting and other in agent.world.entities:
        (x, y), (across, down) = sighting
        at = agent.surroundings.floor_towards(
            (x, y), (across * prediction.seconds, down * prediction.seconds)
        )
        agent.fill(prediction.writes.predicted_at, at, agent.world.log.add("predicted", other, at, cause))


def _report(agent: Body, cause: int | None) -> None:
    memory, known = senses_of(agent).memory, Perception.of(agent.state).memories
    forgets_at = known[0][1].frame + max(1, frames(memory.seconds)) if memory and known else 0
    agent.world.bodies.cells["forgets_at"][agent.row] = forgets_at
    if memory:
        latest, at = (known[-1][0], known[-1][1].at) if known else (None, None)
        agent.fill(memory.writes.enemy, latest, cause, "memory")
        agent.fill(memory.writes.enemy_at, at, cause, "memory")
