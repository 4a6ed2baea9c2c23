"""The things and agents of a running world. Nodes import this, so it must not import a kernel."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import msgspec

from behaviours.angles import bearing
from behaviours.assets.files import Document
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.dice import Dice
from behaviours.engine.mind import Mind
from behaviours.keys.types import Point
from levels.document import Placement
from levels.level import PlacedAgent
from runtime.project.loading import AgentSpec
from runtime.world.bodies import ALERTNESS, GAITS, NOBODY, PHASES, STAGGERS, WALKING

if TYPE_CHECKING:
    from runtime.world.paths.navigator import Navigator
    from runtime.world.surroundings import Surroundings
    from runtime.world.world import World

Channel = Literal["move", "face", "act"]
PLAYER = ""  # The owner of an order that no task gave.
ERRAND_WITHIN = 0.3  # How near it comes to a place that a task has chosen for it.


class Bounds(NamedTuple):
    """The ring round a point that a move's path must keep inside."""

    middle: Point
    least: float = 0.0
    most: float | None = None


class Order(msgspec.Struct):
    """The latest command on one channel of a body. `owner` is the address of the task that gave it."""

    owner: str
    given: int  # The event that led to it.
    status: Literal["running", "done", "failed"] = "running"
    reason: str = ""
    event: int | None = None  # What ended it, or else what it last took over from.
    bounds: Bounds | None = None


class PatrolProgress(msgspec.Struct):
    """An agent's position in the sequence of its patrol's waypoints."""

    index: int = -1  # The waypoint last given out.
    direction: int = 1
    reached: float | None = None  # How near the agent had to come, once it has.
    key: str = ""  # The label of the key that the waypoint was written to.
    finished: bool = False


class Recollection(NamedTuple):
    """An agent's memory of an enemy: where and when it last noticed it."""

    at: Point
    frame: int


class Supply(NamedTuple):
    """What an agent has left of one ability."""

    loaded: int  # In its magazine.
    spare: int | None  # The rest, or None for no limit.
    ready: int = 0  # The frame at which its cooldown ends.
    recoil: float = 0.0  # Degrees, just after the latest shot,
    fired: int = 0  # and the frame of that.

    @property
    def is_spent(self) -> bool:
        """Not even a reload would give it another use."""
        return not self.loaded and self.spare == 0


@lru_cache
def _first_supply(magazine: int, rounds: int | None) -> Supply:
    if rounds is None:
        return Supply(magazine, None)
    loaded = min(magazine, rounds)
    return Supply(loaded, rounds - loaded)


class Entity:
    """Something in the world. `source` is its id in the level, or the fields that it was spawned with."""

    def __init__(self, world: World, own_id: str, row: int, source: str | Document) -> None:
        self.world = world
        self.id = own_id
        self.row = row
        self.source = source
        self.kind = "prop"
        self.team: str | None = None
        self.tags: tuple[str, ...] = ()

    @property
    def at(self) -> Point:
        return self.world.bodies.position(self.row)

    @property
    def facing(self) -> float:
        return float(self.world.bodies.cells["facing"][self.row])

    @property
    def radius(self) -> float:
        return float(self.world.bodies.cells["radius"][self.row])

    def is_enemy_of(self, team: str) -> bool:
        return self.world.loaded.settings.attitude(team, self.team) == "hostile"

    def angle_to(self, point: Point) -> float:
        """How far a point is from straight ahead, from 0 to 180 degrees."""
        x, y = self.at
        angle = bearing(point[0] - x, point[1] - y)
        return 0.0 if point == (x, y) else abs((angle - self.facing + 180) % 360 - 180)


