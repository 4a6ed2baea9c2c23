"""The doors and gates of a level, and the errands that might open them."""

from collections.abc import Iterator
from typing import NamedTuple

from behaviours.keys.types import Point
from runtime.features.things.compiling import CompiledUse
from runtime.features.things.loading import PlacedThing, subject_of
from runtime.features.things.rules import items_of, why_not
from runtime.features.things.traits import ThingTraits
from runtime.paths.doors import Tile
from runtime.world.entities import Agent


class Site(NamedTuple):
    """A use of a thing, as far as planning for it goes."""

    thing: str
    use: str
    at: Point
    duration: float
    noise: float
    noise_kind: str
    undoing: float = 0.0  # The seconds that it takes to shut a door again.


class Barrier(NamedTuple):
    """Something on a tile that blocks the way at some times and not at others."""

    name: str
    why_barred: str = ""  # If it is shut now, and the intruder cannot open it.
    door: Site | None = None  # If the intruder can.


class Errand(NamedTuple):
    """A use of a thing, or with no `site` a step into a zone, and the barriers that it may open."""

    name: str
    site: Site | None
    opens: frozenset[str]


def barriers_for(agent: Agent) -> dict[Tile, Barrier]:
    world, barriers = agent.world, {}
    for zone in (zone for zone in world.level.zones.values() if zone.is_door):
        for column, row in zone.solid_tiles(world.level.grid):
            barriers[column, row] = Barrier(zone.id, "it is shut" if world.grid.solid[row, column] else "")
    things = ThingTraits.find(world)
    for thing in things.blockers if things else ():
        blocks = thing.kind.fields.blocks
        if things and blocks and blocks.movement and thing.id in world.entities and thing.kind.blocks_when:
            barrier = _barrier(agent, things, thing)
            barriers |= {(x, y): barrier for x, y in thing.tiles if not world.grid.bare.solid[y, x]}
    return barriers


def _barrier(agent: Agent, things: ThingTraits, thing: PlacedThing) -> Barrier:
    is_shut, ways = things.passes(thing.id, thing.kind.blocks_when), thing.kind.ways_through
    if not ways:
        return Barrier(thing.id, "it is shut" if is_shut else "")
    # One that stands open may have been shut by the time that the intruder gets there.
    use, reason = things.way_through(agent, thing) if is_shut else (ways[0], "")
    return Barrier(thing.id, reason, use and _site(thing, use))


def way_to_shut(agent: Agent, thing: PlacedThing) -> CompiledUse | None:
    """The first use that undoes any way through it, of those that the agent can do now."""
    undoing = (thing.kind.uses.get(use.fields.undone_by or "") for use in thing.kind.ways_through)
    return next((use for use in undoing if use and not why_not(agent, thing, use)), None)


def _site(thing: PlacedThing, use: CompiledUse) -> Site:
    fields, ways = use.fields, thing.kind.ways_through
    undoing = thing.kind.uses.get(ways[0].fields.undone_by or "") if use in ways else None
    return Site(
        thing.id,
        use.name,
        thing.placement.at,
        fields.duration,
        max(fields.noise, undoing.fields.noise if undoing else 0.0),
        fields.noise_kind,
        undoing.fields.duration if undoing else 0.0,
    )


def errands_for(agent: Agent) -> list[Errand]:
    """Those that it could do now, and that bear on a barrier which is barred to it."""
    world = agent.world
    barred = {one.name for one in barriers_for(agent).values() if one.why_barred}
    errands = [
        Errand(plate, None, frozenset([door.id]))
        for door in world.level.zones.values()
        if door.id in barred
        for plate in door.unlocked_by
        if plate in world.level.zones
    ]
    if things := ThingTraits.find(world):
        for thing, use in _uses_open_to(agent, things):
            if opens := _affected(agent, things, thing, use) & barred:
                errands.append(Errand(thing.id, _site(thing, use), frozenset(opens)))
    return errands


def _uses_open_to(agent: Agent, things: ThingTraits) -> Iterator[tuple[PlacedThing, CompiledUse]]:
    for thing in (one for one in things.placed.values() if one.id in agent.world.entities):
        for use in thing.kind.uses.values():
            fields = use.fields
            is_plain = not (fields.tree or fields.stays or fields.clears_the_way)
            if is_plain and (fields.gives or use.effects) and not why_not(agent, thing, use):
                yield thing, use


def _affected(agent: Agent, things: ThingTraits, thing: PlacedThing, use: CompiledUse) -> set[str]:
    """The things that a use may change, or make usable: by its effects, along wires, or by what it gives."""
    written = {_subject(agent, thing, label) for label in (use.effects.writes if use.effects else ())}
    while more := {link.target for link in things.links if link.source in written} - written:
        written |= more
    found = {one.id for one in things.placed.values() if written & _read_by(agent, one)}
    item = things.value_of(thing.id, use.fields.gives) if use.fields.gives else ""
    if item and item not in items_of(agent):
        for other in things.placed.values():
            if other is not thing and _asks_for(things, other, item):
                found.add(other.id)
                # A chest that this unlocks may hold the key to a door.
                for inner in (one for one in other.kind.uses.values() if one.fields.gives):
                    held = things.value_of(other.id, inner.fields.gives)
                    found |= {one.id for one in things.blockers if _asks_for(things, one, held)}
    return found


def _subject(agent: Agent, thing: PlacedThing, label: str) -> str:
    spec = thing.kind.user_keys.get(label)
    if spec is None:
        return subject_of(thing.id, label)
    return label if spec.scope == "agent" else spec.subject(agent.team or "")


def _read_by(agent: Agent, thing: PlacedThing) -> set[str]:
    return {_subject(agent, thing, label) for label in (*thing.keys, *thing.kind.user_keys)}


def _asks_for(things: ThingTraits, thing: PlacedThing, item: str) -> bool:
    tests = (test for use in thing.kind.uses.values() for test in (use.when, use.requires) if test)
    quoted = f"'{item}'", f'"{item}"'
    return item in things.keys_of(thing.id).values() or any(
        one in test.source for test in tests for one in quoted
    )
