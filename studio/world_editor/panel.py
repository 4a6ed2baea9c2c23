"""The world view, with its title, its overlay switches and a line on the controls."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from runtime.features.combat.weapons import abilities_of
from runtime.features.orders.archetype_fields import Unit
from runtime.player.keyboard.layouts import keyboard
from studio.look.widgets import ShortLabel, chip, column, header, no_mnemonic, tab_bar
from studio.panels.context import Context
from studio.world_editor.steering import steering_keys
from studio.world_editor.tool_bar import ToolBar
from studio.world_editor.tool_keys import PLAY, tool_key
from studio.world_editor.view import WorldView


class WorldPanel(QWidget):
    """The panel that holds the world view, with its title, overlay switches and hint."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.view = WorldView(context)
        self.tools = ToolBar(context, self.view)
        self._character = ""  # Whom the hint last said could be steered.
        self._is_gone = False
        self._title = tab_bar("")
        self._header = header(self._title, None)
        self._hint = ShortLabel("dim")
        self._hint.setContentsMargins(8, 3, 0, 3)
        column(self, self._header, self.tools, self.view, header(self._hint)).setStretch(2, 1)
        self.view.hinted.connect(self._show_hint)
        for signal in (context.session.restarted, context.workspace.changed, context.workspace.saved):
            signal.connect(self._refresh)
        context.selection.agent_changed.connect(self._refresh)
        keyboard().changed.connect(self._refresh)
        context.session.advanced.connect(self._follow_character)
        self._refresh()

    def add_switches(self, actions: Iterable[QAction], more: Iterable[QAction]) -> None:
        layout = self._header.layout()
        assert layout is not None
        for action in actions:
            button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextOnly)
            button.setProperty("chip", True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setDefaultAction(action)
            layout.addWidget(button)
        menu = chip("⋯", hint="More overlays")
        menu.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu.addActions(list(more))
        layout.addWidget(menu)

    def _refresh(self) -> None:
        world = self._context.session.snapshot
        unsaved = world is not None and world.level.file in self._context.workspace.unsaved
        self._title.setTabText(0, no_mnemonic(world.level_name if world else "World") + " •" * unsaved)
        self._character, self._is_gone = "", False
        self._show_hint("")

    def _follow_character(self) -> None:
        world = self._context.session.snapshot
        is_gone = bool(world and self._character and self._character not in world.agents)
        if is_gone != self._is_gone:
            self._is_gone = is_gone
            self._show_hint("")

    def _show_hint(self, hint: str) -> None:
        character = self.view.steering.character
        usual = f"{self._character} is gone; Ctrl+R restarts. " * self._is_gone
        if character:
            self._character, self._is_gone = character.id, False
            usual = f"{steering_keys()} or right-click moves {character.id}. "
        if character and abilities_of(character.spec):
            usual = f"Press {tool_key(PLAY)} to play as {character.id}. "
        if character and Unit.of(character.spec.archetype).orders:
            usual = f"Press {tool_key(PLAY)} to command the squad. "
        if self.view.controls.is_active and self.view.controls.direct:
            walk, pause = steering_keys(), self.view.controls.controller.pause_key
            hint = hint or f"{walk} walks and the mouse aims; {pause} pauses. F1 lists the controls."
        elif self.view.controls.is_active:
            hint = hint or "Click to select and move; Space pauses. F1 lists the controls."
        world, tool = self._context.session.snapshot, self.view.tool
        if world and not world.agents and not tool:
            hint = hint or "Draw walls and place agents with the tools above."
        self._hint.setText(hint or (tool.hint if tool else f"{usual}Drag waypoints and cones."))
