"""What a scenario can expect of an agent's abilities, and how it uses them."""

from typing import Annotated, get_args

from msgspec import Meta

from behaviours.assets.files import Document
from behaviours.assets.problems import unknown
from runtime.features.combat.commands import Block, Reload, Use, UseSights
from runtime.features.combat.defence import Outcome
from runtime.features.combat.weapons import abilities_of
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Probe
from runtime.scenarios.support import ScenarioSupport
from runtime.world.command import Command


class AbilityFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent uses a weapon or an ability."""

    type_name, title, order = "ability", "An agent uses an ability", 60

    ability: Annotated[str, Meta(description="One of its weapons or abilities.")]

    def own_faults(self, company: Company) -> Faults:
        return _ability_faults(company, self.agent, self.ability)

    def words(self, company: Company) -> str:
        return f"{self.agent} uses {self.ability}"

    def probe(self, company: Company) -> Probe:
        return self._event(("used",), (self.ability,))


class DefenceFact(AgentFact, frozen=True, kw_only=True):
    """The fact that a hit meets an agent's block or dodge."""

    type_name, title, order = "defence", "An agent blocks or dodges", 61

    result: Annotated[Outcome, Meta(description="What came of the hit.")] = "blocked"

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return any(one.is_defence for spec in company.specs.values() for one in abilities_of(spec).values())

    def words(self, company: Company) -> str:
        verbs = ("blocks a hit", "parries a hit", "dodges a hit", "has its guard broken")
        return f"{self.agent} {verbs[get_args(Outcome).index(self.result)]}"

    def probe(self, company: Company) -> Probe:
        return self._event((self.result,), None)


class CombatSupport(ScenarioSupport):
    """Combat's part in scenarios."""

    refusable = Use, Reload, Block, UseSights
    deaths = ("died",)

    def input_faults(self, command: Command, company: Company) -> Faults:
        if command.agent_id and isinstance(ability := getattr(command, "ability", None), str):
            yield from _ability_faults(company, command.agent_id, ability)

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        return {"ability": _abilities(company, str(item.get("agent")))}

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        return {"ability": next(iter(_abilities(company, agent)), "")}


def _abilities(company: Company, agent: str) -> list[str]:
    return list(abilities_of(company.specs[agent])) if agent in company.specs else []


def _ability_faults(company: Company, agent: str, name: str) -> Faults:
    if name not in (own := _abilities(company, agent)):
        yield "ability", unknown(f"ability of {agent}", name, own)
