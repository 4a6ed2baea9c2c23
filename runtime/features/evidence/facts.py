"""What a scenario can expect of evidence."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from behaviours.assets.annotations import labelled
from behaviours.assets.files import Document
from behaviours.assets.problems import Report, unknown
from runtime.features.evidence.archetype_fields import sense_of
from runtime.features.evidence.events import evidence_words
from runtime.features.evidence.loading import kinds_of_evidence, states_of
from runtime.features.evidence.rules import findings_of
from runtime.features.evidence.traits import AmissTraits
from runtime.features.things.loading import read_things
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Fact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport
from runtime.world.entities import Agent


class EvidenceFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent notices a death, a body, or a thing that is amiss."""

    type_name, title, order = "evidence", "An agent notices evidence", 51
    why_titles = ("Has not noticed", "Does not notice", "Evidence")

    kind: Annotated[str, Meta(description="Such as body or lamp_out. With none, any.")] = ""
    what: Annotated[str, Meta(description="Its id. With none, any."), labelled("Thing or body")] = ""
    culprit: Annotated[
        str,
        Meta(description="Whom it sees doing it. With none, anyone or no one."),
        labelled("Sees it done by"),
    ] = ""

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return bool(_watchers(company))

    @property
    def asks_about(self) -> str:
        return self.what

    def own_faults(self, company: Company) -> Faults:
        if self.agent not in _watchers(company):
            yield "agent", f"{self.agent} has no sense for evidence"
        if self.kind and self.kind not in (kinds := kinds_of_evidence(company.project)):
            yield "kind", unknown("kind of evidence", self.kind, kinds)
        for field in ("what", "culprit"):
            if own := getattr(self, field):
                yield from company.entity_faults(field, own)

    def words(self, company: Company) -> str:
        what = self.what or "evidence"
        if self.kind:
            what = evidence_words(self.kind, self.what) if self.what else f"evidence ({self.kind})"
        return (
            f"{self.agent} notices {what}{f', and sees that {self.culprit} did it' if self.culprit else ''}"
        )

    def probe(self, company: Company) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            for turn, agent, event, what, detail in frame.happenings:
                if (agent, event) == (self.agent, "found_evidence") and turn > since:
                    pairs = (self.what, what), (self.kind, detail[0]), (self.culprit, detail[2])
                    if all(wanted in ("", found) for wanted, found in pairs):
                        return turn
            return None

        return probe

    def found_of(self, agent: Agent) -> str:
        found = [evidence_words(one.kind, what) for what, one in findings_of(agent).items()]
        return f"{agent.id} had noticed {', '.join(found) or 'no evidence'}"


class AmissFact(Fact, frozen=True, kw_only=True):
    """The fact that a thing is not as it should be."""

    type_name, title, order = "amiss", "A thing is amiss", 63

    thing: Annotated[str, Meta(description="A usable thing's id.")]

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return bool(_can_be_amiss(company))

    def faults(self, company: Company) -> Faults:
        if self.thing not in (known := _can_be_amiss(company)):
            yield "thing", unknown("thing that can be amiss", self.thing, known)

    def words(self, company: Company) -> str:
        return f"{self.thing} is amiss"

    def probe(self, company: Company) -> Probe:
        return lambda frame, since: since if AmissTraits.of(frame.world).amiss_with(self.thing) else None

    def found(self, frame: Frame) -> str:
        state = AmissTraits.of(frame.world).amiss_with(self.thing)
        return f"{self.thing} was {f'amiss: {state.name}' if state else 'as it should be'}"


class EvidenceSupport(ScenarioSupport):
    """Evidence's part in scenarios."""

    def choices(self, company: Company, item: Document) -> dict[str, Collection[str]]:
        if item.get("type") == "evidence":
            kinds = kinds_of_evidence(company.project)
            return {"kind": kinds, "what": company.entities, "culprit": list(company.specs)}
        return {"thing": _can_be_amiss(company)} if item.get("type") == "amiss" else {}

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        if kind == "evidence" and (watchers := _watchers(company)):
            return {"agent": agent if agent in watchers else watchers[0]}
        return {"thing": things[0]} if kind == "amiss" and (things := _can_be_amiss(company)) else {}


def _watchers(company: Company) -> list[str]:
    return [own for own, spec in company.specs.items() if sense_of(spec.archetype)]


def _can_be_amiss(company: Company) -> list[str]:
    placed = read_things(company.project, company.level, (), Report()).placed
    return [own for own, thing in placed.items() if any(states_of(company.project, thing, Report()))]
