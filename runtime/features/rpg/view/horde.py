"""What keeps a horde readable: the plates over monsters, the hero on top, and no cones."""

from functools import lru_cache
from typing import cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from runtime.features.rpg.traits import RpgTraits
from runtime.features.rpg.view.colours import MARKS
from runtime.features.rpg.view.figures import RankedFigure
from runtime.features.rpg.view.rpg_layer import RpgLayer
from runtime.features.senses.view.cones import Cones
from runtime.snapshots.entities import AgentView
from runtime.view.colours import DARK
from runtime.view.labels import Face, Label, Priority, sprite_face
from runtime.view.layer import FIGURES, TOP
from runtime.view.lettering import draw_icon
from runtime.view.sketch import Sketch
from runtime.view.sprites import Sprite, cut_out, stepped_scale
from runtime.view.viewport import Viewport

_PLATES_FROM = 14  # Pixels to the metre.
_MOST_PLATES, _MOST_STATUSES = 60, 4
_BAR_STEPS = 16
Icons = tuple[tuple[str, str], ...]  # The name and colour of each.


class ChosenCone(RpgLayer, Cones):
    """The layer of only the chosen agent's cone, since those of whole packs would hide the floor."""

    replaces = (Cones,)

    def is_always_shown(self, agent: AgentView) -> bool:
        return False


class Plates(RpgLayer):
    """The layer of health and statuses: of elites and bosses, and of the hurt nearest the view's middle."""

    order = FIGURES + 60

    def paint(self, view: Viewport) -> None:
        world, camera, rows, bodies = view.world, view.camera, view.upright, view.world.bodies
        ratio, scale = view.ratio, stepped_scale(camera.scale)
        if scale < _PLATES_FROM or not len(rows):
            return
        figures, index = _figures_of(view), view.sprites.index
        icons = tuple((one.icon, one.colour) for one in RpgTraits.of(world).rules.statuses.values())
        is_grand = np.array([one.is_grand for one in figures])[index[rows]]
        is_hurt = (bodies["health"][rows] < bodies["max_health"][rows]) | (bodies["statuses"][rows] > 0)
        gaps = np.where(is_grand, 0, np.hypot(bodies["x"][rows] - camera.x, bodies["y"][rows] - camera.y))
        wanted = (is_hurt | is_grand).nonzero()[0]
        wanted = wanted[np.argsort(gaps[wanted], kind="stable")[:_MOST_PLATES]]
        rows = rows[
            wanted[np.lexsort((rows[wanted], ~is_grand[wanted]))]
        ]  # An order that walking does not change.
        shares = np.clip(bodies["health"][rows] / np.maximum(bodies["max_health"][rows], 1), 0, 1)
        steps = np.ceil(_BAR_STEPS * shares).astype(np.int64)
        origin = camera.to_screen((0, 0))
        x = bodies["x"][rows] * camera.scale + origin.x()
        y = (bodies["y"][rows] - 0.75 * bodies["z"][rows]) * camera.scale + origin.y()
        columns = (x, y, index[rows], steps, bodies["statuses"][rows])
        for across, down, which, step, bits in zip(*(one.tolist() for one in columns), strict=True):
            face, shift = _plate_over(figures[which], scale, ratio, step, bits, icons)
            at = QPointF(across, down) + shift
            view.labels.add(Label(at, [face], Priority.BADGE, "on", reach=face.height + 8, covers=True))


class HeroOnTop(RpgLayer):
    """The layer that draws the hero once more, so that no crowd hides it."""

    order = TOP

    def paint(self, view: Viewport) -> None:
        if len(view.upright) and not view.is_few:
            is_hero = np.array([one.mark == "hero" for one in _figures_of(view)])
            rows = view.upright[is_hero[view.sprites.index[view.upright]]]
            view.sprites.draw(view.painter, view.appearance, rows, view.camera, ())


def _figures_of(view: Viewport) -> list[RankedFigure]:
    return cast(list[RankedFigure], view.sprites.figures)  # `RpgAppearance` made them.


@lru_cache(maxsize=1000)
def _plate_over(
    figure: RankedFigure, scale: float, ratio: float, steps: int, bits: int, icons: Icons
) -> tuple[Face, QPointF]:
    """With the way from the body's middle to its own."""
    borne = tuple(icon for index, icon in enumerate(icons) if bits >> index & 1)[:_MOST_STATUSES]
    width = max(14, 4 * round(scale * (0.3 + 1.2 * figure.size) / 4))
    plate = _plate(width, ratio, steps, figure.mark, borne)
    face, top = sprite_face(plate), plate.top - round(figure.height * scale) - 2
    return face, QPointF(plate.left + face.width / 2, top + face.height / 2)


@lru_cache(maxsize=1000)
def _plate(width: int, ratio: float, steps: int, mark: str, statuses: Icons) -> Sprite:
    """A health bar, and over it the icon of each status in its colour."""
    thick, icon = max(3, round(width / 9)), max(10, round(width / 2.6))

    def draw(painter: QPainter) -> None:
        bar = QRectF(-(width // 2), -thick - 2, width, thick)
        if mark in ("elite", "boss"):
            painter.fillRect(bar.adjusted(-2, -2, 2, 2), QColor(MARKS[mark]))
            star = QPointF(bar.left() - icon / 2 - 2, bar.center().y())
            draw_icon(painter, star, icon, "star" if mark == "elite" else "skull", MARKS[mark])
        painter.fillRect(bar.adjusted(-1, -1, 1, 1), QColor(DARK.ink))
        bar.setWidth(round(width * steps / _BAR_STEPS))
        painter.fillRect(bar, QColor(DARK.healing if mark in ("friend", "hero") else "#e0453f"))
        for index, (name, colour) in enumerate(statuses):
            at = QPointF((index - (len(statuses) - 1) / 2) * (icon + 2), bar.top() - icon / 2 - 4)
            Sketch(painter).spot(DARK.ink, at.x(), at.y(), icon / 2 + 1.5, alpha=215)
            draw_icon(painter, at, icon, name, colour)

    return cut_out(draw, width / 2 + (icon + 2) * (1 + len(statuses) / 2), thick + icon + 10, icon, ratio)
