"""What a scenario can expect of bodies and loads."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.annotations import labelled
from behaviours.assets.files import Document
from runtime.features.bodies.commands import BringRound, KnockOut, LootBody, PickUp, PutDown, WakeUp
from runtime.features.bodies.fact_base import BodiesFact
from runtime.features.bodies.state import bodies_of, loads_of
from runtime.features.bodies.traits import uses_bodies
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport
from runtime.world.command import Command
from runtime.world.entities import Agent


class UnconsciousFact(BodiesFact, frozen=True, kw_only=True):
    """The fact that an agent lies knocked out."""

    type_name, title, order = "unconscious", "An agent is unconscious", 71

    def words(self, company: Company) -> str:
        return f"{self.agent} is unconscious"

    def probe(self, company: Company) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            body = bodies_of(frame.world).get(self.agent)
            return since if body and not body.is_dead else None

        return probe


class WakingFact(BodiesFact, frozen=True, kw_only=True):
    """The fact that an agent comes round, or is woken."""

    type_name, title, order = "wakes", "An agent comes round", 72

    def words(self, company: Company) -> str:
        return f"{self.agent} comes round"

    def probe(self, company: Company) -> Probe:
        return self._event(("woke",), None)


class CarryingFact(BodiesFact, frozen=True, kw_only=True):
    """The fact that an agent is carrying a body or a portable thing."""

    type_name, title, order = "carrying", "An agent carries a body or a thing", 73

    load: Annotated[str, Meta(description="Its id. With none, any."), labelled("Body or thing")] = ""

    def own_faults(self, company: Company) -> Faults:
        if self.load:
            yield from company.entity_faults("load", self.load)

    def words(self, company: Company) -> str:
        return f"{self.agent} is carrying {self.load or 'something'}"

    def probe(self, company: Company) -> Probe:
        def holds(agent: Agent) -> bool:
            return (load := loads_of(agent.world).get(agent.id)) is not None and self.load in ("", load)

        return self._state(holds)


class HiddenBodyFact(BodiesFact, frozen=True, kw_only=True):
    """The fact that an agent's body is hidden in a thing."""

    type_name, title, order = "body_hidden", "An agent's body is hidden", 74

    def words(self, company: Company) -> str:
        return f"{self.agent}'s body is hidden"

    def probe(self, company: Company) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            body = bodies_of(frame.world).get(self.agent)
            return since if body and body.hidden_in else None

        return probe


class BodySupport(ScenarioSupport):
    """The part of bodies in scenarios."""

    refusable = (PickUp, PutDown, WakeUp, LootBody)

    def is_switched_off(self, project: Project, kind: type[Command]) -> bool:
        return kind in (*self.refusable, KnockOut, BringRound) and not uses_bodies(project)

    def input_faults(self, command: Command, company: Company) -> Faults:
        if isinstance(command, PickUp):
            yield from company.entity_faults("load", command.load)

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        return {"load": company.entities}

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        other = next((own for own in company.specs if own != agent), agent)
        return {"PickUp": {"load": other}, "WakeUp": {"target": other}, "LootBody": {"target": other}}.get(
            kind, {}
        )
