"""The world view, which takes the mouse and keys for the tools and handles."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu

from behaviours.assets.ids import label_of
from behaviours.keys.types import Point
from runtime.snapshots.entities import AgentView
from runtime.view.reported_scene import reported_at
from studio.documents.level_motion import Turn
from studio.documents.selection import Subject
from studio.editors.world.canvas import WorldCanvas
from studio.editors.world.editing.open_level import OpenLevel
from studio.editors.world.editor_layer import EditorLayer
from studio.editors.world.installed import EYEDROPPER, PASTE, POKES, TOOLS
from studio.editors.world.level_commands import LevelCommands
from studio.editors.world.picking import Picker
from studio.editors.world.steering import Steering, claim_wasd
from studio.editors.world.tools.pokes import Pokes
from studio.editors.world.tools.ruler import Ruler
from studio.editors.world.tools.stamp_tools import StampTool
from studio.editors.world.tools.tool import Tool
from studio.look.widgets import no_mnemonic
from studio.panels.context import Context

T = TypeVar("T")
_Button = Qt.MouseButton
_Keys = Qt.KeyboardModifier


class WorldView(WorldCanvas):
    """The widget that shows the world, and takes the mouse for the tools, the handles and the selection."""

    hinted = Signal(str)
    refused = Signal(str)
    tool_changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.pokes = Pokes(context)
        self.steering = Steering(context)
        self.commands = LevelCommands(context)
        self.selection_menu: list[QAction] = []  # For a right-click on several parts.
        self._level = ""
        self._last_tools: dict[str, Tool] = {}  # By the group of swatches.
        self._pressed: QPointF | None = None  # Until the pointer has moved.
        self._pan_from: QPointF | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        context.session.restarted.connect(self._on_restart)
        context.session.advanced.connect(self.controls.catch_up)
        context.session.mode_changed.connect(self.controls.catch_up)
        context.session.refused.connect(self.controls.tell)
        context.workspace.opened.connect(self._on_opened)
        context.level.chosen.connect(self._use_tool_for)
        context.level.tool_wanted.connect(self.use_tool)
        context.level.held_changed.connect(lambda: self.use_tool(PASTE if context.level.pasting else None))
        self.controls.inspected.connect(self._watch)
        self.controls.left.connect(lambda: self.use_tool(None))

    @property
    def holds_stamp(self) -> bool:
        return isinstance(self.tool, StampTool)

    @property
    def is_measuring(self) -> bool:
        return isinstance(self.tool, Ruler)

    @property
    def arrows_steer(self) -> bool:
        """Rather than move what is selected, which watching an agent is enough to do."""
        if self.controls.is_active:
            return True
        if not self._context.session.playing or self.steering.character is None:
            return False
        parts = OpenLevel(self._context).selected
        return not parts.area and [place[0] for place in parts.places] in ([], ["agents"])

    def use_tool(self, tool: Tool | None, commanding: bool = False) -> None:
        """`commanding` hands the mouse and keys to the game's own controls."""
        self._end_drag()
        self.steering.let_go()
        has_followed = self.controls.is_active and self.controls.direct
        self.controls.set_active(commanding)
        if commanding:
            self._close_in()
        elif has_followed and not self._is_small_when_fitted:
            self.fit()
        self.tool, state = tool, self._context.level
        state.turn, state.ruler = Turn(), []
        if tool and tool.swatches:
            self._last_tools[tool.swatches] = tool
            state.group_used.emit(tool.swatches)
        if tool is PASTE:
            self.move_pointer(0, 0)
        self.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.ArrowCursor)
        self.setFocus()
        self.tool_changed.emit()
        self.hinted.emit("")
        self.update()

    def move_pointer(self, across: int, down: int) -> None:
        """The place where the tool would act, by keys. It starts in the middle of the view."""
        x, y = self._pointer or (self.camera.x, self.camera.y)
        self._pointer = x + across, y + down
        self.update()

    def _use_tool_for(self, group: str) -> None:
        first = next((tool for tool in TOOLS if tool.swatches == group), None)
        if first and not (self.tool and self.tool.swatches == group):
            self.use_tool(self._last_tools.get(group, first))
        self.update()

    def _picker(self) -> Picker | None:
        world = self._drawn
        return Picker(self._context, world, self.camera, self.handles()) if world else None

    def _reported_agent_at(self, position: QPointF) -> AgentView | None:
        found = (world := self._reporting) and reported_at(world, self.camera, position)
        return found if isinstance(found, AgentView) else None

    def _ask_layers(self, ask: Callable[[EditorLayer], T]) -> T | None:
        """The first answer that an editor's layer has."""
        return next(filter(None, map(ask, self._editor_layers)), None)

    def _watch(self, own: str) -> None:
        if world := self._drawn:
            self._context.pick(world.agents[own])

    def _right_click(self, position: QPointF) -> None:
        picker, at, subject = self._picker(), self.camera.to_world(position), self._context.selection.subject
        agent = picker and picker.agent_at(position)
        is_on_several = picker and subject and subject.in_level and picker.is_on_selection(at)
        if agent and agent.placed and not (is_on_several or agent.out_of_play):
            # Selected, so that the menu can copy or delete it; and not watched, so that Why can ask about it.
            self._context.selection.inspect(Subject(agent.world.level.file, agent.placed.place))
            is_on_several = True
        player = None if agent else self.steering.character
        orders = (
            [order for plugin in self.plugins for order in plugin.orders_at(at, player)] if player else []
        )
        if not (agent or is_on_several or orders):
            self.steering.send_to(at)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if agent:
            self._fill_menu(menu, agent)
        for title, command in orders:
            menu.addAction(no_mnemonic(title), partial(self._context.session.send, command))
        for action in menu.actions():  # They name things as the world's labels do.
            action.setText(label_of(action.text()))
        if orders:
            menu.addAction("Walk here", partial(self.steering.send_to, at))
        if is_on_several:
            menu.addSeparator()
            menu.addActions([one for one in self.selection_menu if one.isEnabled()])
        menu.popup(self.mapToGlobal(position.toPoint()))

    def _fill_menu(self, menu: QMenu, agent: AgentView) -> None:
        own = agent.id
        for plugin in self.plugins:
            plugin.fill_menu(menu, agent)
        if agent.out_of_play:
            return
        if agent.spec.plan:
            title = f"Let go of {own}" if agent.is_possessed else f"Possess {own}"
            menu.addAction(no_mnemonic(title), lambda: self.pokes.toggle_possession(own))
        for verb, command in POKES:
            menu.addAction(no_mnemonic(f"{verb} {own}"), partial(self._context.session.send, command(own)))

    def _press_tool(self, tool: Tool, at: Point, keys: _Keys) -> None:
        option, world = self.option, self._drawn
        if world is None:
            return
        if tool in TOOLS and tool.edits and keys & _Keys.AltModifier:
            tool, option = EYEDROPPER, tool.swatches
        try:
            self._drag = tool.press(self._context, world, at, option, bool(keys & _Keys.ShiftModifier))
        except ValueError as error:
            self.refused.emit(str(error))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position, picker = event.position(), self._picker()
        if self._drag:
            return
        self._pressed, self._pointer = position, self.camera.to_world(position)
        self._show_note("")
        if event.button() == _Button.LeftButton and (reported := self._reported_agent_at(position)):
            self._context.pick(reported)
        if picker is None or event.button() != _Button.LeftButton:
            self._pan_from = position
        elif self.tool:
            self._press_tool(self.tool, self._pointer, event.modifiers())
        else:
            pin = self._ask_layers(lambda layer: layer.grab(position, self.camera))
            self._drag = pin or picker.press(position, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if self._pressed is not None and (position - self._pressed).manhattanLength() <= 3:
            return  # A click that wobbles is still a click.
        self._pressed, self._pointer = None, self.camera.to_world(position)
        for layer in self._editor_layers:
            layer.point_at(position, self.camera)
        if self._drag:
            self._drag.move(self._pointer)
        elif self._pan_from is not None:
            self._moved_camera, self._pan_from = self.camera.panned(position - self._pan_from), position
        elif self.tool is None:
            self._hint_at(position)
            return
        self.update()

    def _hint_at(self, position: QPointF) -> None:
        cursor, picker = Qt.CursorShape.SizeAllCursor, self._picker()
        under = picker and picker.under(position)
        if hint := self._ask_layers(lambda layer: layer.hint_at(position, self.camera)):
            pass
        elif reported := self._reported_agent_at(position):
            cursor, hint = Qt.CursorShape.PointingHandCursor, f"Click to watch {reported.id}."
        elif isinstance(under, AgentView):
            cursor, hint = (
                Qt.CursorShape.PointingHandCursor,
                f"Click to watch {under.id}; drag to move where it starts.",
            )
        elif under:
            hint = under.hint
        elif picker and picker.is_on_selection(self.camera.to_world(position)):
            hint = "Drag, or use the arrows, to move it all. The Level menu turns, flips and copies it."
        else:
            cursor, hint = (
                Qt.CursorShape.ArrowCursor,
                self._ask_layers(lambda one: one.reading_at(position, self.camera)),
            )
        self.setCursor(cursor)
        self.hinted.emit(hint or "")

    def leaveEvent(self, event: QEvent) -> None:
        for layer in self._editor_layers:
            layer.point_at(None, self.camera)
        if self.tool is not PASTE:
            self._pointer = None
        if self.tool:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_right = event.button() == _Button.RightButton
        if not (is_right and self._drag):
            is_click = self._pressed is not None
            self._end_drag()
            if is_right and is_click:
                self._right_click(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        camera, picker = self.camera, self._picker()
        is_plain = event.button() == _Button.LeftButton and not event.modifiers()
        if self.tool or not is_plain or (picker and picker.under(event.position())):
            self.mousePressEvent(event)
        elif self._reported_agent_at(event.position()):
            return
        elif not self.commands.insert_waypoint(camera.to_world(event.position()), 6 / camera.scale):
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def event(self, event: QEvent) -> bool:
        return claim_wasd(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, ruler = event.key(), self._context.level.ruler
        is_selecting = not (self.tool or self.controls.is_active)
        if key == Qt.Key.Key_Escape and self._drag:
            self._drag.cancel()
            self._end_drag()
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Backspace) and ruler:
            del ruler[0 if key == Qt.Key.Key_Escape else -1 :]
            self.update()
        elif key == Qt.Key.Key_Escape and is_selecting and OpenLevel(self._context).selected:
            self.commands.select_none()
        elif key == Qt.Key.Key_Escape:
            self.use_tool(None)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.tool and self._pointer and not self._drag:
            self._press_tool(self.tool, self._pointer, _Keys.NoModifier)
            self._end_drag()
        elif not self.steering.key(event):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.steering.key(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.steering.let_go()
        self._end_drag()

    def _end_drag(self) -> None:
        drag, self._drag, self._pressed, self._pan_from = self._drag, None, None, None
        if drag:
            drag.finish()
            self.update()

    def _on_opened(self) -> None:
        self._context.level.open_all()
        if self.tool is PASTE:  # What it must bring was worked out for the other project.
            self.use_tool(None)

    def _on_restart(self) -> None:
        self.controls.reset()
        self._end_drag()
        world = self._drawn
        level = f"{self._context.workspace.project.folder}/{world.level_name}" if world else ""
        if level != self._level or world is None:
            self._level, self._context.level.ruler = level, []
            self.fit()
