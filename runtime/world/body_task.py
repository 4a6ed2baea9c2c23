"""The base of tasks that need Skulk's own world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.bodies import tasks

if TYPE_CHECKING:
    from runtime.world.entities import Agent


class BodyTask(tasks.BodyTask):
    """The base of tasks that command a body in Skulk's own world."""

    if TYPE_CHECKING:

        @property
        def agent(self) -> Agent: ...
