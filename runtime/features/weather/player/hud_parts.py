"""What the HUD shows of the weather."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from levels.weather import Kind
from runtime.features.weather.traits import weather_of
from runtime.player.drawing import panels
from runtime.player.drawing.panels import DIM, RIGHT, TEXT
from runtime.player.drawing.zooming import stamp
from runtime.player.hud.part import COLUMN, HudLayout, HudPart, Line
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.lettering import draw_icon

_LOOKS: dict[Kind, tuple[str, str]] = {  # An icon, and the news of its coming.
    "clear": ("weather-sunny", "The weather clears."),
    "rain": ("weather-pouring", "Rain sets in."),
    "fog": ("weather-fog", "Fog rolls in."),
    "snow": ("weather-snowy-heavy", "It begins to snow."),
    "wind": ("weather-windy", "The wind gets up."),
    "storm": ("weather-lightning-rainy", "A storm breaks."),
}
_HEIGHT = 28


class WeatherPanel(HudPart):
    """The panel that names the weather, with what it leaves of sight and of noises."""

    order = 12

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        if world.level.weather and layout.is_roomy:
            layout.boxes["weather"] = QRectF(layout.room.left(), layout.top, COLUMN, _HEIGHT)
            layout.top += _HEIGHT + 8

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        if (box := layout.box("weather")).isValid():
            now = weather_of(world)
            stamp(painter, box, _draw_weather, now.kind, now.sight, now.hearing)

    def news(self, world: Snapshot) -> list[Line]:
        if not world.level.weather:
            return []
        kinds = [event.subject for event in world.recent if event.kind == "weather"]
        return [(words, TEXT) for kind, (_, words) in _LOOKS.items() if [kind] == kinds[-1:]]


def _draw_weather(painter: QPainter, box: QRectF, kind: Kind, sight: float, hearing: float) -> None:
    panels.draw_panel(painter, box)
    draw_icon(painter, QPointF(box.left() + 18, box.center().y()), 16, _LOOKS[kind][0], TEXT)
    row = box.adjusted(31, 0, -10, 0)
    panels.write(painter, row, kind.capitalize(), 11, bold=True)
    cuts = [f"{name} {share:.0%}" for name, share in (("sight", sight), ("noise", hearing)) if share < 1]
    panels.write(painter, row, " · ".join(cuts), 11, DIM, RIGHT)
