"""The inspector's view of a node's own state."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from behaviours.assets.wording import shortened
from behaviours.engine.plan import PartPlan
from behaviours.keys.types import shown
from behaviours.trees.states import is_machine, is_transition
from runtime.debugging.outline import outline_of
from runtime.debugging.transitions import span_words
from runtime.debugging.tree_snapshots import TreeSnapshot
from studio.look.widgets import ShortLabel, label, tip
from studio.panels.context import Context

_MOST_LETTERS = 160


class NodeStateView(QWidget):
    """The state of the watched agent's copy of the selected part, at the moment being shown."""

    def __init__(self, context: Context, name_width: int) -> None:
        super().__init__()
        self._context, self._name_width = context, name_width
        self.heading, self.remark = ShortLabel(), label(tone="dim", wrap=True)
        self.heading.setObjectName("form_heading")
        self._rows: list[tuple[QLabel, QLabel]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(4)
        self._grid.setVerticalSpacing(3)
        self._grid.addWidget(self.heading, 0, 0, 1, 2)
        self._grid.addWidget(self.remark, 1, 0, 1, 2)
        self._grid.setColumnStretch(1, 1)

    @property
    def values(self) -> dict[str, str]:
        return {name.text(): value.text() for name, value in self._rows if not name.isHidden()}

    def refresh(self) -> None:
        heading, remark, values = self._contents()
        self.heading.setText(heading)
        self.heading.setVisible(bool(heading))
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))
        while len(self._rows) < len(values):
            self._add_row()
        for (name, value), (attribute, text) in zip(self._rows, values.items(), strict=False):
            name.setText(attribute)
            value.setText(shortened(text, _MOST_LETTERS))
            for one in (name, value):
                one.setToolTip(tip(f"{attribute} = {text}"))
        for index, row in enumerate(self._rows):
            for one in row:
                one.setVisible(index < len(values))

    def _contents(self) -> tuple[str, str, dict[str, str]]:
        snapshot = self._context.tree_snapshot
        part = self._selected_in(snapshot) if snapshot else None
        if snapshot is None or part is None or not (part.cls.is_own or part.cls.state_fields):
            return "", "", {}
        heading = f"State of {snapshot.id}, frame {snapshot.frame:,}"
        state = snapshot.state_of(part)
        if not state:
            return heading, "The recording does not hold it." if state is None else "It has none.", {}
        use, run = part.address.rpartition("/")[0], self._context.session.run
        if snapshot.is_own(part):
            texts = dict(sorted(state.items()))
        elif is_machine(part):
            texts = _of_machine(snapshot, state)
        elif is_transition(part) and run:
            events = run.event_index.events_of(snapshot.id)
            taken = events.latest(("transition",), snapshot.moment.event, part.address)
            texts = {"Last taken": _when(taken.frame, snapshot) if taken else "not in the recording so far"}
        else:
            texts = {name: shown(one) for name, one in sorted(state.items())}
        return heading, f"In the use {use}." if use else "", texts

    def _selected_in(self, snapshot: TreeSnapshot) -> PartPlan | None:
        subject = self._context.selection.subject
        if subject is None or not subject.part or subject.others:
            return None
        prefix = self._context.use_of(snapshot, subject.file)
        return None if prefix is None else snapshot.plan.parts.get(prefix + subject.part)

    def _add_row(self) -> None:
        name, value = ShortLabel(), label(tone="accent", wrap=True)
        name.setFixedWidth(self._name_width)
        value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._grid.addWidget(name, len(self._rows) + 2, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(value, len(self._rows) + 2, 1)
        self._rows.append((name, value))


def _of_machine(snapshot: TreeSnapshot, fields: dict[str, Any]) -> dict[str, str]:
    name = outline_of(snapshot.plan).name
    if fields["entered"] is None:
        return {"In": "no state"} | ({"Next state": name(fields["current"])} if fields["current"] else {})
    texts = {"In": name(fields["current"]), "Since": _when(fields["entered"], snapshot)}
    return texts | ({"Leaving by": name(fields["arriving_by"])} if fields["arriving_by"] else {})


def _when(frame: int, snapshot: TreeSnapshot) -> str:
    ago = snapshot.frame - frame
    return f"frame {frame:,}, {span_words(ago)} ago" if ago > 0 else "this frame"
