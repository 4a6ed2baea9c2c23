"""The watched agent's keys, live."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from behaviours.keys.types import shown
from behaviours.keys.values import Key
from studio.context import Context
from studio.look.widgets import Listing, ShortLabel, column, tip

_FRESH_FRAMES = 45  # How long a changed key stays lit.
_TYPES = {
    "bool": ("toggle-switch", "failure"),
    "int": ("pound", "success"),
    "float": ("decimal", "success"),
    "point": ("map-marker", "running"),
    "actor": ("account", "accent"),
    "enum": ("format-list-bulleted", "service"),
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
        self.listing.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        column(self, self._whose, self.listing)
        self._keys: object = None
        self._rows: list[tuple[Key, QTreeWidgetItem]] = []
        self._drawn: dict[Key, tuple[object, bool]] = {}
        context.session.advanced.connect(self._refresh)
        context.selection.agent_changed.connect(self._rebuild)
        context.look.changed.connect(self._rebuild)
        self._rebuild()

    def _rebuild(self) -> None:
        agent, look = self._context.agent, self._context.look
        self._keys = keys = agent.mind.keys if agent and agent.mind else None
        self._whose.setText(" · ".join(filter(None, (agent.id, agent.placement.archetype))) if agent else "")
        self.listing.advice = (
            f"{agent.id} has no tree, and so no keys." if agent else "Click an agent to see its keys."
        )
        self.listing.clear()
        self._rows, self._drawn = [], {}
        for label, key in sorted((keys or {}).items(), key=lambda pair: pair[1].spec.read_only):
            spec = key.spec
            item = QTreeWidgetItem(
                self.listing, [label if spec.scope == "agent" else f"{spec.name} ({spec.scope})"]
            )
            icon, role = _TYPES.get(spec.type.name, ("format-text", "task"))
            item.setIcon(0, look.icon(icon, "faint" if spec.read_only else role))
            item.setForeground(0, look.colour("dim" if spec.read_only else "text"))
            item.setToolTip(
                0, tip(f"{label}: {spec.type}, {'read-only' if spec.read_only else f'{spec.scope} scope'}")
            )
            self._rows.append((key, item))
        self._refresh()

    def _refresh(self) -> None:
        agent, look = self._context.agent, self._context.look
        if (agent.mind.keys if agent and agent.mind else None) is not self._keys:
            self._rebuild()
        if agent is None:
            return
        recent = agent.world.log.first_in(agent.world.frame - _FRESH_FRAMES)
        for key, item in self._rows:
            fresh = key.written is not None and key.written >= recent
            if self._drawn.get(key) != (key.value, fresh):
                self._drawn[key] = key.value, fresh
                is_point = key.spec.type.name == "point" and key.value
                item.setText(1, shown([round(part, 1) for part in key.value] if is_point else key.value))
                item.setToolTip(1, tip(shown(key.value)))
                item.setForeground(
                    1, look.colour("running" if fresh else "dim" if key.spec.read_only else "text")
                )
                wash = look.colour("running")
                wash.setAlpha(30)
                for cell in (0, 1):
                    item.setBackground(cell, QBrush(wash) if fresh else QBrush())
