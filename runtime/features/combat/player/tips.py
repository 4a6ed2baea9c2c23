"""A tip on reloading, where the player has a magazine."""

from runtime.features.combat.player.driver import magazines_of
from runtime.player.modes.tips import Tip, players_in
from runtime.world.world import World


def _has_magazine(world: World) -> bool:
    return any(map(magazines_of, players_in(world)))


TIPS = (Tip("reload", "{} reloads. Do it before a fight, and not in one.", _has_magazine),)
