"""Draws darkness and pools of light on the ground, the overlay of its levels, and the flames of torches."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from behaviours.expressions.functions import offset
from runtime.features.light.traits import LightTraits
from runtime.features.light.view.lightmap import Exposure, banded, shaded
from runtime.features.light.view.patches import LightPatches, Samples
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.colours import DARK
from runtime.view.daylight import Darkness
from runtime.view.layer import EDITING, FIGURES, TERRAIN, Layer
from runtime.view.particles import draw_glow
from runtime.view.stamps import stamp
from runtime.view.viewport import Viewport

WORK_LIGHT, LIGHT_LEVELS = "work light", "light levels"  # Switches.
_ON_DARK, _ON_PALE = Exposure(0.55, 0.2, 0.72), Exposure(0.84, 0.16, 0.6)


class Shadows(LightPatches):
    """The layer that darkens the ground and warms it round each light. Figures keep their colours."""

    order, replaces = TERRAIN, (Darkness,)

    def style(self, view: Viewport) -> Exposure:
        is_pale = view.world.grid.terrain or QColor(view.colours.floor).lightness() > 128
        exposure = _ON_PALE if is_pale else _ON_DARK
        if WORK_LIGHT in view.switches or EDITING in view.switches:
            return Exposure(0.25 * exposure.darkness, 0.5 * exposure.moonlight, 0.5 * exposure.glow)
        return exposure

    def picture(self, view: Viewport, samples: Samples) -> QImage:
        return shaded(samples, self.style(view))


class LightLevels(LightPatches):
    """The overlay that colours the floor by how light it is."""

    order, switch = TERRAIN + 1, LIGHT_LEVELS

    def style(self, view: Viewport) -> float:
        return LightTraits.of(view.world).settings.full_light

    def picture(self, view: Viewport, samples: Samples) -> QImage:
        return banded(samples, self.style(view))


class Flames(Layer):
    """The layer of the torches that are carried or dropped."""

    order, part = FIGURES + 55, "agents"

    def is_wanted(self, world: Snapshot) -> bool:
        return world.level.lighting is not None

    def paint(self, view: Viewport) -> None:
        light = LightTraits.of(view.world)
        flames = [
            (offset(one.at, one.facing - 55, one.radius + 0.12), light.bearers[one.id])
            for one in light.lit_bearers
        ]
        for at, torch in (*flames, *((one.at, one.torch) for one in light.dropped)):
            if view.near.contains(*at):
                box = square_round(
                    view.camera.to_screen(at), min(120, max(6, round(0.5 * view.camera.scale)))
                )
                stamp(view.painter, box, _draw_flame, torch.colour)


def _draw_flame(painter: QPainter, box: QRectF, colour: str) -> None:
    middle, radius = QPointF(box.center()), box.width() / 2
    draw_glow(painter, middle, radius, colour, 200)
    for fill, share, pen in (
        (colour, 0.26, QPen(QColor(DARK.ink), 0.8)),
        ("white", 0.12, QPen(Qt.PenStyle.NoPen)),
    ):
        painter.setPen(pen)
        painter.setBrush(QColor(fill))
        painter.drawEllipse(middle, radius * share, radius * share)
