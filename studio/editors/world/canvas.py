"""The picture of the world in the studio: its camera, overlays and marks."""

from dataclasses import replace
from functools import partial
from time import perf_counter

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from behaviours.assets.kinds import TREE
from behaviours.keys.types import Point
from behaviours.trace.trace import Moment
from levels.art.reading import hiding
from runtime.player.screens.controls import Controls
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.layer import EDITING, hiding_switch
from runtime.view.name_tags import entity_at
from runtime.view.reported_scene import ReportedScene, reported_at
from runtime.view.routes import shown_patrols
from runtime.view.scene import Scene
from runtime.view.viewport import Viewport
from runtime.view.zoom_timer import ZoomTimer
from studio.documents.level_layers import LAYERS, picture_layers_in
from studio.documents.level_parts import Box, bounds
from studio.editors.world import debug_marks
from studio.editors.world.editing.open_level import OpenLevel
from studio.editors.world.editor_layer import EditorLayer
from studio.editors.world.gestures.dragging import Gesture, Shown
from studio.editors.world.gestures.handles import Handle, waypoint_handles
from studio.editors.world.gestures.placed_handles import placed_handles
from studio.editors.world.installed import PLUGINS, SWITCHES
from studio.editors.world.label_hover import LabelHover
from studio.editors.world.own_overlays import OwnOverlays
from studio.editors.world.selection_marks import SelectionMarks
from studio.editors.world.tools.tool import Tool
from studio.look.widgets import draw_advice, listed
from studio.panels.context import Context

_NO_LEVEL = "This program reports nothing to draw.\n\nChoose an agent on the timeline, or in Agents."
_PLAYING_SCALE = 17.0
_FRAMING_SCALE = 24.0
_SHOWN_MS = 20  # A little more than a screen shows one picture for.
_NOTE_MS, _MS_A_LETTER = 2500, 60


