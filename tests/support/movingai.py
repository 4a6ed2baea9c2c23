"""Reads the Moving AI path benchmarks in place."""

import math

import networkx

from levels.grid import Grid
from levels.tiles import LEGEND
from tests.support.worlds import CORPUS

FOLDER = CORPUS / "movingai"
MAPS = sorted(FOLDER.glob("*.map"))


def read_grid(path):
    rows = path.read_text().splitlines()[4:]
    return Grid.parse(["".join("." if tile in ".GS" else "#" for tile in row) for row in rows], LEGEND)


def read_rows(path):
    """(start, goal, shortest length) for each row of the map's scenario file."""
    lines = (line.split() for line in path.with_suffix(".map.scen").read_text().splitlines()[1:])
    return [((int(f[4]), int(f[5])), (int(f[6]), int(f[7])), float(f[8])) for f in lines if f]


def cells_between(mesh, start, goal):
    return mesh.path(*(mesh.cell_at((x + 0.5, y + 0.5)) for x, y in (start, goal)))[0]


def graph_of(grid):
    """The 8-way graph with no corner cutting. A step costs its length times its two tiles' mean cost."""
    free = {(int(x), int(y)) for y, x in zip(*(~grid.solid).nonzero(), strict=True)}
    graph = networkx.Graph()
    graph.add_nodes_from(sorted(free))
    for x, y in sorted(free):
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
            if {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= free:
                cost = float(grid.cost[y, x] + grid.cost[y + dy, x + dx]) / 2
                graph.add_edge((x, y), (x + dx, y + dy), weight=math.hypot(dx, dy) * cost)
    return graph
