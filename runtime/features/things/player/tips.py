"""A tip on using things, where the level has any."""

from runtime.player.modes.tips import Tip, players_in
from runtime.world.world import World


def _has_things(world: World) -> bool:
    return bool(players_in(world)) and any(thing.type for thing in world.level.things.values())


TIPS = (Tip("other_use", "Where there is more than one thing to do, {} chooses another.", _has_things),)
