"""How a step grows when every agent does the same costly thing; and what changing one tile costs.

Run: python -m tests.benchmarks.all_at_once [noises] [sprinting] [spot] [removing] [dying] [queries] [tiles]
"""

import math
import sys
from random import Random
from statistics import mean, median
from time import process_time

from runtime import World
from runtime.features.combat.commands import Kill
from runtime.features.senses.commands import MakeNoise
from runtime.recording.warm_up import kernel_steps
from runtime.world.commands import EditAssets, GoTo, Remove, SetGait, SetTiles, Steer, Teleport
from runtime.world.garbage import set_aside_garbage
from tests.support.queries import ask, query
from tests.support.trees import node, tree
from tests.support.worlds import KEYS, REST, SIGHT, project, room

FEW, MANY = 300, 3000
APART = 4  # Metres, so each agent has as many neighbours in either crowd.
FRAMES = 60
TURNS = 6  # Of each change of a tile.
LISTENER = {
    "tree": "main",
    "radius": 0.3,
    "speed": 3,
    "sight": SIGHT | {"interval": 0.2},
    "hearing": {"range": 12, "writes": {"heard_at": "goal"}},
}


def field(count, root=REST, extra=None):
    """Two teams that see, hear and share a key, mixed evenly over an open floor."""
    across = math.ceil(math.sqrt(count))
    agents = [
        {"at": [10.5 + index % across * APART, 10.5 + index // across * APART], "team": "ab"[index % 2]}
        for index in range(count)
    ]
    side, keys = across * APART + 20, KEYS | {"alarm": {"type": "bool", "scope": "team"}}
    own = {"archetypes/a.json": LISTENER, "trees/main.json": tree(root, keys)}
    world = World(project(agents, room(side, side), extra=own | (extra or {})))
    world.step(15)
    return world


def timed(world, frames):
    """The milliseconds of each frame."""
    times = []
    for _ in range(frames):
        start = process_time()
        world.step()
        times.append(1000 * (process_time() - start))
    return times


def each_in_turn(world, command):
    """Sends a command for every agent, spread over the frames that are timed."""
    for index, agent in enumerate(world.agents.values()):
        world.send(command(agent), world.frame + index % FRAMES)


def noises(world):
    each_in_turn(world, lambda agent: MakeNoise(agent.at, 8.0))


def sprinting(world):
    for agent in world.agents:
        world.send(SetGait(agent, "sprint"))
        world.send(Steer(agent, (1.0, 0.0)))
    world.step()


def spot(world):
    for agent in world.agents:
        world.send(Teleport(agent, (world.grid.columns / 2, world.grid.rows / 2)))
    world.apply_commands()


def removing(world):
    each_in_turn(world, lambda agent: Remove(agent.id))


def dying(world):
    world.send(EditAssets({"archetypes/a.json": LISTENER | {"health": 5, "leaves_body": "always"}}))
    world.step()
    each_in_turn(world, lambda agent: Kill(agent.id))


def growth(begin):
    means = []
    for count in (10, FEW, MANY):  # The first only loads the kernels.
        begin(world := field(count))
        set_aside_garbage()
        means.append(mean(timed(world, FRAMES)))
    _, few, many = means
    print(
        f"{begin.__name__}: {few:.2f} ms for {FEW}, {many:.1f} for {MANY:,}: {many / few:.1f} times (target: 13)"
    )


def queries():
    """Each agent asks every two seconds, and all in the same frame."""
    spot = query({"type": "grid", "radius": 4}, {"type": "path_length"}, {"type": "random"})
    for count in (FEW, MANY):
        world = field(count, node("Sequence", node("Wait", seconds=2), ask()), {"queries/spot.json": spot})
        world.step(100)  # So that two whole bursts are timed.
        set_aside_garbage()
        times = timed(world, 240)
        print(f"queries: of {count:,}, the worst frame is {max(times):.0f} ms,", end=" ")
        print(f"{max(times) / mean(times):.1f} times the mean (target: 10)")


def walled(side):
    """A walker has to go round a wall, so each change needs a search. Another stands by a row of doors."""
    tiles = room(side, side)
    tiles[5] = tiles[25] = "#" + "." * 3 + "#" * 10 + "." * (side - 15) + "#"
    zones = []
    for index in range(TURNS):
        zones.append({"id": f"plate{index}", "at": [20 + 2 * index, 20], "size": [1, 1]})
        zones.append(
            {"id": f"door{index}", "at": [5 + index, 25], "size": [1, 1], "opened_by": [f"plate{index}"]}
        )
    return World(project([{"at": [12.5, 2.5]}, {"at": [18.5, 20.5]}], tiles, REST, zones=zones))


def tile_changes(side):
    """The median milliseconds of the six frames after each kind of change, in which doors are worked once."""
    world, figures = walled(side), {}
    set_aside_garbage()
    changes = {
        "the same door": lambda turn: Teleport("a1", (20.5 - turn % 2 * 2, 20.5)),
        "another door": lambda turn: Teleport("a1", (20.5 + turn * 2, 20.5)),
        "a new wall": lambda turn: SetTiles(((30 + turn, 30, "#"),)),
        "a new wall after 300 others": lambda turn: SetTiles(((30 + turn, 32, "#"),)),
    }
    for title, change in changes.items():
        times = []
        if title.endswith("others"):
            places = Random(1).choices(range(40, side - 1), k=600)
            world.lay_tiles(
                world.changed_tiles | dict.fromkeys(zip(places[:300], places[300:], strict=True), "#")
            )
        for turn in range(TURNS):
            before = world.grid
            world.send(change(turn))
            world.send(Teleport("a0", (12.5, 2.5)))
            world.send(GoTo("a0", (12.5, 8.5)))
            times.append(sum(timed(world, 6)))
            assert world.grid is not before
        figures[title] = median(times)
    return figures


def tiles():
    small, large = tile_changes(64), tile_changes(2048)
    for title in small:
        print(f"changing {title}: {small[title]:.1f} ms on 64 × 64, {large[title]:.1f} on 2048 × 2048")


def main(wanted):
    for _, warm_up in kernel_steps():
        warm_up()
    for begin in (noises, sprinting, spot, removing, dying):
        if not wanted or begin.__name__ in wanted:
            growth(begin)
    for case in (queries, tiles):
        if not wanted or case.__name__ in wanted:
            case()


if __name__ == "__main__":
    main(sys.argv[1:])
