"""A rest between runs."""

from typing import Literal

from behaviours.engine.attachments import Condition
from behaviours.engine.clock import frames
from behaviours.engine.declaring import param, state


class Cooldown(Condition):
    """Refuses its node for a while after it has ended or been aborted."""

    icon = "snowflake"
    label = "cooldown {seconds}"
    slot = "cooldown"
    timed = True

    seconds: float = param(doc="How long the node rests.", unit="s", minimum=0, suggest=2.0)
    abort: Literal["none", "lower_priority"] = param(
        "none", doc="Whether the node takes over from later branches when its rest ends.", fixed=True
    )
    left: int | None = state(None)

    def check(self) -> bool:
        return self.left is None or self.frame >= self.left + frames(self.seconds)

    def recheck(self) -> bool:
        self.wake_on_change()
        return self.answer()

    def wake_on_change(self) -> None:
        if self.left is not None and not self.read_bound() and not self.check():
            self.mind.wake_at(self.left + frames(self.seconds))

    def end(self) -> None:
        self.left = self.frame
        self.mind.effects += 1
