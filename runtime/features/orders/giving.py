"""A player's orders, which reach a unit's tree through its keys."""

from typing import Literal

from behaviours.assets.problems import quoted, unknown
from behaviours.bodies.body import PLAYER
from behaviours.keys.types import Point
from runtime.features.combat.weapons import abilities_of, weapon_of
from runtime.features.orders.archetype_fields import Unit
from runtime.snapshots.entities import AgentView
from runtime.world.entities import Agent

OrderKind = Literal["move", "attack", "use", "stop", "hold_fire", "fire_at_will"]
MOST_MOVES = 64
_NEEDS = {
    "move": "moves",
    "attack": "attack",
    "use": "ability",
    "hold_fire": "hold_fire",
    "fire_at_will": "hold_fire",
}


def give(
    agent: Agent, kind: OrderKind, point: Point | None, target: str | None, ability: str | None, queued: bool
) -> None:
    """Raises `ValueError`, having changed nothing, if the agent cannot take it."""
    world, orders = agent.world, Unit.of(agent.spec.archetype).orders
    _check(agent, kind, point, target, ability)
    if orders is None or agent.mind is None or agent.is_possessed:
        if kind == "move" and point:
            agent.take("move", PLAYER, world.log.end - 1)
            world.movement.go_to(agent, point, within=0.1, partial=True, pace=1.0)
        elif kind == "stop":
            agent.withdraw(PLAYER)
        else:
            raise ValueError(f"{agent.id} has no tree that takes orders, so it can only move and stop")
        return
    writes = orders.writes
    if kind in _NEEDS and getattr(writes, _NEEDS[kind]) is None:
        raise ValueError(f"the orders of {agent.id} write no key for {quoted(_NEEDS[kind])}")
    moves = moves_of(agent) if queued and kind == "move" else ()
    if len(moves) >= MOST_MOVES:
        raise ValueError(f"{agent.id} has the limit of {MOST_MOVES} moves queued")
    event = world.log.add_for(agent.id, "order", kind, ability or target or point, world.log.end - 1)
    if kind in ("hold_fire", "fire_at_will"):
        agent.fill(writes.hold_fire, kind == "hold_fire", event)
        return
    agent.fill(writes.moves, (*moves, point) if kind == "move" else (), event)
    if not (queued and kind == "move"):
        agent.fill(writes.ability, ability if kind == "use" else None, event)
        agent.fill(writes.on, target if kind == "use" else None, event)
        agent.fill(writes.at, point if kind == "use" else None, event)
        agent.fill(writes.attack, target if kind == "attack" else None, event)
        agent.fill(writes.changed, True, event)


def moves_of(agent: AgentView) -> tuple[Point, ...]:
    """The points that it has been told to walk to and has yet to reach."""
    orders = Unit.of(agent.spec.archetype).orders
    return tuple(agent.value_of(orders.writes.moves) or ()) if orders and orders.writes.moves else ()


def holds_fire(agent: AgentView) -> bool:
    orders = Unit.of(agent.spec.archetype).orders
    return bool(orders and orders.writes.hold_fire and agent.value_of(orders.writes.hold_fire))


def _check(
    agent: Agent, kind: OrderKind, point: Point | None, target: str | None, ability: str | None
) -> None:
    if kind not in (*_NEEDS, "stop"):
        raise ValueError(unknown("order", str(kind), (*_NEEDS, "stop")))
    if target is not None and target not in agent.world.agents:
        raise ValueError(unknown("agent", target, agent.world.agents))
    aim = {"move": "point", "attack": "actor"}.get(kind, "self")
    if kind == "use":
        usable = {name: one for name, one in abilities_of(agent.spec).items() if one.aim != "passive"}
        if ability not in usable:
            raise ValueError(unknown(f"ability of {agent.id}", str(ability), usable))
        aim = usable[ability].aim
    if kind == "attack" and weapon_of(agent) is None:
        raise ValueError(f"{agent.id} has no weapon")
    if (aim == "point" and point is None) or (aim == "actor" and target is None):
        raise ValueError(f"that order needs a {'point' if aim == 'point' else 'target'}")
