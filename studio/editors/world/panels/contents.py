"""The list of what a level holds."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.assets.wording import counted
from studio.documents.level_edits import PLACED
from studio.documents.level_ids import entries, id_renamed, patrol_renamed
from studio.documents.level_layers import LAYERS
from studio.documents.level_parts import Parts, noun_of
from studio.editors.world.editing.open_level import OpenLevel
from studio.look.table import Cell, Table
from studio.look.widgets import ask_for_name, column, strip
from studio.panels.context import Context

_Flag = QItemSelectionModel.SelectionFlag


class Entry(NamedTuple):
    """One row of the list: an agent, a thing, a zone, or a patrol with all its waypoints."""

    name: str
    kind: str
    places: tuple[Place, ...]
    words: str  # All that it can be found by.

    @property
    def layer(self) -> str:
        return str(self.places[0][0])


class ContentsPanel(QWidget):
    """The panel that lists, finds, selects and renames what the level places."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._entries: list[Entry] = []
        self._read: Document | None = None
        self._is_busy = False  # The list and the shared selection are being made to agree.
        self.search = QLineEdit(placeholderText="Search the level", clearButtonEnabled=True)
        self.table = Table[Entry](context.look, {"Id": 0, "Kind": 92}, self._cells)
        self.table.setAccessibleName("Contents")
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.installEventFilter(self)
        self.setFocusProxy(self.search)
        column(self, strip(self.search), self.table)
        self.search.textChanged.connect(self._refresh)
        self.search.returnPressed.connect(self._select_found)
        self.table.selectionModel().selectionChanged.connect(self._share_selection)
        self.table.activated.connect(context.level.framed)
        for signal in (
            context.workspace.changed,
            context.session.restarted,
            context.level.layers_changed,
            context.look.changed,
        ):
            signal.connect(self._refresh)
        context.selection.subject_changed.connect(self._follow_selection)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        """F2 renames a row here, and not the level itself."""
        if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_F2 and not self.why_no_rename()):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self.rename()
        return True

    def why_no_rename(self) -> str:
        level = OpenLevel(self._context)
        owners = {place[:2] for place in level.selected.places}
        return level.why_no_edit() or (
            "" if len(owners) == 1 else "select one agent, thing, zone or patrol first"
        )

    def rename(self) -> None:
        level, workspace = OpenLevel(self._context), self._context.workspace
        place = level.selected.places[0][:2]
        old = next((one.name for one in _entries_of(level.document) if one.places[0][:2] == place), "")

        def use(new: str) -> None:
            if new == old:
                return
            if place[0] == "patrols":
                places = tuple(("patrols", new, *one[2:]) for one in level.selected.places)
                workspace.edit("Rename patrol", patrol_renamed(workspace.project, level.file, old, new))
            else:
                places = (place,)
                workspace.edit("Change id", id_renamed(workspace.project, level.file, place, new))
            level.select(Parts(places))

        ask_for_name(self, f"Rename {str(place[0]).removesuffix('s')}", old, use)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if (level := OpenLevel(self._context).document) is not self._read:
            self._read, self._entries = level, _entries_of(level)
        words = self.search.text().casefold().split()
        nothing = (
            "This level is generated." if level.get("generator") else "Nothing is placed in this level yet."
        )
        self.table.advice = "Nothing matches." if words else nothing
        self._is_busy = True
        self.table.show_items([one for one in self._entries if all(map(one.words.__contains__, words))])
        self._is_busy = False
        self._follow_selection(scrolls=False)

    def _cells(self, entry: Entry) -> list[Cell]:
        state, layer = self._context.level, entry.layer
        icon = "eye-off" if layer in state.hidden else "lock" if layer in state.locked else LAYERS[layer]
        tone = "dim" if layer in state.closed or not entry.name else "text"
        return [Cell(entry.name or "no id", tone, (icon, "dim")), Cell(entry.kind, "dim")]

    def _select_found(self) -> None:
        self.table.selectAll()
        self._share_selection()  # They may have been selected already, among others.
        self.table.setFocus()
        self._context.level.framed.emit()

    def _share_selection(self) -> None:
        if self._is_busy:
            return
        level, state = OpenLevel(self._context), self._context.level
        ranges = self.table.selectionModel().selection()
        spans = (
            range(ranges.at(index).top(), ranges.at(index).bottom() + 1) for index in range(ranges.count())
        )
        chosen = [self.table.items[row] for row in sorted({row for span in spans for row in span})]
        if reason := next(filter(None, (state.why_closed(one.layer) for one in chosen)), ""):
            self._context.session.refused.emit(f"Not selected: {reason}.")
        self._is_busy = True
        level.select(
            Parts(tuple(place for one in chosen if one.layer not in state.closed for place in one.places))
        )
        self._is_busy = False

    def _follow_selection(self, scrolls: bool = True) -> None:
        if self._is_busy or not self.isVisible():
            return
        places, index = set(OpenLevel(self._context).selected.places), self.table.model().index
        rows = [row for row, one in enumerate(self.table.items) if not places.isdisjoint(one.places)]
        selection, chosen = QItemSelection(), set(rows)
        firsts, lasts = ([row for row in rows if row + step not in chosen] for step in (-1, 1))
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(index(first, 0), index(last, 1))
        self._is_busy = True
        self.table.selectionModel().select(selection, _Flag.ClearAndSelect)
        if rows and scrolls:
            self.table.selectionModel().setCurrentIndex(index(rows[0], 0), _Flag.NoUpdate)
        self._is_busy = False


def _entries_of(level: Document) -> list[Entry]:
    """The level may have errors."""
    found = []
    for group in PLACED if level.get("generator") is None else ("zones",):
        for index, fields in enumerate(entries(level, group)):
            noun, name = noun_of((group,)), str(fields.get("id", ""))
            is_door = fields.get("opened_by") or fields.get("unlocked_by")
            usual = "door" if is_door else "prop" if group == "things" else noun
            kind = str(fields.get("archetype") or fields.get("type") or fields.get("kind") or usual)
            notes = (fields.get(field, "") for field in ("tags", "team", "patrol", "item"))
            words = " ".join(map(str, (name, kind, noun, *notes))).casefold()
            found.append(Entry(name, kind, ((group, index),), words))
    patrols = level.get("patrols")
    for name, patrol in patrols.items() if isinstance(patrols, dict) else ():
        if count := len(entries(patrol, "points")) if isinstance(patrol, dict) else 0:
            places = tuple(("patrols", name, "points", index) for index in range(count))
            found.append(
                Entry(name, counted(count, "waypoint"), places, f"{name} patrol waypoints".casefold())
            )
    return found
