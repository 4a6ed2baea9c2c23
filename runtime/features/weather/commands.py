"""The command that sets the weather."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.annotations import number
from behaviours.assets.problems import unknown
from levels.weather import USUAL, Kind
from runtime.features.weather.systems import NO_WEATHER, Skies
from runtime.world.command import Command
from runtime.world.world import World


class SetWeather(Command, frozen=True):
    """Sets the weather at once, in place of the level's spells."""

    kind: Annotated[Kind, Meta(description="The kind of weather.")] = "fog"
    seconds: Annotated[float, number("How long it lasts. With none, for good.", "s", 0, 1e6)] | None = None

    def apply(self, world: World) -> None:
        if (skies := Skies.find(world)) is None:
            raise ValueError(NO_WEATHER)
        if self.kind not in USUAL:
            raise ValueError(unknown("weather", str(self.kind), USUAL))
        if self.seconds is not None and not 0 <= self.seconds <= 1e6:
            raise ValueError(f"expected from 0 to 1,000,000 seconds, got {self.seconds}")
        skies.call(self.kind, self.seconds, False, world.log.end - 1)
