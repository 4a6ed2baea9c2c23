"""What this feature adds to the game's state."""

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields
from levels.weather import Kind
from runtime.features.weather.forecast import Conditions


class CalledWeather(msgspec.Struct, frozen=True):
    """Weather that a tree or a command has put in place of the level's spells."""

    kind: Kind
    before: Conditions | None  # What it turns from. With none, it came at once.
    since: int
    until: int | None  # The frame from which it turns back.


class WeatherState(AddedFields):
    """The weather's part of the game's state."""

    weather_called: CalledWeather | UnsetType = UNSET
