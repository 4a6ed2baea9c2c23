"""A team's search, in the present and the past."""

from typing import NamedTuple

from behaviours.keys.declarations import hidden_key
from behaviours.keys.types import Point, frozen
from runtime.features.searching.archetype_fields import Searcher
from runtime.features.searching.maps import SearchMap
from runtime.project.asset_kinds import ARCHETYPE
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.snapshot import Snapshot
from runtime.snapshots.traits import Traits

STATE = hidden_key("search", "team", "team", "none")
GOALS = hidden_key("searchers", "team", "team", ())


class SearchGoal(NamedTuple):
    """The place that an agent has set out to search."""

    agent: str
    at: Point
    hiding_place: str


def state_of(world: Snapshot, team: str | None) -> str:
    """It is "none" before its first search, then "searching", and then how that ended."""
    return str(world.shared_value(STATE.subject(team or "")) or STATE.default)


def goals_of(world: Snapshot, team: str | None) -> list[SearchGoal]:
    return [SearchGoal(*one) for one in frozen(world.shared_value(GOALS.subject(team or ""))) or ()]


def map_of(world: Snapshot, team: str | None) -> SearchMap | None:
    """None unless the team is searching."""
    traits = SearchTraits.find(world)
    return traits.maps().get(team or "") if traits else None


class SearchTraits(Traits):
    """The maps of a snapshot's searches. A recorded frame puts them together from its recent events."""

    _known: tuple[object, dict[str, SearchMap]] = None, {}

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        # One that is spawned in play may be the first to search.
        return any(Searcher.of(spec.archetype).team_search for spec in loaded.specs.values()) or any(
            ARCHETYPE.holds(file) and "team_search" in one for file, one in project.documents.items()
        )

    def maps(self) -> dict[str, SearchMap]:
        """By team."""
        events = [event for event in self.world.recent if event.kind in ("search_map", "search_ended")]
        if events[-1:] != self._known[0]:
            details: dict[str, list[object]] = {}
            for event in events:
                if event.kind == "search_ended":
                    details.pop(event.subject, None)
                elif event.detail[0]:
                    details[event.subject] = [event.detail]
                elif event.subject in details:
                    details[event.subject].append(event.detail)
            self._known = events[-1:], {team: SearchMap.unpacked(own) for team, own in details.items()}
        return self._known[1]


TRAITS = (SearchTraits,)
