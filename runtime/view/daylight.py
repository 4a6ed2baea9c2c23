"""Dusk and night. Only the ground darkens, so that figures can always be made out."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from runtime.snapshots.snapshot import Snapshot
from runtime.view.layer import TERRAIN, Layer
from runtime.view.particles import draw_glow
from runtime.view.viewport import Viewport

_NIGHT, _DUSK = (8, 14, 48), (150, 62, 30)
_DARKEST = 165
_LANTERN = 5.5  # Metres.
_MOST_LANTERNS = 4


def shade_of(world: Snapshot) -> QColor | None:
    """What is laid over the ground at this hour; None by day."""
    lighting = None if world.level.daylight else world.level.lighting
    dark = 1 - (lighting.ambient if lighting else world.light)
    if dark < 0.01:
        return None
    red, green, blue = (
        round(dusk + (night - dusk) * dark) for dusk, night in zip(_DUSK, _NIGHT, strict=True)
    )
    return QColor(red, green, blue, round(_DARKEST * dark**0.8))


class Darkness(Layer):
    """The layer that shades the ground at night. Each player in view carries a lantern."""

    order = TERRAIN

    def paint(self, view: Viewport) -> None:
        painter, world, camera = view.painter, view.world, view.camera
        if (shade := shade_of(world)) is None:
            return
        level = camera.transform.mapRect(QRectF(0, 0, world.grid.columns, world.grid.rows))
        seen = level.intersected(QRectF(0, 0, camera.width, camera.height)).toRect()
        painter.fillRect(seen, shade)
        painter.setOpacity((1 - world.light) ** 2)
        for agent in [one for one in view.agents if one.spec.archetype.player][:_MOST_LANTERNS]:
            draw_glow(painter, camera.to_screen(agent.at), _LANTERN * camera.scale, "#ffd9a0", 70)
        painter.setOpacity(1)
