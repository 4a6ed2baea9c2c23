"""The part of a feature that a recorded frame has too."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from behaviours.projects.specs import AgentSpec

if TYPE_CHECKING:
    from levels.document import Thing
    from runtime.project.loading import LoadedLevel
    from runtime.project.project import Project
    from runtime.snapshots.entities import AgentView, EntityView
    from runtime.snapshots.snapshot import Snapshot


class OutOfPlay(NamedTuple):
    """What an agent is to others while it is out of play: an entity with no team, senses or collisions."""

    kind: str
    tags: tuple[str, ...]
    state: str  # In a word or two, such as "dead".
    will_return: bool  # With no one's help.


class Traits:
    """The base of what a feature works out from the assets, such as how far each agent sees.

    None of that is saved or recorded, so each snapshot has its own, whether it is live or not.
    """

    def __init__(self, world: Snapshot) -> None:
        self.world = world

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        """One that a level does not want is never made, and costs nothing."""
        return True

    @classmethod
    def of(cls, world: Snapshot) -> Self:
        """That world's. Raises `KeyError` if its level does not want one."""
        return world.feature_by_type[cls]  # type: ignore[return-value]

    @classmethod
    def find(cls, world: Snapshot) -> Self | None:
        return world.feature_by_type.get(cls)  # type: ignore[return-value]

    def adopt(self) -> None:
        """The world has another revision of the project, or its first."""

    def drop(self) -> None:
        """The level no longer wants it."""

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        """Sets what follows from an agent's spec. It is called again after each edit and restore."""

    def fit_thing(self, thing: EntityView) -> None:
        """The same for an entity that is not an agent."""

    def out_of_play(self, agent: str) -> OutOfPlay | None:
        """For an agent that this feature has taken out of play."""
        return None

    def left_out(self) -> Iterable[str]:
        """The placed agents that this feature has kept out of the run, and that are no loss to their side."""
        return ()

    def tags_of(self, thing: Thing) -> tuple[str, ...]:
        """Those that it gives a placed thing, beside the thing's own."""
        return ()

    def sources_of(self, item: str) -> Iterable[str]:
        """Those of its entities from which a player could still get that item."""
        return ()

    def barred_for(self, agent: AgentView) -> Iterable[tuple[int, int]]:
        """The tiles of its obstacles that can open, but not for this agent."""
        return ()

    def why_barred(self, agent: AgentView, tile: tuple[int, int]) -> str:
        """For one of those tiles; or "" if it is another feature's."""
        return ""

    def held_poses(self) -> Mapping[str, tuple[str, int]]:
        """By agent, the pose of its sheet that the feature has it hold, and the frame since which."""
        return {}

    def light_at(self, point: tuple[float, float]) -> float | None:
        """From 0 to 1, if the feature decides how light it is from place to place."""
        return None

    def follow_game_state(self) -> None:
        """A recorded snapshot has gone to another frame, whose game state may differ."""

    def own_values(self, agent: AgentView) -> dict[str, Any]:
        """The `self.` keys that it fills."""
        return {}
