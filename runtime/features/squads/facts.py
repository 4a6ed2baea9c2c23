"""How a scenario chooses a squad."""

from collections.abc import Iterator

from behaviours.assets.files import Document
from runtime.features.squads.choosing import places_in, usual_squad, why_refused
from runtime.features.squads.commands import ChooseSquad
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from runtime.scenarios.company import Company
from runtime.scenarios.support import ScenarioSupport
from runtime.world.command import Command


class SquadSupport(ScenarioSupport):
    """This feature's part in scenarios."""

    def is_switched_off(self, project: Project, kind: type[Command]) -> bool:
        levels = (one for file, one in project.documents.items() if LEVEL.holds(file))
        return kind is ChooseSquad and not any(level.get("squad_size") for level in levels)

    def has_no_use(self, company: Company, kind: type[Command]) -> bool:
        return kind is ChooseSquad and not places_in(company.level)

    def input_faults(self, command: Command, company: Company) -> Iterator[tuple[str, str]]:
        if isinstance(command, ChooseSquad) and (
            why := why_refused(company.level, company.specs, command.units)
        ):
            yield "units", why

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        return {"units": usual_squad(company.level, company.specs)} if kind == ChooseSquad.__name__ else {}
