"""Holds the world keys that are carried over, and says what the players take on."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from behaviours.keys.values import Key
from runtime.features.campaign.game_fields import CampaignState, Carried
from runtime.features.campaign.project_fields import CampaignSettings
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.loading import plans_of, world_keys
from runtime.features.missions.systems import keep_keys
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.world.feature import Feature

if TYPE_CHECKING:
    from runtime.world.world import World


class CarriedKeys(Feature):
    """The feature that holds those of the carried keys that this level has, whoever lives or dies."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.keys: dict[str, Key] = {}

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return bool(CampaignSettings.of(loaded.settings).carried_keys)

    def adopt(self) -> None:
        world, names = self.world, CampaignSettings.of(self.world.loaded.settings).carried_keys
        self.drop()
        specs = world_keys(world.project, world.level, plans_of(world.loaded)).values()
        kept = keep_keys(world, (spec for spec in specs if spec.name in names and not spec.is_trigger))
        self.keys = {key.spec.name: key for key in kept}

    def drop(self) -> None:
        self.world.engine.kept.difference_update(self.keys.values())


def carried_on(world: World) -> Carried:
    """A key that this level does not have goes on as it came."""
    brought, held = CampaignState.of(world.game_state).brought or Carried(), CarriedKeys.find(world)
    values = brought.keys | {name: key.value for name, key in (held.keys if held else {}).items()}
    names = CampaignSettings.of(world.loaded.settings).carried_keys
    items, left = MissionState.of(world.game_state).items, world.level.document.get("leaves_behind", ())
    return Carried(
        {item: count for item, count in items.items() if count > 0 and item not in left},
        {name: msgspec.to_builtins(values[name]) for name in names if name in values},
    )


FEATURES = (CarriedKeys,)
