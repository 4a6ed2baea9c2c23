"""Weather that never comes, and trees that call for it where there is none."""

from collections.abc import Collection, Iterator

from behaviours.engine.plan import TreePlan
from levels.level import Level
from levels.weather import USUAL
from runtime.lint.base import KnownNames, Lint
from runtime.project.loading import LoadedLevel


class WeatherLint(Lint):
    """The checks of a level's weather."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level, weather = loaded.level, loaded.level.weather
        plans = {id(spec.plan): (own, spec.plan) for own, spec in loaded.specs.items() if spec.plan}
        caller = next((own for own, plan in plans.values() if _changes_weather(plan)), None)
        if weather is None:
            if caller:
                message = f"{caller} runs a ChangeWeather, which fails, as the level has no weather"
                self.report.warn(level.file, ("weather",), message)
            return
        if not (weather.spells or caller):
            self.report.warn(level.file, ("weather",), "it has no spells, so it is always clear")
        for index, spell in enumerate(weather.spells):
            if len(weather.spells) > 1 and spell.seconds < weather.change:
                message = f"it is over before the {weather.change:g} s that the weather takes to turn"
                self.report.warn(level.file, ("weather", "spells", index, "seconds"), message)

    def known_names(self, levels: Collection[Level] | None) -> Iterator[KnownNames]:
        yield KnownNames("weathers", "weather", tuple(USUAL))


def _changes_weather(plan: TreePlan) -> bool:
    return any(part.cls.__name__ == "ChangeWeather" for part in plan.parts.values())
