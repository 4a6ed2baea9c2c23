"""Children by how much each is wanted."""

from py_trees.common import Status

from behaviours.engine.clock import frames
from behaviours.engine.commitment import put_off
from behaviours.engine.declaring import param, state
from behaviours.engine.node import RUNNING
from behaviours.engine.selecting import OrderedSelectorBase
from behaviours.nodes.decorators.score import Score


class UtilitySelector(OrderedSelectorBase):
    """Orders its children by Score on entry, best first, and runs as a Selector over that order.

    A child that scores 0 or less is left out, and one with no Score comes last. At each interval it scores
    them again, and switches to a child that could start and beats the running one by more than `hysteresis`.
    """

    icon = "scale-balance"
    search_words = "best, utility, needs, desire, decide, choose"
    label = "rescore every {interval}"
    rated_by = Score

    interval: float = param(0.5, doc="Time between scorings.", unit="s", minimum=0, title="Scores every")
    hysteresis: float = param(
        0.1, doc="The lead that another child needs to take over.", minimum=0, title="Lead to take over"
    )
    next_scoring: int = state(0)
    switch_waiting: bool = state(False)  # For a committed node to end.
    failed: list[str] = state([])  # Those that ran and failed since entry, and so cannot win again.

    def initialise(self) -> None:
        super().initialise()
        self.failed, self.switch_waiting = [], False

    def update(self) -> Status:
        if self._current < 0:
            self.arrange(list(self._scores()))
        elif self.switch_waiting:
            if not put_off(self._running.node):
                self._rescore()
        elif self.frame >= self.next_scoring:
            self._rescore()
        status = super().update()
        if status is RUNNING and not self.switch_waiting:
            self.mind.wake_at(self.next_scoring)
        return status

    def _scores(self) -> dict[str, float]:
        """Of those that are not left out, best first. Equal scores keep their order."""
        self.next_scoring = self.frame + max(1, frames(self.interval))
        ratings = self.ratings()
        scores = {own: score or 0.0 for own, score in ratings.items() if score is None or score > 0}
        return dict(sorted(scores.items(), key=lambda pair: -pair[1]))

    def _rescore(self) -> None:
        self.switch_waiting = False
        passed = (branch.step.node for branch in self._branches[: self._current])
        self.failed = sorted(
            {*self.failed, *(node.plan.address for node in passed if node.outcome != "refused")}
        )
        scores, running = self._scores(), self._running.node
        own = running.plan.address
        # A fallback, or a child that is now left out, gives way to anything.
        to_beat = scores[own] + self.hysteresis * (scores[own] > 0) if own in scores else -1.0
        order = [address for address in scores if address not in self.failed]
        winner = next(
            (one for one in order if scores[one] > to_beat and one != own and self._could_start(one)), None
        )
        if winner is None:
            return
        if put_off(running):
            self.switch_waiting = True
            return
        self.mind.log.add("outscore", winner, round(scores[winner], 3), None)
        self._running.abort()
        self.arrange(order[order.index(winner) :])

    def _could_start(self, address: str) -> bool:
        decorated_node = self.branch_at(address).step.node.decorated_node
        conditions = decorated_node.conditions if decorated_node else ()
        if false := next((condition for condition in conditions if not condition.admits()), None):
            false.note_blocking()
        return false is None
