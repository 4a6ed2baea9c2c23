"""Where an expression names a kind of weather."""

from runtime.names.naming import Naming


class WeatherNaming(Naming):
    """What the weather's function names."""

    functions = {"weather_is": "weathers"}
