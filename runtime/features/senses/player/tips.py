"""Tips on going unseen and unheard, where anyone could see or hear."""

from behaviours.senses.settings import Senses
from runtime.player.modes.tips import Tip, players_in
from runtime.world.world import World


def _enemies_senses(world: World) -> list[Senses]:
    players = players_in(world)
    enemies = (one for one in world.agents.values() if any(one.is_hostile_to(own.id) for own in players))
    return [Senses.of(enemy.spec.archetype) for enemy in enemies]


def _has_cover(world: World) -> bool:
    return any(senses.sight for senses in _enemies_senses(world)) and bool(world.grid.screening.any())


def _is_running_heard(world: World) -> bool:
    kinds = (player.spec.archetype for player in players_in(world))
    is_loud = any(Senses.of(kind).sprint_noise and not kind.hovers for kind in kinds)
    return is_loud and any(senses.hearing for senses in _enemies_senses(world))


TIPS = (
    Tip("crouch", "{} crouches. That is slower, but low cover and bushes then hide you.", _has_cover),
    Tip("run", "{} is for running, but enemies hear the footsteps.", _is_running_heard),
)
