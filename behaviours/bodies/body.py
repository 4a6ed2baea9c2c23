"""Entities and agents, as far as they are the same in every world."""

from typing import Any, Literal

import msgspec

from behaviours.angles import bearing
from behaviours.bodies.interface import Around, Bounds, Channel, Scene, SceneView
from behaviours.engine.mind import Mind
from behaviours.keys.types import Point
from behaviours.projects.archetypes import Archetype
from behaviours.projects.placements import Patrol, Placement
from behaviours.projects.specs import AgentSpec
from behaviours.senses.bindings import number_at, with_number

PLAYER = ""  # The owner of an order that no task gave.


class Order(msgspec.Struct, gc=False):
    """The latest command on one channel of a body. `owner` is the address of the task that gave it."""

    owner: str
    given: int  # The event that led to it.
    status: Literal["running", "done", "failed"] = "running"
    reason: str = ""
    event: int | None = None  # What ended it, or else what it last took over from.
    bounds: Bounds | None = None


class PatrolProgress(msgspec.Struct, gc=False):
    """An agent's position in the sequence of its patrol's waypoints."""

    index: int = -1  # The waypoint last given out.
    direction: int = 1
    reached: float | None = None  # How near the agent had to come, once it has.
    key: str = ""  # The label of the key that the waypoint was written to.
    finished: bool = False


class Entity:
    """Something that has a place, and a row in its world's table of bodies."""

    def __init__(self, world: SceneView, own_id: str, row: int) -> None:
        self.world = world
        self.id = own_id
        self.row = row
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

    def angle_to(self, point: Point) -> float:
        """How far a point is from straight ahead, from 0 to 180 degrees."""
        x, y = self.at
        angle = bearing(point[0] - x, point[1] - y)
        return 0.0 if point == (x, y) else abs((angle - self.facing + 180) % 360 - 180)


class BodyView(Entity):
    """An agent, in the present or the past."""

    spec: AgentSpec
    placement: Placement
    state: msgspec.Struct  # It has the fields of `Perception`.
    _bound: tuple[AgentSpec, list[Any], Archetype] | None = None

    @property
    def surroundings(self) -> Around:
        raise NotImplementedError

    @property
    def is_waiting_its_turn(self) -> bool:
        return False

    @property
    def bound_archetype(self) -> Archetype:
        """Its archetype, with each of its senses' numbers that follows a key as it now is."""
        spec = self.spec
        if not spec.bindings:
            return spec.archetype
        values, known = [self.value_of(binding.key) for binding in spec.bindings], self._bound
        if known is None or known[0] is not spec or known[1] != values:
            kind = spec.archetype
            for one, value in zip(spec.bindings, values, strict=True):
                kind = with_number(kind, one.path, one.usable(value, number_at(kind, one.path)))
            known = self._bound = spec, values, kind
        return known[2]

    def value_of(self, label: str) -> Any:
        """A key's value, or None if it has no such key."""
        raise NotImplementedError

    @property
    def path(self) -> list[Point]:
        """The corners that it has still to walk."""
        raise NotImplementedError

    def is_hostile_to(self, other: str) -> bool:
        found = self.world.entities.get(other)
        return found is not None and found.is_enemy_of(self.team or "")


class Body(BodyView):
    """An agent that takes orders and, if its archetype has a tree, has a mind."""

    world: Scene

    def __init__(self, world: Scene, own_id: str, row: int) -> None:
        super().__init__(world, own_id, row)
        self.mind: Mind | None = None
        self.orders: dict[Channel, Order] = {}
        self.progress = PatrolProgress()

    @property
    def patrol(self) -> Patrol | None:
        name = self.placement.patrol
        return None if name is None else self.world.patrols[name]

    def fill(self, label: str | None, value: Any, cause: int | None, by: str = "") -> None:
        """Writes the key that a sense names, if it names one. Call it in the agent's turn in the log.

        `by` names the writer, if the kind of its `cause` does not.
        """
        if label and self.mind:
            self.mind.own_key(label).set(value, cause, (by,) if by else None)

    def note_known(self) -> None:
        """Call it when its senses or its orders take on another entity: see `Scene.knowers`."""
        self.world.knowers.note(self.row)

    def value_of(self, label: str) -> Any:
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
        for channel, order in list(self.orders.items()):
            if order.owner == owner and only in (None, channel):
                del self.orders[channel]
                self.world.movement.stop(self, channel)
