"""What a scenario can expect of a follower."""

import math
from typing import Annotated

from msgspec import Meta

from behaviours.assets.annotations import labelled, number
from runtime.features.formations.places import place_of
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Probe
from runtime.world.entities import Agent


class FormationFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent is at its place in a formation."""

    type_name, title, order = "in_formation", "An agent is in formation", 67
    why_titles = ("In formation",)

    distance: Annotated[float, number("How near to its place.", "m", 0.1, 4096), labelled("Within")] = 0.5
    in_file: Annotated[
        bool | None, Meta(description="Whether it has fallen into file for lack of room; by default either.")
    ] = None

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return any(_can_follow(company, agent) for agent in company.specs)

    def own_faults(self, company: Company) -> Faults:
        if not _can_follow(company, self.agent):
            yield "agent", f"the tree of {self.agent} has no HoldFormation"

    def words(self, company: Company) -> str:
        place = {None: "its place", True: "its place in file", False: "its own place"}[self.in_file]
        return f"{self.agent} is within {self.distance:g} m of {place} in a formation"

    def probe(self, company: Company) -> Probe:
        def holds(agent: Agent) -> bool:
            found = place_of(agent)
            is_there = found is not None and math.dist(agent.at, found[2]) <= self.distance
            return bool(found and is_there and self.in_file in (None, found[1].is_in_file))

        return self._state(holds)

    def found_of(self, agent: Agent) -> str:
        if (found := place_of(agent)) is None:
            return f"{agent.id} was in no formation"
        place = "its place in file" if found[1].is_in_file else "its own place"
        return f"{agent.id} was {math.dist(agent.at, found[2]):.1f} m from {place}"


def _can_follow(company: Company, agent: str) -> bool:
    spec = company.specs.get(agent)
    return bool(spec and spec.plan and spec.plan.parts_of_type("HoldFormation"))
