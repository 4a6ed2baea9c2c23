"""The generator of places that are worth searching."""

from itertools import islice
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from behaviours.assets import limits
from behaviours.assets.annotations import labelled, number
from runtime.features.queries.contexts import Asker, CannotRun, Points, as_points, gaps
from runtime.features.queries.generating import Candidates, Generator
from runtime.features.queries.kernels import standing_room
from runtime.features.queries.pieces import metres
from runtime.features.searching.asking import hiding_places
from runtime.features.searching.maps import SearchMap
from runtime.features.searching.occupancy import TRACE, levels_lost
from runtime.features.searching.traits import goals_of, map_of


def map_for(asker: Asker) -> SearchMap:
    if (found := map_of(asker.world, asker.team)) is None:
        raise CannotRun(
            "its team is not searching" if asker.team else "it asks a team's search, so select an agent"
        )
    return found


class Likely(Generator, frozen=True, kw_only=True, tag="likely"):
    """The likeliest tile of each part of the team's search, and its unsearched hiding places."""

    radius: Annotated[float, metres("How far out it goes.", 0.1, 256)] = 60.0
    spacing: Annotated[float, metres("It makes one point in each square of this size.", 1, 64)] = 3.0
    least: Annotated[
        float,
        number("It leaves out what is less likely than this share of the likeliest place.", "×", 0.001, 1),
        labelled("At least as likely as"),
    ] = 0.1
    most: Annotated[
        int,
        number("It gives no more points than this, the nearest.", "", 1, limits.QUERY_POINTS),
        labelled("Most points"),
    ] = 64

    def generate(self, asker: Asker, middles: Points) -> Candidates:
        world, found = asker.world, map_for(asker)
        taken = {one.hiding_place for one in goals_of(world, asker.team) if one.agent != asker.id}
        places = hiding_places(found, world, world.agents.get(asker.id))
        hiding = {thing: at for thing, at in places.items() if thing not in taken}
        rows, columns = ((found.levels > TRACE) & ~world.grid.solid[found.box]).nonzero()
        levels = np.append(found.levels[rows, columns], [found.hidden[thing] for thing in hiding]).astype(int)
        points = np.vstack((found.middles(rows, columns), as_points(list(hiding.values()))))
        wanted = (levels > TRACE) & (gaps(points, middles).min(axis=1) <= self.radius)
        wanted &= levels >= levels[wanted].max(initial=0) - levels_lost(self.least)
        tiles = wanted[: len(rows)].nonzero()[0]
        floor = standing_room(
            world.grid.solid, self._best_of_each_square(points[tiles], levels[tiles]), asker.radius
        )
        points = np.vstack((floor, points[len(rows) :][wanted[len(rows) :]]))
        mesh = asker.navigator.mesh(asker.radius)
        agent = world.agents.get(asker.id)
        region = agent.surroundings.region_in(mesh) if agent else mesh.region_at(asker.at)
        nearest = np.argsort(gaps(points, middles).min(axis=1), kind="stable")
        reachable = ((x, y) for x, y in points[nearest].tolist() if mesh.region_at((x, y)) == region)
        return Candidates(as_points(list(islice(reachable, self.most))))

    def _best_of_each_square(self, points: Points, levels: NDArray[np.int64]) -> Points:
        """Of equals, the nearest to its middle."""
        squares, parts = np.divmod(points / self.spacing, 1)
        order = np.lexsort((((parts - 0.5) ** 2).sum(axis=1), -levels))
        _, firsts = np.unique(squares[order, 0] + 1j * squares[order, 1], return_index=True)
        return points[order[firsts]]
