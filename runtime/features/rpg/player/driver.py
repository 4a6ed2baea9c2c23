"""Turns a pointer, a push and actions into a hero's commands. It knows no Qt."""

import math
from collections.abc import Callable

from behaviours.engine.clock import frames
from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from runtime.features.combat import readiness
from runtime.features.combat.acting import Acting
from runtime.features.combat.commands import Use
from runtime.features.combat.player.driver import title_of
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.features.rpg import ground
from runtime.features.rpg.character import ATTACK, BAR_SLOTS, CONSUMABLE, FLASKS, Drop, Item
from runtime.features.rpg.item_commands import Consume, PickUpItem
from runtime.features.rpg.systems import Rpg
from runtime.player.controls.driver import degrees_between
from runtime.player.running.game import Playable
from runtime.world.commands import Aim, GoTo, Steer
from runtime.world.entities import Agent

BAR_ACTIONS = tuple(f"ability_{number}" for number in range(1, BAR_SLOTS + 1))
FLASK_ACTIONS = tuple(name.replace(" ", "_") for name in FLASKS)
_STILL = (0.0, 0.0)
_PATIENCE = frames(0.7)  # For which a press waits for the act before it to end.
_REPLAN = 6  # Frames between paths, while the goal moves.
_ASSIST = 9.0  # Metres within which a hero who aims nowhere aims at the nearest enemy.


def ability_of(rpg: Rpg, action: str) -> str:
    """What an action uses: an ability, a consumable, or ""."""
    if action in FLASK_ACTIONS:
        return FLASKS[FLASK_ACTIONS.index(action)]
    return dict(zip(BAR_ACTIONS, rpg.character.bar, strict=False)).get(
        action, ATTACK if action == ATTACK else ""
    )


def stock_of(rpg: Rpg, name: str) -> list[Item]:
    base = name.removeprefix(CONSUMABLE)
    return [item for item in rpg.inventory if item.base == base]


