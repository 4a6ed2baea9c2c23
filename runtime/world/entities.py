"""The agents of a running world."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any

from behaviours.assets.files import Document
from behaviours.assets.problems import unknown
from behaviours.bodies.body import Body
from behaviours.engine.dice import Dice
from behaviours.engine.engine import Engine
from behaviours.keys.types import Point
from behaviours.keys.values import Key
from behaviours.trees.states import states_of, states_title
from runtime.kernels.bodies import WALKING
from runtime.snapshots.entities import AgentView, FeatureState

if TYPE_CHECKING:
    from runtime.world.world import World


class Agent(AgentView, Body):
    """An entity with a body that takes orders and, if its archetype has a tree, a mind."""

    world: World

    def __init__(self, world: World, own_id: str, row: int, source: str | Document) -> None:
        super().__init__(world, own_id, row, source)
        # Its path beyond the two corners that its body holds, last first. The collector ignores a tuple.
        self.corners: tuple[Point, ...] = ()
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
        return self.corners_ahead if self.world.bodies.cells["moving"][self.row] == WALKING else []

    @property
    def corners_ahead(self) -> list[Point]:
        """Its path, or what was left of that as it stopped."""
        cells, row = self.world.bodies.cells, self.row
        following = [(cells["next_x"][row], cells["next_y"][row])] if cells["has_next"][row] else []
        return [(cells["aim_x"][row], cells["aim_y"][row]), *following, *reversed(self.corners)]

    @property
    def running_engine(self) -> Engine | None:
        """None between frames, when whatever asks about the agent must change nothing."""
        return self.world.engine if self.world.is_busy else None

    @property
    def dice(self) -> Dice:
        """Its own random stream. With no mind to keep one, it is a fresh one for this frame."""
        return self.mind.dice if self.mind else Dice(self.world.engine.seed, f"{self.id}@{self.world.frame}")

    @property
    def is_possessed(self) -> bool:
        return self.mind is not None and self.mind.suspended

    def declared_key(self, label: str) -> Key:
        """Raises `ValueError` if its tree declares no such key."""
        key = self.mind.keys.get(label) if self.mind else None
        if key is None or not key.spec.is_declared:
            raise ValueError(unknown(f"key of {self.id}", label, self.keys))
        return key
