"""Who takes part in a scenario, and where: all that its inputs and expectations can name."""

from collections.abc import Iterator
from typing import NamedTuple

from behaviours.assets.problems import unknown
from behaviours.engine.plan import PartPlan
from behaviours.keys.declarations import KeySpec
from levels.level import Level
from runtime.debugging.outline import is_node
from runtime.features.combat.weapons import abilities_of
from runtime.project.loading import AgentSpec

# A field, and what is wrong with it.
Faults = Iterator[tuple[str, str]]


class Company(NamedTuple):
    """The level and the agents of a scenario: all that its inputs and expectations can name."""

    level: Level
    specs: dict[str, AgentSpec]

    @property
    def entities(self) -> list[str]:
        return [*self.specs, *self.level.things]

    @property
    def outcomes(self) -> list[str]:
        """How its game can end. The first is a win."""
        if match := self.level.match:
            return [*(f"won by {team}" for team in match.teams), "drawn"]
        return ["won", "lost"] if self.level.objective or self.level.missions else []

    @property
    def has_one_map(self) -> bool:
        """A match with a generator has another for each seed and round."""
        return not (self.level.match and self.level.is_generated)

    def nodes_of(self, agent: str) -> list[PartPlan]:
        plan = self.specs[agent].plan if agent in self.specs else None
        return list(filter(is_node, plan.parts.values())) if plan else []

    def keys_of(self, agent: str) -> dict[str, KeySpec]:
        """Those of its own tree. A subtree's are that subtree's business."""
        plan = self.specs[agent].plan if agent in self.specs else None
        keys = plan.keys.items() if plan else ()
        return {label: spec for label, spec in keys if "/" not in label and "@" not in label}

    def agent_faults(self, field: str, name: str) -> Faults:
        if name in self.level.agents and name not in self.specs:
            yield field, f'{name} is in the level, but "only" leaves it out'
        elif name not in self.specs:
            yield field, unknown("agent", name, self.specs)

    def entity_faults(self, field: str, name: str) -> Faults:
        if name not in self.level.things:
            yield from self.agent_faults(field, name)

    def ability_faults(self, agent: str, name: str) -> Faults:
        if name not in (own := abilities_of(self.specs[agent])):
            yield "ability", unknown(f"ability of {agent}", name, own)

    def value_faults(self, spec: KeySpec, raw: object) -> Faults:
        try:
            value = spec.type.coerce(raw)
        except ValueError as error:
            yield "value", str(error)
        else:
            if spec.type.name == "actor" and value is not None:
                yield from self.entity_faults("value", value)
