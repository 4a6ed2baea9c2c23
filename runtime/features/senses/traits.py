"""What follows from an agent's senses, in the present and the past."""

from behaviours.engine.clock import frames
from runtime.features.senses.archetype_fields import Senses
from runtime.features.senses.columns import IDLE
from runtime.project.loading import AgentSpec
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.traits import Traits

_BLIND = {"look_period": 0, "sight_range": 0.0, "keep_range": 0.0, "half_angle": 0.0}


class SenseTraits(Traits):
    """The ranges and rates of each agent's senses, as columns of its body."""

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        senses, bodies = Senses.of(spec.archetype), self.world.bodies
        sight, meter = senses.sight, senses.suspicion
        bodies.cells["touch_reach"][agent.row] = senses.touch.reach if senses.touch else 0.0
        if sight is None:
            bodies.set(agent.row, **_BLIND)
        else:
            bodies.set(
                agent.row,
                sight_range=sight.range,
                keep_range=sight.keep_range,
                half_angle=sight.half_angle,
                look_period=max(1, frames(sight.interval)),
                near_range=sight.near,
                crouch_range=sight.keep_range if sight.far_sees_crouching else sight.near,
            )
        if meter is None:
            bodies.set(agent.row, alert_at=0.0, suspicion=0.0, alertness=IDLE)
        else:
            rates = {"rise": meter.rise, "far_rate": meter.far_rate, "decay": meter.decay}
            bodies.set(agent.row, alert_at=meter.alert_at, calming=meter.alert_at / meter.calm_after, **rates)

    def fit_thing(self, thing: EntityView) -> None:
        self.world.bodies.set(thing.row, touch_reach=0.0, alert_at=0.0, **_BLIND)


TRAITS = (SenseTraits,)
