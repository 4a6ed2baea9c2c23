"""The list of what has changed since a commit. A click goes to the change, and a button reverts it."""

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QTreeWidgetItem, QWidget

from runtime.platform.terminal import one_line
from runtime.project.asset_kinds import LEVEL
from studio.documents.selection import Subject
from studio.look.theme import CHANGE_STYLES
from studio.look.widgets import (
    Choice,
    Listing,
    ShortLabel,
    action_button,
    ask_for_name,
    column,
    label,
    strip,
    tip,
)
from studio.panels.actions import Action
from studio.panels.context import Context
from studio.review.entries import Entry
from studio.review.level_shapes import shape_of
from studio.review.reports import total
from studio.review.reviewing import why_not_revert
from studio.running.live_review import LAST_COMMIT

_MOST_ROWS = 1000
_ANOTHER = ""


class ChangesPanel(QWidget):
    """The panel that lists the changes since a git revision. They are drawn for as long as it is in view."""

    told = Signal(str)
    wanted = Signal()  # Going to a change may have led to a layout that lacks this panel.

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._review = context, context.review
        self._entries: list[Entry] = []
        self._shown: object = None
        self.revisions, self.summary, self.listing = Choice(), ShortLabel("dim"), Listing(2)
        self.revisions.setFixedWidth(260)
        self.revisions.setToolTip("The commit, branch or tag to compare the project with")
        self.revert = Action(
            self,
            "Revert this change",
            self._revert,
            icon=("undo-variant", "text"),
            why_not=self._why_not_revert,
        )
        self.revert_button = action_button(self.revert)
        self.revert_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.revert_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        column(
            self,
            strip(label(" Since ", "dim"), self.revisions, self.summary, None, self.revert_button),
            self.listing,
        )
        self.listing.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.listing.customContextMenuRequested.connect(self._show_menu)
        self.listing.currentItemChanged.connect(self._go_to)
        self.listing.itemClicked.connect(self._go_to)
        self.revisions.activated.connect(self._choose_revision)
        self._review.changed.connect(self._refresh)
        self._review.history_changed.connect(self._offer_revisions)
        context.look.changed.connect(self._refresh)
        self._offer_revisions()

    def showEvent(self, event: QShowEvent) -> None:
        self._review.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        """Not at once, since a change of layout hides it only for a moment."""
        QTimer.singleShot(0, self, lambda: self._review.set_active(self.isVisible()))

    @property
    def _current(self) -> Entry | None:
        row = self.listing.currentIndex().row()
        return self._entries[row] if 0 <= row < len(self._entries) else None

    def _offer_revisions(self) -> None:
        review = self._review
        offers = {LAST_COMMIT: "the last commit"} | {
            name: f"{name} (branch or tag)" for name in review.branches[:10]
        }
        offers |= {
            one.id: f"{one.short}  {one.subject}  · {one.author}, {one.date}" for one in review.commits
        }
        offers.setdefault(review.revision, review.revision)
        self.revisions.clear()
        for revision, text in (offers | {_ANOTHER: "Another revision…"}).items():
            self.revisions.addItem(one_line(text), revision)
        self.revisions.setCurrentIndex(self.revisions.findData(review.revision))

    def _choose_revision(self) -> None:
        def use(revision: str) -> None:
            if not revision:
                raise ValueError("Type a branch, a tag, a commit's id, or such as HEAD~3.")
            self._review.compare_with(revision)

        if (revision := self.revisions.currentData()) == _ANOTHER:
            ask_for_name(self, "Compare with a revision", "", use)
        else:
            use(revision)
        self._offer_revisions()

    def _refresh(self) -> None:
        review, look, listing = self._review, self._context.look, self.listing
        entries = review.latest.entries if review.latest else []
        listing.advice = review.trouble or (
            f"Nothing has changed since {review.name}." if review.latest else "Comparing…"
        )
        more = f"; the first {_MOST_ROWS:,} are listed" if len(entries) > _MOST_ROWS else ""
        self.summary.setText(f" {total(review.latest)}{more}" if entries and review.latest else "")
        chosen, self._entries = self._current, entries[:_MOST_ROWS]
        keys = [entry.key for entry in self._entries]
        if self._shown != (shown := (keys, look.theme.name)):
            self._shown, scrolled = shown, listing.verticalScrollBar().value()
            listing.blockSignals(True)
            self._fill()
            if chosen and chosen.key in keys:
                listing.setCurrentItem(listing.topLevelItem(keys.index(chosen.key)))  # type: ignore[arg-type]
            listing.blockSignals(False)
            listing.doItemsLayout()
            listing.verticalScrollBar().setValue(scrolled)
        listing.viewport().update()
        review.choose(self._current)
        self.revert.refresh(look)

    def _fill(self) -> None:
        look, items, file = self._context.look, [], ""
        for entry in self._entries:
            item = QTreeWidgetItem([one_line(entry.file), one_line(str(entry))])
            item.setIcon(1, look.icon(*CHANGE_STYLES[entry.kind]))
            item.setForeground(0, look.colour("dim" if entry.file == file else "text"))
            item.setToolTip(1, tip(f"{entry.file}\n{entry}"))
            items.append(item)
            file = entry.file
        self.listing.clear()
        self.listing.addTopLevelItems(items)
        widths = (
            self.fontMetrics().horizontalAdvance(one) for one in {entry.file for entry in self._entries}
        )
        self.listing.setColumnWidth(0, min(max(widths, default=0) + 24, 260))

    def _go_to(self) -> None:
        context, entry = self._context, self._current
        self._review.choose(entry)
        self.revert.refresh(context.look)
        if entry is None or context.workspace.project.content(entry.file) is None:
            return
        if entry.part:  # By its id, since its place may be an edit behind.
            context.open(entry.file)
            context.selection.inspect(Subject(entry.file, part=entry.part))
        else:
            is_there = self._review.is_current and entry.kind != "removed"
            context.go_to(entry.file, entry.place if is_there else ())
        if (
            LEVEL.holds(entry.file)
            and self._review.latest
            and (shape := shape_of(self._review.latest, entry))
        ):
            self._review.framed.emit(shape.bounds)
        self.wanted.emit()
        self.listing.setFocus()

    def _show_menu(self, position: QPoint) -> None:
        if self.listing.itemAt(position):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.setToolTipsVisible(True)
            menu.addAction(self.revert)
            menu.popup(self.listing.viewport().mapToGlobal(position))

    def _why_not_revert(self) -> str:
        return why_not_revert(entry) if (entry := self._current) else "choose a change first"

    def _revert(self) -> None:
        if entry := self._current:
            try:
                self._review.revert(entry)
                self.told.emit(f"Reverted “{entry}”. Undo brings it back.")
            except ValueError as error:
                self.told.emit(str(error))
