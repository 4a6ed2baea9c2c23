"""All that the hero carries. Only the rows in view are drawn."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from behaviours.assets.wording import counted
from runtime.features.rpg import ground
from runtime.features.rpg.character import CONSUMABLE, Item
from runtime.features.rpg.item_commands import Consume, Discard, DropItems, Equip
from runtime.features.rpg.player.sheets import filtering, icons, listing, sorting, wording
from runtime.features.rpg.player.sheets.cards import Card
from runtime.features.rpg.player.sheets.dragging import ITEM_MIME, Dragged
from runtime.features.rpg.player.sheets.listing import MOST_FILTERS, Category, Filter
from runtime.features.rpg.player.sheets.panel import FAINT, HEAD, PAD, WELL, Hotspot, Link, Panel
from runtime.features.rpg.player.sheets.sorting import MOST_KEYS, SortKey
from runtime.features.rpg.view.colours import QUALITY_COLOURS
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, CENTRE, DIM, LINE, RAISED, RIGHT, TEXT, WARM, draw_panel, write
from runtime.view.lettering import draw_icon, font_of

_SEARCH, _KEY = QRectF(PAD, HEAD + 2, 412, 28), QRectF(PAD, HEAD + 66, 133, 24)
_FILTER, _BUTTON = QRectF(PAD, HEAD + 36, 133, 24), QRectF(PAD, 570, 76, 28)
_PITCH = 84  # From one button to the next.
_SEARCH_STYLE = f"""
QLineEdit {{ background: {WELL}; color: {TEXT}; placeholder-text-color: {DIM}; padding: 0 6px;
    border: 1px solid {LINE}; border-radius: 6px; }}
