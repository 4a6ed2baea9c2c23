"""The row of level tools, and the choice of what the current one puts down."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton

from studio.editors.world.view import WorldView
from studio.look.widgets import Choice
from studio.panels.context import Context


class ToolBar(QFrame):
    """The row of buttons for the level tools, with the current one's options."""

    def __init__(self, context: Context, view: WorldView) -> None:
        super().__init__()
        self.setObjectName("body")
        self._context = context
        self._view = view
        self._options: dict[str, str] = {}
        self.choice = Choice()
        self.choice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choice.setMinimumWidth(84)
        policy = self.choice.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # Or the world would jump when the tool changes.
        self.choice.setSizePolicy(policy)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(4, 2, 4, 2)
        self._row.setSpacing(0)
        self._row.addStretch()
        self._row.addWidget(self.choice)
        self.choice.activated.connect(self._choose)
        for signal in (view.tool_changed, context.session.restarted, context.workspace.checked):
            signal.connect(self._refresh)
        self._refresh()

    def add_tools(self, actions: Iterable[QAction]) -> None:
        """As a group, set a little apart from any before it."""
        if self._row.count() > 2:
            self._row.insertSpacing(self._row.count() - 2, 8)
        for index, action in enumerate(actions, self._row.count() - 2):
            button = QToolButton()
            button.setIconSize(QSize(17, 17))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setDefaultAction(action)
            self._row.insertWidget(index, button)

    def _refresh(self) -> None:
        world, tool = self._context.session.snapshot, self._view.tool
        options = tool.options(world) if world and world.has_level and tool else {}
        self.choice.setVisible(bool(options))
        if options and options != self._options:
            kept, self._options = self.choice.currentText(), options
            self.choice.clear()
            self.choice.addItems(list(options))
            self.choice.setCurrentText(kept)
            self.choice.view().setMinimumWidth(self.choice.view().sizeHintForColumn(0) + 24)
        self._view.option = options.get(self.choice.currentText(), "")

    def _choose(self) -> None:
        self._view.option = self._options[self.choice.currentText()]
