"""A room with guards who notice evidence. The first stands at (3.5, 5.5), and looks along the room."""

from runtime import Use, World
from runtime.features.things.commands import SetThingKey
from tests.support.things import PLAYER, house, thing
from tests.support.trees import key, node, tree, when
from tests.support.worlds import KEYS, REST, room

FOUND = KEYS | {
    "kind": {"type": "string"},
    "what": {"type": "actor"},
    "where": {"type": "point"},
    "culprit": {"type": "actor"},
}
WRITES = {"kind": "kind", "what": "what", "at": "where", "culprit": "culprit"}
BLOW = {"aim": "point", "blast": 0.9, "range": 30, "wind_up": 0, "friendly_fire": False}
GUARD = {"id": "guard", "at": [3.5, 5.5]}
THIEF = PLAYER | {"at": [1.5, 1.5], "evidence": None, "abilities": ["knife", "cosh"]}
LAMP = thing("lamp", (7.5, 5.5))
OUT, LIT = SetThingKey("lamp", "lit", False), SetThingKey("lamp", "lit", True)
KILL = Use("thief", "knife", (7.5, 5.5))
STAYING = {"bodies_stay": True}
MATE = {"id": "mate", "at": [2.5, 5.5]}
MEND = node(
    "Selector",
    node(
        "Sequence",
        node("PutRight", id="go", thing=key("what"), on=[node("ForceSuccess")]),
        node("SetKey", key="where", value=None),
        on=[when("where", test="set", notify="value", abort="both")],
    ),
    REST,
)


def victim(at=(7.5, 5.5), **more):
    return {"id": "victim", "at": list(at), "evidence": None, **more}


def scene(things=(), agents=(GUARD, THIEF), root=REST, keys=FOUND, extra=None, sense=None, **more):
    guard = {"tree": "main", "team": "guards", "sight": {"range": 8}, "suspicion": {"decay": 0, "rise": 0}}
    files = {
        "trees/main.json": tree(root, keys),
        "archetypes/a.json": guard | {"evidence": {"writes": WRITES} | (sense or {})},
        "abilities/cosh.json": BLOW | {"knocks_out": "anyone", "unconscious_for": 2},
        "abilities/knife.json": BLOW | {"damage": 500},
    }
    return house(agents, things, **{"tiles": room()} | more, extra=files | (extra or {}))


def world_with(*things, **more):
    return World(scene(things, **more))


def after(world, *commands, frames=15):
    for command in commands:
        world.send(command)
    world.step(frames)
    return world


def found(world, agent=None):
    """(agent, what, kind, culprit) for each piece of evidence that has been noticed."""
    events = (one for one in world.events(agent) if one.kind == "found_evidence")
    return [(one.agent, one.subject, one.detail[0], one.detail[2]) for one in events]
