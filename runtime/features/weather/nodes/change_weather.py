"""Calling for other weather."""

from collections.abc import Mapping

from py_trees.common import Status

from behaviours import param
from behaviours.engine.node import SUCCESS
from levels.weather import Kind
from runtime.features.weather.systems import NO_WEATHER, Skies
from runtime.world.body_task import BodyTask


class ChangeWeather(BodyTask):
    """Turns the weather to another kind, and succeeds at once. It fails in a level with no weather."""

    icon = "weather-lightning-rainy"
    search_words = "weather, rain, fog, storm, snow, mist"

    weather: Kind = param("storm", doc="The kind that it turns to.", title="Turns to")
    seconds: float | None = param(
        None,
        doc="Then the level's spells come back. With none, they never do.",
        unit="s",
        minimum=0,
        maximum=1e6,
        suggest=30.0,
        title="Lasts",
    )

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return text["weather"] + ("" if text["seconds"] == "none" else f", {text['seconds']}")

    def update(self) -> Status:
        if (skies := Skies.find(self.agent.world)) is None:
            return self.fail(NO_WEATHER)
        skies.call(self.weather, self.seconds, True, self._began)
        return SUCCESS
