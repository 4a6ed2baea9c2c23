"""The watched agent's keys, live."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QResizeEvent
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from behaviours.engine.mind import Mind
from behaviours.keys.triggers import is_pending
from behaviours.keys.types import shown
from behaviours.keys.values import Key
from studio.context import Context
from studio.debugger.sentences import hidden_value, key_title
from studio.look.widgets import Listing, ShortLabel, column, tip

_FRESH_FRAMES = 45  # How long a changed key stays lit.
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
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._whose = ShortLabel("dim")
        self._whose.setContentsMargins(10, 5, 4, 3)
        self.listing = Listing(2)
        self.listing.setSelectionMode(Listing.SelectionMode.NoSelection)
        self.listing.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column(self, self._whose, self.listing)
        self._keys: object = None
        self._rows: list[tuple[Key, QTreeWidgetItem]] = []
        self._drawn: dict[Key, tuple[object, bool]] = {}
        context.session.advanced.connect(self._refresh)
        context.selection.agent_changed.connect(self._rebuild)
        context.look.changed.connect(self._rebuild)
        self._rebuild()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.listing.setColumnWidth(0, self.width() * 58 // 100)

    def _rebuild(self) -> None:
        agent, look = self._context.agent, self._context.look
        self._keys = keys = agent.mind.keys if agent and agent.mind else None
        self._whose.setText(" · ".join(filter(None, (agent.id, agent.placement.archetype))) if agent else "")
        self.listing.advice = (
            f"{agent.id} has no tree, and so no keys." if agent else "Click an agent to see its keys."
        )
        self.listing.clear()
        self._rows, self._drawn = [], {}
        for label, key in sorted((keys or {}).items(), key=_rank):
            spec = key.spec
            title = key_title(label) + f" ({spec.scope})" * (spec.scope != "agent")
            item = QTreeWidgetItem(self.listing, [title])
            kind = (
                "trigger"
                if spec.is_trigger
                else label.partition("@")[0]
                if spec.is_hidden
                else spec.type.name
            )
            icon, role = _TYPES.get(kind, ("format-text", "task"))
            item.setIcon(0, look.icon(icon, "faint" if spec.read_only else role))
            item.setForeground(0, look.colour("dim" if spec.read_only else "text"))
            item.setToolTip(0, tip(f"{title}: {kind}" + ", read-only" * spec.read_only))
            self._rows.append((key, item))
        self._refresh()

    def _refresh(self) -> None:
        agent, look = self._context.agent, self._context.look
        if (agent.mind.keys if agent and agent.mind else None) is not self._keys:
            self._rebuild()
        if agent is None or agent.mind is None:
            return
        recent = agent.world.log.first_in(agent.world.frame - _FRESH_FRAMES)
        for key, item in self._rows:
            fresh = key.written is not None and key.written >= recent
            text = _value_text(key, agent.mind, agent.world.frame)
            if self._drawn.get(key) != (text, fresh):
                self._drawn[key] = text, fresh
                item.setText(1, text)
                item.setToolTip(1, tip(text))
                item.setForeground(
                    1, look.colour("running" if fresh else "dim" if key.spec.read_only else "text")
                )
                wash = look.colour("running")
                wash.setAlpha(30)
                for cell in (0, 1):
                    item.setBackground(cell, QBrush(wash) if fresh else QBrush())


def _rank(entry: tuple[str, Key]) -> tuple[bool, bool]:
    """The tree's own keys first, then its subtrees', then those that are read-only."""
    return entry[1].spec.read_only, "/" in entry[0]


def _value_text(key: Key, mind: Mind, frame: int) -> str:
    spec = key.spec
    if spec.is_hidden:
        return hidden_value(spec.label, key.value, frame)
    text = shown(
        [round(part, 1) for part in key.value] if spec.type.name == "point" and key.value else key.value
    )
    if not spec.is_trigger:
        return text
    if key.fired is None:
        return "not yet"
    if spec.type.name == "bool":
        return "waiting" if is_pending(key, mind, frame) else "has fired"
    return f"waiting: {text}" if is_pending(key, mind, frame) else text
