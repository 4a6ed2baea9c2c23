"""Raising and calming suspicion."""

from typing import Literal

from py_trees.common import Status

from behaviours.assets.problems import unknown
from behaviours.bodies.tasks import BodyTask
from behaviours.engine.declaring import param
from behaviours.senses import suspicion
from behaviours.senses.levels import index_named
from behaviours.senses.perceiving import level_index, senses_of
from behaviours.senses.suspicion_settings import LEVELS


class ChangeSuspicion(BodyTask):
    """Raises or calms the agent's suspicion, or puts it at a level of alert, and succeeds at once."""

    icon = "head-alert-outline"
    search_words = "calm, relax, wary, awareness, meter, alertness, stand down, startle"

    how: Literal["raise", "calm", "at_least", "set"] = param(
        "raise",
        doc="Calming stops at its floor. Setting a level goes beneath that too.",
        title="Change",
        choices={"raise": "raise by", "calm": "calm by", "at_least": "to at least", "set": "to exactly"},
    )
    amount: float = param(1.0, doc="How far the meter moves.", minimum=0, only_if={"how": ("raise", "calm")})
    alert_level: str = param(
        "",
        doc="The level to go to, or for a rise the one to stop at. With none, the highest.",
        among=LEVELS,
        title="Level",
        only_if={"how": ("raise", "at_least", "set")},
    )

    def update(self) -> Status:
        agent, reason = self.agent, self.plan.title
        if (meter := senses_of(agent).suspicion) is None:
            return self.fail(f"{agent.id} has no suspicion meter")
        levels = meter.ladder
        index = (
            index_named(levels, self.alert_level)
            if self.alert_level and self.how != "calm"
            else len(levels) - 1
        )
        if index is None:
            return self.fail(unknown("level of alert", self.alert_level, [level.name for level in levels]))
        if self.how == "set" or (self.how == "at_least" and index > level_index(agent)):
            suspicion.set_level(agent, index, reason, self._began)
        else:
            amount = {"raise": self.amount, "calm": -self.amount}.get(self.how, levels[-1].at)
            suspicion.change(agent, amount, reason, self._began, levels[index].name)
        agent.world.log.turn_to(agent.id)
        return Status.SUCCESS
