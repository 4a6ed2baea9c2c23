"""The row of level tools, and the choice of what the current one puts down."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolBar

from studio.editors.world.installed import TOOLS
from studio.editors.world.view import WorldView
from studio.look.widgets import Choice
from studio.panels.context import Context


class ToolBar(QFrame):
    """The row of buttons for the level tools, with the current one's options.

    Those that a narrow panel has no room for are behind the last button.
    """

    def __init__(self, context: Context, view: WorldView) -> None:
        super().__init__()
        self.setObjectName("body")
        self._context = context
        self._view = view
        self._options: dict[str, str] = {}
        self._buttons = QToolBar(iconSize=QSize(17, 17))
        self._buttons.setStyleSheet(
            "QToolBar { background: transparent; border: none; padding: 0; spacing: 0; }"
            "QToolBar::separator { margin: 5px 3px; } #qt_toolbar_ext_button { padding: 0; }"
        )
        self.choice = Choice()
        self.choice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choice.setFixedWidth(124)
        self.setFixedHeight(32)  # Or the world would jump when the tool changes.
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 1, 4, 1)
        row.addWidget(self._buttons, 1)
        row.addWidget(self.choice)
        self.choice.activated.connect(self._choose)
        context.selection.agent_changed.connect(self._forget_options)
        for signal in (
            view.tool_changed,
            context.level.chosen,
            context.session.restarted,
            context.workspace.checked,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def add_tools(self, actions: Iterable[QAction]) -> None:
        """As a group, set a little apart from any before it."""
        if self._buttons.actions():
            self._buttons.addSeparator()
        self._buttons.addActions(list(actions))

    def _forget_options(self) -> None:
        for tool in TOOLS:
            if tool.forgets_option:
                self._context.level.swatches.pop(tool.title, None)
        self._refresh()

    def _refresh(self) -> None:
        world, tool = self._context.session.snapshot, self._view.tool
        self._options = tool.options(world) if world and world.has_level and tool else {}
        self.choice.setVisible(bool(self._options))
        if self._options:
            chosen = self._view.option
            current = next(text for text, option in self._options.items() if option == chosen)
            self.choice.offer(list(self._options), current)

    def _choose(self) -> None:
        if (tool := self._view.tool) and (option := self._options.get(self.choice.currentText())) is not None:
            self._context.level.choose(tool.swatches or tool.title, option)
