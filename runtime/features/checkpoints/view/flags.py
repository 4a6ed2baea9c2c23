"""Marks the zones that are checkpoints, for the designer."""

from runtime.view.layer import GROUND, Layer
from runtime.view.lettering import draw_icon
from runtime.view.viewport import Viewport


class CheckpointFlags(Layer):
    """The layer of a flag in each checkpoint. It shows with the zones' outlines."""

    order = GROUND + 21
    switch = "patrols"
    part = "zones"

    def paint(self, view: Viewport) -> None:
        for zone in view.world.level.zones.values():
            if zone.checkpoint:
                box = view.camera.box_of(zone)
                size = round(min(max(0.7 * min(box.width(), box.height()), 12), 28))
                draw_icon(view.painter, box.center(), size, "flag", view.colours.healing)
