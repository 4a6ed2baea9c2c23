"""Makes `manor` into a large project, all of whose parts grow in proportion to one size.

Run: python -m tests.benchmarks.estate FOLDER SIZE
"""

import math
import random
import sys
from pathlib import Path

from behaviours.assets.files import write_document
from runtime import open_project
from runtime.project.creating import new_project

LEVEL, TREE, MACHINE = "levels/estate.json", "trees/steward.json", "trees/moods.json"
ROOM = 12  # Tiles a side.


def make_estate(folder: Path, size: int) -> None:
    """For each of `size`: 25 rooms with a guard, a patrol, a lamp, a wired gate, loot and a zone in each;
    250 nodes of one tree, 15 states of one machine, 40 keys, 500 rows of a table, 10 missions, 2 other levels;
    and 20 each of trees, archetypes, queries, abilities, kinds of thing and scenarios.
    """
    new_project(folder, "manor")
    manor, dice = open_project(folder).documents, random.Random(size)
    files = {
        "project.json": manor["project.json"] | {"start_level": "estate", "assets_in_folders": True},
        "blackboards/estate.json": {"keys": {f"count_{n}": {"type": "int"} for n in range(40 * size)}},
        LEVEL: _level(25 * size, 20 * size) | {"missions": _missions(10 * size)},
        TREE: _big_tree(size, dice),
        MACHINE: _machine(size, dice),
    }
    for name in ("steward", "moods"):
        files[f"archetypes/{name}.json"] = {"team": "household", "tree": name}
    for n in range(2 * size):
        files[f"levels/wing_{n}.json"] = _level(6, 20 * size, 6 * n) | {"next_level": "estate"}
    for n in range(20 * size):
        for kind, (name, document) in _assets(n, size, manor).items():
            files[f"{kind}/part_{n // 20}/{name}_{n}.json"] = document
    for file, document in files.items():
        write_document(folder / file, {"format": 1} | document)
    with (folder / "tables/lines.csv").open("a", encoding="utf-8") as table:
        for n in range(500 * size):
            table.write(f"remark_{n},topic_{n // 25},Remark number {n}.,,count_{n // 25} < {n % 25 + 1},\n")


def _node(kind, own, *children, **params):
    return {"type": kind, "id": own} | ({"children": list(children)} if children else {"params": params})


def _assets(n, size, manor):
    room = n % 6 if n % 2 else n
    errand = _node(
        "Sequence",
        "errand",
        _node("RunQuery", "find", query=f"spot_{n}", into="spot"),
        _node("MoveTo", "go", goal={"key": "spot"}),
        _node("Say", "say", topic=f"topic_{n}"),
        _node("Assign", "note", script=f"count_{n} = count_{n} + 1"),
        _node("Wait", "rest", seconds=2),
    )
    query = {
        "generator": {"type": "grid", "radius": 3 + n % 3},
        "tests": [{"type": "light"}, {"type": "concealment"}],
    }
    scenario = {
        "level": f"wing_{n % (2 * size)}" if n % 2 else "estate",
        "only": [f"guard_{room}", "thief"],
        "seconds": 0.5,
        "agents": [{"id": "thief", "health": 1000}],
        "expect": [{"when": "never", "that": [{"type": "dead", "agent": f"guard_{room}"}]}],
    }
    keys = {"spot": {"type": "point"}}
    return {
        "trees": ("errand", {"blackboard": "estate", "keys": keys, "root": errand}),
        "archetypes": ("rank", {"extends": "guard", "speed": 2 + n % 7 / 10, "abilities": _arms(n)}),
        "queries": ("spot", query),
        "abilities": ("blade", manor["abilities/sword.json"] | {"damage": 20 + n % 30}),
        "things": ("lantern", {"extends": "lamp", "light": {"reach": 4 + n % 3}}),
        "scenarios": ("round", scenario),
    }


def _arms(n):
    return ["sword", "crossbow", f"blade_{n}"]


