"""The watched agent's keys at the moment being shown, with the history of each. A value can be changed."""

from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, Qt
from PySide6.QtGui import QBrush, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QStyledItemDelegate, QTreeWidgetItem, QWidget

from behaviours.engine.events import Event
from behaviours.keys.declarations import KeySpec
from behaviours.keys.triggers import is_pending
from behaviours.keys.values import Key
from behaviours.trace.event_blocks import SHARED
from behaviours.trace.words import seconds
from runtime.debugging.breakpoints import Breakpoint
from runtime.debugging.sentences import key_title, value_words
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.debugging.why.writers import writer_of
from runtime.world.commands import WriteKey
from studio.inspector.names import value_editor
from studio.inspector.pickers import OptionFinder
from studio.inspector.rows import Editor, choice, editor_for
from studio.look.widgets import Listing, ShortLabel, column, no_mnemonic, tip
from studio.panels.context import Context

_FRESH_FRAMES = 45  # How long a changed key stays lit.
_HISTORY = 8
_HELD = Qt.ItemDataRole.UserRole  # A key's label, or an event of its history.
_TYPES = {
    "bool": ("toggle-switch", "failure"),
    "int": ("pound", "success"),
    "float": ("decimal", "success"),
    "point": ("map-marker", "running"),
    "actor": ("account", "accent"),
    "enum": ("format-list-bulleted", "service"),
    "trigger": ("flash", "running"),
    "cooldown": ("snowflake", "accent"),
    "claim": ("flag", "accent"),
    "list": ("code-brackets", "task"),
}


