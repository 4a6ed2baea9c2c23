"""The states of a compiled tree's machines: which transitions apply to each, and what to call an agent's."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

from behaviours.engine.mind import Mind
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.engine.transitions import TransitionBase
from behaviours.nodes.composites.state_machine import StateMachine
from behaviours.nodes.decorators.transitions import FinalState, FromAnyState, LeastTime, Transition


def is_machine(part: PartPlan | None) -> bool:
    return part is not None and part.cls is StateMachine


def is_transition(part: PartPlan) -> bool:
    return issubclass(part.cls, TransitionBase)


def is_final(state: PartPlan) -> bool:
    return any(part.cls is FinalState for part in state.decorators)


@lru_cache(256)
def machines_of(plan: TreePlan) -> dict[PartPlan, frozenset[PartPlan]]:
    """In reading order, each with the machines beneath it."""
    machines = filter(is_machine, plan.root.walk())
    return {one: frozenset(filter(is_machine, one.walk())) - {one} for one in machines}


def transitions_from(machine: PartPlan, state: PartPlan) -> list[PartPlan]:
    """In the order in which they are tested: all the while, and then as the state ends."""
    own = [part for part in state.decorators if part.cls is Transition]
    shared = [] if is_final(state) else [part for part in machine.decorators if part.cls is FromAnyState]
    always = [part for part in shared + own if part.values["on"] == "always"]
    return always + [part for part in own + shared if part not in always]


def least_time(machine: PartPlan, state: PartPlan) -> float:
    own = (part.values["seconds"] for part in state.decorators if part.cls is LeastTime)
    return float(next(own, machine.values["least_time"]))


def states_of(mind: Mind) -> list[tuple[PartPlan, str]]:
    """Each machine that is in a state, in reading order, with that state's address."""
    machines = (cast(StateMachine, mind.parts[one.address]) for one in machines_of(mind.plan))
    return [(one.plan, one.current) for one in machines if one.entered is not None]


def states_title(plan: TreePlan, states: Iterable[tuple[PartPlan, str]]) -> str:
    """From machines in reading order, each with its state's address: "Combat › Melee + Calm"."""
    text, last, beneath = "", None, machines_of(plan)
    for machine, address in states:
        if state := plan.parts.get(address):
            if last:
                text += " › " if machine in beneath[last] else " + "
            text, last = text + state.title, machine
    return text
