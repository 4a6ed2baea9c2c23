"""The RPG's commands as a scenario's inputs."""

from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from runtime.features.rpg import commands
from runtime.features.rpg.character import SLOTS
from runtime.features.rpg.rules import rules_of
from runtime.project import settings
from runtime.project.project import Project
from runtime.scenarios.company import Company
from runtime.scenarios.support import ScenarioSupport
from runtime.world.command import Command


class RpgSupport(ScenarioSupport):
    """The RPG's part in scenarios."""

    def is_switched_off(self, project: Project, kind: type[Command]) -> bool:
        return kind.__module__ == commands.__name__ and "rpg" not in project.documents.get(settings.FILE, {})

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        wears = item.get("type") in (commands.Equip.__name__, commands.Unequip.__name__)
        return {"slot": list(SLOTS)} if wears else {}

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        rules = rules_of(company.project, Report())
        talent = next(iter(rules.talents), "") if rules else ""
        slot = 0 if kind == commands.SetBar.__name__ else "weapon"
        return {"character": {}, "item": 0, "items": [0], "slot": slot, "talent": talent}
