"""Watches some of an agent's nodes and keys through a run, and writes what they did as expectations."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.plan import PartPlan
from behaviours.engine.transitions import target_address
from behaviours.keys.comparing import Test
from behaviours.trees.states import is_machine, transitions_from
from runtime.debugging.outline import own_id
from runtime.scenarios.company import Company
from runtime.scenarios.document import MOST_FACTS
from runtime.scenarios.facts import AgentFact, KeyFact
from runtime.scenarios.frames import Frame
from runtime.scenarios.part_facts import NodeFact, StateFact, TransitionFact

_MOST_VALUES = 40  # Of a key that changes more often, so many are sampled.
# Each frame in which there was a change, and the facts that held from then on.
Changes = list[tuple[int, list[AgentFact]]]


class _Watch:
    """A record of when some facts held."""

    def __init__(self, facts: Iterable[AgentFact], company: Company) -> None:
        self.changes: Changes = []
        self._probes = [(fact, fact.probe(company)) for fact in facts]

    def look(self, frame: Frame) -> None:
        _note(self.changes, frame, [fact for fact, probe in self._probes if probe(frame, -1) is not None])


def _note(changes: Changes, frame: Frame, holding: list[AgentFact]) -> None:
    if holding != (changes[-1][1] if changes else []):
        changes.append((frame.number, holding))


class Conduct:
    """What some of an agent's nodes, given by address, and some of its keys did.

    A node is judged with its siblings only, so that branches which run side by side may drift apart.
    """

    def __init__(self, company: Company, agent: str, nodes: Collection[str], keys: Collection[str]) -> None:
        self._company, self._agent = company, agent
        self._parents: dict[NodeFact, NodeFact | None] = {}  # The nearest node above that is watched too.
        # For each machine: the states that are watched, and the transitions between those.
        self._machines: defaultdict[tuple[str, str], dict[AgentFact, None]] = defaultdict(dict)
        if agent in company.specs and (plan := company.specs[agent].plan):
            self._take(plan.root, None, nodes)
        families: defaultdict[NodeFact | None, list[AgentFact]] = defaultdict(list)
        for fact, parent in self._parents.items():
            families[parent] += (fact, *fact.rivals([fact], company))
        self._families = [_Watch(facts, company) for facts in (*families.values(), *self._machines.values())]
        self._values: dict[str, Changes] = {key: [] for key in keys}
        self._truths = {}
        for key in keys:
            is_set = KeyFact(agent=agent, key=key)
            self._truths[key] = _Watch((is_set, *is_set.rivals([is_set], company)), company)

    def _take(self, part: PartPlan, parent: NodeFact | None, nodes: Collection[str]) -> None:
        if part.address in nodes:
            fact = NodeFact(agent=self._agent, tree=asset_name(part.file), node=own_id(part.address))
            self._parents.setdefault(fact, parent)  # Any use of a subtree counts.
            parent = fact
        if is_machine(part):
            self._take_machine(part, nodes)
        for child in part.children:
            self._take(child, parent, nodes)

    def _take_machine(self, machine: PartPlan, nodes: Collection[str]) -> None:
        tree = asset_name(machine.file)
        for state in (one for one in machine.children if one.address in nodes):
            facts = self._machines[tree, own_id(machine.address)]
            facts[StateFact(agent=self._agent, tree=tree, node=own_id(state.address))] = None
            for way in (one for one in transitions_from(machine, state) if target_address(one) in nodes):
                facts[TransitionFact(agent=self._agent, tree=tree, node=own_id(way.address))] = None

    def look(self, frame: Frame) -> None:
        for watch in (*self._families, *self._truths.values()):
            watch.look(frame)
        agent = frame.world.agents.get(self._agent)
        keys = agent.mind.keys if agent and agent.mind else {}
        for key, changes in self._values.items():
            _note(changes, frame, [self._has(key, "==", keys[key].value)] if key in keys else [])

    def expectations(self, stretch: range) -> Iterator[Document]:
        ran = {fact for watch in self._families for _, holding in watch.changes for fact in holding}
        for watch in self._families:
            yield from _exactly(watch.changes, stretch)
        for fact, parent in self._parents.items():
            if fact not in ran and (parent is None or parent in ran):
                yield _expectation("never", stretch, [_raw(fact)])
        for key in self._values:
            yield from self._of_key(key, stretch)

    def _of_key(self, key: str, stretch: range) -> Iterator[Document]:
        changes, spec = self._values[key], self._company.keys_of(self._agent)[key]
        values = [fact.value for _, holding in changes for fact in holding if isinstance(fact, KeyFact)]
        faults = (fault for value in values for fault in self._company.value_faults(spec, _plain(value)))
        if spec.is_trigger or any(faults):  # Such as the id of an agent that no scenario can name.
            truths = self._truths[key].changes
            yield from _exactly(truths, stretch)
            if not truths:
                yield _expectation("never", stretch, [_raw(KeyFact(agent=self._agent, key=key))])
        elif len(values) <= _MOST_VALUES:
            yield from _exactly(changes, stretch)
        else:
            sampled = [values[n * (len(values) - 1) // (_MOST_VALUES - 1)] for n in range(_MOST_VALUES)]
            yield _expectation("in_order", stretch, [_raw(self._has(key, "==", one)) for one in sampled])
            if spec.type.name in ("int", "float"):
                numbers = [value for value in values if value is not None]
                for beyond in (self._has(key, "<", min(numbers)), self._has(key, ">", max(numbers))):
                    yield _expectation("never", stretch, [_raw(beyond)])

    def _has(self, key: str, test: Test, value: object) -> KeyFact:
        return KeyFact(agent=self._agent, key=key, test=test, value=value)


def _exactly(changes: Changes, stretch: range) -> Iterator[Document]:
    """In as many expectations, end to end, as its steps need."""
    start, steps, held = stretch.start, list[Document](), list[AgentFact]()
    for frame, holding in changes:
        if steps and len(steps) + len(holding) > MOST_FACTS:
            yield _expectation("exactly", range(start, frame), steps)
            start, steps, held = frame, [], []
        # What ends comes before what it makes way for.
        come = sorted(
            (fact for fact in holding if fact not in held), key=lambda fact: _is_start(fact, holding)
        )
        steps += ({"time": as_time(frame), **_raw(fact)} for fact in come)
        held = holding
    if steps:
        yield _expectation("exactly", range(start, stretch.stop), steps)


def _is_start(fact: AgentFact, holding: list[AgentFact]) -> bool:
    """Whether it is that of a state, or of a node which starts and does not end in the same frame."""
    if isinstance(fact, StateFact):
        return True
    nodes = [(one.tree, one.node) for one in holding if isinstance(one, NodeFact)]
    return isinstance(fact, NodeFact) and nodes.count((fact.tree, fact.node)) == 1


def _expectation(when: str, frames: range, facts: list[Document]) -> Document:
    after = {"after": as_time(frames.start)} if frames.start else {}
    return {"when": when, **after, "within": as_time(len(frames)), "that": facts}


def _raw(fact: AgentFact) -> Document:
    fields: Document = _plain(fact)
    if fields.get("state") in ("running", "in"):
        del fields["state"]
    return {"type": fact.type_name, **fields}


def _plain(value: object) -> Any:
    return json.loads(msgspec.json.encode(value))


def as_time(frames: int) -> float:
    return round(frames / FRAMES_A_SECOND, 3) if frames % FRAMES_A_SECOND else frames // FRAMES_A_SECOND
