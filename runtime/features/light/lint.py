"""Lamps and torches that cannot work as set, and settings that lighting leaves with no effect."""

from collections.abc import Collection, Iterator

from behaviours.assets.problems import Report, unknown
from behaviours.projects.specs import AgentSpec, Layer, origin
from levels.level import Level
from runtime.features.light.archetype_fields import LightUser
from runtime.features.light.loading import light_of, switches_among
from runtime.features.light.thing_fields import Lamp
from runtime.features.things.assets import THING
from runtime.features.things.compiling import kind_named, place_of
from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class LightLint(Lint):
    """The checks of lamps, torches and lit levels."""

    def check_archetype(self, spec: AgentSpec, layers: list[Layer]) -> None:
        if (torch := LightUser.of(spec.archetype).carried_light) and torch.key:
            known = switches_among(spec.plan.keys.values()) if spec.plan else []
            if torch.key not in known:
                message = f"it never shines: {unknown('bool key', torch.key, known)}"
                self.report.warn(*origin(layers, "carried_light", "key"), message)

    def check_level(self, loaded: LoadedLevel) -> None:
        level = loaded.level
        for own, agent in level.agents.items():
            if "carried_light" in agent.overrides:
                self.check_archetype(loaded.specs[own], [(level.file, agent.place, agent.overrides)])
        if level.lighting and level.daylight and "night_sight" in level.document["daylight"]:
            message = "the level has lighting, whose dark_range counts instead"
            self.report.warn(level.file, ("daylight", "night_sight"), message)
        for index, zone in enumerate(() if level.lighting else level.zones.values()):
            for field in (field for field in ("ambient", "sky") if getattr(zone, field) is not None):
                self.report.warn(level.file, ("zones", index, field), "the level has no lighting")
        self._check_lamps(level)

    def _check_lamps(self, level: Level) -> None:
        lamps = []
        for index, thing in enumerate(level.things.values()):
            kind = kind_named(self.project, thing.type, Report()) if thing.type else None
            if kind and Lamp.of(kind.fields).light:
                lamps.append(thing.id)
            elif thing.light_reach is not None:
                self.report.warn(level.file, ("things", index, "light_reach"), "it gives no light")
        if lamps and not level.lighting:
            self.report.warn(
                level.file, ("lighting",), f"the level has no lighting, so {lamps[0]} gives no light"
            )

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        for name in self.project.library.names(THING.folder):
            kind = kind_named(self.project, name, Report())
            if kind and (light := light_of(self.project, kind, self.report)):
                key = light.fields.doused_key
                if key and not (light.when and key in light.when.reads):
                    message = f"its light does not depend on {key}, so dousing leaves it shining"
                    self.report.warn(*place_of(kind, "light", "doused_key"), message)

    def keys_written(self, specs: Collection[AgentSpec]) -> Iterator[str]:
        """A player's command works the torch by its key."""
        torches = (LightUser.of(spec.archetype).carried_light for spec in specs if spec.archetype.player)
        return (torch.key for torch in torches if torch and torch.key)
