"""The RPG's commands as a scenario's inputs, and what one can expect of a quest."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.annotations import naming
from behaviours.assets.files import Document
from behaviours.assets.problems import Report, unknown
from runtime.features.rpg import quests, town_commands
from runtime.features.rpg.archetype_fields import CreatureField
from runtime.features.rpg.character import SLOTS
from runtime.features.rpg.commands import SetBar
from runtime.features.rpg.item_commands import Equip, Unequip
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.town_rows import QUESTS, QuestState
from runtime.features.rpg.town_rules import town_of
from runtime.features.rpg.traits import RpgTraits
from runtime.plugins.discovery import feature_of
from runtime.project import settings
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import Fact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport
from runtime.world.command import Command


class QuestFact(Fact, frozen=True, kw_only=True):
    """The fact that one of the town's quests stands so."""

    type_name, title, order = "quest", "A quest is in a state", 66

    quest: Annotated[str, naming(QUESTS, "A row of the quests table.")]
    stands: Annotated[QuestState, Meta(description="How it stands for the hero.")] = "done"

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return bool(_rows(company)["quest"])

    def faults(self, company: Company) -> Faults:
        if self.quest not in (known := _rows(company)["quest"]):
            yield "quest", unknown("quest", self.quest, known)

    def words(self, company: Company) -> str:
        return f"the quest {self.quest} is {self.stands}"

    def probe(self, company: Company) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            rpg = RpgTraits.of(frame.world)
            holds = rpg.town and quests.state_of(rpg.town, rpg.character, self.quest) == self.stands
            return since if holds else None

        return probe

    def found(self, frame: Frame) -> str:
        rpg = RpgTraits.of(frame.world)
        assert rpg.town
        return f"the quest {self.quest} was {quests.state_of(rpg.town, rpg.character, self.quest)}"


def _rows(company: Company) -> dict[str, list[str]]:
    """By the field of an input or a fact, the town's names that it can hold."""
    town = town_of(company.project)
    return {
        "quest": list(town.quests) if town else [],
        "ware": list(town.wares) if town else [],
        "person": [own for own, one in company.specs.items() if CreatureField.of(one.archetype).townsperson],
    }


class RpgSupport(ScenarioSupport):
    """The RPG's part in scenarios."""

    def is_switched_off(self, project: Project, kind: type[Command]) -> bool:
        setting = "town" if kind.__module__ == town_commands.__name__ else "rpg"
        return feature_of(kind) == "rpg" and setting not in project.documents.get(settings.FILE, {})

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        wears = item.get("type") in (Equip.__name__, Unequip.__name__)
        return (
            {"slot": list(SLOTS)}
            if wears
            else {field: own for field, own in _rows(company).items() if field in item}
        )

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        rules = rules_of(company.project, Report())
        talent = next(iter(rules.talents), "") if rules else ""
        slot = 0 if kind == SetBar.__name__ else "weapon"
        town = {field: next(iter(names), "") for field, names in _rows(company).items()}
        return town | {
            "floor": 1,
            "number": 1,
            "character": {},
            "item": 0,
            "items": [0],
            "slot": slot,
            "talent": talent,
        }
