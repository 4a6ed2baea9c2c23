"""Children as states, with transitions between them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar, cast

from py_trees.common import Status

from behaviours.engine.clock import NEVER, frames
from behaviours.engine.commitment import put_off, put_off_beside
from behaviours.engine.declaring import param, state
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS, Composite, Node, Step
from behaviours.engine.retrying import try_again
from behaviours.engine.transitions import TransitionBase, target_address
from behaviours.keys import triggers
from behaviours.nodes.decorators.transitions import FinalState, FromAnyState, LeastTime, Transition

T = TypeVar("T")


class _Way(NamedTuple):
    """A transition, with the address of the state to which it leads and the machine which has that state."""

    transition: TransitionBase
    target: str
    machine: "StateMachine"


class _State(NamedTuple):
    """A state, with its transitions in the order that they are tested."""

    step: Step
    always: tuple[_Way, ...]
    on_ending: tuple[_Way, ...]
    least: int  # In frames.


class StateMachine(Composite):
    """Runs one of its children, its states, at a time. It starts in the first, and moves by Transitions.

    It ends with a state's result if no transition leads on from there.
    """

    icon = "state-machine"
    search_words = "states, fsm, modes, phases, alert levels, routine, stages"

    otherwise: Literal["end", "repeat", "wait"] = param(
        "end",
        doc="If a state ends and no transition is taken: end, run the state again, or wait in it.",
        fixed=True,
        title="If nothing follows",
    )
    least_time: float = param(
        0.0,
        doc="How long it stays in a state, unless that ends.",
        unit="s",
        minimum=0,
        fixed=True,
        title="Least time in a state",
    )
    remembers: bool = param(
        False,
        doc="After an abort, it starts again in the state that it was in.",
        fixed=True,
        title="Resumes its state",
    )
    current: str = state("")  # The state's address.
    entered: int | None = state(None)  # None while the state has yet to be entered.
    has_ended: bool = state(False)  # The state has, and no transition was taken.
    idling: bool = state(False)
    # An inner machine's transition to one of its states, while the old state is still to be aborted.
    arriving_by: str = state("")

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        words = [{"repeat": "states repeat", "wait": "waits when a state ends"}.get(text["otherwise"], "")]
        if text["least_time"] != "0 s":
            words.append(f"stays at least {text['least_time']}")
        if text["remembers"] == "true":
            words.append("remembers its state")
        return ", ".join(filter(None, words))

    def progress(self) -> str:
        now = (child.title for child in self.plan.children if child.address == self.current)
        return next((f"in {title}" for title in now), "") if self.entered is not None else ""

    def setup(self, **kwargs: Any) -> None:
        self._entries: dict[str, int] = {}  # The latest frame in which each state was entered.
        # No `always` transition can hold before that frame, unless one of these keys changes.
        self._next_test = self._mask = 0
        self._is_put_off = False

    def load(self, data: Mapping[str, Any]) -> None:
        super().load(data)
        self.setup()
        # A live edit may have taken away its state, or the transition that it is waiting to finish.
        states, arriving = (
            [child.address for child in self.plan.children],
            self.mind.parts.get(self.arriving_by),
        )
        if self.current not in states:
            self.current, self.entered, arriving = "", None, None
            self.has_ended = self.idling = False
        if not (isinstance(arriving, TransitionBase) and target_address(arriving.plan) in states):
            self.arriving_by = ""

    def initialise(self) -> None:
        if self.current and self.current != self.plan.children[0].address:
            self.mind.effects += 1  # It may not start in the same state next time.

    def terminate(self, new_status: Status) -> None:
        if self.entered is not None:
            self._log_leaving(None)
        if not self.remembers or new_status in (SUCCESS, FAILURE):
            self.current = ""
        self.entered, self.arriving_by = None, ""
        self.has_ended = self.idling = False

    def update(self) -> Status:
        if not self.steps:
            return FAILURE
        if not self.current:
            self.current = self.plan.children[0].address
        if self.arriving_by:
            self._arrive()
        elif self.entered is not None and not self._has_left() and (way := self._due()):
            self._take(way, "")
        while not self._has_left():
            was_waiting, is_new = self.arriving_by, self.entered is None
            mark = len(self.mind.records)
            status = self._run_state()
            if self.arriving_by:
                if (was_waiting and status is RUNNING) or not self._arrive():
                    break
                continue
            if status is not RUNNING:
                result = "success" if status is SUCCESS else "failure"
                if way := self._fitting(result):
                    self._take(way, result)
                    continue
                if not self.idling or len(self.mind.records) > mark:  # An idle repeat is not logged.
                    busy = tuple(one.plan.address for one in self._ways_out if one.arriving_by)
                    self.mind.records.append(("no_transition", self.current, result, None, busy))
                if self.otherwise == "end":
                    return status
                self.has_ended = True
                if self.otherwise == "repeat" and not self.idling:
                    self.mind.wake_at(0)
            if is_new and self.entered is not None:
                self._look_ahead()
            break
        return RUNNING

    def abort_children(self) -> None:
        if self.current and (step := self._states[self.current].step).node.status is RUNNING:
            step.abort()

    def _has_left(self) -> bool:
        """Whether it has taken a transition to an outer state, and so is about to be aborted."""
        return bool(self._ways_out) and any(
            machine.arriving_by in addresses for machine, addresses in self._ways_out.items()
        )

    def _run_state(self) -> Status:
        step, now = self._states[self.current].step, self.mind.frame
        if step.node.status is RUNNING:
            self.idling = False
            return step.resume()
        if self.has_ended and self.otherwise == "wait":
            return RUNNING
        if self._entries.get(self.current) == now:
            self.mind.wake_at(0)
            return RUNNING
        self._entries[self.current] = now
        if self.has_ended:
            self.has_ended = False
            status, self.idling = try_again(step, self.idling)
            return status
        if self.entered is None:  # If not, a live edit has aborted it, and its time goes on.
            self.entered = now
            self.mind.log.add("enter", self.plan.address, self.current)
            for way in self._states[self.current].always:
                way.transition.kept = None
        return step.enter()

    def _due(self) -> _Way | None:
        """The `always` transition to take now."""
        mind, found = self.mind, None
        if self._is_put_off or mind.frame >= self._next_test or mind.dirty & self._mask:
            found = self._first_that_holds()
            self._is_put_off = found is not None and put_off(self._states[self.current].step.node)
            if found and not self._is_put_off:
                return found
        mind.watching |= self._mask
        mind.wake_at(self._next_test)
        return None

    def _first_that_holds(self) -> _Way | None:
        now = self._states[self.current]
        self._next_test, self._mask = NEVER, 0
        is_held_here = False
        for way in now.always:
            transition, is_general = way.transition, isinstance(way.transition, FromAnyState)
            if (is_general and is_held_here) or way.machine.arriving_by:
                continue
            stays = is_general and way.target == self.current
            holds, until = transition.test(self.entered or 0, 0 if transition.urgent or stays else now.least)
            self._next_test = min(self._next_test, until)
            self._mask |= transition.plan.mask
            if holds and not stays:
                return way
            is_held_here |= holds
        return None

    def _look_ahead(self) -> None:
        """In the pass that entered a state: works out when it must first test the `always` transitions."""
        mind, always = self.mind, self._states[self.current].always
        self._is_put_off = False
        can_tell = not any(way.transition.when and way.transition.when.asks for way in always)
        if not can_tell or self._first_that_holds():
            self._next_test = 0
        mind.watching |= self._mask
        mind.wake_at(self._next_test)

    def _fitting(self, result: str) -> _Way | None:
        mind = self.mind
        for way in self._states[self.current].on_ending:
            if way.transition.fits(result) and not way.machine.arriving_by:
                holds, until = way.transition.test(self.entered or 0)
                if holds:
                    return way
                if self.otherwise == "repeat" and self.idling:  # It would end so again in every frame.
                    mind.wake_at(until)
                mind.watching |= way.transition.plan.mask
        return None

    def _take(self, way: _Way, result: str) -> None:
        mind, transition = self.mind, way.transition
        mind.effects += 1
        basis = (self.current, result)
        mind.records.append(
            ("transition", transition.plan.address, way.target, transition.last_write(), basis)
        )
        if transition.trigger:
            triggers.consume(transition.trigger, mind)
        if way.machine is self:
            self._change_state(transition)
        else:
            self.abort_children()
            way.machine.arriving_by = transition.plan.address

    def _arrive(self) -> bool:
        """Finishes an inner machine's transition, unless something that it would abort is committed."""
        transition = cast(TransitionBase, self.mind.parts[self.arriving_by])
        inner = (
            transition.host if isinstance(transition, FromAnyState) else cast(Node, transition.host.parent)
        )
        if put_off_beside(self._states[self.current].step.node, inner):
            return False
        self._change_state(transition)
        return True

    def _change_state(self, transition: TransitionBase) -> None:
        self.abort_children()
        self._log_leaving(transition.plan.address)
        transition.run_script()
        self.current, self.entered, self.arriving_by = target_address(transition.plan), None, ""
        self.has_ended = self.idling = False

    def _log_leaving(self, transition: str | None) -> None:
        self.mind.records.append(("leave", self.plan.address, self.current, None, transition))

    # These are made on first use, since a machine is built before the states of those round it.

    @cached_property
    def _states(self) -> dict[str, _State]:
        general = tuple(self._ways_from(self, FromAnyState))
        states = {}
        for step in self.steps:
            own = tuple(self._ways_from(step.node, Transition))
            shared = () if _settings(step.node, FinalState) else general
            least = next((one.seconds for one in _settings(step.node, LeastTime)), self.least_time)
            states[step.node.plan.address] = _State(
                step,
                tuple(way for way in shared + own if way.transition.on == "always"),
                tuple(way for way in own + shared if way.transition.on != "always"),
                frames(least),
            )
        return states

    @cached_property
    def _ways_out(self) -> dict["StateMachine", set[str]]:
        """The addresses of its transitions to each machine round it."""
        ways_out: dict[StateMachine, set[str]] = {}
        for way in (way for one in self._states.values() for way in one.always + one.on_ending):
            if way.machine is not self:
                ways_out.setdefault(way.machine, set()).add(way.transition.plan.address)
        return ways_out

    def _ways_from(self, node: Node, kind: type[TransitionBase]) -> Iterator[_Way]:
        for transition in _settings(node, kind):
            address = target_address(transition.plan)
            if target := self.mind.parts.get(address):
                yield _Way(transition, address, cast(StateMachine, cast(Node, target).parent))


def _settings(node: Node, kind: type[T]) -> list[T]:
    attached = node.decorated_node.attachments if node.decorated_node else ()
    return [part for part in attached if isinstance(part, kind)]
