"""The caption that says what a key would do to something in the world."""

from runtime.snapshots.entities import EntityView
from runtime.view.labels import Priority, Side
from runtime.view.viewport import Viewport


def draw_prompt(
    view: Viewport,
    entity: EntityView,
    text: str,
    zoom: float,
    colour: str = "",
    short: str = "",
    side: Side = "above",
) -> None:
    """`short` is shown if there is no room for `text`."""
    at, gap = view.camera.to_screen(entity.at), (entity.radius + 0.3) * view.camera.scale
    view.labels.caption(at, text, colour, Priority.POINTED, side, gap, round(13 * zoom), short)
