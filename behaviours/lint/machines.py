"""The rules for state machines."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from behaviours.engine.clock import frames
from behaviours.engine.node import FAILURE, SUCCESS
from behaviours.engine.plan import PartPlan, Path
from behaviours.engine.transitions import target_address
from behaviours.lint.finding import Finding
from behaviours.lint.outcomes import is_instant, results
from behaviours.nodes.composites.state_machine import StateMachine
from behaviours.nodes.decorators.transitions import FinalState, FromAnyState, LeastTime, Transition
from behaviours.trees.states import is_final, least_time
from behaviours.trees.transitions import transitions_in

_FITS = {"always": set(), "success": {SUCCESS}, "failure": {FAILURE}, "end": {SUCCESS, FAILURE}}


def setting_with_no_effect(path: Path) -> Iterator[Finding]:
    is_state = len(path) > 1 and path[-2].cls is StateMachine
    for part in path[-1].decorators:
        if part.cls is FromAnyState and path[-1].cls is not StateMachine:
            yield Finding(part, "FromAnyState has an effect only on a StateMachine")
        elif part.cls in (Transition, LeastTime, FinalState) and not is_state:
            yield Finding(part, f"{part.cls.__name__} has an effect only on a child of a StateMachine")


def machine_mistakes(path: Path) -> Iterator[Finding]:
    machine = path[-1]
    if machine.cls is not StateMachine or not machine.children:
        return
    general = _of_type(machine, FromAnyState)
    yield from _hidden(path, general)
    leads_to = {}
    for state in machine.children:
        own = _of_type(state, Transition)
        shared = [] if is_final(state) else general
        yield from _hidden(path, own, _first_of(shared, state), state)
        yield from _never_tested(own, machine, state)
        inner = {target_address(part) for part, _ in transitions_in(state)}
        inner -= {part.address for part in state.walk()}
        leads_to[state.address] = {*map(target_address, own + shared), *inner} - {state.address}
        can_end_it = machine.values["otherwise"] == "end" and _has_loose_end(state, own + shared)
        is_meant = len(machine.children) == 1 or is_final(state)
        if not (leads_to[state.address] or can_end_it or is_meant):
            message = "no transition leads out of this state; if it is meant to be the last, add FinalState"
            yield Finding(state, message)
    reached = [machine.children[0].address]
    for address in reached:
        reached += [target for target in sorted(leads_to.pop(address, ())) if target in leads_to]
    for state in machine.children:
        if state.address in leads_to:
            start = machine.children[0].title
            yield Finding(state, f"this state is never reached: no transitions lead to it from {start}")


def _of_type(node: PartPlan, cls: type) -> list[PartPlan]:
    return [part for part in node.decorators if part.cls is cls]


def _first_of(general: list[PartPlan], state: PartPlan) -> list[PartPlan]:
    """The transitions from any state that are sure to come before this state's own."""
    always = [part for part in general if part.values["on"] == "always"]
    here = [at for at, part in enumerate(always) if target_address(part) == state.address]
    return always[: min(here, default=len(always))]


def _has_loose_end(state: PartPlan, transitions: list[PartPlan]) -> bool:
    """Whether it can end with a result that no transition is sure to take."""
    certain = [part for part in transitions if _is_bare(part)]
    return bool(results(state).difference(*(_FITS[part.values["on"]] for part in certain)))


def _is_bare(part: PartPlan) -> bool:
    return _needs(part) == (None, None) and part.values.get("after") == 0


def _needs(part: PartPlan) -> tuple[str | None, str | None]:
    """Its condition, without spaces, and its trigger."""
    when = part.values["when"]
    source = "".join(when.source.split()) if when else "true"
    return None if source == "true" else source, part.keys.get("trigger")


def _hidden(
    path: Path, transitions: list[PartPlan], before: Iterable[PartPlan] = (), state: PartPlan | None = None
) -> Iterator[Finding]:
    has_least_time = state is None or least_time(path[-1], state) > 0
    for index, part in enumerate(transitions):
        for earlier in (*before, *transitions[:index]):
            waits_longer = has_least_time and part.values["urgent"] and not earlier.values["urgent"]
            lags = part.values["on"] == "always" and (waits_longer or _may_be_stale(earlier, part))
            if _covers(earlier, part) and not lags and _is_always_open(earlier, path):
                to = earlier.values["to"]
                yield Finding(
                    part,
                    f"it is never taken: the transition to {to} is tested first, and holds whenever it does",
                )
                break


def _may_be_stale(earlier: PartPlan, later: PartPlan) -> bool:
    """Whether it may be keeping an older answer about the world than the later one has."""
    if not (earlier.values["when"] and earlier.values["when"].polled):
        return False
    differs = any(
        earlier.values.get(name) != later.values.get(name) for name in ("interval", "after", "urgent")
    )
    return differs or _needs(earlier) != _needs(later) or later.cls is FromAnyState


def _is_always_open(transition: PartPlan, path: Path) -> bool:
    """One to a disabled state is not, nor is a way out that another machine's can forestall."""
    target = target_address(transition)
    for outer, state in pairwise(path):
        if any(child.address == target for child in outer.children):
            return all(part is path[-1] for part in state.walk() if part.cls is StateMachine)
    return any(child.address == target for child in path[-1].children)


def _covers(earlier: PartPlan, later: PartPlan) -> bool:
    on, later_on = earlier.values["on"], later.values["on"]
    if earlier.bound or not (on == later_on or (on == "end" and later_on != "always")):
        return False
    needs_no_more = all(
        one in (None, other) for one, other in zip(_needs(earlier), _needs(later), strict=True)
    )
    return needs_no_more and frames(earlier.values["after"]) <= frames(later.values.get("after", 0))


def _never_tested(own: list[PartPlan], machine: PartPlan, state: PartPlan) -> Iterator[Finding]:
    for part in own:
        on = part.values["on"]
        if on != "always" and _FITS[on].isdisjoint(results(state)):
            verb = {"success": "succeeds", "failure": "fails", "end": "ends"}[on]
            yield Finding(part, f"it is never taken, because {state.title} never {verb}", ("params", "on"))
        elif on == "always" and machine.values["otherwise"] == "end" and is_instant(state):
            cause = f"it is never tested, because {state.title} ends in the frame that it starts"
            yield Finding(
                part, f"{cause}; take it on end, or have the machine repeat or wait", ("params", "on")
            )
        elif on == "always" and _is_bare(part) and not least_time(machine, state):
            yield Finding(part, f"it has no condition, so {state.title} is left after one frame")
