"""Taking a body's items."""

from py_trees.common import Status

from behaviours import Actor, param
from behaviours.bodies.tasks import PACE
from runtime.features.bodies.handling_task import HandlingTask


class LootBody(HandlingTask):
    """Walks to a body and takes its items. It fails if there are none to take, or no way there."""

    icon = "hand-coin-outline"
    search_words = "loot, steal, rob, frisk, take keys, corpse"
    label = "{target}"
    deed = "loot"

    target: Actor = param(doc="The body.")
    seconds: float = param(
        1.0, doc="How long it takes, once it is there.", unit="s", minimum=0, title="Takes"
    )
    pace: float = PACE

    def update(self) -> Status:
        return self.handle(self.target, self.seconds, self.pace)
