"""What the weather is, in the present and the past."""

from behaviours.engine.clock import frames
from levels.weather import Kind, Weather
from runtime.features.weather.forecast import Conditions, Forecast
from runtime.features.weather.game_fields import CalledWeather, WeatherState
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.atmosphere import Air, Atmosphere
from runtime.snapshots.snapshot import Snapshot

_FINE = Conditions((("clear", 1.0),), 1.0, 1.0)


class WeatherTraits(Atmosphere):
    """The weather of a level that has any."""

    def __init__(self, world: Snapshot) -> None:
        super().__init__(world)
        self._forecast: Forecast | None = None
        self._air: tuple[Conditions, Air] | None = None

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return loaded.level.weather is not None

    def adopt(self) -> None:
        self._forecast = self._air = None

    @property
    def forecast(self) -> Forecast:
        if self._forecast is None or self._forecast.seed != self.world.seed:
            self._forecast = Forecast(self.world.level.weather or Weather(), self.world.seed)
        return self._forecast

    @property
    def called(self) -> CalledWeather | None:
        return WeatherState.of(self.world.game_state).weather_called or None

    def conditions_at(self, frame: int) -> Conditions:
        if (called := self.called) is None:
            return self.forecast.at(frame)
        change, now = frames(self.forecast.weather.change), Conditions.of(self.forecast.spell_of(called.kind))
        until = frame + 1 if called.until is None else called.until
        if called.before:
            now = called.before.turned(now, min(frame, until) - called.since, change)
        return now if frame < until else now.turned(self.forecast.at(frame), frame - until, change)

    def air_at(self, frame: int) -> Air:
        now = self.conditions_at(frame)
        if self._air is None or self._air[0] != now:
            self._air = now, Air(now.sight, now.hearing, self._cause(now, 0), self._cause(now, 1))
        return self._air[1]

    def _cause(self, now: Conditions, sense: int) -> str:
        """While fog turns to wind it is the fog that cuts sight, however little of it is left."""
        if (now.sight, now.hearing)[sense] == 1:
            return ""

        def cut_by(one: tuple[Kind, float]) -> float:
            spells = [spell for spell in self.forecast.weather.spells if spell.kind == one[0]]
            least = min(spell.effects[sense] for spell in spells or [self.forecast.spell_of(one[0])])
            return one[1] * (1 - least)

        kind = max(now.shares, key=cut_by)[0]
        return "the weather" if kind == "clear" else f"the {kind}"


def weather_of(world: Snapshot) -> Conditions:
    """A level with none is clear."""
    traits = WeatherTraits.find(world)
    return traits.conditions_at(world.frame) if traits else _FINE


TRAITS = (WeatherTraits,)
