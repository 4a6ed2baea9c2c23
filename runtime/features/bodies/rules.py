"""Who can pick up or wake whom, in the present and the past."""

import math

from behaviours.keys.types import Point
from levels.vectors import lengths
from runtime.features.bodies.archetype_fields import Mortal
from runtime.features.bodies.state import PORTABLE, bodies_hidden_in, bodies_of, carrier_of, loads_of
from runtime.features.things.document import ThingKind
from runtime.features.things.rules import carried_subject, holders_of
from runtime.features.things.traits import ThingTraits
from runtime.kernels.geometry import line_is_clear
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot

REACH = 1.0  # Metres between an agent's edge and what it handles,
WALK_TO = 0.8  # and how near to its middle it walks for that.


def is_portable(entity: EntityView) -> bool:
    if isinstance(entity, AgentView) or entity.kind != "prop" or PORTABLE not in entity.tags:
        return False
    things = ThingTraits.find(entity.world)
    return not (things and entity.id in things.placed and why_fixed(things.placed[entity.id].kind.fields))


def why_fixed(kind: ThingKind) -> str:
    """Why one of this kind cannot be carried, whatever its tags: its obstacle or light would stay behind."""
    return "blocks its tile" if kind.blocks else "gives light" if getattr(kind, "light", None) else ""


def why_not_at_hand(world: Snapshot, own: str) -> str:
    if own not in world.entities:
        return f"{own} is not in the world"
    if (body := bodies_of(world).get(own)) and body.hidden_in:
        return f"{own} is hidden in {body.hidden_in}"
    return f"{carrier} is carrying {own}" if (carrier := carrier_of(world, own)) else ""


def why_not_picked_up(agent: AgentView, own: str) -> str:
    """Wherever the agent stands; or ""."""
    world = agent.world
    if not Mortal.of(agent.spec.archetype).can_carry:
        return "it cannot carry anything"
    if load := loads_of(world).get(agent.id):
        return f"it is carrying {load} already"
    if reason := why_not_at_hand(world, own):
        return reason
    if own not in bodies_of(world) and not is_portable(world.entities[own]):
        return f"{own} is neither a body nor a portable thing"
    if bodies_hidden_in(world, own):
        return f"{own} is too heavy, with a body in it"
    users = [one.agent for one in holders_of(world, own) if one.began is not None]
    return f"{users[0]} is using {own}" if users else ""


def why_not_woken(agent: AgentView, own: str) -> str:
    """Wherever the agent stands; or ""."""
    if reason := why_not_at_hand(agent.world, own):
        return reason
    if (body := bodies_of(agent.world).get(own)) is None:
        return f"{own} is not unconscious"
    return f"{own} is dead" if body.is_dead else ""


def loot_on(world: Snapshot, own: str) -> tuple[str, ...]:
    """The items that could be taken from a body."""
    body = world.out_of_play.get(own)
    is_open = body is not None and Mortal.of(body.spec.archetype).can_be_looted
    return tuple(world.shared_value(carried_subject(own)) or ()) if is_open else ()


def why_not_looted(agent: AgentView, own: str) -> str:
    """Wherever the agent stands; or ""."""
    world = agent.world
    if reason := why_not_at_hand(world, own):
        return reason
    if own not in bodies_of(world):
        return f"{own} is not a body"
    if not Mortal.of(world.out_of_play[own].spec.archetype).can_be_looted:
        return f'{own} does not have "can_be_looted"'
    return "" if loot_on(world, own) else f"{own} has nothing to take"


def is_in_reach(agent: AgentView, other: EntityView) -> bool:
    """One on a solid tile, such as a tray on a table, is reached if it is in plain view."""
    grid = agent.world.grid
    if math.dist(agent.at, other.at) > agent.radius + other.radius + REACH:
        return False
    return bool(line_is_clear(grid.opaque if grid.blocker(*other.at) else grid.solid, *agent.at, *other.at))


def loose_near(world: Snapshot, at: Point, reach: float) -> list[EntityView]:
    """The bodies and portable things that lie with their edges within reach, nearest first."""
    rows = world.bodies.rows
    gaps = lengths(rows["x"] - at[0], rows["y"] - at[1])
    near = (rows["present"] & ~rows["collides"] & (gaps <= reach + rows["radius"])).nonzero()[0].tolist()
    entities = (world.entities[world.ids[row]] for row in sorted(near, key=gaps.item))
    return [
        one
        for one in entities
        if (one.id in bodies_of(world) or is_portable(one)) and not why_not_at_hand(world, one.id)
    ]
