"""Small levels with usable things. A wall at x = 10 parts two rooms, and has a gap at (10, 5)."""

from runtime import World
from runtime.features.things.assets import stock_kinds
from runtime.features.things.traits import ThingTraits
from tests.support.trees import node
from tests.support.worlds import once, project, room

GAP = [10.5, 5.5]
PLAYER = {"id": "thief", "team": "thieves", "tree": None, "player": True}


def two_rooms(*gaps):
    return [row if y in (gaps or (5,)) else f"{row[:10]}#{row[11:]}" for y, row in enumerate(room())]


def thing(kind, at, **more):
    return {"id": kind, "type": kind, "at": list(at), **more}


def house(agents, things, kinds=None, extra=None, **more):
    files = {f"things/{name}.json": kind for name, kind in (stock_kinds() | (kinds or {})).items()}
    return project(agents, **{"tiles": two_rooms()} | more, things=things, extra=files | (extra or {}))


def world_with(agents, things, **more):
    return World(house(agents, things, **more))


def using(**params):
    return once(node("UseThing", id="go", **params))


def keys_of(world, own):
    return ThingTraits.of(world).keys_of(own)


def uses(world, kind="used_thing"):
    return [(event.agent, event.subject, event.detail) for event in world.events() if event.kind == kind]