QLineEdit:focus {{ border-color: {WARM}; }}
"""


class Inventory(Panel):
    """The panel that lists the items that the hero carries."""

    TITLE, ICON, WIDTH = "Inventory", "bag-personal", 440
    HINT = "Right-click to equip or use · drag to a slot, the bar or the ground"
    LIST, ROW = QRectF(PAD, HEAD + 98, WIDTH - 2 * PAD, 420), 30

    def __init__(self, parent: QWidget, link: Link) -> None:
        super().__init__(parent, link)
        self.filters: list[Filter] = []
        self.keys, self.collapsed = [SortKey("Newest")], set[str]()
        self.rows: list[Category | Item] = []
        self._matching: Sequence[Item] = ()
        self._stacks = Counter[str]()
        self._chosen: Item | None = None
        self._doomed: Sequence[Item] = ()  # What has been asked to be discarded, until that is confirmed.
        self.search = QLineEdit(self, placeholderText="Search by name", maxLength=80)
        self.search.setStyleSheet(_SEARCH_STYLE)
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.search.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.search.setAcceptDrops(False)
        self.search.textChanged.connect(self._from_the_top)
        self.search.installEventFilter(self)

    def watched(self) -> tuple[object, ...]:
        carried = self.rpg.inventory  # It is replaced or added to, so the same list is not compared within.
        return carried, len(carried), self.rpg.character.equipped

    def list_rows(self) -> int:
        items = self._matching = listing.matching(self.rpg.inventory, self.search.text(), self.filters)
        self.rows = listing.rows_of(items, self.keys, self.collapsed)
        self._stacks = Counter(item.base for item in items if item.type == "consumable")
        if self._chosen:
            self._chosen = next((item for item in items if item.id == self._chosen.id), None)
        return len(self.rows)

    def set_zoom(self, zoom: float) -> None:
        super().set_zoom(zoom)
        self.search.setGeometry(self.zoomed(_SEARCH).toRect())
        self.search.setFont(font_of(round(12 * zoom)))

    def add_filter(self, one: Filter) -> None:
        self.filters = [*dict.fromkeys([*self.filters, one])][:MOST_FILTERS]
        self._from_the_top()

    def sort_by(self, index: int, key: SortKey) -> None:
        self.keys = sorting.with_key(self.keys, index, key)
        self._from_the_top()

    def drop(self, ids: Sequence[int]) -> None:
        if reason := ground.why_not_drop(self.rpg, len(ids)):
            self.refusal = f"Cannot drop {'it' if len(ids) == 1 else 'them'}: {reason}."
            self.redraw()
        else:
            self.link.send(DropItems(self.link.hero(), tuple(ids)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """No key that is pressed in the search box reaches the game."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            self.typed.emit()
        else:
            self.search.keyPressEvent(event)
        event.accept()
        return True

    def draw(self, painter: QPainter) -> None:
        carried, shown = len(self.rpg.inventory), len(self._matching)
        count = counted(carried, "item")
        if shown < carried:
            count = f"{shown:,} of {count}"
        write(painter, QRectF(160, 0, self.WIDTH - 206, HEAD), count, 12, DIM, RIGHT)
        self._draw_keys(painter)
        for index, one in enumerate(self.filters):
            box = _FILTER.translated(139.5 * index, 0)
            is_hovered = self.add(f"filter {index}", Hotspot(box, click=partial(self._remove_filter, one)))
            draw_panel(painter, box, WARM, "#4a3a18", 255 if is_hovered else 140)
            write(painter, box.adjusted(8, 0, -20, 0), filtering.words_for(self.rpg.rules, one), 11)
            draw_icon(painter, QPointF(box.right() - 12, box.center().y()), 13, "close", WARM)
        if len(self.filters) < MOST_FILTERS:
            box = _FILTER.translated(139.5 * len(self.filters), 0)
            self.button(painter, "add filter", box, "+ Filter", self._offer_filters, DIM)
        for box, row in self.in_view(self.rows):
            if isinstance(row, Category):
                self._draw_category(painter, box, row)
            else:
                self._draw_item(painter, box, row)
        if not self.rows:
            draw_icon(painter, self.LIST.center() - QPointF(0, 46), 56, self.ICON, LINE)
            words = "Nothing matches." if carried else "Walk over what monsters drop to pick it up."
            write(painter, self.LIST, words, 12, DIM, CENTRE)
        self._draw_buttons(painter)

    def _draw_keys(self, painter: QPainter) -> None:
        for index, key in enumerate(self.keys):
            box = _KEY.translated(139.5 * index, 0)
            is_hovered = self.add(f"key {index}", Hotspot(box, click=partial(self._offer_keys, index)))
            draw_panel(painter, box, TEXT if is_hovered else LINE, RAISED, 255)
            write(painter, box.adjusted(8, 0, 0, 0), "then" if index else "Sort", 11, DIM)
            write(painter, box.adjusted(38, 0, -22, 0), filtering.key_words(self.rpg.rules, key), 11)
            arrow, turned = (
                box.adjusted(box.width() - 24, 0, 0, 0),
                key._replace(is_reversed=not key.is_reversed),
            )
            is_hovered = self.add(
                f"reverse {index}", Hotspot(arrow, click=partial(self.sort_by, index, turned))
            )
            icon = "arrow-down" if key.descends else "arrow-up"
            draw_icon(painter, arrow.center(), 14, icon, TEXT if is_hovered else WARM)
        if (index := len(self.keys)) < MOST_KEYS:
            box = _KEY.translated(139.5 * index, 0)
            self.button(painter, f"key {index}", box, "+ Then by", partial(self._offer_keys, index), DIM)

    def _draw_category(self, painter: QPainter, box: QRectF, category: Category) -> None:
        is_hovered = self.add(
            f"category {category.type}", Hotspot(box, click=partial(self._fold, category.type))
        )
        box = box.adjusted(0, 3, 0, -3)
        draw_panel(painter, box, LINE if is_hovered else RAISED, RAISED, 255)
        arrow = "chevron-right" if category.type in self.collapsed else "chevron-down"
        draw_icon(painter, QPointF(box.left() + 15, box.center().y()), 16, arrow, DIM)
        write(painter, box.adjusted(36, 0, 0, 0), listing.CATEGORIES[category.type].upper(), 11, bold=True)
        write(painter, box.adjusted(0, 0, -8, 0), f"{category.size:,}", 11, DIM, RIGHT)

    def _draw_item(self, painter: QPainter, box: QRectF, item: Item) -> None:
        rules, colour, use = self.rpg.rules, QUALITY_COLOURS[item.quality], partial(self._use, item)
        spot = Hotspot(box, partial(self._cards, item), partial(self._choose, item), use, use)
        spot.dragged = Dragged(str(item.id), icons.item_icon(rules, item), colour, ITEM_MIME)
        detail, stat = f"level {item.level}", self._stat()
        if item.type == "consumable":
            spot.dragged = Dragged(CONSUMABLE + item.base, spot.dragged.icon, colour)
            detail = f"× {self._stacks[item.base]:,}"
        if self.add(f"item {item.id}", spot) or item == self._chosen:
            draw_panel(painter, box, colour if item == self._chosen else WELL, WELL, 255)
        icons.draw_item(painter, QRectF(box.left() + 3, box.top() + 3, 24, 24), rules, item)
        write(painter, box.adjusted(36, 0, -112 if stat else -62, 0), item.title, 12, colour)
        write(painter, box.adjusted(0, 0, -8, 0), detail, 11, DIM, RIGHT)
        if stat:
            amount = wording.stat_amount(rules, stat, sorting.amount_of(item, stat))
            write(painter, box.adjusted(0, 0, -66, 0), amount, 11, wording.MAGIC, RIGHT, True)

    def _draw_buttons(self, painter: QPainter) -> None:
        item, last = self._chosen, _BUTTON.translated(self.LIST.width() - _BUTTON.width(), 0)
        if doomed := self._doomed:
            what = doomed[0].title if len(doomed) == 1 else f"{len(doomed):,} items"
            write(painter, _BUTTON.united(last).adjusted(90, 0, -90, 0), f"{what}?", 12, BAD, CENTRE)
            # Far from the button that asked, so that a double click destroys nothing.
            self.button(painter, "destroy", _BUTTON, "Destroy", self._discard, BAD)
            self.button(painter, "keep", last, "Keep", partial(self._doom, ()))
        elif item:
            slots = wording.slots_for(item)
            for index, slot in enumerate(slots):
                box, words = (
                    _BUTTON.translated(_PITCH * index, 0),
                    slot.capitalize() if len(slots) > 1 else "Equip",
                )
                self.button(painter, f"equip {slot}", box, words, partial(self._use, item, slot), WARM)
            if not slots:
                self.button(painter, "use", _BUTTON, "Use", partial(self._use, item), WARM)
            self.button(painter, "drop", last.translated(-_PITCH, 0), "Drop", partial(self.drop, (item.id,)))
            self.button(painter, "discard", last, "Discard", partial(self._doom, (item,)))
        elif self._matching and (self.filters or self.search.text().strip()):
            words = f"Discard these {len(self._matching):,}"
            box = last.adjusted(last.width() - panels.width_of(words, 12) - 24, 0, 0, 0)
            self.button(painter, "discard all", box, words, partial(self._doom, tuple(self._matching)))
            box, ids = box.translated(-box.width() - 8, 0), [one.id for one in self._matching]
            self.button(painter, "drop all", box, f"Drop these {len(ids):,}", partial(self.drop, ids))
        elif self.rows:
            write(painter, _BUTTON.united(last), "Click an item for more", 11, FAINT, CENTRE)

    def _cards(self, item: Item) -> list[Card]:
        return wording.compared(self.rpg.rules, item, self.rpg.character.equipped)

    def _stat(self) -> str:
        """The one whose amount each row shows, or ""."""
        filtered = (value for kind, value in self.filters if kind == "stat")
        return next(filter(None, (*(key.stat for key in self.keys), *filtered)), "")

    def _choose(self, item: Item) -> None:
        self._chosen, self._doomed = None if item == self._chosen else item, ()

    def _use(self, item: Item, slot: str | None = None) -> None:
        hero, self._doomed = self.link.hero(), ()
        self.link.send(Consume(hero, item.id) if item.type == "consumable" else Equip(hero, item.id, slot))

    def _doom(self, items: Sequence[Item]) -> None:
        self._doomed = items

    def _discard(self) -> None:
        doomed, self._doomed = self._doomed, ()
        self.link.send(Discard(self.link.hero(), tuple(item.id for item in doomed)))

    def _fold(self, category: str) -> None:
        self.collapsed ^= {category}
        self.list_again()

    def _remove_filter(self, one: Filter) -> None:
        self.filters.remove(one)
        self._from_the_top()

    def _remove_key(self, index: int) -> None:
        del self.keys[index]
        self._from_the_top()

    def _from_the_top(self) -> None:
        self._chosen, self._doomed = None, ()
        self.scroll_bar.setValue(0)
        self.list_again()

    def _offer_keys(self, index: int) -> None:
        menu = filtering.new_menu(self, self.zoom)
        filtering.offer_keys(menu, self.rpg.rules, self.rpg.inventory, partial(self.sort_by, index))
        if index < len(self.keys) > 1:
            menu.addSeparator()
            menu.addAction("Remove this key", partial(self._remove_key, index))
        self._pop_up(menu, f"key {index}")

    def _offer_filters(self) -> None:
        menu = filtering.new_menu(self, self.zoom)
        filtering.offer_filters(menu, self.rpg.rules, self.rpg.inventory, self.add_filter)
        self._pop_up(menu, "add filter")

    def _pop_up(self, menu: QMenu, under: str) -> None:
        menu.popup(self.mapToGlobal(self.zoomed(self.spots[under].box).bottomLeft().toPoint()))
