"""A trader's panel."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from runtime.features.rpg import townsfolk, trade
from runtime.features.rpg.character import Item, Sale
from runtime.features.rpg.player.sheets.item_lists import ItemLists, stacked
from runtime.features.rpg.player.sheets.town_panel import Entry, ready_made
from runtime.features.rpg.town_commands import BuyBack, BuyItem, SellItems
from runtime.features.rpg.view.colours import QUALITY_COLOURS
from runtime.features.rpg.view.town import COIN
from runtime.player.drawing.panels import BAD

_IN_BULK = ("common", "magical")


class Trading(ItemLists):
    """The panel in which the hero buys, sells and buys back."""

    ICON = "scale-balance"
    TABS: ClassVar = {
        "Buy": "Sold out, until you gain a level or reach a new floor.",
        "Sell": "You carry nothing. What you wear is not for sale.",
        "Buy back": "What you sell can be had back here, for the same price.",
    }

    @property
    def title(self) -> str:
        return townsfolk.name_of_person(self.rpg.world.agents[self.subject])

    def make_rows(self) -> list[Callable[[], Entry]]:
        rpg = self.rpg
        if self.tab == "Buy":
            stock = trade.stock_of(self.town, rpg.rules, rpg.character, rpg.world.agents[self.subject].spec)
            return [partial(self._ware, key, item) for key, item in stock.items()]
        if self.tab == "Buy back":
            return [partial(self._sale, sale) for sale in reversed(rpg.character.ledger.sold)]
        rows: list[Callable[[], Entry]] = [partial(self._carried, *row) for row in stacked(rpg.inventory)]
        lots = []
        for quality in _IN_BULK:
            lot = [item for item in rpg.inventory if item.quality == quality and item.type != "consumable"]
            if len(lot) > 1:
                lots.append(ready_made(self._lot(quality, lot)))
        return [*lots, *rows]

    def _ware(self, key: str, item: Item) -> Entry:
        ware, _, number = key.rpartition(" ")
        price = trade.price_of(self.town, self.rpg.rules, item)

        def buy() -> int | None:
            if not self._can_pay(price):
                return None
            self.link.send(BuyItem(self.link.hero(), self.subject, ware, int(number)))
            return self.rpg.inventory[-1].id

        entry = self._priced(self.item_entry(f"ware {key}", item, 0, "Buy", buy), price)
        if item.type == "consumable" and (had := sum(one.base == item.base for one in self.rpg.inventory)):
            entry = entry._replace(note=f"you have {had:,}")
        return entry._replace(other=self.wearing("Buy and wear", item, buy))

    def _sale(self, sale: Sale) -> Entry:
        def buy() -> None:
            if self._can_pay(sale.price):
                self.link.send(BuyBack(self.link.hero(), self.subject, sale.item.id))

        return self._priced(
            self.item_entry(f"sold {sale.item.id}", sale.item, 0, "Buy back", buy), sale.price
        )

    def _carried(self, item: Item, count: int) -> Entry:
        entry = self.item_entry(f"item {item.id}", item, count, "Sell", partial(self._sell, [item]))
        price = trade.offer_for(self.town, self.rpg.rules, item)
        return entry._replace(price=f"{price:,}", other=self.wearing("Wear", item, lambda: item.id))

    def _lot(self, quality: str, lot: Sequence[Item]) -> Entry:
        price = sum(trade.offer_for(self.town, self.rpg.rules, item) for item in lot)
        title, note = f"All {quality} gear", f"{len(lot):,} items"
        sell, colour = partial(self._sell, lot), QUALITY_COLOURS[quality]
        return Entry(f"all {quality}", title, "sack", sell, colour, note, f"{price:,}", verb=f"Sell {note}")

    def _sell(self, items: Sequence[Item]) -> None:
        self.link.send(SellItems(self.link.hero(), self.subject, tuple(item.id for item in items)))

    def _priced(self, entry: Entry, price: int) -> Entry:
        is_dear = price > self.rpg.character.ledger.coins
        return entry._replace(price=f"{price:,}", price_colour=BAD if is_dear else COIN)

    def _can_pay(self, price: int) -> bool:
        if (lacking := price - self.rpg.character.ledger.coins) > 0:
            self.refusal = f"You need {lacking:,} more {self.town.options.currency}."
        return lacking <= 0
