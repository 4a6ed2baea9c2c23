"""Draws a whole world. The studio and the player both use this."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from behaviours.assets.problems import Problem
from runtime.kernels.modes import NotCompiled, unless_compiling
from runtime.plugins.discovery import classes_of
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.agent_layers import FlatFigures, Sprites
from runtime.view.appearance import appearance_type
from runtime.view.badges import HealthBars
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours
from runtime.view.daylight import Darkness
from runtime.view.guarded_overlay import GuardedOverlay, print_problem
from runtime.view.labels import LabelPlacer
from runtime.view.layer import FIGURES, GROUND, Layer, hiding_switch
from runtime.view.lettering import font_of
from runtime.view.level_art import shown_art
from runtime.view.name_tags import Names
from runtime.view.overhead import Overhead
from runtime.view.overlay import Overlay
from runtime.view.pens import NO_BRUSH
from runtime.view.recent_events import RecentEvents
from runtime.view.roster import Roster
from runtime.view.routes import Routes
from runtime.view.teleports import Teleports
from runtime.view.terrain import TerrainView
from runtime.view.upright import UprightFigures
from runtime.view.viewport import Viewport

_CORE_LAYERS = (Darkness, Routes, FlatFigures, Sprites, Overhead, Names, HealthBars, Teleports)
Painting = Callable[[QPainter], None]


@cache
def layer_types() -> list[type[Layer]]:
    """A class that gives no `order` of its own or of a base is only a base for others."""
    return [*_CORE_LAYERS, *(kind for kind in classes_of("view", Layer) if hasattr(kind, "order"))]


class _Step(NamedTuple):
    """One turn at the picture."""

    order: int
    paint: Callable[[Viewport], None]
    events: tuple[str, ...] = ()  # As a layer's.


class _Plan(NamedTuple):
    """What a level is drawn by, under one set of switches."""

    facts: tuple[object, ...]
    steps: list[_Step]
    movers: list[Layer]  # Of the camera.
    reaches: list[str]


class Scene:
    """The renderer of a whole world: its terrain, and then each layer in order.

    `shows` picks among a project's overlays, and `report` is told when one fails.
    """

    def __init__(
        self,
        shows: Callable[[type[Overlay]], bool] = lambda overlay: overlay.in_player,
        report: Callable[[Problem], None] = print_problem,
    ) -> None:
        self.terrain, self._art_alone = TerrainView(), TerrainView(has_tiles=False)
        self._shows, self._report = shows, report
        self._layers = [kind() for kind in layer_types()]
        self._overlays: list[GuardedOverlay] = []
        self._sprites = UprightFigures()
        self._roster: Roster | None = None
        self._plan = _Plan((), [], [], [])

    def paint(
        self,
        painter: QPainter,
        world: Snapshot,
        camera: Camera,
        colours: WorldColours,
        switches: Collection[str] = (),
        chosen: AgentView | None = None,
        on_ground: Painting | None = None,
        on_terrain: Painting | None = None,
        on_top: Callable[[Viewport], None] | None = None,
        pointer: QPointF | None = None,
    ) -> Viewport:
        """`on_terrain` draws under all else that is on the ground, and `on_ground` just under the figures.
        `on_top` draws over every layer, and adds its labels to theirs. Those at the `pointer` come first.

        A switch turns on the layers that name it, or changes how they draw. "plain" asks for less detail,
        "action" for fainter marks, and "unmarked" leaves out the level's markers.
        """
        plan = self._plan_for(world, switches)
        for layer in plan.movers:
            camera = layer.move_camera(world, camera)
        art = shown_art(world.project, world.level, switches, world.frame, "below")
        if hiding_switch("tiles") in switches:
            ground = QRectF(0, 0, world.grid.columns, world.grid.rows)
            painter.fillRect(0, 0, camera.width, camera.height, colours.outside)
            painter.fillRect(camera.transform.mapRect(ground), colours.floor)
            if art:
                self._art_alone.paint(painter, world.level.grid, camera, colours, art)
        else:
            self.terrain.paint(painter, world.grid.bare, camera, colours, art)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        roster = self._roster.following(world, colours) if self._roster else Roster(world, colours)
        self._roster, events = roster, RecentEvents(world)
        appearance = appearance_type()(world, roster.teams, events)
        chosen = chosen and world.agents.get(chosen.id)
        view = Viewport(
            painter,
            world,
            camera,
            colours,
            switches,
            chosen,
            LabelPlacer(painter, camera, colours, pointer),
            events,
            appearance,
            self._sprites,
            roster,
            plan.reaches,
        )
        steps = [step for step in plan.steps if not step.events or not events.kinds.isdisjoint(step.events)]
        steps += [
            _Step(one.kind.order, one.paint) for one in self._own_overlays(world) if self._shows(one.kind)
        ]
        if on_terrain:
            steps.append(_Step(GROUND - 1, lambda view: on_terrain(painter)))
        if on_ground:
            steps.append(_Step(FIGURES - 1, lambda view: on_ground(painter)))
        with unless_compiling():
            for step in sorted(steps, key=itemgetter(0)):
                painter.setBrush(NO_BRUSH)  # So that none depends on which others have drawn.
                try:
                    step.paint(view)
                except NotCompiled:  # The others may need no kernel.
                    continue
        painter.setFont(font_of(11))
        if on_top:
            on_top(view)
        view.labels.paint(says_hidden=view.shows_names)
        return view

    def _plan_for(self, world: Snapshot, switches: Collection[str]) -> _Plan:
        facts = world.project, world.loaded, len(world.features), frozenset(switches)
        if self._plan.facts != facts:
            wanted = [layer for layer in self._layers if layer.is_wanted(world)]
            replaced = {kind for layer in wanted for kind in layer.replaces}
            wanted = [layer for layer in wanted if type(layer) not in replaced]
            layers = [layer for layer in wanted if not layer.switch or layer.switch in switches]
            layers = [layer for layer in layers if hiding_switch(layer.part) not in switches]
            self._plan = _Plan(
                facts,
                [_Step(layer.order, layer.paint, layer.events) for layer in layers],
                [layer for layer in layers if type(layer).move_camera is not Layer.move_camera],
                [layer.reach for layer in wanted if layer.reach],
            )
        return self._plan

    def _own_overlays(self, world: Snapshot) -> Sequence[GuardedOverlay]:
        if (folder := world.project.code.folder) is None:
            return ()
        kinds = world.project.own(Overlay)
        if kinds != [one.kind for one in self._overlays]:
            self._overlays = [GuardedOverlay(kind, folder, self._report) for kind in kinds]
        return self._overlays
