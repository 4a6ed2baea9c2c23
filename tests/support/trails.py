"""A thief who leaves trails by walking from point to point, and a dog that follows them."""

from runtime import GoTo
from runtime.features.trails.traits import marks_of
from tests.support.things import PLAYER, house
from tests.support.trees import key, node, when
from tests.support.worlds import REST, once, room, run_until

LEGEND = {"w": {"name": "water"}}
PRINTS = {"on": ["mud"], "steps_after": 4, "look": "prints"}
FOLLOW = node("FollowTrail", id="go", start=key("goal"), reached="last_seen")
# It is let off the leash by the key `stop`.
LEASHED = node(
    "Selector", once(FOLLOW) | {"decorators": [when("stop", "lower_priority")]}, REST | {"id": "idle"}
)


def painted(tiles, symbol, columns, rows):
    return [
        "".join(symbol if x in columns and y in rows else one for x, one in enumerate(row))
        for y, row in enumerate(tiles)
    ]


def hunt(trails=None, tracking=None, tiles=None, things=(), dog=None, others=(), **more):
    tracking = {"smells": ["scent"], "writes": {"found_at": "goal", "left_by": "target"}} | (tracking or {})
    agents = [
        {**PLAYER, "at": [2.5, 5.5], "trails": trails or {"scent": {}}},
        {"id": "dog", "at": [3.5, 7], "opens_doors": False, "tracking": tracking, **(dog or {})},
        *others,
    ]
    more = {"root": LEASHED, "legend": LEGEND} | more
    return house(agents, list(things), tiles=tiles or room(), **more)


def walk(world, *points, who="thief"):
    for point in points:
        world.send(GoTo(who, point))
        world.step()
        run_until(world, lambda: "move" not in world.agents[who].orders)


def all_marks(world):
    marks = (mark for trail in marks_of(world).trails.values() for mark in trail)
    return sorted(mark for mark in marks if mark.fades > world.frame)


def finds(world):
    return [event for event in world.events() if event.kind in ("smelt_trail", "saw_trail")]
