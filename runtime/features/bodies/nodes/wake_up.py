"""Waking the unconscious."""

from py_trees.common import Status

from behaviours import Actor, param
from behaviours.bodies.tasks import PACE
from runtime.features.bodies.handling_task import HandlingTask


class WakeUp(HandlingTask):
    """Walks to one who is unconscious and wakes it. It fails if that one is dead, awake or out of reach."""

    icon = "sleep-off"
    search_words = "revive, rouse, bring round, help up, unconscious, stunned, knocked out, body"
    label = "{target}"
    deed = "wake"

    target: Actor = param(doc="Whom it wakes.")
    seconds: float = param(
        2.0, doc="How long it takes, once it is there.", unit="s", minimum=0, title="Takes"
    )
    pace: float = PACE

    def update(self) -> Status:
        return self.handle(self.target, self.seconds, self.pace)
