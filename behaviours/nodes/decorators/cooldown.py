"""A rest between runs."""

from collections.abc import Mapping
from typing import Any, Literal

from behaviours.assets import limits
from behaviours.assets.blackboards import Scope
from behaviours.engine.attachments import ABORT_LABELS, Condition
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.engine.declaring import param, state
from behaviours.keys.declarations import KeySpec, hidden_key
from behaviours.keys.values import Key


class Cooldown(Condition):
    """Refuses its node for a while after it has ended or been aborted.

    Cooldowns of one `group` are one: when any starts, all refuse until its rest is over.
    """

    icon = "snowflake"
    search_words = "recharge, throttle, not again, rate limit, timer"
    slot = "cooldown"

    seconds: float = param(
        doc="How long the node rests.", unit="s", minimum=0, suggest=2.0, title="Rests for"
    )
    abort: Literal["none", "lower_priority"] = param(
        "none",
        doc="Whether the node takes over from later branches when its rest ends.",
        fixed=True,
        title="Aborts",
        choices=ABORT_LABELS,
    )
    group: str = param(
        "",
        doc="A name that shares it with other branches.",
        fixed=True,
        title="Shared group",
        among="cooldown_groups",
    )
    scope: Scope = param(
        "agent",
        doc="Whose branches share the group.",
        fixed=True,
        title="Shared by",
        choices={"agent": "this agent", "team": "its team", "world": "everyone"},
        only_if={"group": True},
    )
    starts: Literal["exit", "entry"] = param(
        "exit",
        doc="When the rest begins.",
        fixed=True,
        title="Rest begins",
        choices={"exit": "when the node ends", "entry": "when the node starts"},
    )
    left: int | None = state(None)
    shared: Key | None = None  # Holds the frame at which its group is ready.

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        shared = text["group"] and " ".join(
            word for word in (text["scope"], text["group"]) if word != "agent"
        )
        start = " from entry" if text["starts"] == "entry" else ""
        return f"{shared} cooldown {text['seconds']}{start}".strip()

    @classmethod
    def hidden_keys(cls, values: Mapping[str, Any]) -> dict[str, KeySpec]:
        group = values.get("group")
        return {"shared": hidden_key("cooldown", group, values.get("scope", "agent"), 0)} if group else {}

    @property
    def timed(self) -> bool:
        return True

    def check(self) -> bool:
        return self.mind_view.frame >= self._ready()

    def recheck(self) -> bool:
        if self.answer():
            return True
        self.wake_on_change()
        return False

    def wake_on_change(self) -> None:
        if not self.read_bound() and not self.check():
            self.mind.wake_at(self._ready())

    def begin(self) -> None:
        if self.starts == "entry":
            self._start()

    def end(self) -> None:
        if self.starts == "exit":
            self._start()

    def restart(self) -> None:
        """A restart starts no rest."""

    def detach(self) -> None:
        """Its node has not been left."""

    def progress(self) -> str:
        left = self._ready() - self.mind_view.now if self.seconds is not None else 0
        return f"{left / FRAMES_A_SECOND:.1f} s" if left > 0 else ""

    def _ready(self) -> int:
        if self.shared:
            return int(self.shared.value)
        left = self.left
        return 0 if left is None else left + frames(self.seconds)

    def _start(self) -> None:
        self.mind.effects += 1
        self.left = self.frame
        self.log_state("left")
        if self.shared:
            self.shared.set(
                min(max(self.shared.value, self.frame + frames(self.seconds)), int(limits.NUMBER))
            )
