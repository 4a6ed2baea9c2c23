"""What a scenario can expect of a search."""

from typing import Annotated, Literal

from msgspec import Meta

from behaviours.assets.annotations import labelled, number
from behaviours.projects.placements import Position
from behaviours.trace.words import brief
from runtime.features.searching.archetype_fields import Searcher
from runtime.features.searching.asking import share_round
from runtime.features.searching.traits import map_of, state_of
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Probe
from runtime.world.entities import Agent


def _searchers(company: Company) -> list[str]:
    return [own for own, spec in company.specs.items() if Searcher.of(spec.archetype).team_search]


def _member_faults(company: Company, agent: str) -> Faults:
    if agent not in _searchers(company):
        yield "agent", f"{agent} has no team search"


class SearchFact(AgentFact, frozen=True, kw_only=True):
    """The fact that the search of an agent's team is under way, or ended in some way."""

    type_name, title, order = "search", "A team's search is on, or over", 66
    why_titles = ("The search",)

    result: Annotated[
        Literal["searching", "found", "exhausted", "old", "called off", "none"],
        Meta(description="It is under way; or its last ended so; or it has had none."),
        labelled("Its state"),
    ] = "searching"

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return bool(_searchers(company))

    def own_faults(self, company: Company) -> Faults:
        return _member_faults(company, self.agent)

    def words(self, company: Company) -> str:
        return f"{self.agent}'s team {_state_words(self.result)}"

    def probe(self, company: Company) -> Probe:
        return self._state(lambda agent: state_of(agent.world, agent.team) == self.result)

    def found_of(self, agent: Agent) -> str:
        return f"{agent.id}'s team {_state_words(state_of(agent.world, agent.team))}"


class LikelyFact(AgentFact, frozen=True, kw_only=True):
    """The fact that enough of the search of an agent's team lies round a place."""

    type_name, title, order = "likely", "A search holds a place likely", 67
    why_titles = ("The search",)

    to: Annotated[
        str | Position, Meta(description="An agent's or a thing's id, or a point."), labelled("Near to")
    ]
    distance: Annotated[float, number("How far round that counts.", "m", 0, 256), labelled("Within")] = 3.0
    share: Annotated[
        float,
        number("The map has more than this share of its likelihood there.", "×", 0, 1),
        labelled("More than"),
    ] = 0.05

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return bool(_searchers(company))

    def own_faults(self, company: Company) -> Faults:
        yield from _member_faults(company, self.agent)
        yield from company.place_faults("to", self.to)

    def words(self, company: Company) -> str:
        return f"more than {self.share:.0%} of {self._what(self.agent)}"

    def probe(self, company: Company) -> Probe:
        return self._state(lambda agent: self._share(agent) > self.share)

    def found_of(self, agent: Agent) -> str:
        if map_of(agent.world, agent.team) is None:
            return f"{agent.id}'s team was not searching"
        return f"{self._share(agent):.1%} of {self._what(agent.id)}"

    def _what(self, agent: str) -> str:
        return f"{agent}'s search is within {self.distance:g} m of {brief(self.to)}"

    def _share(self, agent: Agent) -> float:
        found, at = map_of(agent.world, agent.team), agent.surroundings.place_of(self.to)
        return share_round(found, agent.world, at, self.distance) if found and at else 0.0


def _state_words(state: str) -> str:
    usual = f"has a search that ended as “{state}”"
    return {"searching": "is searching", "none": "has had no search"}.get(state, usual)