class HeroDriver:
    """The controller of an RPG's hero, which turns a player's pointer, movement and actions into commands.

    Call `drive` whenever the world has advanced.

    `point` is where it aims, and `pointed` the monster or the breakable tile that is there.
    """

    def __init__(self, game: Playable, rpg: Rpg, tell: Callable[[str], None]) -> None:
        self._game, self._rpg, self._tell = game, rpg, tell
        self.point: Point | None = None
        self.pointed: str | Point | None = None
        self.target: str | Point | None = None  # What it walks up to and attacks.
        self.held: list[str] = []
        self._push: Point = _STILL
        self._steered: Point = _STILL
        self._is_attacking = False  # Whether "go" went down on a target.
        self._waiting: dict[str, int] = {}
        self._goal: Point | None = None
        self._planned_in = -_REPLAN
        self._aimed: float | None = None
        self._is_driving = False

    def move(self, push: Point) -> None:
        self._push = round(push[0] * 20) / 20, round(push[1] * 20) / 20  # A stick trembles.
        self.drive()

    def press(self, action: str) -> None:
        self.held = [*(one for one in self.held if one != action), action]
        if action == "go":
            self.target, self._is_attacking, self._planned_in = self.pointed, bool(self.pointed), -_REPLAN
        elif action != "stand":
            self._waiting[action] = self._rpg.world.frame + _PATIENCE
            self._halt_for(action)
        self.drive()

    def release(self, action: str) -> None:
        self.held = [one for one in self.held if one != action]

    def walk_to(self, point: Point) -> None:
        if hero := self._rpg.hero:
            self.target, self._planned_in = None, -_REPLAN
            self._go(hero, point)

    def fetch(self, drop: Drop) -> None:
        """Walking over what it has only just dropped would not pick it up."""
        if (hero := self._rpg.hero) and drop.is_underfoot and ground.is_within_reach(hero, drop):
            self._game.send(PickUpItem(hero.id, drop.item.id))
        else:
            self.walk_to(drop.at)

    def approach(self, point: Point) -> None:
        """As `walk_to`, for a place that is given again in every frame."""
        if hero := self._rpg.hero:
            self.target = None
            self._go(hero, point)

    def halt(self) -> None:
        self.let_go()
        if hero := self._rpg.hero:
            self._steer(hero, _STILL)

    def let_go(self) -> None:
        self.held, self._waiting, self.target = [], {}, None
        self.move(_STILL)

    def drive(self) -> None:
        hero = self._rpg.hero
        if hero is None or hero.world.outcome or self._is_driving:  # A game advances after each command.
            return
        self._is_driving = True
        try:
            is_in_reach = self._walk(hero)
            self._act(hero, is_in_reach)
        finally:
            self._is_driving = False

    def _halt_for(self, action: str) -> None:
        """What must be aimed ends a walk that was clicked, or it would carry the hero into its target."""
        hero = self._rpg.hero
        ability = abilities_of(hero.spec).get(ability_of(self._rpg, action)) if hero else None
        if hero and ability and ability.aim != "self" and "go" not in self.held and hero.path:
            self.target = None
            self._steer(hero, self._push)

    def _walk(self, hero: Agent) -> bool:
        """Returns whether it is to attack."""
        is_going = "go" in self.held
        if any(self._push) or "stand" in self.held:
            self._steer(hero, self._push)
            self.target = None
            return is_going
        if any(self._steered):
            self._steer(hero, _STILL)
        if self._place_of(self.target) is None:
            self.target = self.pointed if is_going and self._is_attacking else None
        if (at := self._place_of(self.target)) and (attack := abilities_of(hero.spec).get(ATTACK)):
            if isinstance(self.target, str):
                is_in_reach = not readiness.obstacle(hero, attack, at)
            else:  # A tile is in its own way.
                near = offset(at, degrees_between(at, hero.at), min(0.75, math.dist(at, hero.at)))
                is_in_reach = math.dist(at, hero.at) <= attack.range and not readiness.obstacle(
                    hero, attack, near
                )
            if is_in_reach:
                self._steer(hero, _STILL)
            else:
                self._go(hero, at)
            return is_in_reach
        if is_going and self.point:
            self._go(hero, self.point)
        return False

    def _steer(self, hero: Agent, push: Point) -> None:
        if push != self._steered or self._goal:
            self._steered, self._goal = push, None
            self._game.send(Steer(hero.id, push))

    def _go(self, hero: Agent, point: Point) -> None:
        world = hero.world
        is_new = self._goal is None or math.dist(point, self._goal) > 0.2 or not hero.path
        if is_new and world.frame - self._planned_in >= _REPLAN and math.dist(point, hero.at) > 0.3:
            self._goal, self._planned_in = point, world.frame
            x, y = min(max(point[0], 0), world.grid.columns), min(max(point[1], 0), world.grid.rows)
            self._game.send(GoTo(hero.id, world.navigator.free_place((x, y), hero.radius)))

    def _act(self, hero: Agent, attacks: bool) -> None:
        world, abilities = hero.world, abilities_of(hero.spec)
        self._waiting = {action: last for action, last in self._waiting.items() if last >= world.frame}
        for action in list(self._waiting):
            if not self._can_wait(hero, ability_of(self._rpg, action)):
                del self._waiting[action]
        if hero.is_staggered or hero.id in Acting.of(world).acts:
            return
        repeating = (action for action in reversed(self.held) if action not in self._waiting)
        wanted = [*self._waiting, *repeating]
        if attacks:
            wanted.append(ATTACK)
        for index, action in enumerate(wanted):
            name = ability_of(self._rpg, action)
            is_asked = action in self._waiting or (attacks and index == len(wanted) - 1)
            if (
                name in abilities
                and (is_asked or abilities[name].automatic)
                and not readiness.resting(hero, name)
            ):
                self._waiting.pop(action, None)
                at = self._place_of(self.target) if name == ATTACK else None
                at = at or self._place_of(self.pointed) or self.point or self._nearest_foe(hero)
                self._turn(hero, at if abilities[name].aim != "self" else None)
                self._game.send(Use(hero.id, name, at))
                return
        self._turn(hero, None)

    def _can_wait(self, hero: Agent, name: str) -> bool:
        """Whether a press is for an ability that will soon be ready. A consumable is used here and now."""
        rpg, ability = self._rpg, abilities_of(hero.spec).get(name)
        if name.startswith(CONSUMABLE):
            if stock := stock_of(rpg, name):
                self._game.send(Consume(hero.id, stock[0].id))
            else:
                self._tell("You have none left")
        elif ability is None:
            if name:
                self._tell("No flask is in that slot" if name in FLASKS else "You no longer know that skill")
        elif supply_of(hero, name).ready - hero.world.frame > _PATIENCE:
            self._tell(f"{title_of(name, ability)} is not ready")
        elif rpg.lacking(hero, ability):
            self._tell("Not enough mana")
        else:
            return True
        return False

    def _turn(self, hero: Agent, at: Point | None) -> None:
        """With None it faces where it walks."""
        degrees = None if at is None else float(round(degrees_between(hero.at, at)) % 360)
        if degrees != self._aimed:
            self._aimed = degrees
            self._game.send(Aim(hero.id, degrees))

    def _place_of(self, target: str | Point | None) -> Point | None:
        """None once it is dead or broken."""
        world = self._rpg.world
        if isinstance(target, str):
            return agent.at if (agent := world.agents.get(target)) else None
        return target if target and world.grid.strength[int(target[1]), int(target[0])] else None

    def _nearest_foe(self, hero: Agent) -> Point | None:
        near = (one.at for one in hero.world.agents_near(hero.at, _ASSIST) if hero.is_hostile_to(one.id))
        places = sorted(near, key=lambda at: math.dist(at, hero.at))
        return next(filter(hero.surroundings.shot_is_clear, places), None)
