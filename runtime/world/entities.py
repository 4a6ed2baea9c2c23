"""The agents of a running world."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import unknown
from behaviours.engine.dice import Dice
from behaviours.engine.mind import Mind
from behaviours.keys.types import Point
from behaviours.keys.values import Key
from behaviours.trees.states import states_of, states_title
from runtime.kernels.bodies import WALKING
from runtime.paths.bounds import Bounds
from runtime.snapshots.entities import AgentView, FeatureState

if TYPE_CHECKING:
    from runtime.world.world import World

Channel = Literal["move", "face", "act"]
PLAYER = ""  # The owner of an order that no task gave.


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


class Agent(AgentView):
    """An entity with a body that takes orders and, if its archetype has a tree, a mind."""

    world: World

    def __init__(self, world: World, own_id: str, row: int, source: str | Document) -> None:
        super().__init__(world, own_id, row, source)
        self.mind: Mind | None = None
        self.orders: dict[Channel, Order] = {}
        self.corners: list[Point] = []  # Its path beyond the two corners that its body holds, last first.
        self.progress = PatrolProgress()
        self.state = FeatureState()

    @property
    def walked(self) -> float:
        return float(self.world.bodies["walked"][self.row])

    @property
    def keys(self) -> dict[str, Any]:
        keys = self.mind.keys.items() if self.mind else ()
        return {label: key.value for label, key in keys if key.spec.is_declared}

    @property
    def branch(self) -> str:
        if self.mind and (states := states_of(self.mind)):
            return states_title(self.mind.plan, states)
        path = [node.name for node in islice(self.mind.running(), 2)] if self.mind else []
        return path[-1] if path else ""

    @property
    def task(self) -> str:
        nodes = self.mind.running() if self.mind else ()
        return ["", *(node.plan.title for node in nodes if node.kind == "task")][-1]

    @property
    def path(self) -> list[Point]:
        return self.corners_ahead if self.world.bodies["moving"].item(self.row) == WALKING else []

    @property
    def corners_ahead(self) -> list[Point]:
        """Its path, or what was left of that as it stopped."""
        own = self.world.bodies.rows[self.row]
        following = [(float(own["next_x"]), float(own["next_y"]))] if own["has_next"] else []
        return [(float(own["aim_x"]), float(own["aim_y"])), *following, *reversed(self.corners)]

    def fill(self, label: str | None, value: Any, cause: int | None, by: str = "") -> None:
        """Writes the key that a sense names, if it names one. Call it in the agent's turn in the log.

        `by` names the writer, if the kind of its `cause` does not.
        """
        if label and self.mind:
            self.mind.keys[label].set(value, cause, (by,) if by else None)

    @property
    def dice(self) -> Dice:
        """Its own random stream. With no mind to keep one, it is a fresh one for this frame."""
        return self.mind.dice if self.mind else Dice(self.world.engine.seed, f"{self.id}@{self.world.frame}")

    @property
    def is_possessed(self) -> bool:
        return self.mind is not None and self.mind.suspended

    def value_of(self, label: str) -> Any:
        key = self.mind.keys.get(label) if self.mind else None
        return key.value if key else None

    def declared_key(self, label: str) -> Key:
        """Raises `ValueError` if its tree declares no such key."""
        key = self.mind.keys.get(label) if self.mind else None
        if key is None or not key.spec.is_declared:
            raise ValueError(unknown(f"key of {self.id}", label, self.keys))
        return key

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