class BlackboardPanel(QWidget):
    """The panel that shows the watched agent's keys and their history, and lets them be set."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._whose = ShortLabel("dim")
        self._whose.setContentsMargins(10, 5, 4, 3)
        self.listing = Listing(2)
        self.listing.setIndentation(8)
        self.listing.setExpandsOnDoubleClick(False)
        self.listing.setSelectionMode(Listing.SelectionMode.NoSelection)
        self.listing.setEditTriggers(Listing.EditTrigger.NoEditTriggers)
        self.listing.setItemDelegateForColumn(1, _ValueField(self))
        self.listing.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        column(self, self._whose, self.listing)
        self.rows: dict[str, QTreeWidgetItem] = {}
        self._built_for: object = None
        self._drawn: dict[str, object] = {}
        self._opened = ""  # The key whose history is shown.
        self._history: list[Event] = []
        self.listing.itemClicked.connect(self._on_click)
        self.listing.itemActivated.connect(self._start_changing)
        self.listing.customContextMenuRequested.connect(self._show_menu)
        for signal in (context.watching.advanced, context.selection.agent_changed):
            signal.connect(self._refresh)
        for signal in (context.look.changed, context.breakpoints.changed):
            signal.connect(self._rebuild)
        self._rebuild()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.listing.setColumnWidth(0, self.width() * 58 // 100)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def typed_text(self, label: str) -> str:
        key = self._key(label)
        if key and isinstance(key.value, float):
            return f"{key.value:.6g}"
        return editor_for(key.spec.type).text(key.value) if key else ""

    def poke(self, label: str, given: Any, is_typed: bool = False) -> None:
        key, agent = self._key(label), self._context.agent
        if key is None or agent is None:
            return
        try:
            value = key.spec.type.coerce(editor_for(key.spec.type).parse(given) if is_typed else given)
            if (key.spec.type.of or key.spec.type).name == "actor":
                for own in value if key.spec.type.of else [value]:
                    if own is not None and own not in agent.world.entities:
                        raise ValueError(f"there is no {own} in the world")
        except ValueError as error:
            self._context.session.refused.emit(f"{key_title(label)} was not changed: {error}")
        else:
            self._context.session.send(WriteKey(agent.id, label, value))

    @property
    def _snapshot(self) -> TreeSnapshot | None:
        """A body has keys too."""
        run, own = self._context.session.run, self._context.selection.agent
        return self._context.tree_snapshot or (run.fallen_snapshot(own) if run and own else None)

    def _key(self, label: str) -> Key | None:
        snapshot = self._snapshot
        return snapshot.keys.get(label) if snapshot else None

    def _rebuild(self) -> None:
        agent, look, snapshot = self._context.agent, self._context.look, self._snapshot
        self._built_for = self._context.selection.agent, agent is None, snapshot and snapshot.plan.keys
        self._whose.setText(" · ".join(filter(None, (agent.id, agent.placement.archetype))) if agent else "")
        if agent:
            self.listing.advice = f"{agent.id} has no tree, and so no keys."
        elif watched := self._context.selection.agent:
            world = self._context.session.snapshot
            out = one.out_of_play if world and (one := world.out_of_play.get(watched)) else None
            self._whose.setText(f"{watched} · {out.state}" if out else "")
            self.listing.advice = f"{watched} is {out.state if out else 'not in the world'} now."
        else:
            self.listing.advice = "Click an agent to see its keys."
        self.listing.clear()
        self.rows, self._drawn, self._history = {}, {}, []
        specs = snapshot.plan.keys if snapshot else {}
        waking = {one.wakes_by for one in self._context.workspace.project.functions.values()}
        if snapshot and (run := self._context.session.run) and run.recording.has_statuses_only:
            specs = {label: spec for label, spec in specs.items() if spec.is_declared}  # It has no body.
            self.listing.advice = "The program has reported no keys. A .btlog holds none."
        for label, spec in sorted(specs.items(), key=_rank):
            if (spec.is_hidden and spec in waking) or (agent is None and spec.scope == "team"):
                continue
            title = key_title(label) if spec.scope == "agent" else f"{key_title(label)} ({spec.scope})"
            item = self.rows[label] = QTreeWidgetItem(self.listing, [title])
            kind = _kind_of(label, spec)
            icon, role = _TYPES.get(kind, ("format-text", "task"))
            if self._context.breakpoints.like(Breakpoint("key", spec.name)):
                icon, role = "circle", "failure"
            item.setData(0, _HELD, label)
            item.setIcon(0, look.icon(icon, "faint" if spec.read_only else role))
            item.setForeground(0, look.colour("dim" if spec.read_only else "text"))
            what, how = f"{kind}, read-only" if spec.read_only else kind, "Click for its history"
            if spec.is_declared and agent:
                how += "; double-click to change it."
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setToolTip(0, tip(f"{title}: {what}\n{how}"))
        self._refresh()

    def _refresh(self) -> None:
        context, snapshot, run = self._context, self._snapshot, self._context.session.run
        if self._built_for != (
            context.selection.agent,
            context.agent is None,
            snapshot and snapshot.plan.keys,
        ):
            self._rebuild()
        if snapshot is None or run is None or self.isHidden():
            return
        recent, look = run.recording.first_in(snapshot.frame - _FRESH_FRAMES), context.look
        for label, item in self.rows.items():
            key = snapshot.keys[label]
            fresh = key.written is not None and key.written >= recent
            if self._drawn.get(label) != (drawn := (_value_text(key, snapshot), fresh, key.written)):
                self._drawn[label] = drawn
                item.setText(1, drawn[0])
                item.setToolTip(1, tip(repr(key.value) if isinstance(key.value, float) else drawn[0]))
                item.setForeground(
                    1, look.colour("running" if fresh else "dim" if key.spec.read_only else "text")
                )
                wash = look.colour("running")
                wash.setAlpha(30)
                for cell in (0, 1):
                    item.setBackground(cell, QBrush(wash) if fresh else QBrush())
        if self._opened in self.rows:
            self._show_history(snapshot.keys[self._opened], snapshot)

    def _show_history(self, key: Key, snapshot: TreeSnapshot) -> None:
        run, look, item = self._context.session.run, self._context.look, self.rows[self._opened]
        assert run is not None
        agent_events = run.event_index.events_of(snapshot.id if key.spec.scope == "agent" else SHARED)
        earlier = agent_events.back_from(snapshot.moment.event, key.subject)
        writes = list(islice((one for one in earlier if one.kind in ("write", "fire")), _HISTORY))
        if writes == self._history and item.childCount():
            return
        self._history = writes
        item.takeChildren()
        for write in writes:
            writer = writer_of(write, run.event_index)
            is_another = writer.is_known and writer.agent != snapshot.id
            who = f"{writer.agent}'s {writer.name}" if is_another else writer.name
            value = value_words(write.subject, write.detail, write.frame)
            child = QTreeWidgetItem(item, [f"{seconds(write.frame)} · {who}", value])
            child.setData(0, _HELD, write.number)
            for cell in (0, 1):
                child.setForeground(cell, look.colour("accent" if cell == 0 else "dim"))
                child.setToolTip(
                    cell, tip(f"frame {write.frame:,}: {who} set it to {value}. Click to go there.")
                )
        if not writes:
            QTreeWidgetItem(item, ["no change yet"]).setForeground(0, look.colour("dim"))
        item.setExpanded(True)

    def _on_click(self, item: QTreeWidgetItem, cell: int) -> None:
        held, run = item.data(0, _HELD), self._context.session.run
        if isinstance(held, int) and run and (write := run.recording.event(held)):
            self._context.session.seek_event(write)
        elif isinstance(held, str) and cell == 0:
            if self._opened in self.rows:
                self.rows[self._opened].takeChildren()
            self._opened = "" if held == self._opened else held
            self._context.selection.plot(held)
            self._refresh()
            if last := item.child(item.childCount() - 1):
                self.listing.scrollToItem(last)
                self.listing.scrollToItem(item)

    def _start_changing(self, item: QTreeWidgetItem) -> None:
        if not isinstance(label := item.data(0, _HELD), str) or (key := self._key(label)) is None:
            return
        if self._context.agent is None:
            self._context.session.refused.emit("The keys of one that is out of play cannot be changed.")
        elif not key.spec.is_declared:
            self._context.session.refused.emit(f"{item.text(0)} is read-only: the game writes it.")
        elif (target := self._context.session.attached) and (why_not := target.why_not_take(WriteKey)):
            self._context.session.refused.emit(f"{item.text(0)} cannot be changed: {why_not}.")
        elif picker := self._picker(key.spec):
            box, look = self.listing.visualItemRect(item), self._context.look
            OptionFinder(self.listing.viewport(), box, look, picker, key.value, partial(self.poke, label))
        else:
            self.listing.editItem(item, 1)

    def _picker(self, spec: KeySpec) -> Editor | None:
        """For a value that is chosen and not typed. An actor is one that is in the world at this moment."""
        if (agent := self._context.agent) is None:
            return None
        if spec.type.name == "bool":
            options = (("fire", True),) if spec.is_trigger else (("true", True), ("false", False))
            return Editor("choice", options=options)
        world = agent.world
        if spec.type.name == "actor":
            return replace(choice((), True), more=lambda: dict.fromkeys((*world.agents, *world.entities)))
        editor = value_editor(self._context.workspace.project, world.level.file, spec.name, spec.type)
        return editor if editor.kind == "choice" else None

    def _show_menu(self, at: QPoint) -> None:
        item = self.listing.itemAt(at)
        key = self._key(label) if item and isinstance(label := item.data(0, _HELD), str) else None
        if item is None or key is None:
            return
        menu, point = QMenu(self), Breakpoint("key", key.spec.name)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if key.spec.is_declared:
            menu.addAction(
                "Fire it…" if key.spec.is_trigger else "Change it…", lambda: self._start_changing(item)
            )
        menu.addAction("Show or hide its history", lambda: self._on_click(item, 0))
        title = no_mnemonic(f"Break when {key_title(key.spec.name)} changes")
        breaking = menu.addAction(title, lambda: self._context.breakpoints.toggle(point))
        breaking.setCheckable(True)
        breaking.setChecked(bool(self._context.breakpoints.like(point)))
        menu.popup(self.listing.viewport().mapToGlobal(at))


class _ValueField(QStyledItemDelegate):
    """The delegate that edits a key's value in its row.

    What is typed becomes a command. The row itself shows only what the world then holds.
    """

    def __init__(self, panel: BlackboardPanel) -> None:
        super().__init__(panel)
        self._panel = panel

    def setEditorData(self, editor: QWidget, index: QModelIndex | QPersistentModelIndex) -> None:
        if (
            isinstance(editor, QLineEdit) and editor.property("label") is None
        ):  # Not again as the key changes.
            editor.setProperty("label", label := index.sibling(index.row(), 0).data(_HELD))
            editor.setText(self._panel.typed_text(label))
            editor.setStyleSheet("padding: 0 2px; border-radius: 2px")

    def setModelData(self, editor: QWidget, model: Any, index: QModelIndex | QPersistentModelIndex) -> None:
        key = self._panel._key(editor.property("label"))
        if isinstance(editor, QLineEdit) and (
            editor.isModified() or (key and key.spec.is_trigger and editor.hasFocus())
        ):
            editor.setModified(False)
            self._panel.poke(editor.property("label"), editor.text(), is_typed=True)


def _kind_of(label: str, spec: KeySpec) -> str:
    if spec.is_trigger:
        return "trigger"
    return label.partition("@")[0] if spec.is_hidden else spec.type.name


def _rank(entry: tuple[str, KeySpec]) -> tuple[bool, bool]:
    """The tree's own keys first, then its subtrees', then those that are read-only."""
    return entry[1].read_only, "/" in entry[0]


def _value_text(key: Key, snapshot: TreeSnapshot) -> str:
    text = value_words(key.subject, key.value, snapshot.frame)
    if not key.spec.is_trigger:
        return text
    if key.fired is None:
        return "not yet"
    pending = is_pending(key, snapshot, snapshot.frame)
    if key.spec.type.name == "bool":
        return "waiting" if pending else "has fired"
    return f"waiting: {text}" if pending else text
