"""A main child with a background."""

from typing import Literal

from py_trees.common import Status

from behaviours.engine.commitment import Concurrent, wind_down
from behaviours.engine.declaring import param, state
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS
from behaviours.engine.retrying import try_again


class SimpleParallel(Concurrent):
    """Runs its first child, and meanwhile repeats its second. It ends with the first one's result."""

    icon = "view-split-vertical"
    search_words = "meanwhile, background, during, together, at once"
    label = "finish {finish}"
    child_count = (2, 2)

    finish: Literal["immediate", "delayed"] = param(
        "immediate",
        doc="Whether the background is aborted or waited for when the main child ends.",
        title="Background is",
        choices={"immediate": "aborted at the end", "delayed": "waited for"},
    )
    main_succeeded: bool | None = state(None)
    idling: bool = state(False)

    def initialise(self) -> None:
        self.main_succeeded = None
        self.idling = False

    def update(self) -> Status:
        main, background = self.steps
        if self.main_succeeded is None:
            status = RUNNING
            if not self.holds_still(main):
                status = main.resume() if main.node.status is RUNNING else main.enter()
            if status is RUNNING:
                if not self.holds_still(background):
                    self._keep_background_going()
                return RUNNING
            self.main_succeeded = status is SUCCESS
        if self.finish == "immediate":
            if wind_down(self, unvisited=self.steps):
                return RUNNING
        elif background.node.status is RUNNING and background.resume() is RUNNING:
            return RUNNING
        self.abort_children()
        return SUCCESS if self.main_succeeded else FAILURE

    def _keep_background_going(self) -> None:
        background = self.steps[1]
        if background.node.status is RUNNING:
            status, self.idling = background.resume(), False
        else:
            status, self.idling = try_again(background, self.idling)
        if status is not RUNNING and not self.idling:
            self.mind.wake_at(0)
