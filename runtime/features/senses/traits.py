"""What follows from an agent's senses, in the present and the past."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from behaviours.bodies.interface import Dulled
from behaviours.engine.clock import frames
from behaviours.projects.specs import AgentSpec
from behaviours.senses.settings import Senses
from behaviours.senses.sight_settings import Sight
from runtime.features.senses.columns import CONE_NUMBERS, IDLE
from runtime.features.senses.concealment import least_factors_of
from runtime.project.archetypes import Archetype
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.snapshots.traits import Traits

_BLIND = {"look_period": 0, "sight_reach": 0.0, "cones": 0, "sees_all": False, "sweep": 0.0}
_BOUND_REACH = 40.0  # Metres, at least, that are allowed for drawing a cone whose numbers follow keys.


class SenseTraits(Traits):
    """The ranges and rates of each agent's senses, as columns of its body and a table of its cones.

    In a recorded frame, a number that follows a key is here as it started. `senses_of` has it as it was.
    """

    def __init__(self, world: Snapshot) -> None:
        super().__init__(world)
        self.cones = np.zeros((1, 1, CONE_NUMBERS))  # By `cone_row`, and then by cone.
        self._rows: dict[int | bytes, int] = {}
        self.keen: dict[int, tuple[float, float]] = {}  # By row, the least factors of those that have any.
        self.has_swivels = self.has_watchers_of_all = self.has_named_levels = False

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        self.tune(agent, Senses.of(spec.archetype))

    def dull(self, agent: str, dulled: Dulled | None) -> None:
        """With None, its senses are its own again."""
        world = self.world
        if dulled:
            world.dulled[agent] = dulled
        else:
            world.dulled.pop(agent, None)
        if found := world.agents.get(agent):
            self.tune(found, Senses.of(self._numbers_of(found)))

    def _numbers_of(self, agent: AgentView) -> Archetype:
        return agent.spec.archetype

    def tune(self, agent: AgentView, senses: Senses) -> None:
        bodies, row, sight, meter = self.world.bodies, agent.row, senses.sight, senses.suspicion
        bodies.cells["touch_reach"][row] = senses.touch.reach if senses.touch else 0.0
        if any(least := least_factors_of(agent, sight)):
            self.keen[row] = least
        else:
            self.keen.pop(row, None)
        if sight is None or ((dulled := self.world.dulled.get(agent.id)) and dulled.is_blind):
            bodies.set(row, **_BLIND)
        else:
            self.has_swivels |= sight.sweep > 0
            self.has_watchers_of_all |= sight.sees_all
            bodies.set(
                row,
                cone_row=self._cone_row_for(agent, sight),
                cones=len(sight.all_cones),
                sight_reach=max(4 * sight.reach, _BOUND_REACH) if agent.spec.bindings else sight.reach,
                look_period=max(1, frames(sight.interval)),
                sees_all=sight.sees_all,
                mounted=agent.placement.mounted,
                home_facing=agent.placement.facing,
                sweep=sight.sweep,
                sweep_seconds=sight.sweep_seconds,
                sweep_pause=sight.sweep_pause,
                follows_target=sight.follows_target,
            )
        if meter is None:
            bodies.set(
                row, alert_at=0.0, far_rate=1.0, suspicion=0.0, alertness=IDLE, alert_level=0, alert_floor=0
            )
        else:
            self.has_named_levels |= bool(meter.levels)
            top = meter.ladder[-1].at
            bodies.set(row, alert_at=top, rise=meter.rise, far_rate=meter.far_rate, decay=meter.decay)

    def groups_of(self, watchers: NDArray[np.bool_]) -> Iterator[tuple[float, NDArray[np.bool_]]]:
        """The rows that are marked, split by their least factor on range."""
        if not self.keen:
            yield 0.0, watchers
            return
        leasts = np.zeros(len(watchers))
        for row, (least, _) in self.keen.items():
            if row < len(leasts):  # A restored state may have fewer.
                leasts[row] = least
        for least in sorted(set(leasts[watchers].tolist())):
            yield least, watchers & (leasts == least)

    def _cone_row_for(self, agent: AgentView, sight: Sight) -> int:
        """Agents whose cones are alike and cannot change share one, so a crowd's stay in the cache."""
        [cones] = sight.table
        row = self._rows.setdefault(agent.row if agent.spec.bindings else cones.tobytes(), len(self._rows))
        more = row if row >= len(self.cones) else 0, max(0, len(cones) - self.cones.shape[1]), 0
        if any(more):
            self.cones = np.pad(self.cones, [(0, extra) for extra in more])
        self.cones[row, : len(cones)] = cones
        return row

    def fit_thing(self, thing: EntityView) -> None:
        self.keen.pop(thing.row, None)
        self.world.bodies.set(thing.row, touch_reach=0.0, alert_at=0.0, **_BLIND)


TRAITS = (SenseTraits,)
