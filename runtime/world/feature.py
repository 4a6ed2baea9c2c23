"""The base of a game's mechanics, and the schedule of their systems."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeVar, get_args

import msgspec

from behaviours.assets.problems import unknown
from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from runtime.snapshots.entities import EntityView
from runtime.snapshots.traits import Traits

if TYPE_CHECKING:
    from runtime.world.entities import Agent
    from runtime.world.world import World

Stage = Literal["senses", "rules"]
M = TypeVar("M", bound=Callable[..., None])


class Timing(NamedTuple):
    """When a system runs."""

    stage: Stage
    order: int
    period: int  # Frames.


def system(stage: Stage, every: float = 0.0, order: int = 1000) -> Callable[[M], M]:
    """Marks a feature's method to be called in each frame, or once in `every` seconds.

    "senses" comes before the trees, and "rules" after bodies move. In a stage, a lower `order` is first.
    """
    if stage not in get_args(Stage):
        raise ValueError(unknown("stage", str(stage), get_args(Stage)))

    def mark(method: M) -> M:
        method.timing = Timing(stage, order, max(1, frames(every)))  # type: ignore[attr-defined]
        return method

    return mark


class Feature(Traits):
    """The base of a game's mechanics. A world has one of each that its level wants, and calls its systems."""

    world: World
    # The struct that `save` gives, whose fields join the world's saved state. Each has a default.
    saved_type: ClassVar[type[msgspec.Struct] | None] = None

    def entered(self, agent: Agent) -> None:
        """An agent has been added, with its body in place and its mind; or it has come back into play."""

    def before_edit(self, agent: Agent, spec: AgentSpec) -> None:
        """An agent is about to be fitted to this spec."""

    def refitted(self, agent: Agent, old: AgentSpec, cause: int) -> None:
        """It has been, and its tree and keys have yet to follow."""

    def after_edit(self, agent: Agent, old: AgentSpec) -> None:
        """They have."""

    def removed(self, entity: EntityView) -> None:
        """An entity has left the world, or an agent is now `out_of_play`. One may do both, in turn."""

    def known_to(self, agent: Agent) -> Iterable[str]:
        """The entities that it keeps for an agent, outside keys. Call `agent.note_known` on adding one."""
        return ()

    def forget(self, agent: Agent, gone: str) -> None:
        """After `removed`, this is called for each agent that knew of the one that has gone."""

    def landed(self, agent: Agent, event: int) -> None:
        """An agent has come down from a jump."""

    def noticed(self, agent: Agent, other: str, at: Point, event: int) -> None:
        """One of the project's own senses has told an agent of an entity."""

    def stop_acting(self, agent: Agent) -> None:
        """The command on its act channel has been cancelled."""

    def reset(self) -> None:
        """The level is about to be laid out again, for another round."""

    def save(self) -> msgspec.Struct:
        """It may share live objects, since it is encoded at once."""
        raise NotImplementedError

    def load(self, saved: Any) -> None:
        """Takes a `saved_type`, or None if it has none, before the entities are restored."""


def scheduled(features: Iterable[Feature], stage: Stage) -> list[tuple[Callable[[], None], int]]:
    """The systems of a stage in order, each with its period."""
    marked = [
        (timing, getattr(feature, name))
        for feature in features
        for name, timing in _systems_of(type(feature))
        if timing.stage == stage
    ]
    return [(run, timing.period) for timing, run in sorted(marked, key=lambda pair: pair[0].order)]


def _systems_of(kind: type[Feature]) -> list[tuple[str, Timing]]:
    members = {name: member for base in reversed(kind.__mro__) for name, member in vars(base).items()}
    return [
        (name, one.timing) for name, one in members.items() if isinstance(getattr(one, "timing", 0), Timing)
    ]
