"""The base of the facts about bodies and loads."""

from runtime.features.bodies.state import loads_of
from runtime.features.bodies.traits import uses_bodies
from runtime.scenarios.company import Company
from runtime.scenarios.facts import AgentFact
from runtime.scenarios.frames import Frame


class BodiesFact(AgentFact, frozen=True, kw_only=True):
    """The base of the facts that need bodies or portable things."""

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return uses_bodies(company.project)

    def found(self, frame: Frame) -> str:
        if load := loads_of(frame.world).get(self.agent):
            return f"{self.agent} was carrying {load}"
        return super().found(frame)
