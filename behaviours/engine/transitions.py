"""What all transitions of a state machine share: where they lead, and when they hold."""

from collections.abc import Mapping
from typing import Any, Literal

from behaviours.engine.attachments import Attachment
from behaviours.engine.clock import NEVER, frames
from behaviours.engine.declaring import expression_param, key_param, param, state
from behaviours.engine.inputs import evaluate, evaluate_again
from behaviours.engine.node import Node
from behaviours.engine.plan import PartPlan
from behaviours.expressions.compiling import Expression
from behaviours.expressions.polling import poll
from behaviours.keys import triggers
from behaviours.keys.values import Key

ENDINGS = {"success": "on success", "failure": "on failure", "end": "when it ends"}


def target_address(transition: PartPlan) -> str:
    """That of the state to which it leads. The tree has no such part if that state is disabled."""
    return transition.address[: transition.address.rfind("/") + 1] + str(transition.values["to"])


class StateSetting(Attachment):
    """A decorator that does nothing by itself, and is read by a state machine."""

    kind = "transition"

    @property
    def has_lifetime(self) -> bool:
        return False


class TransitionBase(StateSetting):
    """A way from a state to another."""

    to: str | int = param(
        doc="The id of the state to go to.", fixed=True, suggest="", title="Goes to", among="states"
    )
    on: Literal["always", "success", "failure", "end"] = param(
        "always",
        doc="When it is tested: all the while, or as the state ends with that result.",
        fixed=True,
        title="Tested",
        choices={
            "always": "all the while",
            "success": "on success",
            "failure": "on failure",
            "end": "on either",
        },
    )
    when: Expression | None = expression_param(
        "condition", doc="What must be true.", optional=True, title="Condition"
    )
    trigger: Key | None = key_param(
        doc="What must have fired. Taking the transition uses the firing up.",
        types=("trigger",),
        reads=True,
        optional=True,
    )
    after: float = param(
        0.0, doc="How long the machine must have been in the state.", unit="s", minimum=0, follows=True
    )
    do: Expression | None = expression_param(
        "script", doc="Assignments to run between the two states.", optional=True, title="Assignments"
    )
    urgent: bool = param(
        False, doc="It does not wait for the state's least time.", fixed=True, only_if={"on": "always"}
    )
    interval: float = param(
        0.2,
        doc="Time between tests, if the condition asks the world.",
        unit="s",
        minimum=0,
        fixed=True,
        title="Tests every",
        only_if={"when": True, "on": "always"},
    )
    kept: Any = state(None)
    host: Node

    def attach(self, node: Node) -> None:
        self.host = node

    @classmethod
    def reason(cls, text: Mapping[str, str]) -> str:
        """What makes it hold and what it does, from the text of each parameter. It is "" for a bare one."""
        words = [ENDINGS.get(text["on"], "")]
        if text["trigger"] != "none":
            words.append(f"on {text['trigger']}")
        if text["after"] != "0 s":
            words.append(f"after {text['after']}")
        if text["when"] not in ("none", ""):
            words.append(f"if {text['when']}")
        notes = ", urgent" if text["urgent"] == "true" and text["on"] == "always" else ""
        lines = (line.strip(" ;") for line in text["do"].splitlines() if line != "none")
        if script := "; ".join(filter(None, lines)):
            notes += f", then {script}"
        return (", ".join(filter(None, words)) or ("always" if notes else "")) + notes

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return f"{cls.label.format_map(text)} {cls.reason(text)}".strip()

    def fits(self, result: str) -> bool:
        """Whether it is tested when a state ends in "success" or "failure"."""
        return self.on in (result, "end")

    def test(self, entered: int, least: int = 0) -> tuple[bool, int]:
        """Whether it holds, and the first frame at which that may differ though none of its keys has changed.

        The state was `entered` at that frame, and must last for at `least` that many.
        """
        if self.plan.bound and self.read_bound():
            return False, NEVER
        now, until = self.mind.frame, NEVER
        if now < (ready := entered + max(least, frames(self.after))):
            return False, ready
        if self.trigger:
            if not triggers.is_pending(self.trigger, self.mind, now):
                return False, NEVER
            until = triggers.expiry(self.trigger)
        if self.when is None:
            return True, until
        if self.on == "always" and self.when.hidden and not (self.when.polled or self.when.random):
            value, self.kept = evaluate_again(self, self.when, self.kept)
            return bool(value), until
        if not self.when.polled:
            return bool(evaluate(self, self.when)), until
        if self.on != "always":
            self.mind.effects += 1
            return bool(evaluate(self, self.when)), now + 1
        self.kept = poll(self.when, self, self.interval, self.kept)
        return bool(self.kept[0]), min(until, self.kept[1])

    def run_script(self) -> None:
        log = self.mind.log
        log.writer = self.plan.address
        if self.do and (reason := self.do.run(self.mind)):
            log.add("failure", self.plan.address, reason)
