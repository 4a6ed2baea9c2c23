"""What the HUD says of doors."""

from runtime.player.drawing.panels import GOOD, WARM
from runtime.player.hud.part import HudPart, Line
from runtime.snapshots.snapshot import Snapshot


class DoorNews(HudPart):
    """The notices that a door has opened or shut."""

    order = 5

    def news(self, world: Snapshot) -> list[Line]:
        doors = {event.subject: event.detail for event in world.recent if event.kind == "door"}
        return [
            (f"The {door} opens", GOOD) if opens else (f"The {door} shuts", WARM)
            for door, opens in list(doors.items())[-2:]
        ]