class Agent(Entity):
    """An entity with a body that takes orders and, if its archetype has a tree, a mind."""

    spec: AgentSpec
    placement: Placement

    def __init__(self, world: World, own_id: str, row: int, source: str | Document) -> None:
        super().__init__(world, own_id, row, source)
        self.kind = "agent"
        self.mind: Mind | None = None
        self.orders: dict[Channel, Order] = {}
        self.corners: list[Point] = []  # Its path beyond the two corners that its body holds, last first.
        self.progress = PatrolProgress()
        self.noticed: int | None = None  # The latest event of its sight.
        self.stirred: int | None = None  # The latest change in its alertness.
        self.sighting: tuple[Point, Point] | None = None  # The place and velocity of whom it last saw.
        self.memories: dict[str, Recollection] = {}  # By enemy, the oldest first.
        self.loudest: tuple[int, float] | None = None  # The frame and strength of the noise in its keys.
        self.haste = 1.0  # What an RPG's stats do to its speed.
        self.supplies: dict[str, Supply] = {}  # By ability, once it has been used or stocked.

    @property
    def health(self) -> float:
        return float(self.world.bodies["health"][self.row])

    @property
    def max_health(self) -> float:
        return float(self.world.bodies["max_health"][self.row]) or self.spec.archetype.health

    @property
    def walked(self) -> float:
        return float(self.world.bodies["walked"][self.row])

    @property
    def keys(self) -> dict[str, Any]:
        """The value of each declared key."""
        keys = self.mind.keys.items() if self.mind else ()
        return {label: key.value for label, key in keys if key.spec.is_declared}

    @property
    def placed(self) -> PlacedAgent | None:
        """Its entry in the level, unless it was spawned in play."""
        return self.world.level.agents.get(self.source) if isinstance(self.source, str) else None

    @property
    def branch(self) -> str:
        """The name of the root's running child: in a word, what it is doing."""
        path = [node.name for node in islice(self.mind.running(), 2)] if self.mind else []
        return path[-1] if path else ""

    @property
    def task(self) -> str:
        """The name of the task that it is running, or of the last if it runs several."""
        nodes = self.mind.running() if self.mind else ()
        return ["", *(node.plan.title for node in nodes if node.kind == "task")][-1]

    @property
    def path(self) -> list[Point]:
        """The corners that it has still to walk."""
        return self.corners_ahead if self.world.bodies["moving"].item(self.row) == WALKING else []

    @property
    def corners_ahead(self) -> list[Point]:
        """The same, or what was left of its path as it stopped."""
        own = self.world.bodies.rows[self.row]
        following = [(float(own["next_x"]), float(own["next_y"]))] if own["has_next"] else []
        return [(float(own["aim_x"]), float(own["aim_y"])), *following, *reversed(self.corners)]

    @property
    def navigator(self) -> Navigator:
        """In its grid, the doors that would open as this agent walked up are floor."""
        return self.world.planner.navigator_from(self.at, self.radius)

    @property
    def is_waiting_its_turn(self) -> bool:
        """Others stand between it and the body that it is after."""
        return bool(self.world.bodies["waits"][self.row])

    @property
    def known_enemies(self) -> list[Point]:
        """Where it sees a hostile agent, or remembers one."""
        seen = self.world.bodies["seen"].item(self.row)
        known = {other: memory.at for other, memory in self.memories.items()}
        if seen != NOBODY and self.is_hostile_to(self.world.ids[seen]):
            known[self.world.ids[seen]] = self.world.bodies.position(seen)
        return list(known.values())

    @property
    def gait(self) -> str:
        return GAITS[self.world.bodies["gait"].item(self.row)]

    @property
    def alertness(self) -> str:
        return ALERTNESS[self.world.bodies["alertness"].item(self.row)]

    @property
    def is_staggered(self) -> bool:
        return bool(self.world.bodies["reeling"][self.row])

    @property
    def phase(self) -> str:
        """Of the ability that it is using: one of `PHASES`."""
        return PHASES[self.world.bodies["phase"].item(self.row)]

    @property
    def legs(self) -> str:
        """ "idle", "walk" or "run". They go on while the upper body attacks."""
        own = self.world.bodies.rows[self.row]
        speed = math.hypot(own["vx"], own["vy"])
        return (
            "idle"
            if speed < 0.2
            else "run"
            if speed > 1.2 * self.spec.archetype.speed * self.haste
            else "walk"
        )

    @property
    def pose(self) -> str:
        """For drawing: one of `STAGGERS`'s, "mantle", "attack", "jump", or what its legs are doing."""
        bodies = self.world.bodies
        if self.is_staggered:
            return STAGGERS[bodies["reeling"].item(self.row)]
        if bodies["mantling"][self.row]:
            return "mantle"
        return "attack" if self.phase else "jump" if self.height else self.legs

    @property
    def height(self) -> float:
        """Off the ground."""
        return float(self.world.bodies["z"][self.row])

    @property
    def is_aloft(self) -> bool:
        return any(self.world.bodies[column][self.row] for column in ("z", "vz", "mantling"))

    @property
    def recoil(self) -> float:
        """The degrees that recent shots add to its weapon's spread."""
        return self.recoil_of(weapon) if (weapon := self.weapon) else 0.0

    def recoil_of(self, name: str) -> float:
        supply, settle = self.supply(name), self.spec.abilities[name].settle
        return max(0.0, supply.recoil - settle * (self.world.frame - supply.fired) / FRAMES_A_SECOND)

    @property
    def is_marked(self) -> bool:
        return bool(self.world.bodies["marked_until"][self.row] > self.world.frame)

    @property
    def weapon(self) -> str | None:
        """Its first; or of those that have a rank, the highest that has rounds."""
        best, most = None, -1
        for name, ability in self.spec.abilities.items():
            if ability.rank > most and ability.is_weapon and (worth := self._worth_of(name)) > most:
                best, most = name, worth
        return best

    @property
    def rank(self) -> int:
        return self._worth_of(weapon) if (weapon := self.weapon) else 0

    @property
    def usable(self) -> list[str]:
        """Its abilities, without the ranked weapons that it is not holding."""
        held = self.weapon
        return [name for name, one in self.spec.abilities.items() if not one.rank or name == held]

    def _worth_of(self, name: str) -> int:
        rank = self.spec.abilities[name].rank
        return rank if rank and not self.supply(name).is_spent else 0

    @property
    def ammo(self) -> int:
        """What it can fire of its weapon before it must reload; 0 with none, and 1 with no limit."""
        if (weapon := self.weapon) is None:
            return 0
        supply = self.supply(weapon)
        return (
            supply.loaded
            if self.spec.abilities[weapon].magazine
            else 1
            if supply.spare is None
            else supply.spare
        )

    def supply(self, name: str) -> Supply:
        if known := self.supplies.get(name):
            return known
        ability = self.spec.abilities[name]
        return _first_supply(ability.magazine, ability.rounds)

    def is_hostile_to(self, other: str) -> bool:
        found = self.world.entities.get(other)
        return found is not None and found.is_enemy_of(self.team or "")

    def fill(self, label: str | None, value: Any, cause: int | None) -> None:
        """Writes the key that a sense names, if it names one. Call it in the agent's turn in the log."""
        if label and self.mind:
            self.mind.keys[label].set(value, cause)

    @property
    def dice(self) -> Dice:
        """Its own random stream. With no mind to keep one, it is a fresh one for this frame."""
        return self.mind.dice if self.mind else Dice(self.world.engine.seed, f"{self.id}@{self.world.frame}")

    @property
    def is_possessed(self) -> bool:
        return self.mind is not None and self.mind.suspended

    @property
    def surroundings(self) -> Surroundings:
        return self.world.surroundings_of(self)

    def value_of(self, label: str) -> Any:
        """A key's value, or None if it has no such key."""
        key = self.mind.keys.get(label) if self.mind else None
        return key.value if key else None

    def take(self, channel: Channel, owner: str, cause: int) -> None:
        """Gives a channel to a new command, which fails the task that held it."""
        if channel == "move":
            self.stop_lingering()
        old = self.orders.get(channel)
        self.orders[channel] = order = Order(owner, cause)
        if old and old.owner not in (owner, PLAYER) and self.mind:
            order.event = self.world.log.add("displace", old.owner, channel)
            self.mind.wake()

    def stop_lingering(self) -> None:
        """Wakes it if it was waiting to be no longer at its goal."""
        lingers = self.world.bodies.cells["lingers"]
        if lingers[self.row] and self.mind:
            lingers[self.row] = 0
            self.mind.wake()

    def finish(self, channel: Channel, kind: str, failure: str = "") -> None:
        """Ends the channel's command, with an event of this kind, and wakes the task that waits for it."""
        order = self.orders[channel]
        order.status, order.reason = "failed" if failure else "done", failure
        order.event = self.world.log.add_for(self.id, kind, order.owner, failure or None, order.given)
        if order.owner == PLAYER:
            del self.orders[channel]
        elif self.mind and not self.world.engine.is_thinking(self.mind):
            self.mind.wake()  # In its own pass, the task that gave the command is about to look.

    def withdraw(self, owner: str, only: Channel | None = None) -> None:
        """Cancels every command that this owner gave, or its command on one channel."""
        for channel in [channel for channel, order in self.orders.items() if order.owner == owner]:
            if only in (None, channel):
                del self.orders[channel]
                self.world.movement.stop(self, channel)
