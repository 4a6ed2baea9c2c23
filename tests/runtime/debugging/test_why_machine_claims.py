"""Every claim that Why makes about random machines, checked against the live engine and Python's stack."""

import inspect
import os
import random
from collections import Counter

import pytest

from behaviours.engine.clock import frames
from behaviours.engine.node import RUNNING, Node
from behaviours.keys import triggers
from behaviours.nodes.composites.state_machine import StateMachine
from behaviours.trace.trace import Moment
from behaviours.trees.catalog import catalog_of
from behaviours.trees.states import is_transition, least_time
from runtime import EditAssets, WriteKey
from runtime.debugging.lanes import Lane
from runtime.debugging.why import machines
from runtime.debugging.why.branches import Branches
from runtime.debugging.why.causes import Causes
from runtime.debugging.why.explaining import explain
from runtime.project.own_code import OwnCode
from tests.support.random_machines import BareMachineMaker, RichMachineMaker
from tests.support.random_trees import OWN_NODES
from tests.support.runs import play, run_of
from tests.support.worlds import project

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 24)))
FRAMES = 60


class Witness:
    """What machines really did, noted as their methods run."""

    def __init__(self, patch):
        self.taken = {}  # The transition and the result, by the number that it was logged at.
        self.aborts = {}  # The transition that made each, or None.
        self.entries = {}  # How each machine came to its state: a transition's number, or a word.
        self._next, self._last = {}, {}
        for cls, name in ((Node, "abort"), *((StateMachine, one) for one in self.WATCHED)):
            patch.setattr(
                cls, name, self._watching(getattr(self, f"on{name.strip('_')}"), getattr(cls, name))
            )

    WATCHED = ("_take", "_change_state", "initialise", "load", "_run_state")

    def _watching(self, note, method):
        def watched(node, *arguments):
            after = note(node, *arguments)
            result = method(node, *arguments)
            if after:
                after()
            return result

        return watched

    def ontake(self, machine, way, result):
        self._last[way.transition.plan.address] = machine.mind.log.end
        self.taken[machine.mind.log.end] = way.transition.plan.address, result

    def onchange_state(self, machine, transition):
        self._next[machine.plan.address] = self._last[transition.plan.address]

    def oninitialise(self, machine):
        self._next[machine.plan.address] = "remembered" if machine.current else "first state"

    def onload(self, machine, data):
        def after():
            if data.get("entered") is not None and not machine.current:
                self._next[machine.plan.address] = "An edit"
            elif data.get("current") and not machine.current:
                self._next[machine.plan.address] = None  # Its entry had been put off.

        return after

    def onrun_state(self, machine):
        if machine.entered is None:
            self.entries[machine.plan.address] = self._next[machine.plan.address]

    def onabort(self, node):
        frame = inspect.currentframe()
        while (frame := frame.f_back) and frame.f_code.co_name not in ("_take", "_change_state", "update"):
            pass
        transition = frame and frame.f_locals.get("transition")
        by = self._last[transition.plan.address] if transition else None
        return lambda: self.aborts.update({node.mind.log.end - 1: by})


def truth_of(transition, mind):
    """What stands in its way at the start of this frame, from the live nodes."""
    host, now = transition.host, mind.engine.frame
    is_general = type(transition).__name__ == "FromAnyState"
    machine, target = (
        host if is_general else host.parent,
        mind.parts.get(machines.target_address(transition.plan)),
    )
    if not isinstance(machine, StateMachine):
        return {}
    if target is None:
        return {"disabled": None}
    commit = machine.decorated_node and machine.decorated_node.commit
    if machine.status is not RUNNING or (commit and commit.kept_back is not None):
        return {"stopped": None}
    if machine.entered is None:
        return {"between": None}
    state, found = machine._states[machine.current], {}
    if machine.arriving_by or machine._has_left() or target.parent.arriving_by:
        return {"under way": None}
    if not any(way.transition is transition for way in state.always + state.on_ending):
        return {"final" if is_general else "elsewhere": None}
    if transition.on != "always":
        return {"not ended": None} if not machine.has_ended else {}
    if is_general and target.plan.address == machine.current:
        return {"there": None}
    if transition.read_bound():
        return {"unusable": None}
    least = 0 if transition.urgent else state.least
    if (left := machine.entered + max(least, frames(transition.after)) - now) > 0:
        found["least" if least > frames(transition.after) else "after"] = left
    if transition.trigger and not triggers.is_pending(transition.trigger, mind, now):
        found["trigger"] = None
    if transition.when and not transition.when.asks and not transition.when.run(mind):
        found["when"] = None
    return found


