"""A BehaviorTree.CPP program as a target."""

from collections.abc import Sequence
from time import monotonic, sleep
from typing import Literal

import numpy as np

from behaviours.assets import limits
from behaviours.assets.problems import BadInput, Problem
from behaviours.btcpp.monitoring.status_trace import MOST_EVENTS, TREE_FILE, StatusTrace
from behaviours.btcpp.monitoring.transitions import IDLE, microseconds
from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.debugging.breakpoints import TICK_MOMENTS, Breakpoint
from runtime.debugging.reading import recording_of
from runtime.targets.attached import AttachedTarget, Patience
from runtime.targets.groot.client import USUAL_PORT, Address
from runtime.targets.groot.hooks import AFTER, BEFORE, HOLD, Spot
from runtime.targets.groot.link import Link
from runtime.targets.groot.reports import Batch, Closed, Dumped, Forced, Held, Opened, Plan, Released, Report
from runtime.world.command import Command

ANSWER_SECONDS = 4.0  # For a connection to be made. A large tree then has ten times as long.
RETURN_SECONDS = 10.0  # For a program to come back. Some make a new publisher for each task.
_SILENT_SECONDS = 2.0
_WORK_SECONDS = 0.02  # Of one `poll`.
_BETWEEN_WARNINGS = 10.0
_LOST = "The program outran its buffer of 1,000 transitions. Some are lost, and statuses were read afresh."


class ForceResult(Command, frozen=True):
    """Gives a node a result at each tick, in place of running it. With "", it runs as usual again."""

    node: str
    result: Literal["success", "failure", ""]


class GoOnWith(Command, frozen=True):
    """Gives the node at which the program waits a result, for the tick with which it goes on."""

    result: Literal["success", "failure"]


