"""Announces changes of weather, and takes those that are called for."""

from msgspec import UNSET

from behaviours.engine.clock import frames
from levels.weather import Kind
from runtime.features.weather.game_fields import CalledWeather
from runtime.features.weather.traits import WeatherTraits
from runtime.world.feature import Feature, system

NO_WEATHER = "the level has no weather"


class Skies(WeatherTraits, Feature):
    """The feature that logs each change of weather."""

    def call(self, kind: Kind, seconds: float | None, is_gradual: bool, cause: int | None) -> None:
        world = self.world
        before = self.conditions_at(world.frame)
        until = None if seconds is None else world.frame + frames(seconds)
        world.update_state(
            weather_called=CalledWeather(kind, before if is_gradual else None, world.frame, until)
        )
        self._announce(before.kind, world.frame, cause)

    def reset(self) -> None:
        self.drop()

    def drop(self) -> None:
        if self.called:
            self.world.update_state(weather_called=UNSET)

    @system("rules", order=900)
    def turn(self) -> None:
        frame = self.world.frame
        self._announce(self.conditions_at(frame).kind, frame + 1, None)

    def _announce(self, before: Kind, frame: int, cause: int | None) -> None:
        if (kind := self.conditions_at(frame).kind) != before:
            self.world.show("weather", kind, None, cause)


FEATURES = (Skies,)
