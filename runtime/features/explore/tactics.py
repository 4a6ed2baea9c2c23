"""The odd things that the player tries. Each is a function that yields its steps."""

import math
from collections.abc import Callable

import msgspec

from behaviours.expressions.functions import offset, towards
from runtime.features.combat.weapons import abilities_of
from runtime.features.explore import places
from runtime.features.explore.player import Player, Steps
from runtime.features.things.traits import ThingTraits
from runtime.kernels.bodies import GAITS
from runtime.world.command import Command
from runtime.world.entities import Agent


def make_a_noise(player: Player, target: Agent) -> Steps:
    """One, or several from different sides."""
    for _ in range(player.dice.choice((1, 1, 2, 3))):
        if point := places.near(target, player.dice, 7, True):
            yield player.noise(point, math.dist(point, target.at) + player.dice.uniform(2, 8))
            yield player.dice.uniform(1, 4)


def make_a_noise_out_of_reach(player: Player, target: Agent) -> Steps:
    if point := places.near(target, player.dice, 8, False):
        yield player.noise(point, 2 * math.dist(point, target.at) + 4)
        yield player.dice.uniform(2, 8)


def show_and_hide(player: Player, target: Agent, own: Agent) -> Steps:
    """For a glimpse, or for long enough to be chased."""
    reach, angle = places.sight_of(target)
    if point := player.place_by(target, own, (0.3 * reach, 0.9 * reach), (0, 0.7 * angle)):
        yield from player.go(own, point)
        yield player.dice.choice((0.3, 0.6, 1.0, 2.0, 4.0))
        yield from player.hide(own)


def dance_at_the_cones_edge(player: Player, target: Agent, own: Agent) -> Steps:
    """To and fro across its side or its far end, on foot."""
    (reach, angle), dice = places.sight_of(target), player.dice
    if at_the_side := dice.random() < 0.5:
        inside = player.place_by(target, own, (0.4 * reach, 0.8 * reach), (0.85 * angle, 0.95 * angle))
    else:
        inside = player.place_by(target, own, (reach - 0.6, reach - 0.2), (0, 0.5 * angle))
    if inside is None:
        return
    behind = offset(target.at, target.facing + 180, 2 * reach)
    outside = places.rounded(
        towards(inside, behind, 2.0) if at_the_side else towards(inside, target.at, -2.0)
    )
    yield from player.go(own, inside)
    pause = dice.choice((0.6, 0.8, 1.2))
    for point in (outside, inside) * dice.randint(2, 4):
        yield player.walk(own, point)
        yield pause


def stand_in_a_doorway(player: Player, target: Agent, own: Agent) -> Steps:
    if door := places.doorway_near(target, player.guide(own, target), player.dice):
        yield from player.go(own, door)
        beyond = places.rounded(towards(door, target.at, -2.0))
        if player.dice.random() < 0.6 and player.world.grid.holds(*beyond):
            yield player.noise(beyond, 2 * math.dist(beyond, target.at))
        yield player.dice.uniform(6, 15)


def get_in_the_way(player: Player, target: Agent, own: Agent) -> Steps:
    """It stands on the target's goal or post, or else walks into its back."""
    point = places.rounded(player.dice.choice((*target.path[-1:], target.placement.at, target.at)))
    if behind := player.place_by(target, own, (1.5, 3), (120, 180)):
        yield from player.go(own, behind)
        yield player.walk(own, point)
        yield player.dice.uniform(3, 12)


def lead_away(player: Player, target: Agent, own: Agent) -> Steps:
    """It is seen, and then walks, creeps or runs off."""
    reach, angle = places.sight_of(target)
    if point := player.place_by(target, own, (0.5 * reach, 0.9 * reach), (0, 0.7 * angle)):
        yield from player.go(own, point)
        yield player.dice.uniform(0.5, 2)
        yield {"type": "SetGait", "agent": own.id, "gait": player.dice.choice(GAITS)}
        yield player.walk(own, places.hideout(own, player.dice, 25))
        yield player.dice.uniform(3, 8)


def hit_and_hide(player: Player, target: Agent, own: Agent) -> Steps:
    yield from _attack(player, target, own, 1, (130, 180))
    yield from player.hide(own)


def fight(player: Player, target: Agent, own: Agent) -> Steps:
    """It stops after some blows, so that the wounded have their turn too."""
    yield from _attack(player, target, own, player.dice.randint(2, 8), (0, 180))
    yield player.dice.uniform(0, 5)


