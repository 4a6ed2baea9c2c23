"""Long paths on the Moving AI maps beside networkx's A*, and every scenario row's length.

Run: python -m tests.benchmarks.paths
"""

import math
import sys
import time

import networkx
import numpy as np

from runtime.paths.goal import Goal
from runtime.paths.navigator import Navigator
from runtime.recording.warm_up import kernel_steps
from tests.support import movingai

TIMED_ROWS = 30


def octile(a, b):
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return max(across, down) + (math.sqrt(2) - 1) * min(across, down)


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def measure(path):
    grid, rows = movingai.read_grid(path), movingai.read_rows(path)
    navigator, graph = Navigator(grid), movingai.graph_of(grid)
    set_up = timed(lambda: navigator.mesh(0.3).landmarks)
    mesh = navigator.mesh(0.3)
    lengths = (np.hypot(*np.diff(movingai.cells_between(mesh, a, b), axis=0).T).sum() for a, b, _ in rows)
    worst = max(abs(ours - row[2]) for ours, row in zip(lengths, rows, strict=True))
    longest = sorted(rows, key=lambda row: row[2])[-max(TIMED_ROWS, len(rows) // 10) :]
    times = []
    for start, goal, _ in longest[:: len(longest) // TIMED_ROWS][:TIMED_ROWS]:
        ends = [(x + 0.5, y + 0.5) for x, y in (start, goal)]
        peer = timed(networkx.astar_path, graph, start, goal, octile)
        search = timed(movingai.cells_between, mesh, start, goal)
        times.append((peer, search, timed(navigator.route, ends[0], Goal(ends[1], 0.0), 0.3)))
    return len(rows), worst, set_up, *np.mean(times, axis=0)


if __name__ == "__main__":
    if not movingai.MAPS:
        sys.exit(f"No maps in {movingai.FOLDER}")
    for _, step in kernel_steps():
        step()
    print("map              rows  worst error  set-up ms  networkx ms  search ms  ratio  smoothed ms  ratio")
    for path in movingai.MAPS:
        count, worst, set_up, peer, search, whole = measure(path)
        print(
            f"{path.stem:15} {count:5} {worst:12.4f} {set_up:10.0f} {peer:12.2f} "
            f"{search:10.3f} {peer / search:6.0f} {whole:12.3f} {peer / whole:6.0f}"
        )
        assert worst <= 0.01
