"""The stash's panel."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, Protocol

from PySide6.QtWidgets import QWidget

from behaviours.assets.problems import BadInput
from runtime.features.rpg.character import Item
from runtime.features.rpg.player.sheets.item_lists import ItemLists, stacked
from runtime.features.rpg.player.sheets.panel import Link
from runtime.features.rpg.player.sheets.town_panel import Entry


class StashAccess(Protocol):
    """What the panel needs of the stash. Both methods raise `BadInput`."""

    def items(self) -> Sequence[Item]: ...

    def move(self, put: Sequence[Item], take: Sequence[int]) -> None: ...


class StashPanel(ItemLists):
    """The panel that moves items to and from the stash."""

    TITLE, ICON = "Stash", "treasure-chest"
    TABS: ClassVar = {
        "In the stash": "What you put here, any of your characters can take.",
        "Carried": "You carry nothing. Take off what you wear to store it.",
    }

    def __init__(self, parent: QWidget, link: Link) -> None:
        super().__init__(parent, link)
        self.stashing: StashAccess | None = None  # None for a character that is not saved.
        self._stored: Sequence[Item] = ()
        self._trouble = ""

    @property
    def words_when_empty(self) -> str:
        return self._trouble or super().words_when_empty

    def begin(self, subject: str) -> None:
        self._read()
        super().begin(subject)

    def show_tab(self, tab: str) -> None:
        self._read()
        super().show_tab(tab)

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), self._stored

    def make_rows(self) -> list[Callable[[], Entry]]:
        if self._trouble:
            return []
        if self.tab == "Carried":
            return [partial(self._carried, *row) for row in stacked(self.rpg.inventory)]
        return [partial(self._kept, *row) for row in stacked(self._stored)]

    def _carried(self, item: Item, count: int) -> Entry:
        entry = self.item_entry(f"item {item.id}", item, count, "Store", partial(self._move, [item], ()))
        if count > 1:
            stack = [one for one in self.rpg.inventory if one.base == item.base]
            return entry._replace(other=(f"Store all {count:,}", partial(self._move, stack, ())))
        return entry._replace(other=self.wearing("Wear", item, lambda: item.id))

    def _kept(self, item: Item, count: int) -> Entry:
        def take() -> int | None:
            return self.rpg.inventory[-1].id if self._move((), [item.id]) else None

        entry = self.item_entry(f"stored {item.id}", item, count, "Take", take)
        if count > 1:
            stack = [one.id for one in self._stored if one.base == item.base]
            return entry._replace(other=(f"Take all {count:,}", partial(self._move, (), stack)))
        return entry._replace(other=self.wearing("Take and wear", item, take))

    def _move(self, put: Sequence[Item], take: Sequence[int]) -> bool:
        assert self.stashing
        try:
            self.stashing.move(put, take)
            self.sounded.emit("choose")
        except BadInput as error:
            self.refusal = f"Nothing moved: {error.problems[0].message}"
        self._read()
        return not self.refusal

    def _read(self) -> None:
        self._stored, self._trouble = (), ""
        if self.stashing is None:
            self._trouble = "A trial character cannot use the stash."
            return
        try:
            self._stored = self.stashing.items()
        except BadInput as error:
            self._trouble = f"The stash cannot be opened, and is left as it is.\n\n{error.problems[0]}"
