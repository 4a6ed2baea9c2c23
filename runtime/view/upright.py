"""Draws upright figures, and the project's own art, by the hundred."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QImage, QPainter

from runtime.kernels.bodies import NOT_ACTING, WINDING_UP
from runtime.snapshots.entities import AgentView, EntityView
from runtime.view.appearance import Appearance, Wholes
from runtime.view.camera import Camera
from runtime.view.gestures import gesture_of
from runtime.view.own_figures import OwnFigures
from runtime.view.roster import Roster
from runtime.view.sprites import STILL, STRIKE, WALK, WIND_UP, Figure, Sprite, sprite_of, stepped_scale

UPRIGHT_FROM = 7  # Pixels to the metre. From further off, built-in figures are tokens.
_HEADROOM = 3.0  # Metres that a built-in figure may reach from its place.
_UNKNOWN, _FLAT = -2, -1  # In place of the number of a figure.
# What a figure is, for deciding where and whether it is drawn as a sprite.
_TRAITS = np.dtype([("is_own", bool), ("is_thing", bool), ("is_lying", bool), ("reach", float)])


class Split(NamedTuple):
    """The rows in view, by how they are drawn. Sprites are in order, the furthest up the screen first."""

    upright: Wholes  # Sprites that hide what is behind them.
    lying: Wholes  # Pictures of things, under all else.
    rest: Wholes


class UprightFigures:
    """The renderer of a world's upright figures and of the project's own art, as sprites.

    It remembers only which figure each row has, so that Python runs for each picture and not each body.
    """

    def __init__(self) -> None:
        self._known_for: tuple[object, ...] = ()
        self._ids: list[str] = []
        self._roster: Roster | None = None
        self._numbers: dict[Figure, int] = {}
        self._traits = np.zeros(2, _TRAITS)  # By figure, and the last two for rows that have none.
        self.figures: list[Figure] = []
        self.index: Wholes = np.zeros(0, np.int64)  # Among the figures, by row.
        self._speeds = np.zeros(0)  # At which each row walks, if it has art of its own.

    def split(
        self, appearance: Appearance, roster: Roster, rows: Wholes, camera: Camera, built_in: bool, own: bool
    ) -> Split:
        """`built_in` and `own` say which agents are to be sprites. A thing's picture always is."""
        self._learn(appearance, roster)
        if not self.figures:
            return Split(rows[:0], rows[:0], rows)
        bodies, seen, traits = appearance.world.bodies.rows, camera.visible, self._traits[self.index]
        is_sprite = np.where(traits["is_own"], own | traits["is_thing"], built_in & (self.index >= 0))
        near = (
            is_sprite & bodies["present"] & (abs(bodies["x"] - camera.x) < seen.width() / 2 + traits["reach"])
        )
        shown = np.flatnonzero(near & (abs(bodies["y"] - camera.y) < seen.height() / 2 + traits["reach"]))
        shown = shown[np.argsort(bodies["y"][shown].astype(np.float32), kind="stable")]  # As it is recorded.
        is_lying = traits["is_lying"][shown]
        return Split(shown[~is_lying], shown[is_lying], rows[~is_sprite[rows]])

    def _learn(self, appearance: Appearance, roster: Roster) -> None:
        world = appearance.world
        current = world.project, world.project.media, world.loaded, appearance.teams, appearance.figures_key
        if self._ids is not world.ids or self._known_for != current:
            self._ids, self._known_for, self._numbers, self.index = world.ids, current, {}, self.index[:0]
            self.figures = []
        elif self._roster is roster:
            return
        self._roster = roster
        if lacking := len(world.ids) - len(self.index):
            self.index = np.append(self.index, np.full(lacking, _UNKNOWN))
            self._speeds = np.resize(self._speeds, len(self.index))
        if not len(new := np.flatnonzero((self.index == _UNKNOWN) & roster.present)):
            return
        by_spec: dict[int, int] = {}

        def number(entity: EntityView) -> int:
            alike = id(entity.spec if isinstance(entity, AgentView) else entity)
            if alike not in by_spec:
                figure = appearance.figure_for(entity)
                by_spec[alike] = self._numbers.setdefault(figure, len(self._numbers)) if figure else _FLAT
            return by_spec[alike]

        self.index[new] = [number(world.entities[world.ids[row]]) for row in new.tolist()]
        self.figures = list(self._numbers)
        self._traits = np.append(np.array(list(map(_traits_of, self.figures)), _TRAITS), self._traits[-2:])
        for row in new[self._traits["is_own"][self.index[new]]].tolist():
            agent = world.agents.get(world.ids[row])
            self._speeds[row] = agent.spec.archetype.speed if agent else 0

    def draw(
        self,
        painter: QPainter,
        appearance: Appearance,
        rows: Wholes,
        camera: Camera,
        flashing: Collection[str],
    ) -> None:
        """`rows` are from `split`."""
        world, ratio = appearance.world, painter.device().devicePixelRatioF()
        washes = np.zeros(len(world.ids), np.int64)
        colours, washes[rows] = appearance.tints(rows)
        tints = ("", *colours, "white")
        washes[[world.agents[own].row for own in flashing if own in world.agents]] = len(tints) - 1
        is_own, draw = self._traits["is_own"][self.index[rows]], painter.drawImage
        built_in = self._built_in(appearance, rows[~is_own], camera, ratio, tints, washes)
        if not is_own.any():
            for left, top, image in built_in:
                draw(left, top, image)
            return
        own = rows[is_own]
        figures = OwnFigures(painter, appearance, camera, own, self.figures, self.index[own])
        figures.draw_marks()
        drawing = figures.drawing(appearance.cue_states(own, self._speeds[own]), washes[own], tints)
        for has_art in is_own.tolist():
            if has_art:
                next(drawing)
            else:
                draw(*next(built_in))

    def _built_in(
        self,
        appearance: Appearance,
        rows: Wholes,
        camera: Camera,
        ratio: float,
        tints: Sequence[str],
        washes: Wholes,
    ) -> Iterator[tuple[int, int, QImage]]:
        """The corner and the picture of each."""
        if not len(rows):
            return iter(())
        world = appearance.world
        bodies, scale, origin = world.bodies, stepped_scale(camera.scale), camera.to_screen((0, 0))
        phase, beat = bodies["phase"][rows], world.frame + 5 * rows
        is_walking = np.hypot(bodies["vx"][rows], bodies["vy"][rows]) > 0.3
        stances = np.where(is_walking, WALK + beat // 7 % 4, STILL + beat // 32 % 2)
        stances = np.where(phase == NOT_ACTING, stances, np.where(phase == WINDING_UP, WIND_UP, STRIKE))
        stances[bodies["reeling"][rows] > 0] = STILL
        is_flipped = abs(bodies["facing"][rows] % 360 - 180) < 90
        bends, bent = [(0, 1.0)], np.zeros(len(rows), np.int64)
        for at, row in enumerate(rows.tolist() if appearance.held_poses else ()):
            if gesture := gesture_of(world.agent_in(row), appearance):
                tilt, squash, stance, turns = gesture.upright
                bends += [] if (tilt, squash) in bends else [(tilt, squash)]
                bent[at], is_flipped[at] = bends.index((tilt, squash)), is_flipped[at] != turns
                stances[at] = stances[at] if is_walking[at] else stance

        def sprite(key: int) -> Sprite:
            figure, tint, bend = self.figures[key >> 14], tints[key >> 4 & 31], bends[key >> 9 & 31]
            return sprite_of(
                figure, scale, ratio, key & 7, bool(key & 8), tint if figure.can_be_tinted else "", bend
            )

        keys = self.index[rows] << 14 | bent << 9 | washes[rows] << 4 | is_flipped << 3 | stances
        distinct, which = np.unique(keys, return_inverse=True)
        images, lefts, tops = zip(*map(sprite, distinct.tolist()), strict=True)
        x = np.rint(bodies["x"][rows] * camera.scale + origin.x()).astype(int) + np.array(lefts)[which]
        y = np.rint((bodies["y"][rows] - 0.75 * bodies["z"][rows]) * camera.scale + origin.y()).astype(int)
        y += np.array(tops)[which]
        return zip(x.tolist(), y.tolist(), map(images.__getitem__, which.tolist()), strict=True)


def _traits_of(figure: Figure) -> tuple[bool, bool, bool, float]:
    if (art := figure.art) is None:
        return False, False, False, _HEADROOM
    return (
        True,
        art.is_thing,
        art.is_thing and not art.is_upright,
        art.reach(figure.radius, figure.grandeur) + _HEADROOM,
    )
