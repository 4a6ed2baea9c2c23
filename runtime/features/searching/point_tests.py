"""The tests by which a query follows a team's search, and keeps its searchers apart."""

from typing import Annotated, ClassVar

import numpy as np

from runtime.features.queries.contexts import Asker, Numbers, Points, as_points, gaps
from runtime.features.queries.generating import Candidates
from runtime.features.queries.pieces import metres
from runtime.features.queries.point_tests.path_length import walks
from runtime.features.queries.testing import Measured, Prefer, Purpose
from runtime.features.searching.asking import hiding_places, weights_round
from runtime.features.searching.generators import map_for
from runtime.features.searching.traits import goals_of

_MOST_WALKS = 4  # Only the ways to so many team mates' goals, the nearest, are worked out.
_FAR = 1000.0  # Metres, for a point that another cannot walk to.


class Likelihood(Measured, frozen=True, kw_only=True, tag="likelihood"):
    """The share, from 0 to 1, of the team's search that lies round the point, with no wall between."""

    purpose: Purpose = "score"
    prefer: Prefer = "more"
    radius: Annotated[float, metres("How far round the point counts.", 0, 32)] = 3.0

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers:
        world, found = asker.world, map_for(asker)
        hiding = hiding_places(found, world, world.agents.get(asker.id))
        return weights_round(found, world, candidates.points, self.radius, hiding) / max(1, found.total)


class Apart(Measured, frozen=True, kw_only=True, tag="apart"):
    """The walk from the point to the nearest place that a team mate has set out to search."""

    unit: ClassVar[str] = "m"

    purpose: Purpose = "score"
    prefer: Prefer = "more"

    def title(self) -> str:
        return "apart from other searchers"

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers | None:
        if not len(others := _other_goals(asker)):
            return None
        near, rest = (
            walks(asker, others[:_MOST_WALKS], candidates.points),
            gaps(candidates.points, others[_MOST_WALKS:]),
        )
        return np.asarray(np.hstack((near, rest)).min(axis=1, initial=_FAR))


class SharedPath(Measured, frozen=True, kw_only=True, tag="shared_path"):
    """The share, from 0 to 1, of the walk to the point that also leads to where a team mate is searching."""

    purpose: Purpose = "score"

    def title(self) -> str:
        return "path shared with other searchers"

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers | None:
        if not len(others := _other_goals(asker)[:_MOST_WALKS]):
            return None
        points = candidates.points
        own = np.minimum(walks(asker, as_points([asker.at]), np.vstack((points, others))), _FAR)
        to_point, to_other = own[: len(points)], own[len(points) :].T
        # Two shortest ways from one place run together for half of what the way between their ends saves.
        together = (to_point + to_other - np.minimum(walks(asker, others, points), _FAR)) / 2
        return np.asarray(np.clip(together / np.maximum(to_point, 1.0), 0, 1).max(axis=1))


def _other_goals(asker: Asker) -> Points:
    goals = as_points([one.at for one in goals_of(asker.world, asker.team) if one.agent != asker.id])
    return goals[np.argsort(gaps(goals, as_points([asker.at]))[:, 0], kind="stable")]
