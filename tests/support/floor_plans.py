"""Random maps, and a judge of movement on them that is plain geometry and networkx."""

import itertools
import math
import os

import networkx as nx
import numpy as np


def seeds(count):
    return range(int(os.environ.get("SKULK_SEEDS", count)))


def random_map(rng, columns=26, rows=18):
    """Rooms with doors of several widths, or scattered blocks; both with some water and crates."""
    tiles = np.full((rows, columns), ".")
    if rng.random() < 0.5:
        for view in (tiles, tiles.T):
            for line in range(rng.randint(4, 7), len(view) - 3, rng.randint(5, 8)):
                view[line] = "#"
                for _ in range(4):
                    door = rng.randrange(view.shape[1])
                    view[line, door : door + rng.choice([1, 1, 2, 3])] = "."
    for _ in range(rng.randint(5, 22)):
        x, y = rng.randrange(columns), rng.randrange(rows)
        tiles[y : y + rng.randint(1, 3), x : x + rng.randint(1, 3)] = rng.choice("###~=")
    tiles[[0, -1]] = tiles[:, [0, -1]] = "#"
    return ["".join(row) for row in tiles]


class FloorPlan:
    """`fixed` has the (x, y, radius) of each body that cannot be moved."""

    def __init__(self, tiles, fixed=()):
        self.tiles, self.fixed = tiles, list(fixed)
        self._rows, self._columns = np.nonzero(np.array([list(row) for row in tiles]) != ".")
        self._graphs = {}

    def from_walls(self, x, y):
        dx = np.maximum(0, np.maximum(self._columns - x, x - self._columns - 1))
        dy = np.maximum(0, np.maximum(self._rows - y, y - self._rows - 1))
        return np.hypot(dx, dy).min()

    def from_fixed(self, x, y):
        return min((math.hypot(x - one[0], y - one[1]) - one[2] for one in self.fixed), default=math.inf)

    def graph(self, radius):
        """The middles of the squares of whole tiles that a body needs, where it surely passes fixed ones."""
        if radius not in self._graphs:
            side, graph = math.ceil(2 * radius), nx.Graph()
            for row, column in itertools.product(range(len(self.tiles)), range(len(self.tiles[0]))):
                square = "".join(line[column : column + side] for line in self.tiles[row : row + side])
                at = column + side / 2, row + side / 2
                if square == "." * side**2 and self.from_fixed(*at) > radius + 0.55:
                    graph.add_node(at)
            for x, y in list(graph):
                for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
                    if all(at in graph for at in ((x + dx, y + dy), (x + dx, y), (x, y + dy))):
                        graph.add_edge((x, y), (x + dx, y + dy), weight=math.hypot(dx, dy))
            self._graphs[radius] = graph
        return self._graphs[radius]

    def walk(self, start, goal, radius):
        """The length of a path that is sure to be there, or infinity."""
        try:
            return nx.shortest_path_length(self.graph(radius), start, goal, "weight")
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            return math.inf

    def places(self, rng, radius, count, taken):
        """Middles of squares that are clear of each (point, radius) in `taken`, which gains them."""
        found, spots = [], sorted(self.graph(radius))
        for at in rng.sample(spots, len(spots)):
            if len(found) < count and all(math.dist(at, other) >= radius + own for other, own in taken):
                found.append(at)
                taken.append((at, radius))
        return found

    def assert_clear(self, world):
        for agent in world.agents.values():
            if agent.spec.archetype.speed:
                room = min(self.from_walls(*agent.at), self.from_fixed(*agent.at))
                assert room > agent.radius - 1e-3, f"{agent.id} overlaps something in frame {world.frame}"


def deepest_overlap(world):
    rows = world.bodies.rows[world.bodies.rows["present"]]
    gaps = np.hypot(rows["x"][:, None] - rows["x"], rows["y"][:, None] - rows["y"])
    np.fill_diagonal(gaps, np.inf)
    return (rows["radius"][:, None] + rows["radius"] - gaps).max()