def use_an_ability(player: Player, target: Agent, own: Agent) -> Steps:
    """Any, at the ground near the target."""
    names = player.abilities(own, harmful=False)
    if names and (point := player.place_by(target, own, (3, 7), (90, 180))):
        yield from player.go(own, point)
        yield player.use(
            own, player.dice.choice(names), target, places.near(target, player.dice, 4, True) or point
        )
        yield player.dice.uniform(1, 4)


def use_a_thing(player: Player, target: Agent, own: Agent) -> Steps:
    """One of those near the target; and perhaps then it presses the Use key again, as to leave or undo it."""
    world, things = player.world, ThingTraits.find(player.world)
    placed = [world.entities[name] for name in things.placed if name in world.entities] if things else []
    nearest = sorted(placed, key=lambda one: math.dist(one.at, target.at))[:8]
    if not (things and nearest):
        return
    thing = player.dice.choice(nearest)
    beside = places.rounded(own.surroundings.floor_near(towards(thing.at, target.at, 1.0)))
    if (uses := list(things.placed[thing.id].kind.uses)) and places.is_open_to(
        player.guide(own, target), beside
    ):
        yield from player.go(own, beside)
        yield {"type": "UseThing", "agent": own.id, "thing": thing.id, "use": player.dice.choice(uses)}
        yield player.dice.uniform(2, 5)
        if player.dice.random() < 0.3:
            yield {"type": "UseThing", "agent": own.id}
            yield 1.5


def climb(player: Player, target: Agent, own: Agent) -> Steps:
    """Onto or over whatever the target cannot walk on."""
    if (beyond := places.near(target, player.dice, 6, False)) is None:
        return
    if places.is_open_to(
        player.guide(own, target), foot := places.rounded(own.surroundings.floor_near(beyond))
    ):
        yield from player.go(own, foot)
        yield {"type": "Steer", "agent": own.id, "direction": list(places.rounded(_way(foot, beyond)))}
        yield 0.3
        yield {"type": "Jump", "agent": own.id}
        yield 0.8
        yield {"type": "Steer", "agent": own.id, "direction": [0, 0]}
        yield player.dice.uniform(2, 6)


def give_an_own_command(player: Player, target: Agent, own: Agent) -> Steps:
    """One of the project's that is a player's input, and needs only an agent, a target or a point."""
    known = {"agent": own.id, "target": target.id, "point": list(places.rounded(target.at))}
    inputs = []
    for kind in player.world.project.own(Command):
        needs = [field.name for field in msgspec.structs.fields(kind) if field.required]
        if kind.is_input and set(needs) <= known.keys():
            inputs.append({"type": kind.__name__, **{name: known[name] for name in needs}})
    if inputs:
        yield player.dice.choice(inputs)
        yield player.dice.uniform(1, 3)


def _attack(player: Player, target: Agent, own: Agent, blows: int, degrees: tuple[float, float]) -> Steps:
    names = player.abilities(own, harmful=True)
    for _ in range(blows if names else 0):
        name = player.dice.choice(names)
        reach = max(abilities_of(own.spec)[name].range, 1.0)
        if math.dist(own.at, target.at) > reach or not own.surroundings.shot_is_clear(target.at):
            metres = max(0.5 * reach, own.radius + target.radius), 0.85 * reach
            if (point := player.place_by(target, own, metres, degrees)) is None:
                return
            yield from player.go(own, point)
        if target.id not in player.world.agents:
            return
        yield player.use(own, name, target, target.at)
        yield player.dice.uniform(0.7, 1.3)


def _way(start: tuple[float, float], end: tuple[float, float]) -> tuple[float, float]:
    x, y = towards(start, end, 1.0)
    return x - start[0], y - start[1]


# These need no character, so they go on when the player has none left.
NOISES: dict[str, Callable[[Player, Agent], Steps]] = {
    tactic.__name__: tactic for tactic in (make_a_noise, make_a_noise_out_of_reach)
}
MOVES: dict[str, Callable[[Player, Agent, Agent], Steps]] = {
    tactic.__name__: tactic
    for tactic in (
        show_and_hide,
        dance_at_the_cones_edge,
        stand_in_a_doorway,
        get_in_the_way,
        lead_away,
        hit_and_hide,
        fight,
        use_an_ability,
        use_a_thing,
        climb,
        give_an_own_command,
    )
}
