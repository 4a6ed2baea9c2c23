"""The functions of expressions that ask about things and items."""

from collections.abc import Callable
from typing import Any

from behaviours.expressions.functions import Function, expression_function
from behaviours.keys.declarations import hidden_key
from behaviours.keys.types import NUMBERS, Actor
from runtime.features.senses.concealment import concealments_of
from runtime.features.things.loading import subject_of
from runtime.features.things.rules import holders_of, holders_subject, items_of, rows_on
from runtime.features.things.traits import ThingTraits
from runtime.snapshots.entities import AgentView

NEWS = hidden_key("news", "things", "agent", ())  # Of the latest change to something that the agent had read.


def _subject(thing: str | None, *key: str | None) -> str:
    return subject_of(thing or "", key[0] or "") if key else holders_subject(thing or "")


def _waking(run: Callable[..., Any]) -> Function:
    return expression_function(run)._replace(wakes_by=NEWS, reads_key=_subject)


def _read(agent: AgentView, thing: str, key: str, types: tuple[str, ...]) -> Any:
    things = ThingTraits.find(agent.world)
    spec = things.placed[thing].keys.get(key) if things and thing in things.placed else None
    if things is None or spec is None or spec.type.name not in types:
        return None
    things.watch(agent, subject_of(thing, key))
    return things.value_of(thing, key)


@_waking
def thing_is(agent: AgentView, thing: Actor, key: str) -> bool | None:
    """A thing's bool key, as in thing_is('gate', 'open')."""
    value: bool | None = _read(agent, thing, key, ("bool",))
    return value


@_waking
def thing_number(agent: AgentView, thing: Actor, key: str) -> float | None:
    """A thing's number key."""
    value = _read(agent, thing, key, NUMBERS)
    return None if value is None else float(value)


@_waking
def thing_text(agent: AgentView, thing: Actor, key: str) -> str | None:
    """A thing's string, enum or actor key."""
    value: str | None = _read(agent, thing, key, ("string", "enum", "actor", "asset"))
    return value


@_waking
def users_of(agent: AgentView, thing: Actor) -> int | None:
    """How many are using a thing, or have reserved it."""
    if (things := ThingTraits.find(agent.world)) is None or thing not in things.placed:
        return None
    things.watch(agent, holders_subject(thing))
    return len(holders_of(agent.world, thing))


@expression_function
def carries(agent: AgentView, actor: Actor, item: str) -> bool | None:
    """Whether an agent has an item, such as a key."""
    found = agent if actor == agent.id else agent.world.agents.get(actor)
    return None if found is None else item in items_of(found)


@expression_function
def is_hidden(agent: AgentView, actor: Actor) -> bool | None:
    """Whether it is in a hiding place."""
    found = agent.world.entities.get(actor)
    return any(one.hiding_place_of(found) for one in concealments_of(agent.world)) if found else None


@expression_function
def is_obstructed(agent: AgentView, thing: Actor) -> bool | None:
    """Whether anyone stands on a thing's tiles, as in a doorway."""
    things = ThingTraits.find(agent.world)
    return (
        any(rows_on(agent.world, tile) for tile in things.placed[thing].tiles)
        if things and thing in things.placed
        else None
    )
