"""Walking somewhere."""

from collections.abc import Mapping
from typing import Any, Literal

from py_trees.common import Status

from behaviours.bodies.interface import LINES
from behaviours.bodies.tasks import PACE, BodyTask
from behaviours.bodies.ways import length_along
from behaviours.engine.declaring import param, state
from behaviours.keys.types import Actor, Point


class MoveTo(BodyTask):
    """Walks to a point or follows an actor. It fails if the goal is unset or cannot be reached."""

    icon = "run"
    search_words = "walk, go, move, chase, follow, run, go to, approach, pursue, travel, navigate, return"
    label = "{goal}"

    goal: Point | Actor = param(doc="Where to go. It follows the key as that changes.", follows=True)
    within: float = param(0.25, doc="How near is near enough.", unit="m", minimum=0, title="Stops within")
    near_enough_to: Literal["reach", "see", "shoot"] = param(
        "reach",
        doc="What must be clear from there: the way to walk, the line of sight, or the line of fire.",
        title="From there it can",
        choices={"reach": "walk to the goal", "see": "see the goal", "shoot": "shoot the goal"},
    )
    pace: float = PACE
    partial: bool = param(
        False,
        doc="If the goal is out of reach, go as near as it can and succeed.",
        title="Settles for the nearest",
    )
    ordered: Any = state(None)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        purpose = text["near_enough_to"].strip('"')
        return f"{text['goal']}, to {purpose}" if purpose in ("see", "shoot") else super().phrase(text)

    def initialise(self) -> None:
        self.ordered = None

    def update(self) -> Status:
        goal, ordered = self.goal, self.ordered
        if goal != ordered:
            agent, line = self.agent, LINES.index(self.near_enough_to)
            movement = agent.world.movement
            if ordered is None and movement.linger(agent, goal, self.within, line):
                return self.succeed_idly()
            if not (self.commanding and self.displaced("move")):
                self.ordered = goal
                self.take("move")
                movement.go_to(agent, goal, self.within, self.partial, self.pace, line)
        return self.result_of("move")

    def progress(self) -> str:
        if self.agent.is_waiting_its_turn:
            return "waiting its turn"
        path = self.agent.path  # There is none while it is planned, or while a door is opened.
        return f"{length_along([self.agent.at, *path]):.1f} m to go" if path else ""
