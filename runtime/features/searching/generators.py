"""The generator of places that are worth searching."""

from typing import Annotated, ClassVar

import numpy as np

from behaviours.assets.annotations import labelled, number
from runtime.features.queries.contexts import Asker, CannotRun, Points, as_points, gaps
from runtime.features.queries.generating import Candidates, Generator, check_size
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

    gives_way: ClassVar[bool] = True

    radius: Annotated[float, metres("How far out it goes.", 0.1, 256)] = 60.0
    spacing: Annotated[float, metres("It makes one point in each square of this size.", 1, 64)] = 3.0
    least: Annotated[
        float,
        number("It leaves out what is less likely than this share of the likeliest place.", "×", 0.001, 1),
        labelled("At least as likely as"),
    ] = 0.1

    def generate(self, asker: Asker, middles: Points) -> Candidates:
        world, found = asker.world, map_for(asker)
        taken = {one.hiding_place for one in goals_of(world, asker.team) if one.agent != asker.id}
        hiding = hiding_places(found, world, world.agents.get(asker.id))
        rows, columns = (found.levels > TRACE).nonzero()
        levels = np.array([*found.levels[rows, columns], *map(found.hidden.get, hiding)], np.int64)
        points = np.vstack((found.middles(rows, columns), as_points(list(hiding.values()))))
        wanted = gaps(points, middles).min(axis=1) <= self.radius
        wanted[len(rows) :] &= np.array([thing not in taken for thing in hiding], np.bool_)
        wanted &= levels >= levels[wanted].max(initial=0) - levels_lost(self.least)
        wanted &= levels > TRACE
        hidden, tiles = points[len(rows) :][wanted[len(rows) :]], wanted[: len(rows)].nonzero()[0]
        tiles = tiles[~world.grid.solid[rows[tiles] + found.top, columns[tiles] + found.left]]
        squares = np.floor(points[tiles] / self.spacing).astype(np.int64)
        off_centre = ((points[tiles] / self.spacing - squares - 0.5) ** 2).sum(axis=1)
        order = np.lexsort((off_centre, -levels[tiles]))
        _, firsts = np.unique(
            squares[order, 1] * (world.grid.columns + 1) + squares[order, 0], return_index=True
        )
        check_size(len(firsts) + len(hidden))
        floor = standing_room(world.grid.solid, points[tiles[order[firsts]]], asker.radius)
        return Candidates(np.vstack((floor, hidden)))
