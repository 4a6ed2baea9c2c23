"""A deadline."""

from behaviours.engine.attachments import Limit
from behaviours.engine.clock import frames
from behaviours.engine.declaring import param, state


class TimeLimit(Limit):
    """Aborts and fails its node if it runs too long. The limit covers all passes of a loop."""

    icon = "timer-outline"
    search_words = "timeout, give up, deadline, at most, timer"
    label = "at most {seconds}"

    seconds: float = param(
        doc="How long the node may run.", unit="s", minimum=0, suggest=5.0, title="Time limit"
    )
    entered: int = state(0)

    def begin(self) -> None:
        self.entered = self.frame

    def end(self) -> None:
        self.entered = 0

    def deadline(self) -> int:
        return self.entered + frames(self.seconds)
