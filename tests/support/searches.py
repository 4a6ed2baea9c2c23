"""A house of ten rooms, with guards who search it by the manual's tree and query.

`python -m tests.support.searches` measures how soon they find someone, beside guards who wander.
"""

import json
import random
import re
import statistics
from pathlib import Path

from runtime import World
from runtime.features.searching.traits import state_of
from tests.support.things import house, thing
from tests.support.trees import node, tree
from tests.support.worlds import KEYS, REST, SIGHT

PAGE = (Path(__file__).parents[2] / "docs/searching.md").read_text("utf-8")
QUERY, TREE = map(json.loads, re.findall(r"^```json\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)[:2])
# Five rooms on each side of a passage, which is rows 8 and 9.
_ROOMS, _DOORS, _WALL = "#" + ".......#" * 5, "#" + "###.####" * 5, "#" * 41
TILES = [_WALL, *[_ROOMS] * 6, _DOORS, *["#" + "." * 39 + "#"] * 2, _DOORS, *[_ROOMS] * 6, _WALL]
DOORS = [thing("door", (4.5 + 8 * x, y), id=f"door{x}_{y:.0f}") for x in range(5) for y in (7.5, 10.5)]
START = (20.5, 9.0)
SEARCH = node("RunSubtree", id="hunt", tree="search")
WANDER = node("Sequence", node("Wander", anywhere=True), node("LookAround"), on=[node("Loop")])


def guard(at, facing=0, **search):
    return {"at": list(at), "facing": facing, "team": "guards", "sight": SIGHT, "team_search": search}


def thief(at, **more):
    return {"id": "thief", "at": list(at), "team": "thieves", "tree": None, **more}


def searched(agents, root=REST, things=(), tiles=TILES, extra=None, **more):
    files = {"queries/search.json": QUERY, "trees/search.json": TREE} | (extra or {})
    return house(agents, list(things), root=root, tiles=tiles, extra=files, **more)


def starting(then=REST, at=START, **params):
    start = node("StartSearch", id="start", at=list(at), **params)
    return node("Sequence", start, node("Selector", then, node("Wait", seconds=3600)), id="top")


def three_guards(way=SEARCH, others=(), things=DOORS, **more):
    guards = [guard((19.5 + index, 9.0), 180 * index, seconds=600) for index in range(3)]
    return searched([*guards, *others], starting(way, head_start=15), things, **more)


def seconds_to_find(way, seed, roams=False, most=120):
    dice = random.Random(seed)
    at = 8 * dice.randrange(5) + dice.uniform(1.5, 7.5), dice.choice((1.5, 11.5)) + dice.uniform(0, 5)
    roam = node("Sequence", node("Wait", seconds=8), node("Wander", anywhere=True), on=[node("Loop")])
    hider = thief(at, tree="roam" if roams else None)
    world = World(three_guards(way, [hider], extra={"trees/roam.json": tree(roam, KEYS)}), seed=seed)
    while world.frame < most * 60 and state_of(world, "guards") != "found":
        world.step()
    return world.frame / 60


if __name__ == "__main__":
    for roams in (False, True):
        for name, way in (("the map", SEARCH), ("wandering", WANDER)):
            times = [seconds_to_find(way, seed, roams) for seed in range(20)]
            figures = f"mean {statistics.mean(times):.1f} s, median {statistics.median(times):.1f}, worst {max(times):.1f}"
            print(f"{'roams' if roams else 'keeps still'}, by {name}: {figures}")
