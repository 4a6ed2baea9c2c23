"""Draws the bodies that have art of their own. Python works out one picture for all that show the same."""

from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from runtime.kernels.bodies import GAITS
from runtime.looks.sheet import STEP, Cue, Shot
from runtime.view.appearance import Appearance, Wholes
from runtime.view.camera import Camera
from runtime.view.characters import CONCEALED, is_concealed, lift_of
from runtime.view.own_art import FEET, OwnArt
from runtime.view.own_sprites import draw_shot, ground_mark, scaled_shot
from runtime.view.sprites import Figure, Sprite, stepped_scale

_STEPS = 360 // STEP
_CROUCH = GAITS.index("crouch")


class OwnFigures:
    """One paint of such bodies. `numbers` say which of the figures each row has."""

    def __init__(
        self,
        painter: QPainter,
        appearance: Appearance,
        camera: Camera,
        rows: Wholes,
        figures: Sequence[Figure],
        numbers: Wholes,
    ) -> None:
        self._painter, self._appearance, self._scale = painter, appearance, camera.scale
        self._rows, self._figures, self._numbers = rows, figures, numbers
        self._ratio = painter.device().devicePixelRatioF()
        bodies, origin = appearance.world.bodies, camera.to_screen((0, 0))
        self._x = bodies["x"][rows] * camera.scale + origin.x()
        self._y = bodies["y"][rows] * camera.scale + origin.y()

    def draw_marks(self) -> None:
        """Their shadows and rings, which lie under every figure."""
        for number in np.unique(self._numbers).tolist():
            if mark := mark_under(self._figures[number], self._scale, self._ratio):
                own, draw = self._numbers == number, self._painter.drawImage
                lefts, tops = np.rint(self._x[own]) + mark.left, np.rint(self._y[own]) + mark.top
                for left, top in zip(lefts.astype(int).tolist(), tops.astype(int).tolist(), strict=True):
                    draw(left, top, mark.image)

    def drawing(self, states: Wholes, washes: Wholes, tints: Sequence[str]) -> Iterator[None]:
        """Each step draws the next, so that other figures can come between. `states` are `cue_states`."""
        world, rows, ratio, painter = self._appearance.world, self._rows, self._ratio, self._painter
        bodies, keys = world.bodies, self._keys(states) * len(tints) + washes
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        shown = [self._shown(index, tints[washes.item(index)]) for index in firsts.tolist()]
        y, is_faint = self._y.copy(), np.zeros(len(rows), bool)
        is_odd = bodies["hovers"][rows] | (bodies["z"][rows] != 0) | (bodies["gait"][rows] == _CROUCH)
        for index in np.flatnonzero(is_odd).tolist():
            agent = world.agent_in(rows.item(index))
            y[index] -= lift_of(agent) * self._scale
            is_faint[index] = is_concealed(agent)
        y += np.array([drop for *_, drop, _ in shown])[which]
        places = (np.rint(self._x * ratio).tolist(), np.rint(y * ratio).tolist())
        for across, down, index, faint in zip(*places, which.tolist(), is_faint.tolist(), strict=True):
            art, shot, zoom, tint, _, sprite = shown[index]
            if faint:
                painter.setOpacity(CONCEALED)
            if sprite:
                image, left, top = sprite
                painter.drawImage(QPointF((across + left) / ratio, (down + top) / ratio), image)
            else:
                draw_shot(painter, art, shot, across / ratio, down / ratio, zoom, ratio, tint)
            if faint:
                painter.setOpacity(1)
            yield

    def _keys(self, states: Wholes) -> Wholes:
        """Equal for those that show the same frame of the same figure, turned the same way."""
        steps = np.rint(self._appearance.world.bodies["facing"][self._rows] / STEP).astype(np.int64) % _STEPS
        states = states.copy()
        for number in np.unique(self._numbers).tolist():
            art, own = self._figures[number].art, self._numbers == number
            assert art is not None
            if art.is_upright:
                steps[own] = np.array(art.sheet.alike_steps)[steps[own]]
            if len(art.sheet.frames) == 1:
                states[own & (states >= 0)] = 0
        keys: Wholes = (states * len(self._figures) + self._numbers) * _STEPS + steps
        return keys

    def _shown(self, index: int, tint: str) -> tuple[OwnArt, Shot, float, str, float, Sprite | None]:
        world, figure = self._appearance.world, self._figures[self._numbers.item(index)]
        entity, art = world.entities[world.ids[self._rows.item(index)]], figure.art
        assert art is not None
        shot, tint = (
            art.shot(self._appearance.cue(entity, art.sheet), entity.facing),
            tint if figure.can_be_tinted else "",
        )
        zoom = art.zoom(figure.radius, self._scale, figure.grandeur)
        drop = FEET * figure.size * self._scale if art.stands(shot) else 0
        return art, shot, zoom, tint, drop, scaled_shot(art, shot, zoom, self._ratio, tint)


def draw_own(
    painter: QPainter, figure: Figure, cue: Cue, facing: float, at: QPointF, scale: float, tint: str = ""
) -> None:
    """One figure by itself, with its body's middle at a pixel."""
    art, ratio = figure.art, painter.device().devicePixelRatioF()
    assert art is not None
    shot, zoom = art.shot(cue, facing), art.zoom(figure.radius, scale, figure.grandeur)
    drop = FEET * figure.size * scale if art.stands(shot) else 0
    draw_shot(painter, art, shot, at.x(), at.y() + drop, zoom, ratio, tint)


def mark_under(figure: Figure, scale: float, ratio: float) -> Sprite | None:
    art = figure.art
    if art is None or art.is_thing or not (art.fields.shadow or art.fields.ring):
        return None
    radius, ring = (
        min(max(figure.size * stepped_scale(scale), 3.5), 200.0),
        figure.ring if art.fields.ring else "",
    )
    return ground_mark(radius, art.is_upright, art.fields.shadow, ring, ratio)
