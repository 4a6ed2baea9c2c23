"""Caverns that are as large as a crowd needs, with a patrol for each of its agents."""

import math
from functools import lru_cache
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from behaviours.assets import limits
from behaviours.assets.annotations import labelled, naming, number, only_if
from behaviours.assets.files import Document
from behaviours.engine.dice import Dice
from levels.generators.areas import Area, text_rows
from levels.generators.caverns import caverns

_ROCK = 0.45
_OPEN = 0.72  # About this share of such a map is floor.
_LEAST_SIDE = 32
_WAYPOINTS = 4


class Crowd(msgspec.Struct, frozen=True):
    """The settings that generate caverns full of patrolling agents."""

    seed: Annotated[int, Meta(ge=0, le=10**9, description="Chooses the map.")] = 0
    count: Annotated[
        int, Meta(ge=1, le=limits.AGENTS, description="How many agents."), labelled("Agent count")
    ] = 500
    room: Annotated[
        int,
        Meta(ge=4, le=50, description="About how many floor tiles there are to each."),
        labelled("Tiles per agent"),
    ] = 20
    beat: Annotated[
        int, number("How far from its start a patrol goes.", "m", 2, 100), labelled("Patrol reach")
    ] = 12
    most: Annotated[
        str | None, naming("archetypes", "The archetype of most of them."), labelled("Main archetype")
    ] = None
    others: Annotated[
        tuple[str, ...], naming("archetypes", "The rarer archetypes."), labelled("Rarer archetypes")
    ] = ()
    one_in: Annotated[
        int,
        Meta(ge=2, le=1000, description="One in this many is of each rarer kind."),
        labelled("Each rare one is 1 in"),
        only_if(others=True),
    ] = 20


def generate(crowd: Crowd) -> Document:
    tiles, routes, facings = _laid_out(crowd)
    middles = [tile + 0.5 for tile in range(len(tiles))]  # So that a crowd's points share their numbers.
    agents, patrols = [], {}
    for index, (route, facing) in enumerate(zip(routes.tolist(), facings.tolist(), strict=True)):
        turn = index % crowd.one_in
        kind = crowd.others[turn] if turn < len(crowd.others) else crowd.most
        own = f"{kind or 'agent'} {index + 1}"
        points = [[middles[column], middles[row]] for column, row in route]
        patrols[own] = {"points": points}
        agents.append({"id": own, "archetype": kind, "at": points[-1], "facing": facing, "patrol": own})
    return {"tiles": tiles, "agents": agents, "patrols": patrols}


@lru_cache(maxsize=2)
def _laid_out(crowd: Crowd) -> tuple[list[str], NDArray[np.int32], NDArray[np.int32]]:
    """The tiles; the column and row of each agent's waypoints, which end where it starts; and its facing.

    These are what is kept, since the document takes ten times the memory.
    """
    dice = Dice(crowd.seed, "crowd")
    side = max(_LEAST_SIDE, round(math.sqrt(crowd.count * crowd.room / _OPEN)) + 4)
    is_open = caverns(crowd.seed, side, _ROCK, dice)
    floor = np.argwhere(is_open)
    # In the order of the rows, so that neighbours on the map are near each other in memory too.
    starts = floor[sorted(dice.shuffled(range(len(floor)))[: crowd.count])]
    routes, facings = np.empty((len(starts), _WAYPOINTS, 2), np.int32), np.empty(len(starts), np.int32)
    for index, (row, column) in enumerate(starts.tolist()):
        routes[index] = *_places_near(is_open, row, column, crowd.beat, dice), (column, row)
        facings[index] = int(dice.random() * 360)
    return text_rows(np.where(is_open, ".", "#")), routes, facings


def _places_near(is_open: Area, row: int, column: int, reach: int, dice: Dice) -> list[tuple[int, int]]:
    top, left = max(0, row - reach), max(0, column - reach)
    rows, columns = is_open[top : row + reach + 1, left : column + reach + 1].nonzero()
    chosen = [int(dice.random() * len(rows)) for _ in range(_WAYPOINTS - 1)]
    return [(left + columns.item(one), top + rows.item(one)) for one in chosen]
