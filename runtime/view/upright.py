"""Draws upright figures, and the project's own art, by the hundred."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from runtime.kernels.bodies import NOT_ACTING, WINDING_UP
from runtime.looks.sheet import Cue
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.appearance import Appearance
from runtime.view.camera import Camera
from runtime.view.characters import CONCEALED, is_concealed, lift_of
from runtime.view.own_art import FEET
from runtime.view.own_sprites import draw_shot, ground_mark
from runtime.view.sprites import STILL, STRIKE, WALK, WIND_UP, Figure, Sprite, put, sprite_of

UPRIGHT_FROM = 7  # Pixels to the metre. From further off, built-in figures are tokens.
_HEADROOM = 3.0  # Metres that a built-in figure may reach from its place.
_UNKNOWN, _FLAT = -2, -1  # In place of the number of a figure.
Wholes = NDArray[np.int64]
# What a figure is, for deciding where and whether it is drawn as a sprite.
_TRAITS = np.dtype([("is_own", bool), ("is_thing", bool), ("is_lying", bool), ("reach", float)])


class Split(NamedTuple):
    """The rows in view, by how they are drawn. Sprites are in order, the furthest up the screen first."""

    upright: Wholes  # Sprites that hide what is behind them.
    lying: Wholes  # Pictures of things, under all else.
    rest: Wholes


class UprightFigures:
    """The renderer of a world's upright figures and of the project's own art, as sprites.

    It remembers only which figure each row has. Python runs for each picture of a built-in one,
    and not for each body.
    """

    def __init__(self) -> None:
        self._known_for: tuple[object, ...] = ()
        self._ids: list[str] = []
        self._numbers: dict[Figure, int] = {}
        self._traits = np.zeros(2, _TRAITS)  # By figure, and the last two for rows that have none.
        self.figures: list[Figure] = []
        self.index: Wholes = np.zeros(0, np.int64)  # Among the figures, by row.

    def split(self, appearance: Appearance, rows: Wholes, camera: Camera, built_in: bool, own: bool) -> Split:
        """`built_in` and `own` say which agents are to be sprites. A thing's picture always is."""
        self._learn(appearance)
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

    def _learn(self, appearance: Appearance) -> None:
        world = appearance.world
        current = world.project, world.loaded, appearance.teams, appearance.figures_key
        if self._ids is not world.ids or self._known_for != current:
            self._ids, self._known_for, self._numbers, self.index = world.ids, current, {}, self.index[:0]
            self.figures = []
        if lacking := len(world.ids) - len(self.index):
            self.index = np.append(self.index, np.full(lacking, _UNKNOWN))
        if not len(new := np.flatnonzero((self.index == _UNKNOWN) & world.bodies.rows["present"])):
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
        built_in = self._built_in(world, rows[~is_own], camera, ratio, tints, washes)
        if not is_own.any():
            for left, top, image in built_in:
                draw(left, top, image)
            return
        figures = [self.figures[number] for number in self.index[rows].tolist()]
        entities = {row: world.entities[world.ids[row]] for row in rows[is_own].tolist()}
        places = {row: camera.to_screen(entity.at) for row, entity in entities.items()}
        marks = {one: _mark_under(one, camera.scale, ratio) for one in set(figures)}
        for row, figure in zip(rows.tolist(), figures, strict=True):
            if mark := marks[figure]:
                put(painter, places[row], mark)
        for row, figure, wash in zip(rows.tolist(), figures, washes[rows].tolist(), strict=True):
            if figure.art is None:
                draw(*next(built_in))
                continue
            entity, at, tint = entities[row], places[row], tints[wash] if figure.can_be_tinted else ""
            if isinstance(entity, AgentView):
                at.setY(at.y() - lift_of(entity) * camera.scale)
            if is_faint := isinstance(entity, AgentView) and is_concealed(entity):
                painter.setOpacity(CONCEALED)
            cue = appearance.cue(entity, figure.art.sheet)
            draw_own(painter, figure, cue, entity.facing, at, camera.scale, ratio, tint)
            if is_faint:
                painter.setOpacity(1)

    def _built_in(
        self,
        world: Snapshot,
        rows: Wholes,
        camera: Camera,
        ratio: float,
        tints: Sequence[str],
        washes: Wholes,
    ) -> Iterator[tuple[int, int, QImage]]:
        """The corner and the picture of each."""
        if not len(rows):
            return iter(())
        bodies, scale, origin = world.bodies, stepped_scale(camera.scale), camera.to_screen((0, 0))
        phase, beat = bodies["phase"][rows], world.frame + 5 * rows
        is_walking = np.hypot(bodies["vx"][rows], bodies["vy"][rows]) > 0.3
        stances = np.where(is_walking, WALK + beat // 7 % 4, STILL + beat // 32 % 2)
        stances = np.where(phase == NOT_ACTING, stances, np.where(phase == WINDING_UP, WIND_UP, STRIKE))
        stances[bodies["reeling"][rows] > 0] = STILL
        is_flipped = abs(bodies["facing"][rows] % 360 - 180) < 90

        def sprite(key: int) -> Sprite:
            figure, tint = self.figures[key >> 9], tints[key >> 4 & 31]
            return sprite_of(
                figure, scale, ratio, key & 7, bool(key & 8), tint if figure.can_be_tinted else ""
            )

        keys = self.index[rows] << 9 | washes[rows] << 4 | is_flipped << 3 | stances
        distinct, which = np.unique(keys, return_inverse=True)
        images, lefts, tops = zip(*map(sprite, distinct.tolist()), strict=True)
        x = np.rint(bodies["x"][rows] * camera.scale + origin.x()).astype(int) + np.array(lefts)[which]
        y = np.rint((bodies["y"][rows] - 0.75 * bodies["z"][rows]) * camera.scale + origin.y()).astype(int)
        y += np.array(tops)[which]
        return zip(x.tolist(), y.tolist(), map(images.__getitem__, which.tolist()), strict=True)


def draw_own(
    painter: QPainter,
    figure: Figure,
    cue: Cue,
    facing: float,
    at: QPointF,
    scale: float,
    ratio: float,
    tint: str,
) -> None:
    """A figure that has art of its own, with its body's middle at a pixel."""
    art = figure.art
    assert art is not None
    shot = art.shot(cue, facing)
    drop = FEET * figure.size * scale if art.stands(shot) else 0
    draw_shot(
        painter,
        art,
        shot,
        at.x(),
        at.y() + drop,
        art.zoom(figure.radius, scale, figure.grandeur),
        ratio,
        tint,
    )


def _mark_under(figure: Figure, scale: float, ratio: float) -> Sprite | None:
    art = figure.art
    if art is None or art.is_thing or not (art.fields.shadow or art.fields.ring):
        return None
    radius = min(max(figure.size * stepped_scale(scale), 3.5), 200.0)
    return ground_mark(
        radius, art.is_upright, art.fields.shadow, figure.ring if art.fields.ring else "", ratio
    )


def _traits_of(figure: Figure) -> tuple[bool, bool, bool, float]:
    if (art := figure.art) is None:
        return False, False, False, _HEADROOM
    return (
        True,
        art.is_thing,
        art.is_thing and not art.is_upright,
        art.reach(figure.radius, figure.grandeur) + _HEADROOM,
    )


def stepped_scale(scale: float) -> float:
    """In steps of 6%, so that zooming does not draw every picture anew on every frame."""
    return float(1.06 ** round(math.log(scale, 1.06)))
