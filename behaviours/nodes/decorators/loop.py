"""Repeating by count or by result."""

from collections.abc import Mapping
from typing import Literal

from py_trees.common import Status

from behaviours.engine.attachments import Repeater
from behaviours.engine.declaring import param, state
from behaviours.engine.node import FAILURE, SUCCESS

_STOPS_AT = {"failure": FAILURE, "success": SUCCESS, "never": None}


class Loop(Repeater):
    """Runs its node again and again, at most one pass a frame."""

    icon = "repeat"
    search_words = "repeat, again, forever, times, retry, cycle"

    count: int = param(0, doc="The most passes; 0 for no limit.", minimum=0, title="Most passes")
    until: Literal["failure", "success", "never"] = param(
        "failure",
        doc="The result that ends the loop.",
        title="Stops at",
        choices={"failure": "a failure", "success": "a success", "never": "never"},
    )
    passes: int = state(0)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        times = "" if text["count"] == "0" else f" {text['count']}×"
        until = f" until {text['until']}" if text["until"] != "never" else "" if times else " for ever"
        return f"loop{times}{until}"

    @property
    def counts_passes(self) -> bool:
        return self.count > 0

    def again(self, result: Status) -> bool:
        if self.count:
            self.passes += 1
        return result is not _STOPS_AT[self.until] and not 0 < self.count <= self.passes

    def progress(self) -> str:
        return f"{self.passes}/{self.count}" if self.passes else ""

    def end(self) -> None:
        super().end()
        self.passes = 0
