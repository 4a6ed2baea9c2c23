"""Tips on reloading and on sights, where the player's weapon has them."""

from runtime.features.combat.player.driver import SIGHTS, magazines_of
from runtime.features.combat.sights import owns_sights
from runtime.player.modes.tips import Tip, players_in
from runtime.world.world import World


def _has_magazine(world: World) -> bool:
    return any(map(magazines_of, players_in(world)))


def _has_sights(world: World) -> bool:
    return any(map(owns_sights, players_in(world)))


TIPS = (
    Tip("reload", "{} reloads. Do it before a fight, and not in one.", _has_magazine),
    Tip(
        SIGHTS, "Hold {} to aim down the sights: truer shots and a longer view, at a slow walk.", _has_sights
    ),
)