def recorded(seed, witness):
    """A run with pokes and edits, and the truth at the start of each of its frames."""
    rng, truths = random.Random(seed), {}
    maker = (BareMachineMaker if seed % 2 else RichMachineMaker)(rng)
    trees = maker.trees()

    def files(trees):
        return {f"trees/{name}.json": document for name, document in trees.items()}

    def note(run):
        mind = run.live.agents["a0"].mind
        ways = {own: truth_of(part, mind) for own, part in mind.parts.items() if is_transition(part.plan)}
        states = {
            own: (part.current, witness.entries[own])
            for own, part in mind.parts.items()
            if isinstance(part, StateMachine) and part.entered is not None
        }
        truths[run.moment] = ways, states

    commands = [
        (frame, WriteKey("a0", rng.choice("abc"), rng.random() < 0.5)) for frame in range(3, FRAMES, 5)
    ]
    commands.append((rng.randrange(20, 40), EditAssets(files(maker.edited(trees)))))
    made = project([{"at": [2.5, 2.5]}], extra=files(trees)).with_code(
        OwnCode(catalog_of(OWN_NODES), (), False)
    )
    return play(run_of(made), FRAMES, sorted(commands, key=lambda sent: sent[0]), note), truths, rng


def check_seed(seed, witness):
    run, truths, rng = recorded(seed, witness)
    index, counts = run.event_index, Counter()
    for moment in rng.sample(list(truths), 8):
        ways, states = truths[moment]
        snapshot = index.tree_snapshot("a0", moment)
        parts, branches = snapshot.plan.parts, Branches(Causes(index, "a0"), snapshot)
        assert {one.address: state for one, state in snapshot.states()} == {
            own: states[own][0] for own in states
        }
        for own, (_, how) in states.items():
            first = Branches(Causes(index, "a0"), snapshot).why_in(branches.stay_of(parts[own]))[0]
            if isinstance(how, int):
                assert first.event.number == how, f"the wrong way in: {first.dated}"
            elif how:
                assert how in first.text, f"the wrong way in, not {how}: {first.dated}"
            counts[how if isinstance(how, str) else "transition"] += 1
        for own, truth in ways.items():
            counts.update(check_obstacles(branches.why_not_taken(parts[own]), truth, parts[own]))
    events = index.events_of("a0").between(0, index.recording.latest.event)
    for abort in (one for one in events if one.kind == "abort" and one.number in witness.aborts):
        stopper = Causes(index, "a0").stopper_of(abort)
        blamed = stopper.number if stopper and stopper.kind == "transition" else None
        assert blamed == witness.aborts[abort.number], f"the wrong cause of an abort: {abort}"
        counts["abort"] += blamed is not None
    for event in rng.sample(events, min(6, len(events))):  # Inside frames too.
        moment = Moment(event.frame, event.number + 1)
        asked = rng.choice(list(index.tree_snapshot("a0", moment).plan.parts))
        for line in (line for one in explain(index, "a0", moment, asked) for line in one.lines):
            if line.event and line.event.kind == "transition" and line.text.count("→") and not line.obstacle:
                address, result = witness.taken[line.event.number]
                assert line.part.address == address
                assert (" succeeded" in line.text, " failed" in line.text) == (
                    result == "success",
                    result == "failure",
                )
    Lane(index, "a0").catch_up()
    return counts


def check_obstacles(lines, truth, transition):
    present = [
        line for line in lines if line.depth == 0 and (not line.event or line.event.kind == "transition")
    ]
    said = {line.obstacle.kind: line.obstacle.frames_left for line in present if line.obstacle}
    is_asking = transition.values["when"] and transition.values["when"].asks
    if not is_asking and any(not one.answer for line in present for one in line.readings):
        said["when"] = None
    if transition.values["on"] != "always" and "not ended" not in truth:
        said.pop("not ended", None)  # It may be between two runs of a state that repeats.
    lacking = {kind: left for kind, left in said.items() if kind not in ("held", "earlier", "commit", "due")}
    assert lines and lacking == truth, f"the wrong obstacles: {[line.dated for line in lines]}"
    return list(said)


def test_every_claim_about_a_random_machine_is_true():
    counts = Counter()
    for seed in SEEDS:
        with pytest.MonkeyPatch.context() as patch:
            print("seed", seed)
            counts += check_seed(seed, Witness(patch))
    print(counts)
    usual = [
        "transition",
        "first state",
        "abort",
        "when",
        "after",
        "least",
        "trigger",
        "elsewhere",
        "not ended",
    ]
    assert min(counts[one] for one in usual) > 3


@pytest.mark.parametrize(
    "owner, name, guess, complaint",
    [
        (machines, "least_time", lambda machine, _: least_time(machine, machine), "wrong obstacles"),
        (Causes, "_way_out_behind", lambda *_: None, "wrong cause of an abort"),
    ],
)
def test_a_false_claim_about_a_transition_does_not_pass(monkeypatch, owner, name, guess, complaint):
    monkeypatch.setattr(owner, name, guess)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(1, 200, 2):
            with pytest.MonkeyPatch.context() as patch:
                check_seed(seed, Witness(patch))
