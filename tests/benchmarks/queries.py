"""The time that Run Query takes, and the size of its event."""

from statistics import median
from time import perf_counter

import msgspec

from runtime import World
from runtime.features.queries.findings import Findings
from tests.support.queries import YARD, ask, asking, query, take_cover
from tests.support.worlds import room

TESTS = {"type": "line_of_sight"}, {"type": "path_length"}, {"type": "random"}
CASES = {
    "Cover, 5 tests": (take_cover(), YARD, [7.5, 4.5]),
    "Grid of 10 m, 3 tests": (
        query({"type": "grid", "radius": 10}, *TESTS),
        room(1024, 1024),
        [500.5, 500.5],
    ),
    "Grid of 56 m, 3 tests": (
        query({"type": "grid", "radius": 56}, *TESTS),
        room(1024, 1024),
        [500.5, 500.5],
    ),
}


def main():
    print("| Query | Points | ms | Event, kB |\n| --- | --- | --- | --- |")
    for name, (document, tiles, at) in CASES.items():
        world = World(
            asking(document, {"at": at, "keys": {"last_seen": [9.5, 3.5]}}, root=ask(), tiles=tiles)
        )
        times = []
        for _ in range(200):
            start = perf_counter()
            world.step()
            times.append(perf_counter() - start)
        detail = next(event.detail for event in world.events() if event.kind == "query")
        points, size = len(Findings.unpacked(detail).points), len(msgspec.msgpack.encode(detail))
        print(f"| {name} | {points:,} | {median(times) * 1000:.2f} | {size / 1000:.1f} |")


if __name__ == "__main__":
    main()
