"""How a scenario starts a level with things carried."""

from collections.abc import Iterator

from behaviours.assets.problems import Report, unknown
from runtime.features.campaign.commands import CarryIn
from runtime.features.campaign.order import has_order
from runtime.features.campaign.project_fields import CampaignSettings
from runtime.features.missions.loading import world_keys
from runtime.project.project import Project
from runtime.scenarios.company import Company
from runtime.scenarios.support import ScenarioSupport
from runtime.world.command import Command


class CampaignSupport(ScenarioSupport):
    """This feature's part in scenarios."""

    def is_switched_off(self, project: Project, kind: type[Command]) -> bool:
        return kind is CarryIn and not has_order(project)

    def input_faults(self, command: Command, company: Company) -> Iterator[tuple[str, str]]:
        if not isinstance(command, CarryIn):
            return
        carried = CampaignSettings.of(company.project.settings(Report())).carried_keys
        keys = world_keys(
            company.project, company.level, [one.plan for one in company.specs.values() if one.plan]
        )
        for name, value in command.keys.items():
            if name not in carried:
                yield "keys", unknown("carried key", name, carried)
            elif name in keys:
                yield from (
                    ("keys", f"{name}: {fault}") for _, fault in company.value_faults(keys[name], value)
                )
