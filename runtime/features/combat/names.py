"""Where files name an ability."""

from collections.abc import Iterator

from behaviours.assets.problems import Report
from runtime.features.combat.abilities import read_ability
from runtime.names.naming import Naming
from runtime.project.project import Project
from runtime.scenarios.names import item_fields


class CombatNaming(Naming):
    """What combat's fields, keys and functions name."""

    fields = {"scenarios": item_fields(ability="abilities")}
    agent_fields = {("abilities",): "abilities"}
    own_keys = {"self.weapon": "abilities"}
    functions = {"range_of": "abilities", "cooldown_left": "abilities"}

    def namesakes(self, project: Project, kind: str, name: str) -> Iterator[str]:
        ability = read_ability(project.library, name, "", (), Report()) if kind == "abilities" else None
        if ability and not ability.noise_kind and (ability.noise or ability.landing_noise):
            yield "noises"
