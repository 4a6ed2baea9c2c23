"""The base of the facts that a detector decides."""

from typing import Annotated, ClassVar

from msgspec import Meta

from runtime.features.explore.detectors import Detector, Symptom, is_allowed, is_thinking
from runtime.features.explore.vitals import VitalSigns, is_sampled
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import Fact, Probe
from runtime.scenarios.frames import Frame

_Anyone = Annotated[str | None, Meta(description="Whom it is about; by default anyone.")]


class _Notes:
    """What a fact keeps through a run: its detector, and what that last found."""

    def __init__(self, detector: Detector) -> None:
        self.detector, self.looked = detector, -1
        self.found: tuple[str, Symptom] | None = None


class TroubleFact(Fact, frozen=True, kw_only=True):
    """The base of the facts that a detector decides, twice a second."""

    phrase: ClassVar[str]

    agent: _Anyone = None

    def detector(self, signs: VitalSigns) -> Detector:
        raise NotImplementedError

    def faults(self, company: Company) -> Faults:
        if self.agent is not None and self.agent not in company.specs:
            yield from company.agent_faults("agent", self.agent)
        elif self.agent is not None and company.specs[self.agent].plan is None:
            yield "agent", f"{self.agent} has no tree"

    def words(self, company: Company) -> str:
        return f"{self.agent or 'anyone'} {self.phrase}"

    def follow(self, frame: Frame) -> None:
        signs = VitalSigns.upto(frame)
        if not is_sampled(frame):
            return
        notes = frame.notes.get(self) or frame.notes.setdefault(self, _Notes(self.detector(signs)))
        if notes.looked == frame.number:
            return
        agents = frame.world.agents
        if self.agent is None:
            asked = [one for one in agents.values() if not is_allowed(one, notes.detector.kind)]
        else:
            asked = [agents[self.agent]] if self.agent in agents else []
        found = ((one.id, notes.detector.symptom(one, frame.number)) for one in asked if is_thinking(one))
        notes.looked, notes.found = frame.number, next((pair for pair in found if pair[1]), None)

    def probe(self, company: Company) -> Probe:
        return lambda frame, since: since if self._found(frame) else None

    def subject(self, frame: Frame) -> str:
        return found[0] if (found := self._found(frame)) else self.agent or ""

    def found(self, frame: Frame) -> str:
        if found := self._found(frame):
            return f"{found[0]} {found[1].text}"
        return f"{self.agent} was not {self.type_name}" if self.agent else f"no one was {self.type_name}"

    def _found(self, frame: Frame) -> tuple[str, Symptom] | None:
        notes: _Notes | None = frame.notes.get(self)
        return notes.found if notes else None
