"""Coins, prices and stock; buying, selling and buying back."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import TYPE_CHECKING

from msgspec.structs import replace

from behaviours.assets.problems import unknown
from behaviours.engine.dice import Dice
from behaviours.projects.specs import AgentSpec
from runtime.features.rpg import loot
from runtime.features.rpg.character import Character, Coins, Item, Sale, with_ledger
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.rows import QUALITIES, Base
from runtime.features.rpg.rules import Rules
from runtime.features.rpg.town_rows import Ware
from runtime.features.rpg.town_rules import Town

if TYPE_CHECKING:
    from runtime.features.rpg.systems import Rpg
    from runtime.world.entities import Agent

_SALES_KEPT = 12
_MOST_PILES = 60
_REACH = 2.0  # Metres from which coins are picked up.


def price_of(town: Town, rules: Rules, item: Item) -> int:
    """What a trader asks. A consumable is the same at any level, and so is its price."""
    options, row = town.options, rules.items.get(item.base, Base())
    growth = 1 if item.type == "consumable" else 1 + options.price_growth * (item.level - 1)
    quality = math.prod([options.quality_price] * QUALITIES.index(item.quality))
    return max(1, round(row.price * growth * quality))


def offer_for(town: Town, rules: Rules, item: Item) -> int:
    """What a trader pays. It is never more than the price, so no profit can be made in a circle."""
    return math.ceil(price_of(town, rules, item) * town.options.sell_share)


def is_trader(town: Town, spec: AgentSpec) -> bool:
    return any(ware.seller in spec.lineage for ware in town.wares.values())


def bases_of(rules: Rules, ware: Ware, level: int) -> list[str]:
    """The kinds of item that it can be, for a hero of that level."""
    if ware.item:
        return [ware.item]
    return [
        name
        for name, row in rules.items.items()
        if row.level <= level
        and row.unique == (ware.quality == "unique")
        and (row.type in ware.types if ware.types else row.type != "consumable")
    ]


def stock_of(town: Town, rules: Rules, character: Character, seller: AgentSpec) -> dict[str, Item]:
    """By a name such as "blades 2". It follows from the character alone, so loading again changes nothing."""
    stock, bought = {}, _bought(character)
    for name, ware in town.wares.items():
        if ware.seller not in seller.lineage or character.level < ware.level:
            continue
        dice = Dice(0, f"{name} {_delivery(character)} {character.name}")
        bases = dice.shuffled(bases_of(rules, ware, character.level))
        for index in range(ware.count if bases else 0):
            item = loot.roll_item(rules, dice, 0, character.level, ware.quality, bases[index % len(bases)])
            if (key := f"{name} {index + 1}") not in bought:
                stock[key] = item
    return stock


def buy(rpg: Rpg, town: Town, seller: Agent, key: str) -> None:
    """This and the next two raise `ValueError`."""
    character = rpg.character
    if key not in (stock := stock_of(town, rpg.rules, character, seller.spec)):
        raise ValueError(unknown("ware", key, stock))
    item = replace(stock[key], id=character.items_made)
    character = _charged(town, character, price := price_of(town, rpg.rules, item))
    if not town.wares[key.rpartition(" ")[0]].endless:
        character = with_ledger(character, delivery=_delivery(character), bought=(*_bought(character), key))
    _hand_over(rpg, replace(character, items_made=item.id + 1), item, price)


def sell(rpg: Rpg, town: Town, ids: Collection[int]) -> None:
    wanted, ledger = set(ids), rpg.character.ledger
    sales = [Sale(item, offer_for(town, rpg.rules, item)) for item in rpg.inventory if item.id in wanted]
    if missing := wanted - {sale.item.id for sale in sales}:
        raise ValueError(f"it carries no item {min(missing)}")
    if not sales:
        raise ValueError("no item is given")
    rpg.inventory = [item for item in rpg.inventory if item.id not in wanted]
    paid = sum(sale.price for sale in sales)
    rpg.world.update_state(
        hero=with_ledger(rpg.character, coins=ledger.coins + paid, sold=(*ledger.sold, *sales))
    )
    what = sales[0].item.title if len(sales) == 1 else f"{len(sales):,} items"
    rpg.world.show("sold", what, paid, rpg.world.log.end - 1)


def buy_back(rpg: Rpg, town: Town, own: int) -> None:
    sold = rpg.character.ledger.sold
    if (sale := next((one for one in sold if one.item.id == own), None)) is None:
        raise ValueError(f"item {own} is not among those that can be bought back")
    character = _charged(town, rpg.character, sale.price)
    left = tuple(one for one in sold if one is not sale)
    _hand_over(rpg, with_ledger(character, sold=left), sale.item, sale.price)


def sales_kept(character: Character) -> tuple[Sale, ...]:
    """What can still be bought back after a trip below: the dearest, so that junk pushes out no mistake."""
    return tuple(sorted(character.ledger.sold, key=lambda sale: sale.price)[-_SALES_KEPT:])


def drop_coins(rpg: Rpg, town: Town, slain: Agent, experience: float) -> None:
    """With dice of its own, so that the same items drop with or without a currency."""
    world, options = rpg.world, town.options
    dice = Dice(world.seed, f"coins {slain.id} {world.frame}")
    is_lucky = dice.uniform(0, 100) < options.drop_chance or rpg.sheets[slain.id].creature.rarity != "normal"
    if is_lucky and (amount := math.ceil(experience * options.drop_share * dice.uniform(0.5, 1.5))):
        piles = RpgState.of(world.game_state).coins or ()
        if len(piles) >= _MOST_PILES:  # The oldest joins the new one, so that none is lost.
            amount, piles = amount + piles[0].amount, piles[1:]
        world.update_state(coins=(*piles, Coins(amount, slain.at)))


def pick_up_coins(rpg: Rpg, agent: Agent) -> None:
    piles, at = RpgState.of(rpg.world.game_state).coins or (), agent.at
    if amount := sum(pile.amount for pile in piles if math.dist(pile.at, at) <= _REACH):
        rpg.world.update_state(
            coins=tuple(pile for pile in piles if math.dist(pile.at, at) > _REACH),
            hero=with_ledger(rpg.character, coins=rpg.character.ledger.coins + amount),
        )
        rpg.world.show("coins", str(amount), at, None)


def _delivery(character: Character) -> str:
    """Traders restock when this changes."""
    return f"{character.level} {character.deepest}"


def _bought(character: Character) -> tuple[str, ...]:
    return character.ledger.bought if character.ledger.delivery == _delivery(character) else ()


def _charged(town: Town, character: Character, price: int) -> Character:
    if (coins := character.ledger.coins) < price:
        raise ValueError(f"it costs {price:,} {town.options.currency}, and the hero has {coins:,}")
    return with_ledger(character, coins=coins - price)


def _hand_over(rpg: Rpg, character: Character, item: Item, price: int) -> None:
    rpg.inventory = [*rpg.inventory, item]
    rpg.world.update_state(hero=character)
    rpg.world.show("bought", item.title, price, rpg.world.log.end - 1)
