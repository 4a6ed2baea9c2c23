"""What the weather sounds like."""

from typing import ClassVar

import numpy as np

from levels.weather import Kind
from runtime.features.weather.traits import weather_of
from runtime.player.sound.effects import Sounds
from runtime.player.sound.synth import Wave, hiss
from runtime.world.world import World

_LOOP = 6.0  # Seconds. A hiss ends as it begins, so it loops with no click.
_MIXES: dict[Kind, dict[str, float]] = {
    "rain": {"rain": 0.7},
    "fog": {"wind": 0.15},
    "snow": {"wind": 0.35},
    "wind": {"wind": 0.9},
    "storm": {"rain": 1.0, "wind": 1.0},
}


def _gusting(wave: Wave, depth: float, gain: float) -> Wave:
    turn = np.linspace(0, 2 * np.pi, len(wave), endpoint=False)
    swell = 1 - depth * (0.5 + 0.3 * np.sin(turn) + 0.2 * np.sin(3 * turn + 1))
    return np.asarray(gain * wave * swell, np.float32)


class WeatherSounds(Sounds):
    """The sounds of rain and wind."""

    effects: ClassVar = {
        "rain": lambda: _gusting(hiss(_LOOP, 900, 6000), 0.2, 0.3),
        "wind": lambda: _gusting(hiss(_LOOP, 160, 420), 0.8, 0.55),
    }

    def ambience(self, world: World) -> dict[str, float]:
        gains: dict[str, float] = {}
        for kind, share in weather_of(world).shares:
            for name, gain in _MIXES.get(kind, {}).items():
                gains[name] = gains.get(name, 0.0) + gain * share
        return gains
