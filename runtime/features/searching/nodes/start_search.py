"""Starting and ending a team's search."""

import math

from py_trees.common import Status

from behaviours import Actor, Point, frames, param
from runtime.features.searching.search_task import SearchTask
from runtime.features.searching.systems import Searching

_SAME_PLACE = 1.0  # Metres.


class StartSearch(SearchTask):
    """Starts its team's search at a place, such as a noise, a body or a report, and succeeds.

    It changes nothing while a member has an enemy in sight, or if the search under way began at that place.
    """

    icon = "map-search-outline"
    search_words = "search, hunt, occupancy, investigate, lost, manhunt, begin search, noise, body"
    label = "at {at}"
    starts_a_search = True

    at: Point | Actor = param(doc="Where the intruder was.")
    head_start: float = param(
        2.0, doc="How long ago the intruder was there.", unit="s", minimum=0, maximum=3600, title="Head start"
    )
    towards: Point | Actor | None = param(None, doc="What the intruder was heading for, if that is known.")
    restarts: bool = param(True, doc="Whether it takes the place of a search that is under way.")

    def carry_on(self, searching: Searching, team: str) -> Status:
        around, old = self.agent.surroundings, searching.searches.get(team)
        if (at := around.place_of(self.at)) is None:
            return self.fail(f"{self.at} has gone")
        is_no_news = old and (not self.restarts or math.dist(old.origin, at) <= _SAME_PLACE)
        if not is_no_news and team not in searching.sightings:
            x, y = around.place_of(self.towards) or at
            searching.start(self.agent, at, (x - at[0], y - at[1]), frames(self.head_start), "", self._began)
        return Status.SUCCESS


class EndSearch(SearchTask):
    """Calls off its team's search, if there is one, and succeeds."""

    icon = "map-marker-off-outline"
    search_words = "search, call off, stop searching, stand down, cancel"

    def carry_on(self, searching: Searching, team: str) -> Status:
        searching.end(team, "called off", self.agent.id, self._began)
        return Status.SUCCESS
