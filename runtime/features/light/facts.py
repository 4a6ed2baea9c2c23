"""What a scenario can expect of the light."""

from typing import Annotated

from behaviours.assets.annotations import number
from behaviours.assets.files import Document
from runtime.features.light.commands import SwitchCarriedLight
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport
from runtime.world.command import Command


class LightFact(AgentFact, frozen=True, kw_only=True):
    """The fact that the light where an agent stands is within limits."""

    type_name, title, order = "light", "An agent is in light or darkness", 63

    at_least: Annotated[float, number("The least light that counts.", "", 0, 1)] = 0.0
    at_most: Annotated[float, number("The most light that counts.", "", 0, 1)] = 1.0

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return company.level.lighting is not None

    def own_faults(self, company: Company) -> Faults:
        if company.level.lighting is None:
            yield "type", "the level has no lighting"
        elif self.at_least > self.at_most:
            yield "at_least", f"{self.at_least:g} is above the at_most of {self.at_most:g}"
        elif (self.at_least, self.at_most) == (0, 1):
            yield "at_least", "any light is from 0 to 1; give at_least or at_most"

    def words(self, company: Company) -> str:
        limits = f"from {self.at_least:g} to {self.at_most:g}"
        if self.at_least == 0 or self.at_most == 1:
            limits = f"at least {self.at_least:g}" if self.at_least else f"at most {self.at_most:g}"
        return f"the light on {self.agent} is {limits}"

    def probe(self, company: Company) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            light = self._light(frame)
            return since if light is not None and self.at_least <= light <= self.at_most else None

        return probe

    def found(self, frame: Frame) -> str:
        light = self._light(frame)
        return f"{self.agent} was gone" if light is None else f"the light on {self.agent} was {light:.2f}"

    def _light(self, frame: Frame) -> float | None:
        agent = frame.world.agents.get(self.agent)
        return agent.surroundings.light_at(agent.at) if agent else None


class LightSupport(ScenarioSupport):
    """Light's part in scenarios."""

    refusable = (SwitchCarriedLight,)

    def is_switched_off(self, project: Project, kind: type[Command]) -> bool:
        return kind is SwitchCarriedLight and not any("lighting" in one for one in project.documents.values())

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        return {"at_most": 0.2} if kind == "light" else {}
