"""Bringing in an agent."""

from collections.abc import Mapping
from typing import Any

from behaviours import Point, param
from behaviours.assets.problems import Report, unknown
from behaviours.engine.declaring import Param, asset_param, bound_key
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import Asset
from runtime.features.spawning.newcomers import keys_of, spec_of_archetype, starting_value
from runtime.features.spawning.spawner import Spawner
from runtime.project.project import Project
from runtime.snapshots.entities import EntityView
from runtime.world import population
from runtime.world.entities import Agent


class Spawn(Spawner):
    """Adds an agent of an archetype, and succeeds at once. It fails at either of its limits."""

    icon = "account-plus"
    search_words = "spawn, summon, reinforcements, call in, create, backup, wave, instantiate, new agent"
    label = "{archetype}, {most_alive} at once"

    archetype: Asset = asset_param("archetypes", doc="What kind of agent.")
    team: str = param("", doc="With none, its archetype's.", among="teams")
    patrol: str = param("", doc="The patrol that it walks.", among="patrols")
    keys: Any = Param(
        role="ports", default=None, doc="What the newcomer's keys start with.", title="Its starting keys"
    )

    @classmethod
    def port_keys(cls, project: Project, given: Mapping[str, Any]) -> dict[str, KeySpec]:
        """For the inspector."""
        name = given.get("archetype")
        return keys_of(spec_of_archetype(project, name, Report())) if isinstance(name, str) else {}

    @property
    def what(self) -> str:
        return self.archetype

    def make(self, own_id: str, at: Point) -> EntityView:
        world, report = self.agent.world, Report()
        spec = spec_of_archetype(world.project, self.archetype, report)
        report.raise_errors()
        assert spec is not None
        declared = keys_of(spec)
        self._values = {name: starting_value(declared, name, raw) for name, raw in self._given().items()}
        for name, value in self._values.items():
            if declared[name].type.name == "actor" and value is not None and value not in world.entities:
                raise ValueError(unknown("entity", value, world.entities))
        place = population.room_near(world, at, spec.archetype.radius)
        fields = {"id": own_id, "archetype": self.archetype, "at": list(place), "facing": self.agent.facing}
        chosen = {"team": self.team, "patrol": self.patrol}
        return population.spawn_as(world, fields | {name: one for name, one in chosen.items() if one})

    def settle(self, newcomer: EntityView, cause: int) -> None:
        """The keys are no part of its fields, so that an edit can rename them while it lives."""
        assert isinstance(newcomer, Agent)
        for name, value in self._values.items():
            newcomer.fill(name, value, cause)

    def _given(self) -> dict[str, Any]:
        """One that comes from an unset key is left out."""
        given = {
            name: self.mind.keys[label].value if (label := bound_key(raw)) else raw
            for name, raw in (self.keys or {}).items()
        }
        return {name: value for name, value in given.items() if value is not None}
