"""Tips for a match."""

from runtime.player.modes.tips import Tip, players_in
from runtime.world.world import World


def _is_match(world: World) -> bool:
    return world.level.match is not None


def _can_jump_again(world: World) -> bool:
    return _is_match(world) and any(player.spec.archetype.air_jumps for player in players_in(world))


TIPS = (
    Tip("jump", "Press {} again in the air to jump higher.", _can_jump_again),
    Tip("quest_log", "{} shows the scores.", _is_match),
)
