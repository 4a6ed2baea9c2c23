"""The command by which a level begins with what was carried from the one before."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import field

from behaviours.assets.annotations import labelled, naming
from runtime.features.campaign.game_fields import Carried, Items
from runtime.features.campaign.systems import CarriedKeys
from runtime.features.missions.systems import carry
from runtime.world.command import Command
from runtime.world.world import World


class CarryIn(Command, frozen=True):
    """Gives the players items, and sets carried keys, as if they came from the level before."""

    items: Annotated[Items, naming("mission_items", "How many of each item the players bring.")] = field(
        default_factory=dict
    )
    keys: Annotated[dict[str, Any], labelled("Carried keys")] = field(default_factory=dict)

    def apply(self, world: World) -> None:
        held, cause = CarriedKeys.find(world), world.log.end - 1
        world.update_state(brought=Carried(self.items, self.keys))
        for item, count in self.items.items():
            carry(world, item, count)
        for name, key in sorted(held.keys.items()) if held else ():
            if name in self.keys:
                with suppress(ValueError):  # An update has changed its type, so it starts at its default.
                    key.set(key.spec.type.coerce(self.keys[name]), cause)
