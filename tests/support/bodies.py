"""Small levels with bodies."""

from runtime import World
from runtime.features.bodies.state import bodies_of
from runtime.features.combat.harm import kill
from tests.support.things import house
from tests.support.worlds import REST, room

BLACKJACK = {"knocks_out": "unaware", "wind_up": 0, "recovery": 0, "range": 1.5, "damage": 1}
THIEF = {"id": "thief", "team": "thieves", "tree": None, "player": True, "abilities": ["blackjack"]}


def guard(at=(5.5, 5.5), **more):
    return {"id": "guard", "team": "guards", "at": list(at), **more}


def thief(at=(4.5, 5.5), **more):
    return THIEF | {"at": list(at), **more}


def scene(agents, things=(), blackjack=None, extra=None, **more):
    extra = {"abilities/blackjack.json": BLACKJACK | (blackjack or {})} | (extra or {})
    usual = {"tiles": room(), "root": REST, "settings": {"bodies_stay": True}}
    return house(agents, list(things), extra=extra, **usual | more)


def world_of(*agents, **more):
    return World(scene(agents, **more))


def strike(world):
    world.send({"type": "Use", "agent": "thief", "ability": "blackjack"})
    world.step(2)


def slay(world, own="guard"):
    kill(world.agents[own], "thief", None)


def told(world, kind):
    return [(event.agent, event.subject, event.detail) for event in world.events() if event.kind == kind]


def bodies_in_the_open(world):
    """Those that could be seen, lying or carried."""
    known = world.out_of_play
    return [known[own] for own, body in bodies_of(world).items() if not body.hidden_in and own in known]
