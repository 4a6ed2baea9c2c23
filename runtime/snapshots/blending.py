"""A snapshot of part of the way through a step, for drawing between frames."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.events import Event
from levels.vectors import lengths
from runtime.kernels.body_table import BODY, Bodies
from runtime.snapshots.snapshot import Snapshot

# By their places in `Bodies.raw`, where all four are worked on at once.
_COLUMNS = np.array([dict(BODY.fields or ())[name][1] // 8 for name in ("x", "y", "z", "facing")])
_LEAP = 1.5  # Metres. Whatever went further in one step was set down there, and did not travel.
K = TypeVar("K")
V = TypeVar("V")


class Blending:
    """The interpolation of bodies between a world's last two steps."""

    def __init__(self, world: Snapshot) -> None:
        self._world, self._bodies = world, Bodies()
        self.note()

    def note(self) -> None:
        """Call it before each step."""
        self._before: NDArray[Any] = self._world.bodies.raw[0][: len(self._world.bodies), _COLUMNS]

    def snapshot(self, share: float) -> Snapshot:
        """With that share of the latest step done. It is good until the next step, or the next call."""
        if share >= 1:
            return self._world
        count, known = len(self._world.bodies), min(len(self._world.bodies), len(self._before))
        self._bodies.resize(count)
        table: NDArray[Any] = self._bodies.raw[0]
        table[:count] = self._world.bodies.raw[0][:count]
        now = table[:known, _COLUMNS]
        moved = now - self._before[:known]
        moved[:, 3] = (moved[:, 3] + 180) % 360 - 180
        moved[lengths(moved[:, 0], moved[:, 1]) >= _LEAP] = 0
        table[:known, _COLUMNS] = now - moved * (1 - share)
        return BlendedSnapshot(self._world, self._bodies)


class BlendedSnapshot(Snapshot):
    """A snapshot that has its own bodies, and shares all else with another."""

    def __init__(self, source: Snapshot, bodies: Bodies) -> None:
        vars(self).update(vars(source))
        self.source, self._frame, self.bodies = source, source.frame, bodies
        copies: dict[int, Any] = {}
        self.entities = _Rebound(source.entities, self, copies)
        self.agents = _Rebound(source.agents, self, copies)
        self.out_of_play = _Rebound(source.out_of_play, self, copies)
        self.feature_by_type = _Rebound(source.feature_by_type, self, copies)

    @property
    def frame(self) -> int:
        return self._frame

    @property
    def seed(self) -> int:
        return self.source.seed

    @property
    def recent(self) -> Iterable[Event]:
        return self.source.recent

    def logged(self, number: int) -> Event | None:
        return self.source.logged(number)

    def recent_of(self, agent: str) -> Sequence[Event]:
        return self.source.recent_of(agent)

    def shared_value(self, subject: str) -> Any:
        return self.source.shared_value(subject)


class _Rebound(Mapping[K, V]):
    """Shallow copies of entities or features, whose `world` is another snapshot.

    Each is made when it is first asked for, so a crowd that is drawn from the table of bodies costs nothing.
    """

    def __init__(self, originals: Mapping[K, V], world: Snapshot, copies: dict[int, Any]) -> None:
        self._originals, self._world, self._copies = originals, world, copies

    def __getitem__(self, key: K) -> V:
        original = self._originals[key]
        copy: V | None = self._copies.get(id(original))
        if copy is None:
            copy = self._copies[id(original)] = object.__new__(type(original))
            copy.__dict__ = vars(original) | {"world": self._world}
        return copy

    def __contains__(self, key: object) -> bool:
        return key in self._originals

    def __iter__(self) -> Iterator[K]:
        return iter(self._originals)

    def __len__(self) -> int:
        return len(self._originals)
