"""A watcher in a room, with keys and levels of alert for its senses."""

from runtime.lint.checking import check_project
from tests.support.trees import tree
from tests.support.worlds import KEYS, REST, SIGHT, project

NAMES = ["calm", "wary", "searching", "hunting"]

MORE_KEYS = KEYS | {
    "far": {"type": "float", "default": 4},
    "crowd": {"type": "list", "of": "actor"},
    "mood": {"type": "enum", "values": NAMES},
}

LEVELS = {
    "hunting": {"at": 3, "calm_after": 2, "floor": "wary"},
    "calm": {"at": 0},
    "searching": {"at": 2, "calm_after": 1},
    "wary": {"at": 0.5, "shown_as": "idle"},
}

METER = {"levels": LEVELS, "decay": 1, "writes": {"level": "x", "state": "mood"}}

HIDDEN = (1.5, 10.5)


def scene(others=(HIDDEN,), root=REST, tiles=None, placed=(), **senses):
    them = [
        {"id": f"t{n}", "team": "them", "tree": None, "archetype": None, "at": list(at)}
        for n, at in enumerate(others)
    ]
    extra = {"trees/main.json": tree(root, MORE_KEYS), "archetypes/a.json": {"tree": "main"} | senses}
    return project([{"id": "me", "at": [5.5, 5.5]} | dict(placed), *them], tiles, extra=extra)


def after(world, frames, *commands):
    for command in commands:
        world.send(command)
    world.step(frames)
    return world.agents["me"].keys


def problems(made):
    return [problem.message for problem in check_project(made)]


CHOOSY = SIGHT | {
    "choose": "distance(self, candidate) > 7 ? none : 10 - distance(self, candidate)",
    "writes": {"seen": "target", "all_seen": "crowd"},
}
