"""What a scenario can expect of spawning."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.annotations import labelled
from behaviours.assets.files import Document
from behaviours.assets.problems import unknown
from runtime.features.spawning.newcomers import parts_called
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport


class SpawnsFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent spawns another, or a thing."""

    type_name, title, order = "spawns", "An agent spawns something", 66

    archetype: Annotated[str, Meta(description="If given, an agent of this archetype.")] = ""
    original: Annotated[str, Meta(description="If given, a copy of this thing."), labelled("Copy of")] = ""

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return _runs(company, "Spawn") or _runs(company, "SpawnThing")

    def own_faults(self, company: Company) -> Faults:
        for field, known in _names(company).items():
            if (name := getattr(self, field)) and name not in known:
                yield field, unknown("thing" if field == "original" else field, name, known)
        if self.archetype and self.original:
            yield "original", "give an archetype or a thing, and not both"

    def words(self, company: Company) -> str:
        what = f"a copy of {self.original}" if self.original else self.archetype and f"one {self.archetype}"
        return f"{self.agent} spawns {what or 'something'}"

    def probe(self, company: Company) -> Probe:
        wanted = self.archetype or self.original

        def probe(frame: Frame, since: int) -> int | None:
            own = (one for one in frame.happenings if one[1:3] == (self.agent, "spawned"))
            return next((one.turn for one in own if one.turn > since and wanted in ("", one.detail)), None)

        return probe


class DespawnsFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent leaves the world by a Despawn."""

    type_name, title, order = "despawns", "An agent despawns", 67

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return _runs(company, "Despawn")

    def words(self, company: Company) -> str:
        return f"{self.agent} despawns"

    def probe(self, company: Company) -> Probe:
        return self._event(("despawned",), None)


class SpawnSupport(ScenarioSupport):
    """Spawning's part in scenarios."""

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        return _names(company) if item.get("type") == SpawnsFact.type_name else {}


def _runs(company: Company, node: str) -> bool:
    return any(parts_called(node, {spec.plan for spec in company.specs.values() if spec.plan}))


def _names(company: Company) -> dict[str, list[str]]:
    return {"archetype": company.project.library.names("archetypes"), "original": list(company.level.things)}
