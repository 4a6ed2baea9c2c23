"""Where a transition leads, and what to say of one that was taken."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from behaviours.assets.wording import counted, listed
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.engine.transitions import target_address
from behaviours.nodes.decorators.transitions import FromAnyState
from behaviours.trace.words import seconds
from behaviours.trees.states import is_machine, is_transition
from runtime.debugging.outline import Outline, own_id

ENDED = {"success": "succeeded", "failure": "failed"}


def machine_of(transition: PartPlan, outline: Outline) -> PartPlan | None:
    """The one that tests it. None if it is on a node where no machine reads it."""
    host = outline.node_of(transition)
    machine = host if transition.cls is FromAnyState else outline.above.get(host.address)
    return machine if is_machine(machine) else None


def target_of(transition: PartPlan, outline: Outline) -> PartPlan | None:
    """None if that state is disabled."""
    return outline.plan.parts.get(target_address(transition))


def states_round(part: PartPlan, outline: Outline) -> Iterator[tuple[PartPlan, PartPlan]]:
    """Each machine above a part, from the outermost, with its state that is or holds the part."""
    line = outline.line_to(part)
    return ((one, state) for one, state in pairwise(line) if is_machine(one))


def taken_words(event: Event, outline: Outline) -> str:
    """As in "Patrol → Chase, as “target” held"."""
    transition, (source, result) = outline.plan.parts[event.subject], event.basis
    old, values = outline.name(source), transition.values
    reasons = [f"{old} {ENDED[result]}"] if result else []
    if "after" in transition.bound:
        reasons.append(f"the time in {own_id(transition.bound['after'][1])} had passed")
    elif values["after"]:
        reasons.append(f"{values['after']:g} s had passed")
    if "trigger" in transition.keys:
        reasons.append(f"{own_id(transition.keys['trigger'])} had fired")
    if values["when"]:
        reasons.append(f"“{values['when']}” held")
    kind = " (from any state)" if transition.cls is FromAnyState else ""
    why = f"as {listed(reasons)}" if reasons else "which needs no condition"
    return f"{old} → {outline.name(event.detail)}{kind}, {why}"


def can_flicker(transition: PartPlan) -> bool:
    """Whether a condition alone sets its pace, so that a least time would slow it."""
    values, needs = transition.values, {*transition.keys, *transition.bound}
    return values["on"] == "always" and bool(values["when"]) and not values["after"] and not needs


def flicker_among(taken: Sequence[Event], outline: Outline, count: int) -> list[Event]:
    """The last so many of a machine's transitions, if they went to and fro between two of its states."""
    machine, parts = outline.above.get(taken[-1].detail), outline.plan.parts
    own = [one for one in taken if one.subject in parts and outline.above.get(one.detail) is machine][-count:]
    targets = [one.detail for one in own]
    alternates = len(set(targets)) == 2 and all(one != other for one, other in pairwise(targets))
    is_known = machine is not None and all(one.basis[0] in parts for one in own)
    is_hasty = any(is_transition(part := parts[one.subject]) and can_flicker(part) for one in own)
    return own if len(own) == count and alternates and is_known and is_hasty else []


def span_words(frames: int) -> str:
    """A few frames are not rounded to no time."""
    return seconds(frames) if frames >= 6 else counted(frames, "frame")
