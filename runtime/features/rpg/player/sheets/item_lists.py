"""The base of the trader's and the stash's panels, which have tabs of items."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from runtime.features.rpg.character import Item
from runtime.features.rpg.item_commands import Equip
from runtime.features.rpg.player.sheets import icons, wording
from runtime.features.rpg.player.sheets.listing import CATEGORIES
from runtime.features.rpg.player.sheets.panel import HEAD, PAD, WELL, Action, Hotspot, Link
from runtime.features.rpg.player.sheets.town_panel import Entry, TownPanel
from runtime.features.rpg.rows import QUALITIES
from runtime.features.rpg.view.colours import QUALITY_COLOURS
from runtime.player.drawing.panels import (
    CENTRE,
    DIM,
    LINE,
    RAISED,
    TEXT,
    WARM,
    draw_panel,
    write,
    write_wrapped,
)
from runtime.view.lettering import draw_icon

_PLACE = {kind: index for index, kind in enumerate(CATEGORIES)}


def stacked(items: Sequence[Item]) -> list[tuple[Item, int]]:
    """By type, the best first, each with how many it stands for. Consumables of one kind share a row."""
    counts = Counter(item.base for item in items if item.type == "consumable")
    rows = [
        (one, counts[base]) for base, one in {one.base: one for one in items if one.base in counts}.items()
    ]
    rows += [(item, 1) for item in items if item.base not in counts]
    return sorted(
        rows, key=lambda row: (_PLACE[row[0].type], -QUALITIES.index(row[0].quality), -row[0].level)
    )


class ItemLists(TownPanel):
    """The base of a panel with several lists of items, one to a tab."""

    TABS: ClassVar[dict[str, str]]  # Each with what it says when it is empty.
    LIST = QRectF(PAD, HEAD + 42, TownPanel.WIDTH - 2 * PAD, 14 * TownPanel.ROW)

    def __init__(self, parent: QWidget, link: Link) -> None:
        super().__init__(parent, link)
        self.tab = next(iter(self.TABS))

    @property
    def hint(self) -> str:
        if self.device == "pad":
            return "Left and right change the tab · B closes"
        return "Arrows choose, and change the tab · right-click acts at once"

    @property
    def words_when_empty(self) -> str:
        return self.TABS[self.tab]

    def begin(self, subject: str) -> None:
        self.tab = next(iter(self.TABS))
        super().begin(subject)

    def turn(self, by: int) -> None:
        tabs = list(self.TABS)
        self.show_tab(tabs[(tabs.index(self.tab) + by) % len(tabs)])

    def show_tab(self, tab: str) -> None:
        self.tab = tab
        self.sounded.emit("move")
        self.from_the_top()

    def item_entry(self, key: str, item: Item, count: int, verb: str, act: Action) -> Entry:
        rules = self.rpg.rules
        note = f"level {item.level}" if item.type != "consumable" else f"× {count:,}" if count else ""
        cards = partial(wording.compared, rules, item, self.rpg.character.equipped)
        icon, colour = icons.item_icon(rules, item), QUALITY_COLOURS[item.quality]
        return Entry(key, item.title, icon, act, colour, note, cards=cards, verb=verb)

    def wearing(self, verb: str, item: Item, get: Callable[[], int | None]) -> tuple[str, Action] | None:
        """A second action, for whoever has no mouse for the inventory. `get` gives its id once carried."""

        def wear() -> None:
            if (own := get()) is not None:
                self.link.send(Equip(self.link.hero(), own))

        return (verb, wear) if wording.slots_for(item) else None

    def draw(self, painter: QPainter) -> None:
        self.draw_purse(painter)
        pitch = (self.LIST.width() + 6) / len(self.TABS)
        for index, tab in enumerate(self.TABS):
            box, is_open = QRectF(PAD + index * pitch, HEAD + 4, pitch - 6, 30), tab == self.tab
            is_hovered = self.add(f"tab {tab}", Hotspot(box, click=partial(self.show_tab, tab)))
            draw_panel(painter, box, WARM if is_open else LINE, RAISED if is_open else WELL, 255)
            write(painter, box, tab, 13, WARM if is_open else TEXT if is_hovered else DIM, CENTRE, is_open)
        self.draw_rows(painter)
        if (entry := self.entry) is None:
            draw_icon(painter, self.LIST.center() - QPointF(0, 70), 56, self.ICON, LINE)
            if len(words := self.words_when_empty) < 60:
                write(painter, self.LIST, words, 13, DIM, CENTRE)
            else:
                write_wrapped(painter, self.LIST.adjusted(20, 210, -20, 0), words, 13, DIM)
            return
        keys = ("A", "X") if self.device == "pad" else ("Enter", "E")
        box = QRectF(PAD, 570, self.LIST.width() / 2 - 3, 28)
        self.button(painter, "act", box, f"{entry.verb}  ({keys[0]})", entry.act, WARM)
        if entry.other:
            box = box.translated(box.width() + 6, 0)
            self.button(painter, "other", box, f"{entry.other[0]}  ({keys[1]})", entry.other[1])
