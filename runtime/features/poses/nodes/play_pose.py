"""Holding a pose."""

from collections.abc import Mapping

from py_trees.common import Status

from behaviours import param, state
from behaviours.engine.clock import FRAMES_A_SECOND, NEVER, frames
from behaviours.engine.node import SUCCESS
from runtime.features.poses.systems import Posing
from runtime.world.body_task import BodyTask


class PlayPose(BodyTask):
    """Holds a pose for a time, and succeeds. It changes only how the agent is drawn."""

    icon = "human-greeting-variant"
    search_words = "pose, play animation, gesture, emote, montage, point, wave, kneel, cower, sweep, sniff"

    pose: str = param(doc="A built-in pose, or an animation of its sheet.", among="poses", suggest="wave")
    seconds: float | None = param(
        None, doc="With none, until it is aborted.", unit="s", minimum=0, suggest=2.0, title="Holds for"
    )
    until: int | None = state(None)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return text["pose"] + ("" if text["seconds"] == "none" else f", {text['seconds']}")

    def initialise(self) -> None:
        self.until = None if self.seconds is None else self.frame + frames(self.seconds)
        self.commanding = True
        self.mind.log.add("posed", self.pose, None, self._began)
        Posing.of(self.agent.world).hold(self.agent.id, (self.pose, self.frame, self._began))

    def update(self) -> Status:
        until = NEVER if self.until is None else self.until
        return SUCCESS if self.frame >= until else self.sleep(until)

    def withdraw(self) -> None:
        super().withdraw()
        Posing.of(self.agent.world).release(self.agent.id, self._began)

    def progress(self) -> str:
        if self.until is None:
            return ""
        return f"{max(0, self.until - self.mind_view.now) / FRAMES_A_SECOND:.1f} s left"
