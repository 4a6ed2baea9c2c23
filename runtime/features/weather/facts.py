"""What a scenario can expect of the weather."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from levels.weather import Kind
from runtime.features.weather.commands import SetWeather
from runtime.features.weather.systems import NO_WEATHER
from runtime.features.weather.traits import weather_of
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import Fact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport
from runtime.world.command import Command


class WeatherFact(Fact, frozen=True, kw_only=True):
    """The fact that the weather is mostly of one kind."""

    type_name, title, order = "weather", "The weather is of a kind", 79

    kind: Annotated[Kind, Meta(description="The kind of weather.")] = "rain"

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return company.level.weather is not None

    def faults(self, company: Company) -> Faults:
        if company.level.weather is None:
            yield "type", NO_WEATHER

    def words(self, company: Company) -> str:
        return f"the weather is {self.kind}"

    def probe(self, company: Company) -> Probe:
        return lambda frame, since: since if weather_of(frame.world).kind == self.kind else None

    def found(self, frame: Frame) -> str:
        return f"the weather was {weather_of(frame.world).kind}"


class WeatherSupport(ScenarioSupport):
    """The weather's part in scenarios."""

    def is_switched_off(self, project: Project, kind: type[Command]) -> bool:
        return kind is SetWeather and not any("weather" in one for one in project.documents.values())

    def input_faults(self, command: Command, company: Company) -> Iterable[tuple[str, str]]:
        is_useless = isinstance(command, SetWeather) and company.level.weather is None
        return [("type", NO_WEATHER)] if is_useless else []
