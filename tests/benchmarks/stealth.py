"""What the stealth features cost, each at two sizes. `python -m tests.benchmarks.stealth falls` runs one."""

import gc
import math
import sys
from time import process_time

from runtime import Kill, Steer, World
from runtime.features.things.commands import SetThingKey
from tests.support.evidence import FOUND, WRITES
from tests.support.searches import SEARCH, guard, searched, starting
from tests.support.things import PLAYER, house, thing
from tests.support.trees import node, tree
from tests.support.worlds import REST, SIGHT, room


def spots(count, gap=2):
    side = math.ceil(math.sqrt(count))
    places = [[2.5 + gap * (index % side), 2.5 + gap * (index // side)] for index in range(count)]
    return places, room(gap * side + 4, gap * side + 4)


def milliseconds(world, frames, commands=()):
    """Of CPU, for all those frames."""
    gc.collect()
    gc.freeze()
    for command in commands:
        world.send(command)
    start = process_time()
    world.step(frames)
    return (process_time() - start) * 1000


def warmed(project, frames=30):
    world = World(project)
    world.step(frames)
    return world


def falls(count):
    """One fall, among so many agents"""
    places, tiles = spots(count)
    agents = [{"at": at, "sight": SIGHT, "memory": {}} for at in places]
    world = warmed(house(agents, [], tiles=tiles, root=REST, settings={"bodies_stay": True}))
    milliseconds(world, 1, [Kill("a0")])
    for index in range(1, 21):
        world.send(Kill(f"a{index}"))
    start = process_time()
    world.apply_commands()
    return (process_time() - start) * 1000 / 20


def lamps(count):
    """Putting out so many lamps at once, before a guard"""
    places, tiles = spots(count)
    things = [thing("lamp", at, id=f"lamp{index}") for index, at in enumerate(places)]
    watcher = {"at": [1.5, 1.5], "sight": SIGHT, "evidence": {"writes": WRITES}}
    files = {"trees/main.json": tree(REST, FOUND)}
    world = warmed(house([watcher], things, tiles=tiles, extra=files, lighting={}))
    milliseconds(world, 13, [SetThingKey("lamp0", "lit", False)])
    return milliseconds(world, 1, [SetThingKey(one["id"], "lit", False) for one in things])


def searching(count):
    guards = [guard((17.5 + index % 6, 8.3 + 0.3 * (index // 6)), seconds=600) for index in range(count)]
    return warmed(searched(guards, starting(SEARCH, head_start=15), lighting={}))


def searchers(count):
    """A step, with so many searching"""
    return milliseconds(searching(count), 240) / 240


def worst_search(count):
    """The worst step of those"""
    world = searching(count)
    return max(milliseconds(world, 1) for _ in range(60))


def users(count):
    """A step, with so many pulling levers"""
    places, tiles = spots(count, 3)
    things = [thing("lever", (x + 1, y), id=f"lever{index}") for index, (x, y) in enumerate(places)]
    root = node("Sequence", node("UseThing"), node("Wait", seconds=1), on=[node("Loop")])
    return (
        milliseconds(warmed(house([{"at": at} for at in places], things, tiles=tiles, root=root)), 240) / 240
    )


def trails(count):
    """A step, with so many leaving scent and as many sniffing"""
    places, tiles = spots(count, 4)
    thieves = [
        PLAYER | {"id": f"t{index}", "at": at, "trails": {"scent": {}}} for index, at in enumerate(places)
    ]
    dogs = [{"at": [x + 1, y + 1], "tracking": {"smells": ["scent"]}} for x, y in places]
    world = warmed(house([*thieves, *dogs], [], tiles=tiles, root=REST))
    milliseconds(world, 60, [Steer(one["id"], (0.3, 0)) for one in thieves])
    return milliseconds(world, 240) / 240


CASES = {
    falls: (100, 1000),
    lamps: (100, 1000),
    searchers: (3, 30),
    worst_search: (3, 30),
    users: (30, 300),
    trails: (30, 300),
}


def main():
    print("| | Small | ms | Large | ms |\n" + "| --- " * 5 + "|")
    for case, sizes in CASES.items():
        if case.__name__ in (sys.argv[1:] or [case.__name__]):
            case(max(sizes[0], 21))  # Loads its kernels.
            print(
                f"| {case.__doc__} | " + " | ".join(f"{size:,} | {case(size):.2f}" for size in sizes) + " |"
            )


if __name__ == "__main__":
    main()
