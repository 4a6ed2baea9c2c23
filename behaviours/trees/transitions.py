"""Checks that each transition of a compiled tree leads to a state."""

from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping

from behaviours.assets.problems import Report, quoted, unknown
from behaviours.engine.plan import PartPlan, Path
from behaviours.engine.transitions import target_address
from behaviours.nodes.composites.state_machine import StateMachine
from behaviours.nodes.decorators.transitions import FromAnyState, Transition


def transitions_in(root: PartPlan) -> Iterator[tuple[PartPlan, Path]]:
    """Each transition that a machine reads, with the path to that machine."""
    waiting: list[Path] = [(root,)]
    while waiting:
        path = waiting.pop()
        node = path[-1]
        if node.cls is StateMachine:
            yield from ((part, path) for part in node.decorators if part.cls is FromAnyState)
            for child in node.children:
                yield from ((part, path) for part in child.decorators if part.cls is Transition)
        waiting += [(*path, child) for child in reversed(node.children)]


def check_transitions(
    root: PartPlan, parts: Mapping[str, PartPlan], ids: Mapping[str, Collection[str]], report: Report
) -> None:
    """`ids` has those of each file, whether or not their nodes run."""
    states_of: dict[str, dict[str, None]] = {}  # Each machine's ids, in order.
    for transition, path in transitions_in(root):
        if "to" not in transition.values:
            continue
        to, file, target = str(transition.values["to"]), transition.file, target_address(transition)
        machines = [node for node in path if node.cls is StateMachine and node.file == file]
        for node in machines:
            if node.address not in states_of:
                states_of[node.address] = dict.fromkeys(
                    one.address.rpartition("/")[2] for one in node.children
                )
        states = ChainMap(*(states_of[node.address] for node in machines))
        place = (*transition.place, "params", "to")
        if to in states:
            continue
        if to not in ids[file]:
            report.error(file, place, unknown("state", to, states))
        elif target in parts:
            report.error(file, place, f"{quoted(to)} is not a state of this machine, or of one round it")
        else:
            report.warn(file, place, f"it is never taken, because {quoted(to)} is disabled or is a draft")
