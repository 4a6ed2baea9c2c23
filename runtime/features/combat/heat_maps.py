"""The heat map of deaths."""

from runtime.scenarios.frames import Frame
from runtime.scenarios.heat_map import HeatMap


class DiedMap(HeatMap):
    """The map of where agents died."""

    name, title, unit, order = "died", "Where agents died", "deaths a run", 30

    def look(self, frame: Frame) -> None:
        for one in frame.happenings:
            if one.kind == "died":
                row = max(row for row, own in enumerate(self.world.ids) if own == one.agent)
                self.count(*self.world.bodies.position(row))
