"""Draws upright figures by the hundred."""

import math
from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPainter

from runtime.kernels.bodies import NOT_ACTING, WINDING_UP
from runtime.snapshots.snapshot import Snapshot
from runtime.view.appearance import Appearance
from runtime.view.camera import Camera
from runtime.view.sprites import STILL, STRIKE, WALK, WIND_UP, Figure, Sprite, sprite_of

UPRIGHT_FROM = 7  # Pixels to the metre. From further off, figures are tokens.
_HEADROOM = 3.0  # Metres that a figure may reach from its place.
_UNKNOWN, _FLAT = -2, -1
Wholes = NDArray[np.int64]


class UprightFigures:
    """The renderer of a world's upright figures, as sprites.

    It remembers only which figure each row has, so that Python runs for each picture and not each body.
    """

    def __init__(self) -> None:
        self._known_for: tuple[object, ...] = ()
        self._ids: list[str] = []
        self.figures: list[Figure] = []
        self.index: Wholes = np.zeros(0, np.int64)  # Among the figures, by row.

    def split(self, appearance: Appearance, rows: Wholes, camera: Camera) -> tuple[Wholes, list[int]]:
        """The upright rows in view, the furthest up the screen first; and the rows that are not upright."""
        world = appearance.world
        current = world.loaded, appearance.teams, appearance.figures_key
        if self._ids is not world.ids or self._known_for != current:
            self._ids, self._known_for, self.figures, self.index = world.ids, current, [], self.index[:0]
        if lacking := len(world.ids) - len(self.index):
            self.index = np.append(self.index, np.full(lacking, _UNKNOWN))
        for row in rows[self.index[rows] == _UNKNOWN].tolist():
            agent, self.index[row] = world.agents.get(world.ids[row]), _FLAT
            if agent and appearance.is_upright(agent.spec.archetype):
                if (figure := appearance.figure(agent.spec.archetype)) not in self.figures:
                    self.figures.append(figure)
                self.index[row] = self.figures.index(figure)
        if (is_flat := self.index[rows] == _FLAT).all():
            return rows[:0], rows.tolist()
        x, y, seen = world.bodies["x"][rows], world.bodies["y"][rows], camera.visible
        near = ~is_flat & (abs(x - camera.x) < seen.width() / 2 + _HEADROOM)
        near &= abs(y - camera.y) < seen.height() / 2 + _HEADROOM
        return rows[near][np.argsort(y[near], kind="stable")], rows[is_flat].tolist()

    def draw(
        self,
        painter: QPainter,
        appearance: Appearance,
        rows: Wholes,
        camera: Camera,
        flashing: Collection[str],
    ) -> None:
        """`rows` are from `split`."""
        world, bodies = appearance.world, appearance.world.bodies
        ratio, scale = painter.device().devicePixelRatioF(), stepped_scale(camera.scale)
        phase, beat = bodies["phase"][rows], world.frame + 5 * rows
        is_walking = np.hypot(bodies["vx"][rows], bodies["vy"][rows]) > 0.3
        stances = np.where(is_walking, WALK + beat // 7 % 4, STILL + beat // 32 % 2)
        stances = np.where(phase == NOT_ACTING, stances, np.where(phase == WINDING_UP, WIND_UP, STRIKE))
        stances[bodies["reeling"][rows] > 0] = STILL
        washes = np.zeros(len(world.ids), np.int64)
        colours, washes[rows] = appearance.tints(rows)
        tints = ("", *colours, "white")
        washes[[world.agents[own].row for own in flashing if own in world.agents]] = len(tints) - 1
        is_flipped = abs(bodies["facing"][rows] % 360 - 180) < 90

        def sprite(key: int) -> Sprite:
            figure, tint = self.figures[key >> 9], tints[key >> 4 & 31]
            if tint and not figure.can_be_tinted:
                tint = ""
            return sprite_of(figure, scale, ratio, key & 7, bool(key & 8), tint)

        keys = self.index[rows] << 9 | washes[rows] << 4 | is_flipped << 3 | stances
        draw_sprites(painter, world, rows, camera, keys, sprite)


def draw_sprites(
    painter: QPainter,
    world: Snapshot,
    rows: Wholes,
    camera: Camera,
    keys: Wholes,
    sprite: Callable[[int], Sprite],
) -> None:
    """At each row, the sprite of its key. `sprite` is called once for each key that differs."""
    if not len(rows):
        return
    bodies, origin = world.bodies, camera.to_screen((0, 0))
    distinct, which = np.unique(keys, return_inverse=True)
    images, lefts, tops = zip(*map(sprite, distinct.tolist()), strict=True)
    x = np.rint(bodies["x"][rows] * camera.scale + origin.x()).astype(int) + np.array(lefts)[which]
    y = np.rint((bodies["y"][rows] - 0.75 * bodies["z"][rows]) * camera.scale + origin.y()).astype(int)
    y += np.array(tops)[which]
    draw = painter.drawImage
    for left, top, index in zip(x.tolist(), y.tolist(), which.tolist(), strict=True):
        draw(left, top, images[index])


def stepped_scale(scale: float) -> float:
    """In steps of 6%, so that zooming does not draw every picture anew on every frame."""
    return float(1.06 ** round(math.log(scale, 1.06)))
