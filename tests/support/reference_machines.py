"""The rules of state machines written out plainly, for the reference interpreter."""

import math
import re
from contextlib import suppress

RUNNING = "running"


class Names:
    """The keys, as the variables of Python's `eval` and `exec`."""

    def __init__(self, part):
        self.cells, self.functions = part.cells, {"floor": math.floor, "time": lambda: part.world.frame / 60}

    def __getitem__(self, name):
        return self.functions.get(name) or self.cells[name][0]

    def __setitem__(self, name, value):
        self.cells[name][0] = value


class Machine:
    """What a `StateMachine` node does. `outer` is the machine round it in the same file."""

    def __init__(self, node, outer):
        self.node, self.outer, self.world = node, outer, node.world
        self.state = self.way_out = None
        self.is_interrupted = False
        self.entered = {}  # The frame of each state's last entry.

    def start(self):
        resumes = self.is_interrupted and self.node.get("remembers")
        self.state = self.state if resumes else next(iter(self.node.children), None)
        self.is_interrupted, self.is_arriving = False, True

    def abort(self):
        self.is_interrupted = True

    def run(self):
        if self.state is None:
            return "failure"
        if not self.is_arriving and (transition := self.interrupting()) and not self.take(transition):
            return RUNNING
        while True:
            result = self.run_state()
            if self.way_out:
                transition, self.way_out = self.way_out, None
                self.abort_state()
                self.move(transition)
            elif result == RUNNING:
                return RUNNING
            elif transition := self.following(result):
                if not self.take(transition):
                    return RUNNING
            else:
                self.is_resting = self.node.get("otherwise") == "wait"
                return result if self.node.get("otherwise") == "end" else RUNNING

    def run_state(self):
        now = self.world.frame
        if self.is_arriving:
            if self.entered.get(self.state) == now:
                return RUNNING
            self.is_arriving, self.is_resting, self.since, self.answers = False, False, now, {}
        if self.is_resting:
            return RUNNING
        if not self.state.running:
            self.entered[self.state] = now
        return self.state.run()

    def transitions(self, *ons):
        """Those from any state, and the state's own."""
        from_any = [] if self.state.of("FinalState") else self.node.of("FromAnyState")
        return (
            [one for one in listed if one.get("on", "always") in ons and self.target(one)]
            for listed in (from_any, self.state.of("Transition"))
        )

    def interrupting(self):
        from_any, own = self.transitions("always")
        least = [one.get("seconds") for one in self.state.of("LeastTime")] or [self.node.get("least_time")]
        may_leave = self.has_lasted(least[0])
        for transition in from_any:
            if self.target(transition)[1] is self.state:
                if self.holds(transition):
                    break
            elif (may_leave or transition.get("urgent")) and self.holds(transition):
                return transition
        return next((one for one in own if (may_leave or one.get("urgent")) and self.holds(one)), None)

    def following(self, result):
        from_any, own = self.transitions(result, "end")
        return next(filter(self.holds, own + from_any), None)

    def target(self, transition):
        """The machine and the state that it leads to, unless that is disabled."""
        for state in self.node.children:
            if state.id == transition.get("to"):
                return self, state
        return self.outer and self.outer.target(transition)

    def has_lasted(self, seconds):
        return seconds >= 0 and self.world.frame - self.since >= round(seconds * 60)

    def holds(self, transition):
        trigger = transition.get("trigger")
        return (
            not self.target(transition)[0].way_out
            and self.has_lasted(transition.get("after", 0))
            and (not trigger or transition.cells[trigger].waits_for(transition.agent))
            and self.is_true(transition)
        )

    def is_true(self, transition):
        when, now = transition.get("when", "True"), self.world.frame
        if "time()" not in when or transition.get("on", "always") != "always":
            return eval(when, {}, Names(transition))
        values = [transition.cells[name][0] for name in re.findall(r"\w+", when) if name in transition.cells]
        due, had, _ = self.answers.get(transition, (now, None, None))
        if now >= due or had != values:
            due = now + round(transition.get("interval", 0.2) * 60)
            self.answers[transition] = due, values, eval(when, {}, Names(transition))
        return self.answers[transition][2]

    def take(self, transition):
        """Whether this machine goes on, which it does not after a way out."""
        if trigger := transition.get("trigger"):
            transition.cells[trigger].used_by.add(transition.agent)
        self.abort_state()
        machine, _ = self.target(transition)
        if machine is self:
            self.move(transition)
        else:
            machine.way_out = transition
        return machine is self

    def abort_state(self):
        if self.state.running:
            self.state.abort()

    def move(self, transition):
        with suppress(IndexError):
            exec(transition.get("do", ""), {}, Names(transition))
        self.state, self.is_arriving = self.target(transition)[1], True