class GrootTarget(AttachedTarget):
    """A program that has a Groot2Publisher. It is paused by a hook on its root, so a step is one tick.

    The time for which it is paused or away is left out of the recording.
    """

    title = "BehaviorTree.CPP, by Groot2's protocol"
    usual_address = f"127.0.0.1:{USUAL_PORT}"
    serves_pausing = True
    waits_for_the_past = False  # It may be steering a robot, which a click on the timeline must not stop.
    commands = (ForceResult, GoOnWith)

    def __init__(self, name: str, link: Link, opened: Opened) -> None:
        self.trace = StatusTrace(opened.tree)
        super().__init__(name, recording_of(self.trace.header, self.trace.chunks, name))
        self._link, self._points = link, list[Breakpoint]()
        self._warned_at = -_BETWEEN_WARNINGS
        self._has_told_of_keys = False
        self._open(opened)

    def _open(self, opened: Opened) -> None:
        self._orders, self._began = opened.orders, opened.began
        self._origin = opened.began - self.trace.frame / FRAMES_A_SECOND  # The time of frame 0.
        self._uids = {own: uid for uid, own in self.trace.ids.items()}
        self._forced: dict[int, str] = {}
        self._gone_at: float | None = None
        self.held: Spot | None = None
        self._result = ""  # For the node that is held.
        self._is_waiting = self._has_stopped = False  # At a hook; and for the user, not only for a condition.
        self._plan()

    @classmethod
    def connect(cls, address: str, token: str = "", patience: Patience = lambda: True) -> "GrootTarget":
        place, began = Address.read(address), monotonic()
        link, cause = Link(place), ""
        link.start()
        try:
            while not cause:
                match link.reports.popleft() if link.reports else None:
                    case Opened() as opened:
                        target = cls(str(place), link, opened)
                        target.poll()
                        return target
                    case Closed(cause):
                        continue
                if monotonic() - began > ANSWER_SECONDS * (10 if link.has_tree else 1):
                    cause = "nothing there answers as a Groot2Publisher does; is the program running?"
                elif not patience():
                    cause = "you have stopped waiting"
                sleep(0.01)
            raise BadInput(Problem(str(place), (), cause))
        except BaseException:
            link.leave()
            raise

    @property
    def state_words(self) -> str:
        if self._gone_at is not None:
            return "The program has gone; waiting for it"
        if monotonic() - self._link.heard_at > _SILENT_SECONDS:
            return "The program does not answer"
        if self.held:
            name = self.trace.tree.uids[self.held.uid]["name"]
            return f"Held {'before' if self.held.position == BEFORE else 'after'} a tick of {name}"
        return "Waiting for its next tick" if self.is_paused else ""

    def why_not_take(self, command: type[Command]) -> str:
        if not self.ending and command not in self.commands:
            return "Groot2's protocol has no way to change a program's tree, keys or world"
        why_not = super().why_not_take(command) or self._why_no_hooks
        return why_not or (
            "the program is not held at a node" if command is GoOnWith and not self.held else ""
        )

    def why_not_break(self, point: Breakpoint) -> str:
        if point.on not in TICK_MOMENTS:
            return ""
        if self.ending or self._why_no_hooks or point.on == "before_tick":
            return self.ending or self._why_no_hooks
        if self._orders.holds_after is False:
            return "holding after a tick needs BehaviorTree.CPP 4.10; break on success or failure instead"
        uid = self._uids.get(point.what)
        if uid in self.trace.tree.guarded and Spot(uid, BEFORE) in self._orders.plan.hooks:
            return "a node with a precondition cannot have hooks both before and after a tick"
        return ""

    def result_forced_on(self, node: str) -> str:
        return self._forced.get(self._uids.get(node, -1), "")

    def poll(self) -> None:
        if self.held:  # It has not been passed over, so a breakpoint has ended any step.
            self.is_stepping = False
        reports, until = self._link.reports, monotonic() + _WORK_SECONDS
        while reports and not self.ending and monotonic() < until:
            self._take(report := reports.popleft())
            if isinstance(report, Held):
                return
        if self._gone_at is not None and not reports and monotonic() - self._gone_at > RETURN_SECONDS:
            self.close("the program has gone")

    def pause(self, paused: bool) -> None:
        self.is_paused, self.is_stepping = paused, False
        self._plan()
        if not paused:
            self._release()
        elif self.held:
            self._stop()
        elif self._why_no_hooks:
            self.notices.append(f"The program goes on running: {self._why_no_hooks}.")

    def step(self) -> None:
        self.is_stepping = True
        self._release()

    def pass_over(self) -> None:
        if self.is_stepping or not self.is_paused:
            self._release()

    def set_breakpoints(self, points: Sequence[Breakpoint]) -> None:
        self._points = [one for one in points if one.on in TICK_MOMENTS and one.file == TREE_FILE]
        self._plan()

    def send(self, command: Command) -> None:
        if isinstance(command, GoOnWith):
            self._result = command.result
        elif isinstance(command, ForceResult) and command.node in self._uids:
            forced = self._forced | {self._uids[command.node]: command.result}
            self._forced = {uid: result for uid, result in forced.items() if result}
            self._plan()
        else:
            self.notices.append("That could not be done: the program's tree has no such node.")

    def close(self, why: str = "you have detached") -> None:
        super().close(why)
        self.held = None
        self._link.leave()

    def keep_within(self, cap: int) -> None:
        recording = self.recording
        while recording.latest.event - recording.first_event > MOST_EVENTS and recording.drop_oldest():
            continue
        super().keep_within(cap)

    @property
    def _why_no_hooks(self) -> str:
        if self._gone_at is not None:
            return "the program has gone"
        if self._orders.hears_notices:
            return ""
        return "the next port up, on which it tells of its hooks, cannot be reached"

    def _plan(self) -> None:
        tree = self.trace.tree
        known = (one for one in self._points if one.what in self._uids)
        self._breaks = {Spot(self._uids[one.what], TICK_MOMENTS.index(one.on)) for one in known}
        hooks = {Spot(uid, BEFORE): result for uid, result in self._forced.items()}
        hooks |= dict.fromkeys([*self._breaks, *[Spot(tree.root, BEFORE)] * self.is_paused], HOLD)
        # A precondition can pass over the first of two hooks, and then their notices could not be told apart.
        unclear = {Spot(uid, AFTER) for uid, position in hooks if position == BEFORE and uid in tree.guarded}
        self._orders.plan = Plan({spot: hooks[spot] for spot in hooks.keys() - unclear}, self._forced)

    def _release(self) -> None:
        if (spot := self.held) is None:
            return
        if self._result:
            self.trace.note("force_once", spot.uid, self._result)
        usual = self._forced.get(spot.uid, "") if spot.position == BEFORE else ""
        self._orders.releases.append(self._result or usual)
        self.held, self._result = None, ""

    def _stop(self) -> None:
        if not self._has_stopped:
            self._has_stopped = True
            self.trace.go_to(self.trace.frame + 1)

    def _take(self, report: Report) -> None:
        trace = self.trace
        match report:
            case Batch():
                self._take_batch(report)
            case Dumped(dump):
                trace.take_boards(dump)
                if trace.boards.is_full and not self._has_told_of_keys:
                    self._has_told_of_keys = True
                    self.notices.append(f"Only the program's first {limits.LIST_ITEMS:,} keys are shown.")
            case Forced(results):
                for uid in sorted(results.keys() | trace.forced):
                    trace.force(uid, results.get(uid, ""))
            case Held(spot):
                self._take_hold(spot)
            case Released(at):
                if self._has_stopped:
                    self._origin = at - trace.frame / FRAMES_A_SECOND
                self._is_waiting = self._has_stopped = False
            case Opened(tree):
                self.has_new_project |= tree.xml != trace.tree.xml
                trace.restart(tree)
                self._open(report)
            case Closed(cause):
                self._take_closing(cause)
            case str():
                self.notices.append(report)

    def _take_batch(self, batch: Batch) -> None:
        trace, transitions = self.trace, batch.transitions
        now = trace.frame if self._is_waiting else int((batch.at - self._origin) * FRAMES_A_SECOND)
        # The program's clock may be set, or run at another rate, so it is trusted only within ours.
        seconds = microseconds(transitions) / 1e6 + (self._began - self._origin)
        frames = np.maximum.accumulate(np.minimum(seconds * FRAMES_A_SECOND, now).astype(np.int64))
        if batch.has_gap:
            trace.go_to(int(frames[0]) if len(frames) else now)
            trace.lose()
            if batch.at - self._warned_at > _BETWEEN_WARNINGS:
                self._warned_at = batch.at
                self.notices.append(_LOST)
        if batch.statuses is not None:
            # A node that only becomes idle in these has had its result lost, and the list still has that.
            telling = transitions["uid"][transitions["status"] != IDLE]
            trace.correct(batch.statuses.tolist(), set(telling.tolist()))
        trace.take(transitions, frames)
        trace.go_to(now)

    def _take_hold(self, spot: Spot) -> None:
        self.held, self._is_waiting = spot, True
        if spot in self._breaks:
            self.trace.note(TICK_MOMENTS[spot.position], spot.uid)
            self.trace.leave_gap()
        if spot == Spot(self.trace.tree.root, BEFORE):
            self.is_stepping = False
        if self.is_paused:
            self._stop()

    def _take_closing(self, cause: str) -> None:
        if self._gone_at is None and not cause:
            self.trace.note("disconnect")
            self.trace.go_to(self.trace.frame + 1)
            self._gone_at, self.held, self.is_stepping = monotonic(), None, False
        if cause:
            self.close(cause)
