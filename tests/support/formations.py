"""A leader and its followers, who share a tree and a patrol."""

import math

from runtime.features.formations.places import place_of
from tests.support.things import house, thing
from tests.support.trees import key, node
from tests.support.worlds import room

SQUARE = [(5.5, 5.5), (20.5, 5.5), (20.5, 16.5), (5.5, 16.5)]
# Two rooms with a door between, and a corridor one tile wide.
HOUSE = [
    row if y in (0, 21) else row[:12] + (".", "#")[y not in (5, 16)] + row[13:15] + row[15:]
    for y, row in enumerate(room(26, 22))
]
HOUSE = [row[:10] + "#####" + row[15:] if y in (15, 17) else row for y, row in enumerate(HOUSE)]
DOOR = thing("door", (12.5, 5.5))


def squad(count=1, points=SQUARE, mode="loop", tiles=None, things=(), speed=1.6, **params):
    walk = node("Sequence", node("NextWaypoint", into="goal"), node("MoveTo", goal=key("goal")))
    root = node("Selector", node("HoldFormation", id="hold", leader=key("target"), **params), walk)
    points = [point if isinstance(point, dict) else {"at": list(point)} for point in points]
    (x, y), common = points[0]["at"], {"patrol": "round", "speed": speed}
    agents = [{"id": "lead", "at": [x, y], **common}] + [
        {"id": f"f{n}", "at": [x - n // 2, y + (1.2, -1.2)[n % 2]], "keys": {"target": "lead"}, **common}
        for n in range(count)
    ]
    patrols = {"round": {"mode": mode, "points": points}}
    return house(agents, list(things), tiles=tiles or room(26, 22), root=root, patrols=patrols)


def error_of(agent):
    return math.dist(agent.at, place_of(agent)[2])
