"""Going to look at a place."""

import math

import numpy as np
from py_trees.common import Status

from behaviours import Key, Point, frames, key_param, param, state
from behaviours.bodies.tasks import PACE
from behaviours.senses.perceiving import senses_of
from levels.vectors import lengths
from runtime.features.queries.contexts import as_points
from runtime.features.queries.kernels import clear_lines
from runtime.features.searching.asking import hiding_places, weights_round
from runtime.features.searching.looking import tiles_near
from runtime.features.searching.maps import SearchMap
from runtime.features.searching.occupancy import HALVING, TRACE
from runtime.features.searching.search_task import SearchTask
from runtime.features.searching.systems import LOOK_FRAMES, Searching
from runtime.features.senses.perceiving import sight_scales_at

_ROUND = 2.0  # Metres round the place that are part of it.
_SEEN_ENOUGH = 5  # It is done when the place is this many times less likely than it was.
_CHECK_FRAMES = 3 * LOOK_FRAMES
_BESIDE = 1.2  # Metres from a hiding place.


class SearchAt(SearchTask):
    """Walks towards a place until the team has seen it. If it gets there, it turns to what is still unseen.

    Team mates' queries can keep away from the place. It fails with no search, or no way there.
    """

    icon = "magnify-scan"
    search_words = "search, hunt, comb, sweep, split up, check, investigate, look for, hiding place"
    label = "{place}"

    place: Point = param(doc="Where to look, as from a query.")
    pace: float = PACE
    looks: int = param(2, doc="How often it turns at most, once it is there.", minimum=0, title="Looks there")
    pause: float = param(0.4, doc="How long it looks each way.", unit="s", minimum=0, title="Each look lasts")
    hiding_place: Key | None = key_param(
        doc="A key that gets the hiding place that is there, for Use Thing to search; or else none.",
        types=("actor",),
        writes=True,
        optional=True,
        title="Put hiding place in",
    )
    search: int | None = state(None)  # The event with which the search began.
    cover: str = state("")
    weight: int = state(0)  # Of the place, at its most.
    made: int | None = state(None)  # Its looks, once it is there.
    until: int = state(0)

    def initialise(self) -> None:
        self.search, self.cover, self.weight, self.made, self.until = None, "", 0, None, 0

    def terminate(self, new_status: Status) -> None:
        # A hiding place stays its own while it searches that.
        is_kept = self.cover and new_status is Status.SUCCESS
        if self.search is not None and not is_kept and (searching := Searching.find(self.agent.world)):
            searching.set_goal(self.agent, None)

    def progress(self) -> str:
        return (
            "looking round" if self.made is not None else f"{math.dist(self.agent.at, self.place):.1f} m away"
        )

    def carry_on(self, searching: Searching, team: str) -> Status:
        if (search := searching.searches.get(team)) is None:
            return self.fail("its team is not searching")
        found = searching.maps()[team]
        if self.search is None:
            self.search = search.event
            self._set_out(searching, found)
        elif self.search != search.event:
            return self._finish("")
        if self.made is None:
            walk = self.result_of("move")
            if walk is Status.FAILURE:
                return walk
            if walk is Status.RUNNING:
                return self._on_the_way(found)
            if self.cover:
                return self._finish(self.cover)
            self.withdraw()
            self.because, self.made, self.until = None, 0, self.frame + LOOK_FRAMES
        return self._look_round(found, self.made)

    def _set_out(self, searching: Searching, found: SearchMap) -> None:
        agent = self.agent
        places = hiding_places(found, agent.world, agent) if self.hiding_place else {}
        here = (thing for thing, at in places.items() if math.dist(at, self.place) < 0.5)
        self.cover = next((thing for thing in here if found.hidden[thing] > TRACE), "")
        self.until = self.frame
        searching.set_goal(agent, self.place, self.cover)
        self.take("move")
        agent.world.movement.go_to(agent, self.place, _BESIDE if self.cover else 0.4, False, self.pace)

    def _on_the_way(self, found: SearchMap) -> Status:
        if self.frame >= self.until:
            weight = found.hidden_weights.get(self.cover, 0)
            if not self.cover:
                weight = weights_round(found, self.agent.world, as_points([self.place]), _ROUND, {}).item()
            if weight * _SEEN_ENOUGH < self.weight:
                return self._finish("")
            self.weight, self.until = max(self.weight, weight), self.frame + _CHECK_FRAMES
        return self.sleep(self.until)

    def _look_round(self, found: SearchMap, made: int) -> Status:
        if not self.commanding:
            if self.frame < self.until:
                return self.sleep(self.until)
            if made >= self.looks or (unseen := self._likeliest_in_range(found)) is None:
                return self._finish("")
            self.take("face")
            self.agent.world.movement.turn_to(self.agent, unseen, 5.0)
        if (turn := self.result_of("face")) is not Status.SUCCESS:
            return turn
        self.withdraw()
        self.because, self.made = None, made + 1
        self.until = self.frame + max(LOOK_FRAMES, frames(self.pause))
        return self.sleep(self.until)

    def _likeliest_in_range(self, found: SearchMap) -> Point | None:
        """Of the tiles that it would see if it turned, the one with the most likelihood round it."""
        agent, world, sight = self.agent, self.agent.world, senses_of(self.agent).sight
        if sight is None:
            return None
        least = max(TRACE, int(found.levels.max()) - 3 * HALVING)
        *_, middles = tiles_near(found.levels, (found.left, found.top), agent.at, sight.range, least)
        middles = middles[
            clear_lines(world.grid.opaque, world.grid.hills, middles, as_points([agent.at])) > 0
        ]
        if len(middles):
            middles = middles[
                lengths(*(middles - agent.at).T) <= sight.range * sight_scales_at(world, middles, agent)
            ]
        if not len(middles):
            return None
        x, y = middles[np.argmax(weights_round(found, world, middles, _ROUND, {}))].tolist()
        return x, y

    def _finish(self, cover: str) -> Status:
        self.cover = cover
        if self.hiding_place:
            self.hiding_place.set(cover or None)
        return Status.SUCCESS
