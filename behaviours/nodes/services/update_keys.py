"""A service written as assignments."""

from collections.abc import Mapping

from behaviours.engine.attachments import Service
from behaviours.engine.clock import NEVER
from behaviours.engine.declaring import expression_param, param
from behaviours.expressions.compiling import Expression


class UpdateKeys(Service):
    """Runs assignments when its node is entered, at an interval while it runs, and however it is left."""

    icon = "update"
    search_words = "refresh, tick, periodic, poll, every"

    each: Expression | None = expression_param(
        "script", doc="Run on entry and at each interval.", optional=True, title="At each interval"
    )
    interval: float = param(
        0.5,
        doc="Time between runs of `each`.",
        unit="s",
        minimum=0,
        title="Runs every",
        only_if={"each": True},
    )
    entering: Expression | None = expression_param(
        "script", doc="Run once on entry, first.", optional=True, title="On entry"
    )
    leaving: Expression | None = expression_param(
        "script", doc="Run when the node ends or is aborted.", optional=True, title="On leaving"
    )

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return "; ".join(
            text[name] for name in ("entering", "each", "leaving") if text[name] not in ("none", "")
        )

    @property
    def period(self) -> int:
        return super().period if self.each else NEVER

    def on_enter(self) -> None:
        self._run(self.entering)

    def run(self) -> None:
        self._run(self.each)

    def on_exit(self) -> None:
        self._run(self.leaving)

    def _run(self, script: Expression | None) -> None:
        if script and (reason := script.run(self.mind)):
            self.mind.log.add("failure", self.plan.address, reason)
