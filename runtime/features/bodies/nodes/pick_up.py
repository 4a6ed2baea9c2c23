"""Picking something up."""

from py_trees.common import Status

from behaviours import Actor, param
from behaviours.bodies.tasks import PACE
from runtime.features.bodies.handling_task import HandlingTask


class PickUp(HandlingTask):
    """Walks to a body or a portable thing and picks it up. It carries that until it puts it down.

    It fails, with the reason, if its hands are full or it cannot get there.
    """

    icon = "human-dolly"
    search_words = "carry, lift, take, grab, drag, haul, fetch, body, corpse, crate, tray"
    label = "{target}"
    deed = "pick_up"

    target: Actor = param(doc="A body, or a thing with the tag portable.")
    seconds: float = param(
        0.8, doc="How long it takes, once it is there.", unit="s", minimum=0, title="Takes"
    )
    pace: float = PACE

    def update(self) -> Status:
        return self.handle(self.target, self.seconds, self.pace)
