"""What Why says of a search: how it began or ended, and why a searcher is going where it is."""

from collections.abc import Iterator

from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief
from runtime.debugging.sentences import told
from runtime.debugging.why.explainer import Explainer, Told
from runtime.debugging.why.lines import Line, Section
from runtime.features.queries.events import query_words
from runtime.features.queries.findings import Findings
from runtime.features.searching.archetype_fields import Searcher
from runtime.features.searching.asking import share_round
from runtime.features.searching.maps import SearchMap
from runtime.features.searching.traits import SearchGoal, goals_of, map_of

_KINDS = ("search_began", "search_ended")
_ROUND = 3.0  # Metres.
_MOST_OTHERS = 5


class SearchExplainer(Explainer):
    """The explainer of a team's search."""

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        return (self._line(event), [cause]) if event.kind in _KINDS else None

    def tell_write(self, event: Event) -> Told | None:
        cause = self.event_index.recording.event(event.cause)
        return self.tell(cause, self.event_index.recording.event(cause.cause)) if cause else None

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        world = self.event_index.snapshot_at(moment)
        if (own := world.agents.get(agent)) is None or not Searcher.of(own.spec.archetype).team_search:
            return
        latest = self.event_index.events_of("").latest(_KINDS, moment.event, own.team or "")
        lines = [self._line(latest)] if latest else []
        if found := map_of(world, own.team):
            lines.append(Line(f"{found.share_left:.0%} of the likelihood is still to be looked at."))
            goals = goals_of(world, own.team)
            for goal in (one for one in goals if one.agent == agent):
                lines += self._goal_lines(goal, found, moment)
            for goal in [one for one in goals if one.agent != agent][:_MOST_OTHERS]:
                lines.append(Line(f"{goal.agent} is searching {_place_of(goal)}.", place=goal.at))
        if lines:
            yield Section("The search", lines)

    def _line(self, event: Event) -> Line:
        text = told(event, self.event_index)[0]
        return Line(f"{text[0].upper()}{text[1:]}.", event)

    def _goal_lines(self, goal: SearchGoal, found: SearchMap, moment: Moment) -> Iterator[Line]:
        share = share_round(found, self.event_index.snapshot_at(moment), goal.at, _ROUND)
        near = f"{share:.0%} of what is left lies within {_ROUND:g} m of there"
        yield Line(f"It is searching {_place_of(goal)}. {near}.", place=goal.at)
        if query := self.event_index.events_of(goal.agent).latest(("query",), moment.event):
            picked = Findings.unpacked(query.detail)
            if picked.winner >= 0 and abs(picked.points[picked.winner] - goal.at).max() < 1e-3:
                yield Line(f"The query {query_words(query)}.", query, depth=1)


def _place_of(goal: SearchGoal) -> str:
    return goal.hiding_place or brief(goal.at)
