"""Keeps the poses that trees hold."""

from msgspec import UNSET

from runtime.features.poses.game_fields import Hold, PoseState
from runtime.features.poses.traits import PoseTraits
from runtime.world.feature import Feature


class Posing(PoseTraits, Feature):
    """The feature that keeps poses. A frame's changes are stored together, since a crowd may make many."""

    _changed: dict[str, tuple[Hold, ...]] | None = None

    def load(self, saved: None) -> None:
        self._changed = None

    def hold(self, agent: str, hold: Hold) -> None:
        posing = self._draft()
        posing[agent] = (*posing.get(agent, ()), hold)

    def release(self, agent: str, start: int) -> None:
        posing = self._draft()
        if holds := tuple(one for one in posing.pop(agent, ()) if one[2] != start):
            posing[agent] = holds

    def _draft(self) -> dict[str, tuple[Hold, ...]]:
        if self._changed is None:
            self._changed = dict(PoseState.of(self.world.game_state).posing or {})
            self.world.unstored.append(self._store)
        return self._changed

    def _store(self) -> None:
        if self._changed is not None:
            self.world.update_state(posing=self._changed or UNSET)
            self._changed = None


FEATURES = (Posing,)
