"""Where a follower is in its formation, and why a leader is slow."""

import math
from collections.abc import Iterator

from behaviours.trace.trace import Moment
from runtime.debugging.why.explainer import Explainer
from runtime.debugging.why.lines import Line, Section
from runtime.features.formations.places import followers_of, place_of
from runtime.features.formations.traits import FormationTraits
from runtime.snapshots.entities import AgentView


class FormationExplainer(Explainer):
    """The explainer of an agent's place, and of its followers'."""

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        world = self.event_index.snapshot_at(moment)
        own = world.agents.get(agent)
        if own is None or FormationTraits.find(world) is None:
            return
        if found := place_of(own):
            yield Section(f"In formation with {found[0].id}", self._lines(own, moment))
        if followers := followers_of(own):
            lines = [line for one in followers for line in self._lines(one, moment)]
            waits = self.event_index.events_of(agent).latest(("waits_for",), moment.event)
            if waits and waits.detail:
                lines.insert(0, Line(f"{agent} is going slowly, to let {waits.subject} keep up.", waits))
            yield Section("Leads a formation", lines)

    def _lines(self, agent: AgentView, moment: Moment) -> list[Line]:
        found, events = place_of(agent), self.event_index.events_of(agent.id)
        assert found is not None
        _, place, at = found
        text = f"{agent.id} has {place.title}, and is {math.dist(agent.at, at):.1f} m from it."
        lines = [Line(text, events.latest(("took_place",), moment.event), place=at)]
        if place.is_in_file:
            text = "That is in file for now, as there is no room for its own place here or just ahead."
            lines.append(Line(text, events.latest(("fell_in",), moment.event), depth=1))
        return lines
