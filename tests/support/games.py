"""A plain game for a project's agents to run in, and short ways to set one up."""

import json

from behaviours import GameRunner, load_project
from examples.night_watch.yard import Yard
from tests.support.worlds import project


class Plain:
    """Bodies that pass through each other, on the example game's kind of map."""

    def __init__(self, level):
        placed = level.agents | level.things
        self.yard = Yard(level.tiles)
        self.at = {own: one.at for own, one in placed.items()}
        self.faces = {own: one.facing for own, one in placed.items()}

    def position(self, id):
        return self.at[id]

    def facing(self, id):
        return self.faces[id]

    def walk(self, id, to):
        self.at[id] = tuple(self.yard.pushed_out(to, 0.3))

    def turn(self, id, facing):
        self.faces[id] = facing

    def line_is_clear(self, start, end):
        return self.yard.ray(start, end) == 1

    def find_path(self, id, start, goal):
        return self.yard.find_path(start, goal, 0.3)

    def nearest_floor(self, id, point):
        return self.yard.nearest_floor(point, 0.3)


def written(folder, documents):
    for file, document in documents.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(json.dumps(document))
    return folder


def started(folder, game_type=Plain, **supplied):
    """The runner and the game, with the project's first level in them."""
    loaded = load_project(folder, game_type, **supplied)
    level = loaded.level()
    runner = GameRunner(loaded, game := game_type(level))
    runner.add_level(level)
    return runner, game


def game_of(folder, *agents, game_type=Plain, supplied=None, **more):
    """As `world_of`."""
    return started(written(folder, project(agents, **more).documents), game_type, **(supplied or {}))
