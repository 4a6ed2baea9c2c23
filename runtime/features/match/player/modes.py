"""When a match's game mode is used."""

from runtime.player.modes.host import ModeEntry, ModeHost
from runtime.player.modes.mode import GameMode


def _make(window: ModeHost) -> GameMode:
    from runtime.features.match.player.match_mode import MatchMode

    return MatchMode(window)


MODES = (ModeEntry(_make, plays=lambda world: world.level.match is not None),)
