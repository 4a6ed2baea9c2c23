"""What lies on the ground: loot, what the hero has dropped, and picking either up."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from behaviours.expressions.functions import offset
from runtime.features.rpg import uniques
from runtime.features.rpg.character import Drop
from runtime.features.rpg.game_fields import RpgState
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.features.rpg.systems import Rpg

MOST_DROPPED = 100  # Of the hero's own. More is refused, since none of them may ever be cleared away.
_REACH = 1.0  # Metres from the hero's edge, for what it walks over.
_STRETCH = 2.0  # The same, for what it asks for. What it has dropped stays put until it is further than this.
_TURN = 137.5  # Degrees from one dropped item to the next, which spreads any number of them evenly.
_SHOWN = 8  # Events for one armful.


def why_not_drop(rpg: Rpg, count: int) -> str:
    room = MOST_DROPPED - sum(one.is_dropped for one in _lying(rpg))
    return f"the ground here has room for {room or 'no'} more" if count > room else ""


def put_down(rpg: Rpg, agent: Agent, ids: Collection[int]) -> None:
    """Moves items from the inventory to the hero's feet: all of them, or none. Raises `ValueError`."""
    wanted, lying = set(ids), _lying(rpg)
    items = [item for item in rpg.inventory if item.id in wanted]
    if missing := wanted.difference(item.id for item in items):
        raise ValueError(f"it carries no item {min(missing)}")
    if reason := why_not_drop(rpg, len(items)):
        raise ValueError(reason)
    drops = []
    for index, item in enumerate(items, len(lying)):
        step = offset((0.0, 0.0), _TURN * index, 0.9 + 0.2 * (index % 4))
        drops.append(Drop(item, agent.surroundings.floor_towards(agent.at, step), True, True))
    rpg.inventory = [item for item in rpg.inventory if item.id not in wanted]
    rpg.world.update_state(drops=(*lying, *drops))
    cause = rpg.world.log.end - 1
    for one in drops[:_SHOWN]:
        rpg.world.show("drop", one.item.title, (one.at, one.item.quality), cause)


def walk_over(rpg: Rpg, agent: Agent) -> None:
    """Picks up what is at its feet, but not what it has dropped and has yet to walk away from."""
    lying, at, reach = _lying(rpg), agent.at, agent.radius + _REACH
    if any(one.is_underfoot and not is_within_reach(agent, one) for one in lying):
        lying = tuple(
            one if is_within_reach(agent, one) else replace(one, is_underfoot=False) for one in lying
        )
        rpg.world.update_state(drops=lying)
    if near := [one for one in lying if math.dist(one.at, at) <= reach and not one.is_underfoot]:
        _take(rpg, near)


def pick_up(rpg: Rpg, agent: Agent, own: int) -> None:
    """Raises `ValueError`."""
    drop = next((one for one in _lying(rpg) if one.item.id == own), None)
    if drop is None:
        raise ValueError(f"no item {own} lies on the ground")
    if not is_within_reach(agent, drop):
        raise ValueError(f"{drop.item.title} is out of reach")
    _take(rpg, [drop])


def is_within_reach(agent: Agent, drop: Drop) -> bool:
    return math.dist(drop.at, agent.at) <= agent.radius + _STRETCH


def _take(rpg: Rpg, drops: Sequence[Drop]) -> None:
    rpg.inventory += [uniques.grown(rpg.rules, one.item, rpg.character.level) for one in drops]
    rpg.world.update_state(drops=tuple(one for one in _lying(rpg) if one not in drops))
    for one in drops:
        rpg.world.show("loot", one.item.title, (one.at, one.item.quality), None)


def _lying(rpg: Rpg) -> tuple[Drop, ...]:
    return RpgState.of(rpg.world.game_state).drops
