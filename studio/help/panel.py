"""The manual's panel: its contents, its search, and the way back and forward."""

from functools import partial

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QTreeWidgetItem, QWidget

from studio.help.page_view import PageView
from studio.help.pages import FIRST, Manual, followed
from studio.look.search_field import SearchField
from studio.look.widgets import Listing, action_button, chip, column, strip, tip
from studio.panels.actions import Action
from studio.panels.context import Context

_ADDRESS = Qt.ItemDataRole.UserRole
_LIST_WIDTH = 270
_WIDE = 720  # From this width the contents stand beside the page. In less, they take its place.
_Standard = QKeySequence.StandardKey


class ManualPanel(QWidget):
    """The panel in which the manual and the tutorial are read."""

    docking_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._manual: Manual | None = None  # It is read when it is first wanted.
        self._is_wide = False
        self._behind: list[tuple[str, int]] = []
        self._ahead: list[tuple[str, int]] = []
        self.view = PageView(context.look)
        self.listing = Listing(advice="Nothing in the manual has all of those words.")
        self.listing.setUniformRowHeights(False)
        self.listing.setIndentation(12)
        self.search = SearchField("Search the manual", self.listing)
        self.contents = chip("Contents", on=False)
        self.dock = chip("Keep beside the work", hint="Puts the manual in the main window")
        self.back = self._step("Back", "arrow-left", _Standard.Back, self._behind, self._ahead)
        self.forward = self._step("Forward", "arrow-right", _Standard.Forward, self._ahead, self._behind)
        body = QWidget()
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.listing)
        row.addWidget(self.view, 1)
        buttons = map(action_button, (self.back, self.forward))
        column(self, strip(*buttons, self.contents, self.search, self.dock), body).setStretch(1, 1)
        self.setFocusProxy(self.view)
        self.contents.toggled.connect(self._share_room)
        self.dock.clicked.connect(self.docking_wanted)
        self.search.textChanged.connect(self._on_search)
        self.listing.itemClicked.connect(self._choose)
        self.listing.itemActivated.connect(self._choose)
        self.view.anchorClicked.connect(self._follow)
        context.workspace.opened.connect(self._forget)
        context.workspace.recoded.connect(self._forget)
        context.workspace.redeclared.connect(self._forget)
        context.look.changed.connect(self.listing.clear)
        context.look.changed.connect(self._refresh)

    @property
    def manual(self) -> Manual:
        self._manual = self._manual or Manual(self._context.workspace.project)
        return self._manual

    def open(self, address: str) -> None:
        page, _, anchor = address.partition("#")
        was = self.view.page, self.view.top
        self._show(page, anchor)
        if was[0] and was != (page, self.view.top):
            self._behind.append(was)
            self._ahead.clear()
        self._refresh()

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.view.page:
            self.open(FIRST)
        if self._is_wide != (self.width() >= _WIDE):
            self._is_wide = not self._is_wide
            self.contents.setChecked(self._is_wide)
        self._share_room()

    def _step(
        self, title: str, icon: str, keys: _Standard, source: list[tuple[str, int]], to: list[tuple[str, int]]
    ) -> Action:
        def go() -> None:
            to.append((self.view.page, self.view.top))
            self._show(*source.pop())
            self._refresh()

        action = Action(
            self, title, go, [keys], (icon, "text"), lambda: "" if source else "there is no such page"
        )
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.addAction(action)
        return action

    def _show(self, page: str, place: str | int) -> None:
        if not self._is_wide:
            self.contents.setChecked(False)
        self.view.show_page(page, self.manual.text(page), place)

    def _forget(self) -> None:
        """The node reference follows the project's own Python."""
        self._manual = None
        if self.view.page:
            self._show(self.view.page, self.view.top)
            self._fill()

    def _refresh(self) -> None:
        if not self.view.page:
            return
        for action in (self.back, self.forward):
            action.refresh(self._context.look)
        if not self.listing.topLevelItemCount():
            self._fill()
        current = self.listing.currentItem()
        if not self.search.words and not (current and _page_of(current) == self.view.page):
            pages = map(self.listing.topLevelItem, range(self.listing.topLevelItemCount()))
            if item := next((one for one in pages if one and _page_of(one) == self.view.page), None):
                self.listing.setCurrentItem(item)

    def _share_room(self) -> None:
        self.listing.setMaximumWidth(_LIST_WIDTH if self._is_wide else self.width())
        self.listing.setVisible(self.contents.isChecked())
        self.view.setVisible(self._is_wide or not self.contents.isChecked())

    def _on_search(self) -> None:
        self.contents.setChecked(bool(self.search.words) or self._is_wide)
        self._fill()
        self._refresh()

    def _fill(self) -> None:
        manual, words, listing = self.manual, self.search.words, self.listing
        listing.clear()
        listing.setRootIsDecorated(not words)
        add = partial(_item, listing)
        if words:
            for section in manual.search(words):
                name = " › ".join(dict.fromkeys((manual.title(section.page), section.heading)))
                add(f"{name}\n   {section.excerpt(words)}", section.address).setToolTip(0, tip(name))
            return
        for group, pages in manual.groups.items():
            heading = add(group, "")
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setForeground(0, self._context.look.colour("accent"))
            for page in pages:
                item = add(manual.title(page), page)
                for section in manual.sections[page]:
                    if section.depth == 2:
                        _item(item, section.heading, section.address)

    def _choose(self, item: QTreeWidgetItem) -> None:
        if address := item.data(0, _ADDRESS):
            item.setExpanded(True)
            self.open(address)
            self.view.mark([word for word in self.search.words if len(word) > 2] or self.search.words)
            if self.listing.isHidden():
                self.view.setFocus()

    def _follow(self, url: QUrl) -> None:
        if url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)
        elif not url.scheme():
            self.open(followed(self.view.page, url.toString()))


def _item(parent: Listing | QTreeWidgetItem, text: str, address: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [text])
    item.setData(0, _ADDRESS, address)
    return item


def _page_of(item: QTreeWidgetItem) -> str:
    return str(item.data(0, _ADDRESS)).partition("#")[0]
