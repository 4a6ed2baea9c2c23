"""Aiming down a weapon's sights."""

from py_trees.common import Status

from behaviours.engine.clock import NEVER
from runtime.features.combat.sighting import lower_sights, raise_sights
from runtime.features.combat.sights import why_no_sights
from runtime.world.body_task import BodyTask


class AimDownSights(BodyTask):
    """Aims down its weapon's sights until it is aborted, so run it beside the nodes that turn and fire.

    Players see the line that it aims along. It fails if the weapon has no sights.
    """

    icon = "crosshairs"
    search_words = "sights, scope, ads, steady, snipe"

    def update(self) -> Status:
        if reason := why_no_sights(self.agent):
            return self.fail(reason)
        self.commanding = True
        raise_sights(self.agent, self._began)
        return self.sleep(NEVER)

    def withdraw(self) -> None:
        super().withdraw()
        lower_sights(self.agent, self._began)
