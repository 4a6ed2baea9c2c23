"""The welcome page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from studio.look.theme import Look
from studio.look.widgets import label, no_mnemonic
from studio.welcome.cards import CardGrid
from studio.welcome.recent import RecentProjects
from studio.welcome.templates import example_entries, template_entries

_WIDEST, _SIDE = 1640, 230


class WelcomePage(QScrollArea):
    """The page of recent projects, templates and examples."""

    left = Signal()

    def __init__(self, look: Look, recent: RecentProjects) -> None:
        super().__init__(widgetResizable=True)
        self._recent = recent
        self.recent, self.templates, self.examples = (CardGrid(look) for _ in range(3))
        self.carry_on = QPushButton()
        self.carry_on.setObjectName("primary")
        self.at_start = QCheckBox("Show this page at the start")
        self._recent_heading = _heading("Recent projects")
        self._buttons = QVBoxLayout()
        page = QWidget()
        page.setObjectName("body")
        content = QWidget(maximumWidth=_WIDEST)
        columns = QHBoxLayout(content)
        columns.setSpacing(32)
        columns.addWidget(self._side())
        columns.addLayout(self._galleries(), 1)
        row = QHBoxLayout(page)
        row.setContentsMargins(20, 8, 20, 8)
        row.addWidget(content)
        self.setWidget(page)
        self.carry_on.clicked.connect(self.left)

    def add_commands(self, commands: Sequence[tuple[str, QAction]]) -> None:
        for title, action in commands:
            button = QPushButton(title, autoDefault=True)
            button.clicked.connect(action.trigger)
            self._buttons.addWidget(button)

    def refresh(self, open_project: str) -> None:
        name = self.fontMetrics().elidedText(open_project, Qt.TextElideMode.ElideRight, _SIDE - 130)
        self.carry_on.setText(f"Go on with {no_mnemonic(name)}")
        self._show_recent()
        if not self.examples.cards:
            self.templates.show_entries(template_entries())
            self.examples.show_entries(example_entries())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _show_recent(self) -> None:
        self.recent.show_entries(self._recent.entries())
        for widget in (self._recent_heading, self.recent):
            widget.setVisible(bool(self.recent.cards))
        for source, card in self.recent.cards.items():
            card.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            forget = QAction("Remove from this list", card)
            forget.triggered.connect(partial(self._forget, source))
            card.addAction(forget)

    def _forget(self, source: str) -> None:
        self._recent.remove(Path(source))
        self._show_recent()

    def _side(self) -> QWidget:
        side, title = QWidget(), label("Skulk")
        side.setFixedWidth(_SIDE)
        title.setObjectName("welcome_title")
        rows = QVBoxLayout(side)
        rows.setContentsMargins(0, 4, 0, 0)
        rows.setSpacing(8)
        rows.addWidget(title)
        rows.addWidget(
            label("Design a behaviour, build a level, and see why each agent did that.", "dim", True)
        )
        rows.addSpacing(12)
        rows.addWidget(self.carry_on)
        rows.addLayout(self._buttons)
        rows.addSpacing(12)
        rows.addWidget(self.at_start)
        rows.addStretch()
        return side

    def _galleries(self) -> QVBoxLayout:
        rows = QVBoxLayout()
        rows.setSpacing(8)
        for widget in (
            self._recent_heading,
            self.recent,
            _heading("Start from a template"),
            self.templates,
            _heading("Open an example"),
            self.examples,
        ):
            rows.addWidget(widget)
        rows.addStretch(1)
        return rows


def _heading(text: str) -> QWidget:
    heading = label(text)
    heading.setObjectName("welcome_heading")
    heading.setIndent(0)
    return heading
