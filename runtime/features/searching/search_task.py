"""The base of the tasks of searching."""

from typing import ClassVar

from py_trees.common import Status

from runtime.features.searching.systems import Searching
from runtime.world.body_task import BodyTask


class SearchTask(BodyTask):
    """The base of tasks that only a member of a search can do."""

    starts_a_search: ClassVar[bool] = False

    def update(self) -> Status:
        searching = Searching.find(self.agent.world)
        if searching is None or self.agent.id not in searching.members:
            return self.fail("its archetype has no team search")
        return self.carry_on(searching, self.agent.team or "")

    def carry_on(self, searching: Searching, team: str) -> Status:
        raise NotImplementedError
