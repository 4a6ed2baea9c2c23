"""What the layers of one paint share."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from behaviours.engine.events import Event
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.appearance import Appearance, Wholes
from runtime.view.camera import Camera
from runtime.view.canvas import Canvas
from runtime.view.colours import WorldColours
from runtime.view.figures import least_radius
from runtime.view.labels import LabelPlacer
from runtime.view.layer import hiding_switch
from runtime.view.painter_canvas import PainterCanvas
from runtime.view.recent_events import Aged, RecentEvents
from runtime.view.roster import Roster
from runtime.view.upright import UPRIGHT_FROM, UprightFigures

# With more bodies than this in view, only the chosen one is detailed; with more than that, they are dots.
MOST_DETAILED = 40
MOST_FIGURES = 150
_HIDING = (hiding_switch("agents"), True), (hiding_switch("things"), False)
_SPILL = 4.0  # Metres that an effect may reach from its place.


@dataclass
class Viewport:
    """One paint of a scene: the painter, the snapshot, the camera, and the entities that are in view."""

    painter: QPainter
    world: Snapshot
    camera: Camera
    colours: WorldColours
    switches: Collection[str]
    chosen: AgentView | None
    labels: LabelPlacer  # All text and badges go through it.
    events: RecentEvents
    appearance: Appearance
    sprites: UprightFigures
    roster: Roster
    reaches: Sequence[str]  # The columns that say how far past its edge each body may be drawn.

    def __post_init__(self) -> None:
        bodies = self.world.bodies.rows
        self.ratio = self.painter.device().devicePixelRatioF()
        self.near = self.camera.visible.adjusted(-_SPILL, -_SPILL, _SPILL, _SPILL)
        # A body's row is long, so a column is slow to read. Each of these is read once.
        self.x, self.y, self.radii = bodies["x"].copy(), bodies["y"].copy(), bodies["radius"].copy()
        seen = self.camera.visible
        self._beyond = np.maximum(  # The metres by which each lies outside the view.
            abs(self.x - self.camera.x) - seen.width() / 2, abs(self.y - self.camera.y) - seen.height() / 2
        )
        reach = sum((bodies[column] for column in self.reaches), self.radii)
        self.rows = self._in_play(self.rows_near(self.roster.present, reach))
        self.is_few = len(self.rows) <= MOST_DETAILED
        is_near, is_crowd = self.camera.scale >= UPRIGHT_FROM, len(self.rows) > MOST_FIGURES
        keeps_figures = is_near and self.appearance.has_upright_crowds
        built_in = keeps_figures or (is_near and not is_crowd)
        # The rows that are drawn as sprites, standing and lying.
        split = self.sprites.split(
            self.appearance, self.roster, self.rows, self.camera, built_in, is_near or not is_crowd
        )
        self.upright, self.lying, rest = (
            self._in_play(self._unhidden(split.upright)),
            self._unhidden(split.lying),
            split.rest,
        )
        are_dots = len(rest) > MOST_FIGURES and not keeps_figures
        self.dots = rest if are_dots else rest[:0]
        self.flat = [] if are_dots else self._entities(rest.tolist())  # Drawn from above, one by one.
        self.detailed: list[EntityView] = [self.chosen] if self.chosen else []
        shown = self.detailed
        if self.is_few:
            shown = self.detailed = self.flat if rest is self.rows else self._entities(self.rows.tolist())
        elif len(walkers := self.rows[self.roster.collides[self.rows]]) <= MOST_DETAILED:
            # However many things there are, they must not cost a few guards their cones and badges.
            shown = self._entities(walkers.tolist())
        self.agents = [entity for entity in shown if isinstance(entity, AgentView)]

    @property
    def shows_names(self) -> bool:
        return "labels" in self.switches or "tasks" in self.switches

    @cached_property
    def out_of_play(self) -> list[AgentView]:
        """Those in view, which are in none of its other lists."""
        if not self.world.out_of_play or hiding_switch("agents") in self.switches:
            return []
        return [one for one in self.world.out_of_play.values() if self.near.contains(*one.at)]

    @cached_property
    def spots(self) -> dict[int, tuple[float, float, float]]:
        """The middle and the `pixel_radius` of each body that is drawn by itself, by its row."""
        camera, cells, least = self.camera, self.world.bodies.cells, least_radius(self.camera)
        x, y, radii, scale = cells["x"], cells["y"], cells["radius"], camera.scale
        rows = self.rows.tolist() if len(self.rows) <= MOST_FIGURES else [one.row for one in self.flat]
        return {
            row: (
                (x[row] - camera.x) * scale + camera.width / 2,
                (y[row] - camera.y) * scale + camera.height / 2,
                max(radii[row] * scale, least),
            )
            for row in rows
        }

    @cached_property
    def canvas(self) -> Canvas:
        return PainterCanvas(self.painter, self.camera, self.colours, self.labels)

    def extent_of(self, entity: EntityView) -> QRectF | None:
        """The pixels from its middle that its picture covers, if it is drawn with art of its own."""
        number = self.sprites.index.item(entity.row)
        figure = self.sprites.figures[number] if number >= 0 else None
        if figure is None or figure.art is None:
            return None
        return figure.art.extent(figure.radius, self.camera.scale, figure.grandeur, entity.facing)

    def rows_near(self, among: NDArray[np.bool_], reach: float | NDArray[np.float64]) -> Wholes:
        """Of the bodies that are within reach of the view, and are not hidden."""
        return self._unhidden((among & (self._beyond < reach)).nonzero()[0])

    def _in_play(self, rows: Wholes) -> Wholes:
        """An agent that is out of play is drawn by the feature that took it out."""
        if not self.world.out_of_play:
            return rows
        return rows[~np.isin(rows, [one.row for one in self.world.out_of_play.values()])]

    def _unhidden(self, rows: Wholes) -> Wholes:
        for switch, is_agent in _HIDING:
            if switch in self.switches:
                rows = rows[self.roster.collides[rows] != is_agent]
        return rows

    def animate(self, events: Aged, draw: Callable[["Viewport", Event, float], None], fade: int = 2) -> None:
        """Draws each at its age. It fades over the last 1 / `fade` of its time."""
        for event, age in events:
            self.painter.setOpacity(min(1.0, fade * (1 - age)))
            draw(self, event, age)
        if events:
            self.painter.setOpacity(1)

    def _entities(self, rows: list[int]) -> list[EntityView]:
        entities, ids = self.world.entities, self.world.ids
        return [entities[ids[row]] for row in rows]
