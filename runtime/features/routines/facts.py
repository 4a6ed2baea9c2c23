"""What a scenario can expect of a routine."""

from typing import Annotated, Any, cast

from msgspec import Meta

from behaviours.assets.files import Document
from behaviours.assets.problems import unknown
from runtime.features.routines.archetype_fields import Timetable
from runtime.features.routines.loading import follows_routine
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport


class RoutineFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent is following an entry of its routine."""

    type_name, title, order = "routine", "An agent follows its routine", 63
    why_titles = ("Routine",)

    entry: Annotated[str, Meta(description="The time at which it begins, such as 23:00, or its name.")]

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return any(_entries(company, own) for own in company.specs)

    def own_faults(self, company: Company) -> Faults:
        if self.entry not in (known := _entries(company, self.agent)):
            yield "entry", unknown(f"entry of {self.agent}'s routine", self.entry, known)

    def words(self, company: Company) -> str:
        return f"{self.agent} follows its routine ({self.entry})"

    def probe(self, company: Company) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            agent = frame.world.agents.get(self.agent)
            running = agent.mind.running() if agent and agent.mind else ()
            times = {cast(Any, node).entry for node in running if follows_routine(node.plan)}
            routine = Timetable.of(agent.spec.archetype).routine if agent else ()
            return (
                since
                if any(one.time in times and self.entry in (one.time, one.name) for one in routine)
                else None
            )

        return probe


class RoutineSupport(ScenarioSupport):
    """Routines' part in scenarios."""

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        return {"entry": _entries(company, str(item.get("agent")))} if item.get("type") == "routine" else {}

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        timed = [own for own in (agent, *company.specs) if kind == "routine" and _entries(company, own)]
        return {"agent": timed[0], "entry": _entries(company, timed[0])[0]} if timed else {}


def _entries(company: Company, agent: str) -> list[str]:
    routine = Timetable.of(company.specs[agent].archetype).routine if agent in company.specs else ()
    return [name for entry in routine for name in (entry.time, entry.name) if name]
