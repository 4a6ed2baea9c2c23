"""What a scenario can expect of an agent's senses."""

from collections.abc import Collection
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta

from behaviours.assets.added_fields import with_fields
from behaviours.assets.annotations import labelled
from behaviours.assets.files import Document
from behaviours.assets.problems import quoted
from behaviours.trace.kinds import Stimulus
from behaviours.trace.words import filled
from runtime.features.senses.heat_maps import sightings
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Fact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport
from runtime.snapshots.event_kinds import BUILT_IN_KINDS, event_kinds

# The stimuli whose subject is always an entity. That of a project's own sense may be any word.
_OF_ENTITIES = {kind.name for kind in BUILT_IN_KINDS.values() if kind.stimulus} - {"heard"}


class StimulusFact(AgentFact, frozen=True, kw_only=True):
    """The fact that one of an agent's senses notices something."""

    type_name, title, order = "stimulus", "An agent notices something", 50

    stimulus: str = "saw"
    of: Annotated[
        str | None, Meta(description="Whom, or the kind of noise; by default any."), labelled("Whom or what")
    ] = None

    @classmethod
    def for_project(cls, project: Project) -> type[Fact]:
        return _with_choices(tuple(_stimuli_of(project)))

    @property
    def asks_about(self) -> str:
        return "" if self.of is None or self.stimulus not in ("saw", "lost") else self.of

    def own_faults(self, company: Company) -> Faults:
        sense = _stimuli_of(company.project)[self.stimulus][1].sense
        if getattr(company.specs[self.agent].archetype, sense) is None:
            yield "stimulus", f"{self.agent} has no sense called {quoted(sense)}"
        elif self.of is not None and self.stimulus in _OF_ENTITIES:
            yield from company.entity_faults("of", self.of)

    def words(self, company: Company) -> str:
        what = self.of or ("someone" if self.stimulus in _OF_ENTITIES else "something")
        if self.stimulus == "heard":
            what = f"a noise ({self.of})" if self.of else "a noise"
        return f"{self.agent} {filled(_stimuli_of(company.project)[self.stimulus][1].expectation, it=what)}"

    def probe(self, company: Company) -> Probe:
        event = _stimuli_of(company.project)[self.stimulus][0]
        return self._event((event,), None if self.of is None else (self.of,))


class SenseSupport(ScenarioSupport):
    """The senses' part in scenarios."""

    def has_detection(self, frame: Frame) -> bool:
        return bool(sightings(frame))

    def choices(self, company: Company, item: Document) -> dict[str, Collection[str] | None]:
        return {"of": company.entities if str(item.get("stimulus", "saw")) in _OF_ENTITIES else None}


def _stimuli_of(project: Project) -> dict[str, tuple[str, Stimulus]]:
    """Those that can be expected, each after its kind of event. A project's own goes by its sense's name."""
    return {
        name if name in BUILT_IN_KINDS else kind.stimulus.sense: (name, kind.stimulus)
        for name, kind in event_kinds(project).items()
        if kind.stimulus and kind.stimulus.expectation
    }


@cache
def _with_choices(stimuli: tuple[str, ...]) -> type[StimulusFact]:
    note = Meta(description="What its senses report.")
    choice = Annotated[Literal[stimuli], note, labelled("What happened")]  # type: ignore[valid-type]
    return with_fields(StimulusFact, [("stimulus", choice, "saw")])
