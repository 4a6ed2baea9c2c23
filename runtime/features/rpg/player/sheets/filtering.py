"""The inventory's filters and sort keys in words, and the menus that offer them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from runtime.features.rpg.character import Item
from runtime.features.rpg.player.sheets.listing import CATEGORIES, Filter
from runtime.features.rpg.player.sheets.sorting import FIELDS, STAT, SortKey
from runtime.features.rpg.player.sheets.stat_families import families
from runtime.features.rpg.player.sheets.wording import stat_title
from runtime.features.rpg.rows import QUALITIES
from runtime.features.rpg.rules import Rules
from runtime.player.drawing.panels import BACK, LINE, RAISED, TEXT, WARM

_MOST_LEVELS = 20
_STYLE = f"""
QMenu {{ background: {BACK}; color: {TEXT}; border: 1px solid {LINE}; padding: 4px; font-size: %dpx; }}
QMenu::item {{ padding: 4px 26px 4px 12px; border-radius: 4px; }}
QMenu::item:selected {{ background: {RAISED}; color: {WARM}; }}
"""


def words_for(rules: Rules, one: Filter) -> str:
    if one.kind == "stat":
        return stat_title(rules, one.value)
    if one.kind == "type":
        return next(title for kind, title in CATEGORIES.items() if kind == one.value)
    return one.value.capitalize() if one.kind == "rarity" else f"{one.kind.capitalize()} {one.value}"


def key_words(rules: Rules, key: SortKey) -> str:
    if key.field == "Newest" and key.is_reversed:
        return "Oldest"
    return stat_title(rules, key.stat) if key.stat else key.field


def new_menu(parent: QWidget, zoom: float) -> QMenu:
    menu = QMenu(parent)
    menu.setStyleSheet(_STYLE % round(12 * zoom))
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def offer_filters(menu: QMenu, rules: Rules, items: Sequence[Item], choose: Callable[[Filter], None]) -> None:
    """Of stats and levels, only those that the items have."""

    def offer(parent: QMenu, title: str, filters: Iterable[Filter]) -> None:
        if filters := list(filters):
            branch = parent.addMenu(title)
            for one in filters:
                branch.addAction(words_for(rules, one).replace("&", "&&"), partial(choose, one))

    offer(menu, "Type", (Filter("type", kind) for kind in CATEGORIES))
    offer(menu, "Rarity", (Filter("rarity", quality) for quality in QUALITIES))
    _offer_stats(menu, rules, items, lambda stat: choose(Filter("stat", stat)))
    levels = sorted({item.level for item in items})
    levels = levels[:: 1 + len(levels) // _MOST_LEVELS]
    offer(menu, "From level", (Filter("from level", str(level)) for level in levels))
    offer(menu, "Up to level", (Filter("up to level", str(level)) for level in levels))


def offer_keys(menu: QMenu, rules: Rules, items: Sequence[Item], choose: Callable[[SortKey], None]) -> None:
    for field in FIELDS:
        menu.addAction(field, partial(choose, SortKey(field)))
    _offer_stats(menu, rules, items, lambda stat: choose(SortKey(STAT, stat)))


def _offer_stats(menu: QMenu, rules: Rules, items: Sequence[Item], choose: Callable[[str], None]) -> None:
    if found := set[str]().union(*(item.stats for item in items), *(item.innate for item in items)):
        stats = menu.addMenu("Stat")
        for family, names in families(rules).items():
            if had := [name for name in names if name in found]:
                branch = stats.addMenu(family)
                for name in had:
                    branch.addAction(stat_title(rules, name).replace("&", "&&"), partial(choose, name))
