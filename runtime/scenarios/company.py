"""Who takes part in a scenario, and where: all that its inputs and expectations can name."""

from collections.abc import Iterator
from typing import NamedTuple

from behaviours.assets.problems import unknown
from behaviours.engine.plan import PartPlan
from behaviours.keys.declarations import KeySpec
from behaviours.projects.specs import AgentSpec
from levels.level import Level
from runtime.debugging.outline import is_node
from runtime.project.project import Project

# A field, and what is wrong with it.
Faults = Iterator[tuple[str, str]]


class Company(NamedTuple):
    """The level and the agents of a scenario: all that its inputs and expectations can name."""

    project: Project
    level: Level
    specs: dict[str, AgentSpec]
    outcomes: list[str]  # How its game can end. The first is a win.

    @property
    def entities(self) -> list[str]:
        return [*self.specs, *self.level.things]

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

    def place_faults(self, field: str, place: str | tuple[float, float]) -> Faults:
        if isinstance(place, str):
            yield from self.entity_faults(field, place)
        elif not self.level.grid.holds(*place):
            yield field, f"the point is {self.level.grid.blocker(*place)}"

    def value_faults(self, spec: KeySpec, raw: object) -> Faults:
        try:
            value = spec.type.coerce(raw)
        except ValueError as error:
            yield "value", str(error)
        else:
            if spec.type.name == "actor" and value is not None:
                yield from self.entity_faults("value", value)