class WorldCanvas(QWidget):
    """The widget that draws the world, its overlays, the selection and what the tool would do."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.overlays = {switch.name for switch in SWITCHES if switch.is_on}
        self.own_overlays = OwnOverlays(context, self)
        self.plugins = [plugin(context) for plugin in PLUGINS]
        self._editor_layers: list[EditorLayer] = []
        self.controls = Controls(context.session, self, self, "Back to editing")  # Active with the Play tool.
        self.tool: Tool | None = None
        self.note = ""  # What the last edit had to tell.
        self._note_ends = QTimer(self, singleShot=True)
        self._note_ends.timeout.connect(lambda: self._show_note(""))
        self._painted_at = 0.0
        self._paint_due = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._paint_due.timeout.connect(self.update)
        self._zoom_ends = ZoomTimer(self)
        self._scene = Scene(self.own_overlays.is_shown, self.own_overlays.note_fault)
        self._reported_scene = ReportedScene()
        self._selection = SelectionMarks()
        self._hover = LabelHover(self, self._hovered)
        self._moved_camera: Camera | None = None  # None while the whole level is kept in view.
        self._pointed: tuple[Point, Moment] | None = None  # With the moment that it is about.
        self._pointer: Point | None = None  # Where the tool would act.
        self._drag: Gesture | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 120)
        for signal in (
            context.selection.agent_changed,
            context.look.changed,
            context.level.layers_changed,
        ):
            signal.connect(self.update)
        context.session.advanced.connect(self._on_advanced)
        self._was_in_tree = False
        context.selection.subject_changed.connect(self._follow_subject)
        context.selection.pointed.connect(self._point_at)
        context.review.framed.connect(self._frame)
        context.level.told.connect(self._show_note)
        context.level.framed.connect(self._frame_selection)

    @property
    def option(self) -> str:
        """What the tool puts down: the one that was chosen for it, or else its first."""
        tool, world = self.tool, self._drawn
        options = list(tool.options(world).values()) if tool and world else []
        chosen = self._context.level.swatches.get(tool.swatches or tool.title) if tool else None
        return chosen if chosen is not None and chosen in options else next(iter(options), "")

    @property
    def camera(self) -> Camera:
        world = self._drawn
        if self._moved_camera is None and (reporting := self._reporting):
            return self._reported_scene.fitting(reporting, self.width(), self.height())
        if self._moved_camera or world is None:
            camera, width, height = self._moved_camera or Camera(), self.width(), self.height()
            is_right = (camera.width, camera.height) == (width, height)
            return camera if is_right else replace(camera, width=width, height=height)
        return Camera.fitting(world.grid, self.width(), self.height())

    def look_through(self, camera: Camera) -> None:
        self._moved_camera = camera
        self.update()

    def fit(self) -> None:
        self._moved_camera = None
        self._reported_scene.forget_area()
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self._moved_camera = self.camera.zoomed(
            factor, QRectF(self.rect()).center() if about is None else about
        )
        self._zoom_ends.start()
        self.update()

    def add_layer(self, layer: EditorLayer) -> None:
        self._editor_layers.append(layer)
        layer.changed.connect(self.update)

    def show_overlay(self, name: str, shown: bool) -> None:
        self.overlays = self.overlays | {name} if shown else self.overlays - {name}
        self.update()

    @property
    def _is_small_when_fitted(self) -> bool:
        """Whether the whole level in view would be too small to pick an agent out."""
        world = self._drawn
        return bool(world and Camera.fitting(world.grid, self.width(), self.height()).scale < SMALL_SCALE)

    def _close_in(self) -> None:
        """On the player's agent, if the whole level is in view and too small to play."""
        world, camera, units = self._drawn, self.camera, self.controls.player.selection.selected
        if world and units and self._moved_camera is None and camera.scale < SMALL_SCALE:
            near = Camera(camera.width, camera.height, *units[0].at, _PLAYING_SCALE)
            self._moved_camera = near.over(world.grid, (0, 36))

    def handles(self, with_waypoints: bool = True) -> list[Handle]:
        world, agent = self._drawn, self._context.agent
        if self.controls.is_active:
            return []
        found = [handle for plugin in self.plugins for handle in plugin.handles(self.overlays)]
        if world and with_waypoints and "patrols" in self.overlays:
            found += waypoint_handles(world, shown_patrols(world, agent))
        if world:
            found += placed_handles(world, agent)
        if closed := self._context.level.closed:
            found = [one for one in found if closed.isdisjoint(one.subject(True).place[:1])]
        return found

    @property
    def _drawn(self) -> Snapshot | None:
        """The moment being shown, if it has a level to draw."""
        snapshot = self._context.session.snapshot
        return snapshot if snapshot and snapshot.has_level else None

    @property
    def _reporting(self) -> Snapshot | None:
        """The moment being shown, if it is of another program that has reported something to draw."""
        snapshot = self._context.session.snapshot
        return snapshot if snapshot and snapshot.reported else None

    def _hovered(self, pointer: QPointF | None) -> object:
        """The view is painted again when this changes."""
        if reporting := self._reporting:
            return reported_at(reporting, self.camera, pointer)
        if any(switch.reads_pointer and switch.name in self.overlays for switch in SWITCHES):
            return pointer
        return self._drawn and entity_at(self._drawn, self.camera, pointer)

    def _on_advanced(self) -> None:
        """A slow game's frame that ends just after a paint, as in a drag, waits to be shown by the next."""
        session = self._context.session
        wait = _SHOWN_MS - 1000 * (perf_counter() - self._painted_at)
        if not (session.playing and session.is_slow and wait > 0):
            self.update()
        elif not self._paint_due.isActive():
            self._paint_due.start(round(wait))

    def paintEvent(self, event: QPaintEvent) -> None:
        start, context = perf_counter(), self._context
        self._painted_at = start
        self._paint_due.stop()
        world, colours = self._drawn, context.look.theme.world
        with QPainter(self) as painter:
            if reporting := self._reporting:
                self._paint_reported(painter, reporting)
                return
            if world is None:
                painter.fillRect(self.rect(), QColor(colours.outside))
                trouble = f"The level cannot run. See Problems.\n\n{context.session.trouble}"
                draw_advice(painter, self, _NO_LEVEL if context.session.snapshot else trouble)
                return
            hidden = frozenset() if self.controls.is_active else context.level.hidden
            shown = {*self.overlays, *self._zoom_ends.switches}
            if hidden:
                shown |= {
                    *map(hiding_switch, hidden & LAYERS.keys()),
                    *map(hiding, picture_layers_in(hidden)),
                }
            orders = partial(self.controls.paint_ground, colours=colours) if self.controls.is_active else None
            if self.controls.is_active and self.controls.direct:
                shown = shown | {"action"}
            elif self.tool and self.tool.swatches:
                shown = shown | {EDITING}
            camera = self.camera
            self._hover.labels = self._scene.paint(
                painter,
                world,
                camera,
                colours,
                shown,
                None if "agents" in hidden else context.agent,
                orders,
                partial(self._paint_editors_ground, camera),
                self._paint_top,
                self._hover.pointer,
            ).labels
            if self.controls.is_active:
                self.controls.paint(painter, colours)
        context.session.charge("drawing", perf_counter() - start)

    def _paint_reported(self, painter: QPainter, world: Snapshot) -> None:
        context, camera, colours = self._context, self.camera, self._context.look.theme.world
        self._hover.labels = self._reported_scene.paint(
            painter, world, camera, colours, self.overlays, context.agent, self._hover.pointer
        )
        if self._pointed and context.session.run and self._pointed[1] == context.session.run.moment:
            debug_marks.draw_pointer(painter, self._pointed[0], camera, colours)

    def _paint_top(self, view: Viewport) -> None:
        shaped = (one for one in self.handles(with_waypoints=False) if one.shape)
        handles = [(one.shape, square_round(view.camera.to_screen(one.at), 5)) for one in shaped]
        view.labels.keep_clear(box for _, box in handles)
        self._paint_debugging(view)
        if not self.controls.is_active:
            self._paint_editing(view)
        debug_marks.draw_handles(view, handles)
        for layer in self._editor_layers:
            layer.paint(view)
        if self.controls.is_active:
            self.controls.lay_out(view)

    def _paint_editing(self, view: Viewport) -> None:
        context, level = self._context, OpenLevel(self._context)
        if (parts := level.selected) and not context.is_level_earlier:
            self._selection.draw(view, level.document, parts, context.look.theme.accent)
        if isinstance(self._drag, Shown):
            self._drag.paint(view)
        if self.tool:
            self.tool.paint(context, view, self._pointer, self.option)
        if self.note:
            for line in listed(self.note.splitlines(), 5).splitlines():
                view.labels.heading(line)

    def _paint_editors_ground(self, camera: Camera, painter: QPainter) -> None:
        for layer in self._editor_layers:
            layer.paint_ground(painter, camera)

    def _paint_debugging(self, view: Viewport) -> None:
        run, painter, camera, colours = self._context.session.run, view.painter, view.camera, view.colours
        assert run is not None
        if "walk grid" in self.overlays:
            debug_marks.draw_walk_grid(painter, view.world, view.chosen, camera, colours)
        for plugin in self.plugins:
            plugin.paint(view)
        if "ghosts" in self.overlays:
            debug_marks.draw_ghosts(painter, run, camera, colours)
        if self._pointed and self._pointed[1] == run.moment:
            debug_marks.draw_pointer(painter, self._pointed[0], camera, colours)

    def _follow_subject(self) -> None:
        """A large level is slow to paint, and looks the same whichever node is selected."""
        subject, was_in_tree = self._context.selection.subject, self._was_in_tree
        self._was_in_tree = bool(subject and TREE.holds(subject.file))
        if not (was_in_tree and self._was_in_tree):
            self.update()

    def _point_at(self, place: Point | None) -> None:
        run = self._context.session.run
        self._pointed = (place, run.moment) if place and run else None
        if place and not self.camera.visible.contains(*place):
            self._moved_camera = replace(self.camera, x=place[0], y=place[1])
        self.update()

    def _frame_selection(self) -> None:
        level = OpenLevel(self._context)
        if level.selected and level.compiled:
            self._frame(bounds(level.document, level.selected))

    def _frame(self, box: Box) -> None:
        """Near enough to work on, and far enough to show it all."""
        camera, (left, top, width, height) = self.camera, box
        fitting = min(camera.width / (width + 4), camera.height / (height + 4))
        scale = min(max(camera.scale, _FRAMING_SCALE), fitting)
        self.look_through(replace(camera, x=left + width / 2, y=top + height / 2, scale=scale))

    def _show_note(self, note: str) -> None:
        self.note = note
        if note:
            self._note_ends.start(_NOTE_MS + _MS_A_LETTER * min(len(note), 400))
        self.update()
