"""How light it is at any place, in the present and the past."""

import math
from typing import NamedTuple

import numpy as np

from behaviours.assets.problems import Report
from behaviours.assets.wording import listed
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from behaviours.senses.sight_settings import Sight
from levels.grid import Grid
from levels.level import Level
from levels.lighting import Lighting
from runtime.features.light.archetype_fields import LightUser, Torch
from runtime.features.light.game_fields import DroppedTorch, LightState
from runtime.features.light.loading import CompiledLight, light_of
from runtime.features.light.sources import NO_SOURCES, Numbers, Sources, flame_of, numbers_of
from runtime.features.senses.blocking import blocking_tile, tile_words
from runtime.features.senses.concealment import Concealment
from runtime.features.things.traits import ThingTraits
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot

_STEPS = 20  # A watcher's least range is rounded up to a twentieth, so that sight makes few passes.
_FAINT = 0.005  # Why names no source that adds less.
_WORTH_TELLING = 0.05  # Nor any, out or shaded, that would add less than this.


class _Lamps(NamedTuple):
    """The lamps that shine, as they were worked out for a grid."""

    grid: Grid
    sources: Sources


class LightTraits(Concealment):
    """The light of a level that has lighting. Each point's is exact, so what is drawn decides nothing."""

    settings: Lighting

    def __init__(self, world: Snapshot) -> None:
        super().__init__(world)
        self.bearers: dict[str, Torch] = {}  # Some may have left the world.
        self._shining: set[str] | None = None
        self._lamps: _Lamps | None = None
        self._placed: object = None  # The things that `lights` are of.

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return loaded.level.lighting is not None

    def adopt(self) -> None:
        level = self.world.level
        assert level.lighting is not None
        self.settings = level.lighting
        self.ambient, self.sky = (_by_tile(level, field) for field in ("ambient", "sky"))
        self._lights: dict[str, CompiledLight] | None = None  # Things are adopted after this.
        self.forget_lamps()

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        if torch := LightUser.of(spec.archetype).carried_light:
            self.bearers[agent.id] = torch
        else:
            self.bearers.pop(agent.id, None)

    def follow_game_state(self) -> None:
        self.forget_lamps()
        self._shining = self._read_lamps()  # Now, while a recorded snapshot is at the start of its frame.

    def forget_lamps(self) -> None:
        self._shining = self._lamps = None

    @property
    def lights(self) -> dict[str, CompiledLight]:
        """Of each thing that is a lamp, lit or not."""
        things = ThingTraits.find(self.world)
        if self._lights is None or (things and things.placed is not self._placed):
            self._placed = placed = things.placed if things else {}
            kinds = {thing.kind.name: thing.kind for thing in placed.values()}
            by_kind = {name: light_of(self.world.project, kind, Report()) for name, kind in kinds.items()}
            self._lights = {
                own: light.reaching(one.placement.light_reach)
                for own, one in placed.items()
                if (light := by_kind[one.kind.name])
            }
        return self._lights

    @property
    def shining(self) -> set[str]:
        """The lamps that are lit."""
        if self._shining is None:
            self._shining = self._read_lamps()
        return self._shining

    def _read_lamps(self) -> set[str]:
        return set(filter(self.shines, self.lights))

    def shines(self, lamp: str) -> bool:
        return lamp in self.world.entities and ThingTraits.of(self.world).passes(lamp, self.lights[lamp].when)

    def flame(self, lamp: str) -> Point:
        thing = ThingTraits.of(self.world).placed[lamp].placement
        return flame_of(self.world.grid, thing.at, thing.facing)

    @property
    def lamps(self) -> Sources:
        """It is the same object until a lamp or the grid changes."""
        if self._lamps is None or self._lamps.grid is not self.world.grid:
            names = sorted(self.shining)
            places = np.array([self.flame(own) for own in names], np.float64).reshape(-1, 2)
            numbers = numbers_of([self.lights[own].fields for own in names])
            self._lamps = _Lamps(self.world.grid, Sources.of(names, places, numbers))
        return self._lamps.sources

    def is_lit(self, agent: AgentView) -> bool:
        """Whether it carries a light that is shining."""
        if (torch := self.bearers.get(agent.id)) is None:
            return False
        if torch.key:
            return agent.value_of(torch.key) is True
        return torch.lit != (agent.id in (LightState.of(self.world.game_state).torches_switched or ()))

    @property
    def lit_bearers(self) -> list[AgentView]:
        agents = self.world.agents
        return [agent for own in sorted(self.bearers) if (agent := agents.get(own)) and self.is_lit(agent)]

    @property
    def dropped(self) -> tuple[DroppedTorch, ...]:
        return LightState.of(self.world.game_state).torches_dropped or ()

    @property
    def torches(self) -> Sources:
        """Those that are carried or dropped."""
        bearers, dropped = self.lit_bearers, self.dropped
        if not (bearers or dropped):
            return NO_SOURCES
        grid = self.world.grid
        places = [flame_of(grid, one.at, one.facing) if one.placement.mounted else one.at for one in bearers]
        return Sources.of(
            [f"{one.id}'s torch" for one in bearers]
            + [f"the torch that {one.bearer} dropped" for one in dropped],
            np.array(places + [one.at for one in dropped], np.float64),
            numbers_of([self.bearers[one.id] for one in bearers] + [one.torch for one in dropped]),
        )

    @property
    def day(self) -> float:
        """The light of the sky. A level with no cycle of day and night has only its ambient light."""
        return self.world.light if self.world.level.daylight else 0.0

    def ambient_at(self, points: Numbers) -> Numbers:
        columns, rows = points.T.astype(np.intp)
        tiles = np.ravel_multi_index((rows, columns), self.ambient.shape, mode="clip")
        ambient: Numbers = self.ambient.take(tiles)
        return ambient + (1 - ambient) * self.sky.take(tiles) * day if (day := self.day) else ambient

    def levels_at(self, points: Numbers, from_lamps: Numbers | None = None) -> Numbers:
        """The light at each, from 0 to 1. `from_lamps` is their part of it, if that is known."""
        points, grid = np.ascontiguousarray(points, np.float64), self.world.grid
        if from_lamps is None:
            from_lamps = self.lamps.cast(grid, points)[:, 0]
        return np.minimum(1.0, self.ambient_at(points) + from_lamps + self.torches.cast(grid, points)[:, 0])

    def light_at(self, point: Point) -> float:
        return float(self.levels_at(np.array([point], np.float64))[0])

    def factors(self, levels: Numbers) -> tuple[Numbers, Numbers]:
        """On the range from which one is seen in that much light, and on the rise of suspicion."""
        settings = self.settings
        dark = 1 - np.minimum(1.0, levels / settings.full_light)
        return 1 - (1 - settings.dark_range) * dark, 1 - (1 - settings.dark_rate) * dark

    def range_factors_at(self, points: Numbers) -> Numbers:
        return self.factors(self.levels_at(points))[0]

    def least_factors(self, watcher: AgentView, sight: Sight) -> tuple[float, float]:
        settings, share = self.settings, LightUser.of(watcher.spec.archetype).sees_in_dark
        on_range = min(1.0, max(share, settings.notice_within / sight.range if sight.range else 0.0))
        return (
            math.ceil(on_range * _STEPS - 1e-9) / _STEPS if on_range > settings.dark_range else 0.0,
            share if share > settings.dark_rate else 0.0,
        )

    def why_concealed(self, entity: EntityView) -> str:
        light = self.light_at(entity.at)
        return f"the light there was {round(light, 2):g}" if light < self.settings.full_light else ""

    def behind_concealment(self, entity: EntityView) -> list[tuple[str, list[int]]]:
        """The lamps that would light it most, if they were lit or nothing cast a shadow."""
        world, at, found = self.world, entity.at, list[tuple[float, str, list[int]]]()
        if not self.why_concealed(entity):
            return []
        for lamp, light in self.lights.items():
            flame, shine = self.flame(lamp), light.fields
            if lamp not in world.entities or math.dist(flame, at) >= shine.reach:
                continue
            source = Sources.of([lamp], np.array([flame], np.float64), numbers_of([shine]))
            share, tile = (
                source.unshaded_at(world.grid, at),
                blocking_tile(world.grid, world.grid.opaque, flame, at),
            )
            if tile and lamp in self.shining:
                found.append((share, f"It is shaded from {lamp} by {tile_words(world, tile)}.", []))
            elif not tile and lamp not in self.shining:
                writes = ThingTraits.of(world).writes_behind(lamp, [light.when])
                began = "" if writes else ", as it began"
                found.append((share, f"{lamp} is out{began}. It would add {share:.2f} there.", writes))
        told = [
            (text, writes) for share, text, writes in sorted(found, reverse=True) if share >= _WORTH_TELLING
        ]
        return told[:2]

    def why_shown(self, entity: EntityView) -> str:
        at, grid = entity.at, self.world.grid
        shares = sorted(self.lamps.each_at(grid, at) + self.torches.each_at(grid, at), reverse=True)
        parts = [f"{share:.2f} from {name}" for share, name in shares if share >= _FAINT]
        if len(parts) > 3:
            parts[2:] = [f"some from {len(parts) - 2} others"]
        if (ambient := self.ambient_at(np.array([at], np.float64))[0]) >= _FAINT:
            parts.append(f"{ambient:.2f} of ambient light")
        made_of = f": {listed(parts)}" if parts else ""
        return f"The light where {entity.id} stands is {round(self.light_at(at), 2):g}{made_of}."


def _by_tile(level: Level, field: str) -> Numbers:
    """One of the numbers that a zone can have in place of the level's. The smallest zone counts."""
    values = np.full(level.grid.tiles.shape, getattr(level.lighting, field), np.float64)
    for zone in sorted(level.zones.values(), key=lambda zone: -math.prod(zone.size)):
        if (value := getattr(zone, field)) is not None:
            values[zone.tiles] = value
    return values


TRAITS = (LightTraits,)
