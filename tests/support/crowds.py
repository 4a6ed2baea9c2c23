"""Worlds with many agents."""

import math
import random

from runtime import open_project
from tests.support.trees import key, node
from tests.support.worlds import STARTER

FILE = "levels/practice.json"


def yards(count, prowling=True, across=8):
    """Four agents to each. A scout that is prowling walks past the guards, who then chase it all the time."""
    project = open_project("practice")
    level = project.documents[FILE]
    rows, columns = len(level["tiles"]), len(level["tiles"][0])
    patrols = level["patrols"] | {"prowl": {"points": [[5.5, 22.5], [22.5, 19.5], [22.5, 3.5], [2.5, 3.5]]}}
    agents, routes = [], {}
    for index in range(count):
        x, y = index % across * columns, index // across * rows

        def moved(point, x=x, y=y):
            return (
                [point[0] + x, point[1] + y]
                if isinstance(point, list)
                else point | {"at": moved(point["at"])}
            )

        for name, patrol in patrols.items():
            routes[f"{name}{index}"] = patrol | {"points": [moved(point) for point in patrol["points"]]}
        for agent in level["agents"]:
            own = {"id": f"{agent['id']}{index}", "patrol": f"{agent.get('patrol', 'prowl')}{index}"}
            team = {} if agent["id"] == "scout" else {"team": f"guards{index}"}
            agents.append(moved(agent) | own | team)
    prowl = {
        "keys": {"waypoint": {"type": "point"}},
        "root": {
            "type": "Sequence",
            "children": [
                {"type": "NextWaypoint", "params": {"into": "waypoint"}},
                {"type": "MoveTo", "params": {"goal": {"key": "waypoint"}}},
                {"type": "Wait", "params": {"seconds": 6, "deviation": 5}},
            ],
        },
    }
    tiles = [row * across for row in level["tiles"]] * -(-count // across)
    return project.edited(
        {
            FILE: {"tiles": tiles, "agents": agents, "patrols": routes},
            "trees/prowl.json": prowl,
            "archetypes/scout.json": project.documents["archetypes/scout.json"]
            | {"tree": "prowl" if prowling else None},
        }
    )


def crowd(count, locked=False):
    """If `locked`, thieves and sentries chase each other, and soon stand in scrums."""
    project, file = open_project("crowd"), "levels/caverns.json"
    generator = (
        project.documents[file]["generator"] | {"count": count} | ({"others": ["thief"]} if locked else {})
    )
    plain = {"archetypes/thief.json": {"extends": "sentry", "team": "thieves"}} if locked else {}
    return project.edited({file: {"generator": generator}} | plain)


def town(count):
    """Streets between blocks of houses, with ten tiles to an agent, listed in no order of place.

    Shoppers stroll and look about. One in ten is a watchman, who walks round a block and follows any of the
    pickpockets, one in fifty, that he sees.
    """
    rng, blocks = random.Random(1), math.ceil(math.sqrt(count * 10 / 108))
    side = 12 * blocks + 2
    is_house = [3 < at % 12 < 10 for at in range(side)]
    inner = ["#" + "".join(".#"[row and column] for column in is_house[1:-1]) + "#" for row in is_house[1:-1]]
    tiles = ["#" * side, *inner, "#" * side]
    floor = [(x, y) for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile == "."]
    agents, patrols = [], {}
    for index, (x, y) in enumerate(rng.sample(floor, count)):
        kind = "watchman" if index % 10 == 0 else "pickpocket" if index % 50 == 1 else "shopper"
        agents.append({"id": f"{kind} {index}", "archetype": kind, "at": [x + 0.5, y + 0.5]})
        if kind == "watchman":
            left, top = (x - 1) // 12 * 12 + 2.5, (y - 1) // 12 * 12 + 2.5
            corners = [[left, top], [left + 9, top], [left + 9, top + 9], [left, top + 9]]
            agents[-1]["patrol"] = name = f"block {left} {top}"
            patrols[name] = {"points": corners}
    pauses = [node("LookAround"), node("Wait", seconds=1.5, deviation=1)]
    stroll = node("Sequence", node("Wander", radius=10), node("RandomSelector", *pauses))
    follow = node("MoveTo", goal=key("suspect"), within=2, pace=1.3)
    follow["decorators"] = [node("KeyTest", key="suspect", test="set", abort="both")]
    beat = node("Sequence", node("NextWaypoint", into="corner"), node("MoveTo", goal=key("corner")))
    walker = {"team": "town", "tree": "stroll", "radius": 0.3, "speed": 1.4}
    sight = {"range": 10, "lose_range": 12, "half_angle": 60, "writes": {"seen": "suspect"}}
    return open_project("blank").edited(
        {
            "levels/town.json": {"tiles": tiles, "agents": agents, "patrols": patrols},
            "project.json": {"name": "Town", "start_level": "town"},
            "trees/stroll.json": {"root": stroll},
            "trees/watch.json": {
                "keys": {"suspect": {"type": "actor"}, "corner": {"type": "point"}},
                "root": node("Selector", follow, beat),
            },
            "archetypes/shopper.json": walker,
            "archetypes/pickpocket.json": walker | {"team": "thieves", "tags": ["thief"], "speed": 2.0},
            "archetypes/watchman.json": walker | {"tree": "watch", "sight": sight | {"tags": ["thief"]}},
        }
    )


def through_a_door(count):
    """They stand in the left room, and are sent to one place in the right. The door, at x = 30, is a tile wide."""
    tiles = ["#" * 62, *["#" + "." * 29 + "#" + "." * 30 + "#"] * 30, "#" * 62]
    tiles[15] = "#" + "." * 60 + "#"
    agents = [
        {"archetype": "runner", "at": [1.5 + index % 25, 1.5 + index // 25], "keys": {"goal": [50.5, 15.5]}}
        for index in range(count)
    ]
    return open_project(STARTER).edited({"levels/yard.json": {"tiles": tiles, "agents": agents}})