def _big_tree(size, dice):
    def duty(own, tree):
        key = f"count_{dice.randrange(40 * size)}"
        steps = [_node("Wait", f"{own}_wait_{n}", seconds=0.2) for n in range(4)]
        steps += [_node("Assign", f"{own}_set_{n}", script=f"{key} = {key} + {n}") for n in range(5)]
        steps += [_node("RunSubtree", f"{own}_errand", tree=f"errand_{tree}")]
        check = _node("Check", f"{own}_if", condition=f"{key} < 50")
        return _node("Sequence", own, *steps) | {"decorators": [check]}

    branches = [
        _node("Selector", f"branch_{b}", *(duty(f"duty_{b}_{d}", 4 * b + d) for d in range(4)))
        for b in range(5 * size)
    ]
    return {"blackboard": "estate", "root": _node("Selector", "top", *branches)}


def _machine(size, dice):
    count = 15 * size

    def state(n):
        near = (n + dice.randrange(2, 8)) % count
        ways = [
            _node("Transition", f"next_{n}", to=f"mood_{(n + 1) % count}", after=0.5),
            _node("Transition", f"skip_{n}", to=f"mood_{near}", when=f"count_{n} > 3"),
        ]
        return _node("Wait", f"mood_{n}", seconds=5) | {"decorators": ways}

    return {"blackboard": "estate", "root": _node("StateMachine", "moods", *map(state, range(count)))}


def _level(rooms, kinds, first=0):
    across = math.ceil(math.sqrt(rooms))
    side = across * ROOM + 1

    def tile(x, y):
        is_edge = x in (0, side - 1) or y in (0, side - 1)
        is_wall = (x % ROOM == 0 and y % ROOM != 6) or (y % ROOM == 0 and x % ROOM != 6)
        return ".#"[is_edge or is_wall or (x % ROOM, y % ROOM) == (7, 7)]

    agents = [
        {"id": "steward", "archetype": "steward", "at": [5.5, 5.5]},
        {"id": "moody", "archetype": "moods", "at": [5.5, 7.5]},
        {"id": "thief", "archetype": "thief", "at": [10.5, 10.5]},
    ]
    things, zones, patrols = [], [], {}
    for n in range(rooms):
        x, y, kind = n % across * ROOM + 0.5, n // across * ROOM + 0.5, (first + n) % kinds
        points = [[x + 3, y + 3], [x + 9, y + 3], [x + 9, y + 9], [x + 3, y + 9]]
        patrols[f"round_{n}"] = {"mode": "loop", "points": points}
        agents.append(
            {"id": f"guard_{n}", "archetype": f"rank_{kind}", "at": points[0], "patrol": f"round_{n}"}
        )
        wire = {"key": "on", "thing": f"gate_{n}", "other_key": "raised"}
        things += [
            {"id": f"lamp_{n}", "type": f"lantern_{kind}", "at": [x + 5, y + 2]},
            {"id": f"purse_{n}", "type": "purse", "at": [x + 2, y + 10], "worth": 5},
            {"id": f"lever_{n}", "type": "lever", "at": [x + 10, y + 2], "wires": [wire]},
            {"id": f"gate_{n}", "type": "portcullis", "at": [x + 6, y + 7]},
        ]
        zones.append({"id": f"room_{n}", "at": [x + 0.5, y + 0.5], "size": [4, 4]})
    return {
        "tiles": ["".join(tile(x, y) for x in range(side)) for y in range(side)],
        "lighting": {"ambient": 0.2},
        "agents": agents,
        "things": things,
        "zones": zones,
        "patrols": patrols,
    }


def _missions(count):
    return [
        {"id": f"visit_{n}", "kind": "reach", "title": f"Visit room {n}", "zone": f"room_{n}"}
        | ({"after": [f"visit_{n // 2}"]} if n else {})
        for n in range(count)
    ]


if __name__ == "__main__":
    make_estate(Path(sys.argv[1]), int(sys.argv[2]))
