"""Small levels with lighting, and a plain model of their light."""

from runtime import World
from runtime.features.light.traits import LightTraits
from tests.support.things import house
from tests.support.worlds import REST, SIGHT

GUARD = {"id": "guard", "at": [2.5, 5.5], "sight": SIGHT, "suspicion": {}}
WATER = {"aim": "point", "delivery": "shot", "range": 12, "douses": 0.8, "wind_up": 0}


def dark_house(agents, things=(), **more):
    return house(agents, list(things), **{"lighting": {"ambient": 0}, "root": REST} | more)


def dark_world(agents, things=(), **more):
    return World(dark_house(agents, things, **more))


def light_at(world, at):
    return LightTraits.of(world).light_at(tuple(at))
