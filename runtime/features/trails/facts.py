"""What a scenario can expect of one who follows a trail. Finding one is a `stimulus`."""

from typing import Annotated, Literal

from msgspec import Meta

from behaviours.assets.annotations import labelled
from runtime.features.trails.archetype_fields import TrailFields
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Probe


class TrailFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent comes to the end of a trail that it is following."""

    type_name, title, order = "follows_trail", "An agent follows a trail", 66
    why_titles = ("Lost ", "Found a trail", "Finds no new trail")

    until: Annotated[
        Literal["found", "lost"],
        Meta(description="How that ends."),
        labelled(choices={"found": "it finds who left it", "lost": "it loses it"}),
    ] = "found"

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return any(TrailFields.of(spec.archetype).tracking for spec in company.specs.values())

    def own_faults(self, company: Company) -> Faults:
        if TrailFields.of(company.specs[self.agent].archetype).tracking is None:
            yield "agent", f"{self.agent} has no sense for finding trails"

    def words(self, company: Company) -> str:
        end = "to whoever left it" if self.until == "found" else "and loses it"
        return f"{self.agent} follows a trail {end}"

    def probe(self, company: Company) -> Probe:
        return self._event(("trail_ended" if self.until == "found" else "lost_trail",), None)
