"""Doing nothing for a while."""

from collections.abc import Mapping

from py_trees.common import Status

from behaviours.engine.clock import FRAMES_A_SECOND, give_or_take
from behaviours.engine.declaring import param, state
from behaviours.engine.node import SUCCESS
from behaviours.engine.task import Task


class Wait(Task):
    """Waits, then succeeds."""

    icon = "timer-sand"
    search_words = "delay, pause, timer, idle, sleep, stand, stop, rest, stay, seconds, guard"

    seconds: float = param(doc="How long to wait.", unit="s", minimum=0, suggest=1.0)
    deviation: float = param(
        0.0, doc="The most by which chance changes that.", unit="s", minimum=0, title="Varies by"
    )
    until: int = state(0)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return give_or_take(text["seconds"], text["deviation"])

    def initialise(self) -> None:
        seconds = self.seconds
        if self.deviation:
            seconds = max(0.0, seconds + self.dice.uniform(-self.deviation, self.deviation))
        self.until = self.mind.frame + round(seconds * FRAMES_A_SECOND)

    def update(self) -> Status:
        return SUCCESS if self.mind.frame >= self.until else self.sleep(self.until)

    def progress(self) -> str:
        return f"{max(0, self.until - self.mind_view.now) / FRAMES_A_SECOND:.1f} s left"
