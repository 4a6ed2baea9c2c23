"""The world, as one painted widget."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from behaviours.keys.types import Point
from behaviours.trace.trace import Moment
from runtime.player.screens.controls import Controls
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.name_tags import entity_at
from runtime.view.picking import pictured_at
from runtime.view.routes import shown_patrols
from runtime.view.scene import Scene
from runtime.view.viewport import Viewport
from studio.editors.world import debug_marks
from studio.editors.world.editor_layer import EditorLayer
from studio.editors.world.gestures.dragging import Drag, Gesture
from studio.editors.world.gestures.handles import Handle, waypoint_handles
from studio.editors.world.gestures.placed_handles import MoveHandle, placed_handles
from studio.editors.world.installed import PLUGINS, POKES, SWITCHES
from studio.editors.world.label_hover import LabelHover
from studio.editors.world.level_commands import LevelCommands
from studio.editors.world.own_overlays import OwnOverlays
from studio.editors.world.steering import Steering, claim_wasd
from studio.editors.world.tools.pokes import Pokes
from studio.editors.world.tools.tool import Tool
from studio.look.widgets import draw_advice, no_mnemonic
from studio.panels.context import Context

T = TypeVar("T")
_NO_LEVEL = "This recording has no level to show.\n\nChoose an agent on the timeline, or in Agents."
_GRAB_PIXELS = 10.0
_PLAYING_SCALE = 17.0


class WorldView(QWidget):
    """The widget that draws the world and its overlays, and takes the mouse for the tools and handles."""

    hinted = Signal(str)
    refused = Signal(str)
    tool_changed = Signal()
    painted = Signal(float)  # The seconds that it took.

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.overlays = {switch.name for switch in SWITCHES if switch.is_on}
        self.own_overlays = OwnOverlays(context, self)
        self.plugins = [plugin(context) for plugin in PLUGINS]
        self._editor_layers: list[EditorLayer] = []
        self.pokes = Pokes(context)
        self.steering = Steering(context)
        self.commands = LevelCommands(context)
        self.controls = Controls(context.session, self, self, "Back to editing")  # Active with the Play tool.
        self.tool: Tool | None = None
        self.option = ""  # What the tool puts down.
        self._scene = Scene(self.own_overlays.is_shown, self.own_overlays.note_fault)
        self._hover = LabelHover(self, lambda at: self._drawn and entity_at(self._drawn, self.camera, at))
        self._moved_camera: Camera | None = None  # None while the whole level is kept in view.
        self._playing_camera: Camera | None = None  # Where the Play tool put it.
        self._level = ""
        self._pointed: tuple[Point, Moment] | None = None  # With the moment that it is about.
        self._drag: Gesture | None = None
        self._pressed: QPointF | None = None
        self._pan_from: QPointF | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 120)
        context.session.restarted.connect(self._on_restart)
        for signal in (context.session.advanced, context.selection.subject_changed, context.look.changed):
            signal.connect(self.update)
        context.selection.agent_changed.connect(self.update)
        context.selection.pointed.connect(self._point_at)
        context.session.advanced.connect(self.controls.catch_up)
        context.session.mode_changed.connect(self.controls.catch_up)
        context.session.refused.connect(self.controls.tell)
        self.controls.inspected.connect(self._watch)
        self.controls.left.connect(lambda: self.use_tool(None))

    @property
    def camera(self) -> Camera:
        world = self._drawn
        if self._moved_camera or world is None:
            return replace(self._moved_camera or Camera(), width=self.width(), height=self.height())
        return Camera.fitting(world.grid, self.width(), self.height())

    def look_through(self, camera: Camera) -> None:
        self._moved_camera = camera
        self.update()

    def fit(self) -> None:
        self._moved_camera = None
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self._moved_camera = self.camera.zoomed(
            factor, QRectF(self.rect()).center() if about is None else about
        )
        self.update()

    def add_layer(self, layer: EditorLayer) -> None:
        self._editor_layers.append(layer)
        layer.changed.connect(self.update)

    def show_overlay(self, name: str, shown: bool) -> None:
        self.overlays = self.overlays | {name} if shown else self.overlays - {name}
        self.update()

    def use_tool(self, tool: Tool | None, commanding: bool = False) -> None:
        """`commanding` hands the mouse and keys to the game's own controls."""
        self._end_drag()
        self.steering.let_go()
        has_followed = self.controls.is_active and self.controls.direct
        self.controls.set_active(commanding)
        if commanding:
            self._close_in()
        elif has_followed or self._moved_camera is self._playing_camera:
            self.fit()
        self.tool = tool
        self.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.ArrowCursor)
        self.setFocus()
        self.tool_changed.emit()
        self.hinted.emit("")

    def _close_in(self) -> None:
        """On the player's agent, if the whole level is in view and too small to play."""
        world, camera, units = self._drawn, self.camera, self.controls.player.selection.selected
        if world and units and self._moved_camera is None and camera.scale < SMALL_SCALE:
            near = Camera(camera.width, camera.height, *units[0].at, _PLAYING_SCALE)
            self._moved_camera = self._playing_camera = near.over(world.grid, (0, 36))

    def handles(self) -> list[Handle]:
        world, agent = self._drawn, self._context.agent
        if self.controls.is_active:
            return []
        found = [handle for plugin in self.plugins for handle in plugin.handles(self.overlays)]
        if world and "patrols" in self.overlays:
            found += waypoint_handles(world, shown_patrols(world, agent))
        if world:
            found += placed_handles(world, agent)
        return found

    @property
    def _drawn(self) -> Snapshot | None:
        """The moment being shown, if it has a level to draw."""
        snapshot = self._context.session.snapshot
        return snapshot if snapshot and snapshot.has_level else None

    def paintEvent(self, event: QPaintEvent) -> None:
        start, context = perf_counter(), self._context
        world, colours = self._drawn, context.look.theme.world
        with QPainter(self) as painter:
            if world is None:
                painter.fillRect(self.rect(), QColor(colours.outside))
                trouble = f"The level cannot run. See Problems.\n\n{context.session.trouble}"
                draw_advice(painter, self, _NO_LEVEL if context.session.snapshot else trouble)
                return
            shown = self.overlays
            orders = partial(self.controls.paint_ground, colours=colours) if self.controls.is_active else None
            if self.controls.is_active and self.controls.direct:
                shown = shown | {"action"}
            self._hover.labels = self._scene.paint(
                painter,
                world,
                self.camera,
                colours,
                shown,
                context.agent,
                orders,
                self._paint_editors_ground,
                self._paint_top,
                self._hover.pointer,
            ).labels
            if self.controls.is_active:
                self.controls.paint(painter, colours)
        self.painted.emit(perf_counter() - start)

    def _paint_top(self, view: Viewport) -> None:
        handles = self.handles()
        view.labels.keep_clear(square_round(view.camera.to_screen(one.at), 5) for one in handles if one.shape)
        self._paint_debugging(view)
        debug_marks.draw_handles(view, handles, self._context.selection.subject)
        for layer in self._editor_layers:
            layer.paint(view)
        if self.controls.is_active:
            self.controls.lay_out(view)

    def _paint_editors_ground(self, painter: QPainter) -> None:
        for layer in self._editor_layers:
            layer.paint_ground(painter, self.camera)

    def _ask_layers(self, ask: Callable[[EditorLayer], T]) -> T | None:
        """The first answer that an editor's layer has."""
        return next(filter(None, map(ask, self._editor_layers)), None)

    def _paint_debugging(self, view: Viewport) -> None:
        run, painter, camera, colours = self._context.session.run, view.painter, view.camera, view.colours
        assert run is not None
        if (terrain := view.world.grid.terrain) and self.tool and self.option.startswith("clear "):
            debug_marks.draw_mask(painter, terrain, camera, self._context.look.colour("accent"))
        if "walk grid" in self.overlays:
            debug_marks.draw_walk_grid(painter, view.world, view.chosen, camera, colours)
        for plugin in self.plugins:
            plugin.paint(view)
        if "ghosts" in self.overlays:
            debug_marks.draw_ghosts(painter, run, camera, colours)
        if self._pointed and self._pointed[1] == run.moment:
            debug_marks.draw_pointer(painter, self._pointed[0], camera, colours)

    def _watch(self, own: str) -> None:
        if world := self._drawn:
            self._context.pick(world.agents[own])

    def _point_at(self, place: Point | None) -> None:
        run = self._context.session.run
        self._pointed = (place, run.moment) if place and run else None
        if place and not self.camera.visible.contains(*place):
            self._moved_camera = replace(self.camera, x=place[0], y=place[1])
        self.update()

    def _under(self, position: QPointF) -> AgentView | Handle | None:
        """The nearest thing to grab. An agent comes before a waypoint, until it is the one being watched."""
        camera, agent = self.camera, self._agent_at(position)
        gaps = [(QLineF(camera.to_screen(handle.at), position).length(), handle) for handle in self.handles()]
        gap, handle = min(gaps, key=lambda pair: pair[0], default=(np.inf, None))
        watched = agent is None or agent is self._context.agent
        return handle if gap <= _GRAB_PIXELS and (watched or (handle and handle.shape)) else agent

    def _agent_at(self, position: QPointF) -> AgentView | None:
        world, camera = self._drawn, self.camera
        if world is None or not world.agents:
            return None
        for entity in pictured_at(world, camera.to_world(position), 2 / camera.scale):
            if isinstance(entity, AgentView):
                return entity
        (x, y), bodies = camera.to_world(position), world.bodies.rows
        gaps = np.hypot(bodies["x"] - x, bodies["y"] - y) - bodies["radius"]
        gaps[~(bodies["present"] & bodies["collides"])] = np.inf
        row = int(gaps.argmin())
        return world.agent_in(row) if gaps[row] * camera.scale <= _GRAB_PIXELS else None

    def _show_menu(self, agent: AgentView, at: QPoint) -> None:
        menu, own = QMenu(self), agent.id
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for plugin in self.plugins:
            plugin.fill_menu(menu, agent)
        if agent.spec.plan:
            title = f"Let go of {own}" if agent.is_possessed else f"Possess {own}"
            menu.addAction(no_mnemonic(title), lambda: self.pokes.toggle_possession(own))
        for verb, command in POKES:
            menu.addAction(no_mnemonic(f"{verb} {own}"), partial(self._context.session.send, command(own)))
        menu.popup(at)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position, button = event.position(), event.button()
        if self._drag:
            return
        if button == Qt.MouseButton.RightButton:
            if agent := self._agent_at(position):
                self._show_menu(agent, event.globalPosition().toPoint())
            else:
                self.steering.send_to(self.camera.to_world(position))
            return
        shift, world = (
            bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier),
            self._drawn,
        )
        self._pressed = position
        if world is None or button != Qt.MouseButton.LeftButton:
            self._pan_from = position
        elif self.tool:
            try:
                self._drag = self.tool.press(
                    self._context, world, self.camera.to_world(position), self.option, shift
                )
            except ValueError as error:
                self.refused.emit(str(error))
        elif pin := self._ask_layers(lambda layer: layer.grab(position, self.camera)):
            self._drag = pin
        elif isinstance(under := self._under(position), AgentView):
            self._context.pick(under)
            if placed := under.placed:
                self._drag = Drag.of_handle(self._context, MoveHandle(world, placed.place, under.at), shift)
        elif under:
            self._drag = Drag.of_handle(self._context, under, shift)
        else:
            self._pan_from = position

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if self._pressed is not None and (position - self._pressed).manhattanLength() <= 3:
            return  # A click that wobbles is still a click.
        self._pressed = None
        for layer in self._editor_layers:
            layer.point_at(position, self.camera)
        if self._drag:
            self._drag.move(self.camera.to_world(position))
        elif self._pan_from is not None:
            self._moved_camera, self._pan_from = self.camera.panned(position - self._pan_from), position
            self.update()
        elif self.tool is None and (
            hint := self._ask_layers(lambda layer: layer.hint_at(position, self.camera))
        ):
            self.setCursor(Qt.CursorShape.SizeAllCursor)
            self.hinted.emit(hint)
        elif self.tool is None:
            under = self._under(position)
            if isinstance(under, AgentView):
                self.setCursor(Qt.CursorShape.PointingHandCursor)
                self.hinted.emit(f"Click to watch {under.id}; drag to move where it starts.")
            else:
                self.setCursor(Qt.CursorShape.SizeAllCursor if under else Qt.CursorShape.ArrowCursor)
                reading = self._ask_layers(lambda layer: layer.reading_at(position, self.camera))
                self.hinted.emit(under.hint if under else reading or "")

    def leaveEvent(self, event: QEvent) -> None:
        for layer in self._editor_layers:
            layer.point_at(None, self.camera)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._end_drag()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        camera = self.camera
        if self.tool or event.button() != Qt.MouseButton.LeftButton or self._under(event.position()):
            self.mousePressEvent(event)
        elif not self.commands.insert_waypoint(camera.to_world(event.position()), 6 / camera.scale):
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def event(self, event: QEvent) -> bool:
        return claim_wasd(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._drag:
            self._drag.cancel()
            self._end_drag()
        elif event.key() == Qt.Key.Key_Escape:
            self.use_tool(None)
        elif not self.steering.key(event):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.steering.key(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.steering.let_go()
        self._end_drag()

    def _end_drag(self) -> None:
        if self._drag:
            self._drag.finish()
        self._drag = self._pressed = self._pan_from = None

    def _on_restart(self) -> None:
        self.controls.reset()
        self._end_drag()
        world = self._drawn
        level = f"{self._context.workspace.project.folder}/{world.level_name}" if world else ""
        if level != self._level:
            self._level = level
            self.fit()
