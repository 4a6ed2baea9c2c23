"""What a player does with items, and the studio's way to make one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec.structs import replace

from behaviours.assets.annotations import labelled, naming
from behaviours.assets.problems import unknown
from behaviours.keys.types import Point, checked_point
from runtime.features.rpg import ground, hero, loot
from runtime.features.rpg.commanding import hero_named, rpg_in
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.rows import QUALITIES, Quality
from runtime.world.command import Command

if TYPE_CHECKING:
    from runtime.world.world import World


class Equip(Command, frozen=True):
    """Wears or wields an item from the inventory: by default, in the first slot that is free."""

    is_input = True

    agent: str
    item: Annotated[int, labelled("Item's number")]
    slot: str | None = None

    def apply(self, world: World) -> None:
        hero.equip(hero_named(world, self.agent)[0], self.item, self.slot)


class Unequip(Command, frozen=True):
    """Puts what is in a slot back in the inventory."""

    is_input = True

    agent: str
    slot: str

    def apply(self, world: World) -> None:
        hero.unequip(hero_named(world, self.agent)[0], self.slot)


class Consume(Command, frozen=True):
    """Uses up an item, such as a flask."""

    is_input = True

    agent: str
    item: Annotated[int, labelled("Item's number")]

    def apply(self, world: World) -> None:
        hero.consume(*hero_named(world, self.agent), self.item)


class Discard(Command, frozen=True):
    """Destroys items in the inventory."""

    is_input = True

    agent: str
    items: Annotated[tuple[int, ...], labelled("Items' numbers")]

    def apply(self, world: World) -> None:
        rpg, unwanted = hero_named(world, self.agent)[0], set(self.items)
        rpg.inventory = [item for item in rpg.inventory if item.id not in unwanted]


class DropItems(Command, frozen=True):
    """Puts items from the inventory on the ground, where they can be picked up again."""

    is_input = True

    agent: str
    items: Annotated[tuple[int, ...], labelled("Items' numbers")]

    def apply(self, world: World) -> None:
        ground.put_down(*hero_named(world, self.agent), self.items)


class PickUpItem(Command, frozen=True):
    """Picks up an item that lies within reach."""

    is_input = True

    agent: str
    item: Annotated[int, labelled("Item's number")]

    def apply(self, world: World) -> None:
        ground.pick_up(*hero_named(world, self.agent), self.item)


class SpawnItem(Command, frozen=True):
    """Drops an item. What is not given is rolled, and `stats` take the place of those that would be."""

    point: Point
    base: Annotated[str | None, naming("items", "By default, any."), labelled("Item")] = None
    quality: Quality | None = None
    level: int | None = None
    stats: Annotated[dict[str, float] | None, naming("stats", "In place of those that would be rolled.")] = (
        None
    )

    def apply(self, world: World) -> None:
        rpg, at = rpg_in(world), checked_point(self.point)
        if self.quality not in (None, *QUALITIES):
            raise ValueError(unknown("quality", str(self.quality), QUALITIES))
        if self.level is not None and not 1 <= self.level <= 1000:
            raise ValueError("an item's level is from 1 to 1000")
        if blocker := world.grid.blocker(*at):
            raise ValueError(f"it would lie {blocker}")
        for name in (name for name in self.stats or () if name not in rpg.rules.stats):
            raise ValueError(unknown("stat", name, rpg.rules.stats))
        if not all(abs(amount) <= 1e9 for amount in (self.stats or {}).values()):
            raise ValueError("a stat's amount is from -1e9 to 1e9")
        if self.base is not None and self.base not in rpg.rules.items:
            raise ValueError(unknown("item", self.base, rpg.rules.items))
        level = self.level or RpgState.of(world.game_state).monster_level
        item = loot.roll_item(rpg.rules, rpg.dice, rpg.character.items_made, level, self.quality, self.base)
        hero.drop(
            rpg,
            item
            if self.stats is None
            else replace(item, stats=msgspec.convert(self.stats, dict[str, float])),
            at,
            world.log.end - 1,
        )
