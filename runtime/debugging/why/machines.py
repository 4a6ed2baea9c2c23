"""Why a state machine is in its state, and why a transition has not been taken."""

from collections.abc import Iterator
from typing import NamedTuple

from behaviours.engine.clock import frames
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.engine.transitions import target_address
from behaviours.nodes.decorators.transitions import FromAnyState
from behaviours.trace.trace import Moment
from behaviours.trees.states import is_final, is_transition, least_time, transitions_from
from runtime.debugging.claims import Obstacle
from runtime.debugging.deciding_inputs import firing_of, logs_tests, reading_at, reading_now
from runtime.debugging.event_index import just_after
from runtime.debugging.transitions import ENDED, machine_of, span_words, states_round, target_of
from runtime.debugging.why.conditions import Conditions
from runtime.debugging.why.lines import Line, beneath

_TESTED = {"success": "succeeds", "failure": "fails", "end": "ends"}


class Stay(NamedTuple):
    """A machine's time in a state, which began at the frame `entered`."""

    machine: PartPlan
    state: PartPlan
    entered: int


class Machines(Conditions):
    """The explainer of the state machines in one agent's tree, at one moment."""

    def stay_of(self, machine: PartPlan) -> Stay | None:
        """None if it is not running, or is between two states."""
        now = self._now
        state = self._outline.plan.parts.get(now.state_in(machine))
        return Stay(machine, state, now.field(machine, "entered")) if state else None

    def why_in(self, stay: Stay) -> list[Line]:
        """What brought the machine to its state."""
        machine, state, _ = stay
        entry = self._agent_events.latest(("enter",), self._moment.event, machine.address)
        before = entry and self._agent_events.latest(("start", "enter", "leave"), entry.number, entry.subject)
        if entry is None or before is None:
            return [Line(f"How {machine.title} came to {state.title} is not in the recording.", part=state)]
        taken = self._taken_at(before)
        if taken and taken.detail == state.address:
            lines = self._causes.trace(taken)
            if before.frame < entry.frame:
                text = f"{state.title} had been entered in that frame already, so its entry was put off."
                lines += beneath([Line(text, entry, state)])
            return lines
        if before.kind == "leave" and taken is None:
            return [Line(f"The transition to {state.title} is not in the recording.", entry, state)]
        then = self._event_index.tree_snapshot(self._agent, just_after(before))
        fields = then.state_of(machine) if then else None
        if before.kind == "start" and fields and fields["current"] == state.address:
            text = f"{machine.title} went back to {state.title}, which it remembered from before an abort."
            return [Line(text, entry, state)]
        if before.kind == "start":
            first = "its first state" if state is machine.children[0] else "which was then its first state"
            return [Line(f"{machine.title} started in {state.title}, {first}.", entry, state)]
        edit = self._agent_events.latest(("edit",), entry.number)
        text = f"An edit took its state away, so {machine.title} went to its first, {state.title}."
        return [Line(text, entry, state), *beneath(self._causes.trace(edit))]

    def why_staying(self, stay: Stay) -> list[Line]:
        """What stops each of the transitions from its state."""
        lines = [
            line
            for transition in transitions_from(stay.machine, stay.state)
            for line in self._headed(transition)
            if not _stays(transition, stay.state) or self._holds(transition, stay)
        ]
        if lines or any(map(is_transition, stay.state.walk())):
            return lines or [Line(f"{stay.state.title} has no transition of its own.", part=stay.state)]
        what = "is a final state" if is_final(stay.state) else "has no transition to another state"
        return [Line(f"{stay.state.title} {what}.", part=stay.state)]

    def why_leaving(self, machine: PartPlan) -> list[Line]:
        """Nothing, unless a transition has been taken, and the machine is still in the old state."""
        if (stay := self.stay_of(machine)) is None or (taken := self._under_way(stay)) is None:
            return []
        lines, outline = self._causes.trace(taken), self._outline
        inner = machine_of(outline.plan.parts[taken.subject], outline)
        outer = outline.above[taken.detail]
        if inner and inner is not outer and (left := self.stay_of(outer)):
            exempt = outline.line_to(inner)
            others = [one for one in self._commits(left.state) if one not in exempt]
            text = f"It is a way out to a state of {outer.title}, which has yet to abort {left.state.title}"
            if others and taken.frame < self._moment.frame:
                text += f": {others[0].title} has a Commit"
            lines.append(Line(f"{text}.", part=outer))
        return lines

    def why_resting(self, machine: PartPlan) -> list[Line]:
        """For one that is running, and runs no state. Nothing, if it has only just started."""
        stay = self.stay_of(machine)
        if stay is None:
            return self._between_states(machine)
        if self._under_way(stay):
            return [Line(f"It is leaving {stay.state.title}.", part=stay.state)]
        if (ending := self._ending(stay)) is None:
            return self._just_now(stay)
        then = "waits in it" if machine.values["otherwise"] == "wait" else "runs it again"
        if machine.values["otherwise"] == "end":
            then = "is about to end"
        line, *causes = self._causes.trace(ending)
        return [line, *causes, Line(f"So {machine.title} {then}.", part=machine)]

    def why_not_in(self, machine: PartPlan, state: PartPlan) -> list[Line]:
        """For a state of a running machine: the transitions that lead to it, and what stops each."""
        stay = self.stay_of(machine)
        if stay is None:
            return self._between_states(machine) or [Line(f"{machine.title} is in no state just now.")]
        if stay.state is state:
            return self.why_resting(machine)
        lines = [Line(f"{machine.title} is in {stay.state.title}.", part=stay.state)]
        if taken := self._last_way_from(machine, state):
            lines += [Line(f"It has left {state.title}.", taken, state), *beneath(self._causes.trace(taken))]
        ways = [one for one in machine.walk() if is_transition(one) and target_address(one) == state.address]
        ways.sort(key=lambda one: one not in machine.decorators and one not in stay.state.walk())
        if not ways:
            is_first = state is machine.children[0]
            only = f" It is entered only as {machine.title} starts." if is_first else ""
            lines.append(
                Line(f"No transition leads to {state.title}.{only}", None, state, is_mistake=not is_first)
            )
        return lines + [line for one in ways for line in self._headed(one)]

    def why_not_taken(self, transition: PartPlan) -> list[Line]:
        outline = self._outline
        machine, host = machine_of(transition, outline), outline.node_of(transition)
        target = target_of(transition, outline)
        if machine is None:
            return [Line(f"No machine reads it on {host.title}.", part=transition, is_mistake=True)]
        if target is None:
            return [
                _obstacle(transition, "disabled", "The state that it leads to is disabled, or is a draft.")
            ]
        if not self._now.is_running(machine):
            return [_obstacle(transition, "stopped", f"{machine.title} is not running.")]
        if (stay := self.stay_of(machine)) is None:
            return [_obstacle(transition, "between", f"{machine.title} is in no state just now.")]
        if taken := self._under_way(stay):
            if taken.subject == transition.address:
                return [_obstacle(transition, "under way", "It has been taken, and is under way.", taken)]
            text = f"{outline.name(taken.subject)} has been taken, and is under way."
            return [_obstacle(transition, "under way", text, taken)]
        if transition not in transitions_from(machine, stay.state):
            if transition.cls is FromAnyState:
                return [_obstacle(transition, "final", f"{stay.state.title} is a final state.")]
            text = f"It leads from {host.title}, and {machine.title} is in {stay.state.title}."
            return [_obstacle(transition, "elsewhere", text), *beneath(self._last_left(transition, machine))]
        if transition.values["on"] != "always":
            return self._not_on_ending(transition, stay)
        if _stays(transition, stay.state):
            text = f"{machine.title} is in {target.title} already."
            if self._holds(transition, stay):
                text += " While this holds, later transitions from any state are passed over."
            return [_obstacle(transition, "there", text)]
        return self._unmet(transition, stay, None) or self._though_it_holds(transition, stay)

    def _unfollowed(self, machine: PartPlan, end: Event) -> list[Line]:
        """Why no transition led on, for a machine that has ended by itself."""
        ending = self._agent_events.latest(("no_transition",), end.number)
        state = self._outline.plan.parts.get(ending.subject) if ending else None
        if not (ending and state and state in machine.children and ending.number == end.number - 1):
            return []
        lines = self._causes.trace(ending)
        if stay := self._stay_at(machine, ending):
            for transition in (
                one for one in transitions_from(machine, state) if one.values["on"] != "always"
            ):
                lines += beneath(self._headed(transition, self._not_at_ending(transition, stay, ending)))
        return lines

    def _headed(self, transition: PartPlan, reasons: list[Line] | None = None) -> list[Line]:
        """With its name before the first reason."""
        first, *rest = self.why_not_taken(transition) if reasons is None else reasons
        has_more = any(line.depth == 0 for line in rest)
        name = self._outline.name(transition.address)
        if has_more:
            return [Line(f"{name}:", part=transition), *beneath([first, *rest])]
        text = first.text if not first.text.startswith(("It ", "Its ", "The ")) else _lowered(first.text)
        return [first._replace(text=f"{name}: {text}"), *rest]

    def _not_on_ending(self, transition: PartPlan, stay: Stay) -> list[Line]:
        state, ending = stay.state, self._ending(stay)
        lines = []
        if ending is None or self._now.is_running(state):
            still = f", and {state.title} is still running" if self._now.is_running(state) else ""
            text = f"It is tested only when {state.title} {_TESTED[transition.values['on']]}{still}."
            lines.append(_obstacle(transition, "not ended", text))
        if ending and self._stay_at(stay.machine, ending):
            lines += self._not_at_ending(transition, stay, ending)
            if stay.machine.values["otherwise"] == "wait" and transition.values["on"] in (
                ending.detail,
                "end",
            ):
                text = f"It is tested only as {state.title} ends, so not while {stay.machine.title} waits."
                lines.append(_obstacle(transition, "not ended", text))
        return lines or [Line(f"It has been edited since {state.title} ended.", ending, transition)]

    def _not_at_ending(self, transition: PartPlan, stay: Stay, ending: Event) -> list[Line]:
        state, on = stay.state.title, transition.values["on"]
        if target_of(transition, self._outline) is None:
            return self.why_not_taken(transition)
        if on not in (ending.detail, "end"):
            text = f"It is only for when {state} {_TESTED[on]}, and that {ENDED[ending.detail]}."
            return [_obstacle(transition, "result", text, ending)]
        if ending.basis and self._outline.above[target_address(transition)].address in ending.basis:
            return [_obstacle(transition, "under way", "Another way out had been taken first.", ending)]
        return self._unmet(transition, stay, ending)

    def _unmet(self, transition: PartPlan, stay: Stay, test: Event | None) -> list[Line]:
        """What it needs, and lacks now. Or else the first thing that it lacked at a test that it failed."""
        moment = just_after(test) if test else self._moment
        lines = list(self._waits(transition, stay, moment, test))
        if (when := transition.values["when"]) is None or (test and lines):
            return lines[:1] if test else lines
        if test:
            then = reading_at(transition, test, False, self._event_index)
            text = f"“{when}” was false when {stay.state.title} {ENDED[test.detail]}"
            return self._causes.stated(
                f"{text}: {then.facts}." if then.facts else f"{text}.", then, event=test
            )
        now = reading_now(transition, self._now)
        if now and not now.answer:
            return lines + self._is_false(now, "")
        last = self._latest_test(transition) if logs_tests(transition) else None
        if last and last.event and not last.answer and last.event.frame >= stay.entered:
            text = f"“{when}” was false when it was last tested{f': {last.facts}' if last.facts else ''}."
            if now and when.polled:
                text += f" It holds now, but is tested only every {transition.values['interval']:g} s."
            return lines + self._causes.stated(text, last, event=last.event)
        if now is None and not lines and not (last and last.event and last.event.frame >= stay.entered):
            return [Line(f"What “{when}” would answer now is not known.", part=transition)]
        return lines

    def _waits(self, transition: PartPlan, stay: Stay, moment: Moment, test: Event | None) -> Iterator[Line]:
        """For its time, the state's least time, and a firing."""
        snapshot = self._event_index.tree_snapshot(self._agent, moment)
        assert snapshot is not None
        copy = transition.cls.for_viewing(transition, snapshot, {})
        if trouble := copy.read_bound():
            yield _obstacle(transition, "unusable", f"Its {trouble}.", test)
            return
        after, state = float(vars(copy)["after"]), stay.state.title
        is_exempt = transition.values["urgent"] or transition.values["on"] != "always"
        least = 0.0 if is_exempt or _stays(transition, stay.state) else least_time(stay.machine, stay.state)
        firing = firing_of(transition, snapshot, "was" if test else "is")
        if (left := stay.entered + frames(max(after, least)) - moment.frame) > 0:
            to_go = f"with {span_words(left)} {'still to go then' if test else 'to go'}"
            if least > after:
                yield _obstacle(
                    transition, "least", f"The least time in {state} is {least:g} s, {to_go}.", test, left
                )
            else:
                yield _obstacle(transition, "after", f"It needs {after:g} s in {state}, {to_go}.", test, left)
        if firing and not firing.answer:
            yield _obstacle(transition, "trigger", f"It needs a firing, and {firing.facts}.", test)

    def _holds(self, transition: PartPlan, stay: Stay) -> bool:
        """Whether an `always` transition is known to."""
        if target_of(transition, self._outline) is None or any(
            self._waits(transition, stay, self._moment, None)
        ):
            return False
        if not transition.values["when"]:
            return True
        if not logs_tests(transition):
            return bool((now := reading_now(transition, self._now)) and now.answer)
        last = self._latest_test(transition)
        return bool(last and last.event and last.answer and last.event.frame >= stay.entered)

    def _though_it_holds(self, transition: PartPlan, stay: Stay) -> list[Line]:
        ways, name = transitions_from(stay.machine, stay.state), self._outline.name
        holds = "It holds" if self._holds(transition, stay) else "It would hold now"
        is_held_here = False
        for earlier in (one for one in ways[: ways.index(transition)] if self._holds(one, stay)):
            if _stays(earlier, stay.state) and transition.cls is FromAnyState:
                text = f"{holds}, but {name(earlier.address)} comes first, and holds the machine here."
                return [_obstacle(transition, "held", text, by=earlier)]
            is_held_here |= _stays(earlier, stay.state)
            if not (is_held_here and earlier.cls is FromAnyState):
                text = f"{holds}, but {name(earlier.address)} comes first, and holds too."
                return [_obstacle(transition, "earlier", text, by=earlier)]
        if committed := self._committed(stay.state):
            text = f"{holds}, but {committed.title} has a Commit, and cannot be aborted."
            return [_obstacle(transition, "commit", text, by=committed)]
        return [_obstacle(transition, "due", f"{holds}, and has yet to be taken.")]

    def _last_left(self, transition: PartPlan, machine: PartPlan) -> list[Line]:
        """By which transition its state was last left, if one that comes first won."""
        state = self._outline.node_of(transition)
        taken = self._last_way_from(machine, state)
        if taken is None or taken.subject == transition.address:
            return self._causes.trace(taken, 1)
        lines, ways = self._causes.trace(taken, 1), transitions_from(machine, state)
        winner, stay = self._outline.plan.parts.get(taken.subject), self._stay_at(machine, taken)
        on, result = transition.values["on"], taken.basis[1]
        was_tested = on in (result, "end") if result else on == "always"
        if not (stay and was_tested and winner and winner in ways[: ways.index(transition)]):
            return lines
        if any(self._waits(transition, stay, just_after(taken), taken)):
            return lines
        verdict = "held too"
        if logs_tests(transition):
            verdict = "was not tested"
        elif transition.values["when"]:
            then = self._event_index.tree_snapshot(self._agent, just_after(taken))
            if not (then and (reading := reading_now(transition, then)) and reading.answer):
                return lines
        text = f"This one {verdict} then, but {self._outline.name(taken.subject)} comes first."
        return [*lines, _obstacle(transition, "lost", text, taken, by=winner)]

    def _last_way_from(self, machine: PartPlan, state: PartPlan) -> Event | None:
        events = self._agent_events.back_from(self._moment.event, machine.address, ("leave",))
        left = next((one for one in events if one.detail == state.address), None)
        return self._taken_at(left) if left else None

    def _just_now(self, stay: Stay) -> list[Line]:
        """For a state that is not running, though no end of it has been recorded that nothing followed."""
        machine, state, _ = stay
        entry = self._agent_events.latest(("enter",), self._moment.event, machine.address)
        last = self._now.status_of(state).event
        if entry and last < entry.number:
            return [Line(f"{machine.title} has just entered {state.title}.", entry, state)]
        lines = self._causes.trace(self._event_index.recording.event(last)) if last >= 0 else []
        return lines or [Line(f"{state.title} has ended; how is not in the recording.", part=state)]

    def _between_states(self, machine: PartPlan) -> list[Line]:
        last = self._agent_events.latest(("start", "enter", "leave"), self._moment.event, machine.address)
        if last is None or last.kind == "enter":
            return []
        taken = self._taken_at(last)
        address = taken.detail if taken else (self._now.state_of(machine) or {}).get("current")
        if (last.kind == "leave" and taken is None) or address not in self._outline.plan.parts:
            return []
        text = f"{machine.title} is about to enter {self._outline.name(address)}."
        if last.frame < self._moment.frame:
            text += " That had been entered in the same frame, and a state is entered only once in a frame."
        return [Line(text, part=self._outline.plan.parts[address]), *beneath(self._causes.trace(taken))]

    def _taken_at(self, leave: Event) -> Event | None:
        """The transition by which a state was left."""
        is_taken = leave.kind == "leave" and leave.basis
        return self._agent_events.latest(("transition",), leave.number, leave.basis) if is_taken else None

    def _under_way(self, stay: Stay) -> Event | None:
        """A transition that has been taken from the state or from beneath it, which has yet to be left."""
        events, stop, outline = self._agent_events, self._moment.event, self._outline
        entry = events.latest(("enter",), stop, stay.machine.address)
        for machine, state in (*states_round(stay.machine, outline), stay[:2]):
            if address := (self._now.state_of(machine) or {}).get("arriving_by"):
                inner = machine_of(outline.plan.parts[address], outline)
                if state is stay.state or inner is stay.machine:
                    return events.latest(("transition",), stop, address)
        ways = (events.latest(("transition",), stop, one.address) for one in transitions_from(*stay[:2]))
        fresh = (one for one in ways if one and one.frame == self._moment.frame)
        return next((one for one in fresh if entry is None or one.number > entry.number), None)

    def _ending(self, stay: Stay) -> Event | None:
        """The state's latest end in this stay, after which no transition was taken."""
        ending = self._agent_events.latest(("no_transition",), self._moment.event, stay.state.address)
        entry = self._agent_events.latest(("enter",), self._moment.event, stay.machine.address)
        return ending if ending and (entry is None or entry.number < ending.number) else None

    def _stay_at(self, machine: PartPlan, event: Event) -> Stay | None:
        """None if the tree has been edited since."""
        then = self._event_index.tree_snapshot(self._agent, just_after(event))
        if then is None or not then.plan.same_as(self._outline.plan):
            return None
        state = self._outline.plan.parts.get(then.state_in(machine))
        return Stay(machine, state, then.field(machine, "entered")) if state else None


def _stays(transition: PartPlan, state: PartPlan) -> bool:
    """Whether it is one from any state that is never taken here, since it leads here."""
    is_general = transition.cls is FromAnyState and transition.values["on"] == "always"
    return is_general and target_address(transition) == state.address


def _obstacle(
    transition: PartPlan,
    kind: str,
    text: str,
    event: Event | None = None,
    frames_left: int | None = None,
    by: PartPlan | None = None,
) -> Line:
    return Line(text, event, transition, obstacle=Obstacle(kind, frames_left, by.address if by else None))


def _lowered(text: str) -> str:
    return text[0].lower() + text[1:]
