"""Tips on leading a squad."""

from runtime.player.modes.tips import Tip, players_in
from runtime.world.world import World


def _has_squad(world: World) -> bool:
    return bool(players_in(world))


TIPS = (
    Tip("tactical_pause", "{} stops time while you give orders.", _has_squad),
    Tip("centre", "{} brings the view back to whoever is selected.", _has_squad),
)
