"""The world view, with its title, its overlay switches and a line on the controls."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from behaviours.assets.ids import label_of
from runtime.player.keyboard.layouts import keyboard
from studio.editors.world.installed import PLUGINS, SWITCHES
from studio.editors.world.plugin import Switch
from studio.editors.world.steering import steering_keys
from studio.editors.world.tool_bar import ToolBar
from studio.editors.world.tool_keys import PLAY, tool_key
from studio.editors.world.view import WorldView
from studio.look.widgets import ShortLabel, chip, column, header, no_mnemonic, tab_bar
from studio.panels.context import Context
from studio.panels.earlier_notice import EarlierNotice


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
        self._switches: dict[QToolButton, Switch] = {}
        self.setMinimumWidth(280)
        self._hint = ShortLabel("dim")
        self._hint.setContentsMargins(8, 3, 0, 3)
        self.notice = EarlierNotice(context)
        column(self, self._header, self.tools, self.notice, self.view, header(self._hint)).setStretch(3, 1)
        context.session.advanced.connect(self._note_revision)
        self.view.hinted.connect(self._show_hint)
        for signal in (context.session.restarted, context.workspace.changed, context.workspace.saved):
            signal.connect(self._refresh)
        context.selection.agent_changed.connect(self._refresh)
        keyboard().changed.connect(self._refresh)
        context.session.advanced.connect(self._follow_character)
        self._refresh()

    def add_switches(self, actions: Mapping[str, QAction]) -> None:
        """`actions` has one for each switch, by its name."""
        layout = self._header.layout()
        assert layout is not None
        more = chip("⋯", hint="All overlays")
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setMenu(menu := QMenu(more))
        for switch in SWITCHES:
            if switch.has_button:
                button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextOnly)
                button.setProperty("chip", True)
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                button.setDefaultAction(actions[switch.name])
                button.setMinimumWidth(1)
                layout.addWidget(button)
                self._switches[button] = switch
            menu.addAction(actions[switch.name])
        menu.addMenu(self.view.own_overlays.menu)
        layout.addWidget(more)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_switches()

    def _fit_switches(self) -> None:
        """Those that there is no room for are still under ⋯."""
        world = self._context.session.snapshot
        for button, switch in self._switches.items():
            button.setVisible(switch.of_levels if world is None or world.has_level else switch.of_programs)
        for button in reversed(self._switches):
            if self._header.sizeHint().width() > self.width():
                button.hide()

    def _refresh(self) -> None:
        world = self._context.session.snapshot
        title = no_mnemonic(world.level_name if world and world.has_level else "World")
        is_unsaved = world is not None and world.level.file in self._context.workspace.unsaved
        self._title.setTabText(0, f"{title} •" if is_unsaved else title)
        self._fit_switches()
        self._character, self._is_gone = "", False
        self._show_hint("")

    def _note_revision(self) -> None:
        is_earlier = self._context.is_level_earlier
        if is_earlier == self.notice.isHidden():
            self.notice.show_for("The level" if is_earlier else "")
            self._show_hint("")

    def _follow_character(self) -> None:
        world = self._context.session.snapshot
        is_gone = bool(world and self._character and self._character not in world.agents)
        if is_gone != self._is_gone:
            self._is_gone = is_gone
            self._show_hint("")

    def _show_hint(self, hint: str) -> None:
        character = self.view.steering.character
        usual = f"{label_of(self._character)} is gone; Ctrl+R restarts. " if self._is_gone else ""
        if character:
            self._character, self._is_gone = character.id, False
            usual = f"{steering_keys()} or right-click moves {label_of(character.id)}. "
            if way := next(
                filter(None, (plugin.way_to_play(character) for plugin in self.view.plugins)), None
            ):
                usual = f"Press {tool_key(PLAY)} to {way}. "
        if self.view.controls.is_active and self.view.controls.direct:
            walk, pause = steering_keys(), self.view.controls.controller.pause_key
            hint = hint or f"{walk} walks and the mouse aims; {pause} pauses. F1 lists the controls."
        elif self.view.controls.is_active:
            hint = hint or "Click to select and move; Space pauses. F1 lists the controls."
        world, tool = self._context.session.snapshot, self.view.tool
        if world and not world.agents and not tool:
            hint = hint or "Draw walls and place agents with the tools above."
        if not self.notice.isHidden():
            hint = "The level has been edited since this frame."
        if self._context.session.attached or (world and world.reported):
            hint = "What the program reports. Click an agent to watch it."
        elif world and (why_not := self._context.session.why_no_commands):
            hint = f"It cannot be resumed: {why_not}."
        draggable = " and ".join(("waypoints", *(one.draggable for one in PLUGINS if one.draggable)))
        self._hint.setText(hint or (tool.hint if tool else f"{usual}Drag {draggable}, or a box to select."))
