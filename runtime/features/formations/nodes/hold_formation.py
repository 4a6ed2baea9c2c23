"""Holding a place in a formation."""

from py_trees.common import Status

from behaviours import Actor, param
from runtime.features.formations.marching import face_ahead
from runtime.features.formations.shapes import Member, Shape
from runtime.features.formations.systems import Formations
from runtime.world.body_task import BodyTask

_NAMED = "abreast", "file", "wedge", "ring"


class HoldFormation(BodyTask):
    """Holds a place beside or behind a leader, and falls into file where there is no room for that.

    It never succeeds. It fails when the leader is unset, dead, stunned or gone, or cannot be reached.
    """

    icon = "account-multiple"
    search_words = "abreast, pair, escort, squad, leader, wedge, column, file, ring, bodyguard, march"
    label = "{shape} with {leader}"

    leader: Actor = param(
        doc="Whom it keeps its place with. It follows the key as that changes.", follows=True
    )
    shape: Shape = param(
        "abreast",
        doc="The places that are given out among the leader's followers.",
        choices={"file": "in file", "wedge": "a wedge", "ring": "a ring", "offset": "its own offset"},
    )
    spacing: float = param(
        1.2, doc="Between neighbours.", unit="m", minimum=0.2, maximum=16, only_if={"shape": _NAMED}
    )
    ahead: float = param(
        -1.0,
        doc="How far in front of the leader; less than 0 is behind.",
        unit="m",
        minimum=-32,
        maximum=32,
        only_if={"shape": "offset"},
    )
    aside: float = param(
        1.0,
        doc="How far to the leader's right; less than 0 is to its left.",
        unit="m",
        minimum=-32,
        maximum=32,
        only_if={"shape": "offset"},
    )
    pace: float = param(
        1.5,
        doc="Its speed when it is behind, as a multiple of the archetype's.",
        unit="×",
        minimum=0.1,
        maximum=10,
        title="Catches up at",
    )
    leader_waits: bool = param(
        True, doc="The leader slows while it is behind, unless the leader is hurrying."
    )

    def update(self) -> Status:
        agent, formations = self.agent, Formations.of(self.agent.world)
        if self.displaced("move") or (self.commanding and agent.orders["move"].status == "failed"):
            return self.result_of("move")
        if reason := formations.why_not(agent.id, self.leader):
            return self.fail(reason)
        member = Member(
            agent.id,
            self.plan.address,
            self.shape,
            self.spacing,
            (self.ahead, self.aside),
            self.pace,
            self.leader_waits,
        )
        if not (self.commanding and formations.has(self.leader, member)):
            self.take("move")
            agent.world.movement.stop(agent, "move")
            formations.join(self.leader, member)
        return self.sleep()

    def withdraw(self) -> None:
        super().withdraw()
        face_ahead(self.agent)
