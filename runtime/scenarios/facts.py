"""What an expectation can be about. A fact holds in a frame or it does not."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from behaviours.assets.annotations import labelled, number
from behaviours.assets.library import asset_name
from behaviours.assets.problems import unknown
from behaviours.engine.node import RUNNING, Node
from behaviours.engine.plan import PartPlan
from behaviours.keys.comparing import TEST_LABELS, Test, comparison_faults, comparison_phrase, passes
from behaviours.trace.words import brief
from behaviours.trees.states import is_machine, is_transition, states_of, states_title
from levels.document import Position
from runtime.debugging.outline import outline_of, own_id
from runtime.plugins.discovery import classes_of
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.frames import Frame
from runtime.world.entities import Agent

# Given a frame and a turn in it, the turn from which the fact holds after that, or None if it does not.
Probe = Callable[[Frame, int], int | None]

_NODE_EVENTS = {
    "running": ("start", "success", "failure"),
    "starts": ("start",),
    "succeeds": ("success",),
    "fails": ("failure",),
    "aborted": ("abort", "halt"),
}


class Fact(msgspec.Struct, frozen=True, kw_only=True):
    """The base of facts: claims about a run that hold in a frame or do not."""

    type_name: ClassVar[str]  # Files store this.
    title: ClassVar[str]
    order: ClassVar[int]  # In menus.

    @classmethod
    def for_project(cls, project: Project) -> type["Fact"]:
        """Its type there, where a field's choices may be wider."""
        return cls

    def faults(self, company: Company) -> Faults:
        """The other methods are for a fact that has none."""
        raise NotImplementedError

    def words(self, company: Company) -> str:
        raise NotImplementedError

    def probe(self, company: Company) -> Probe:
        raise NotImplementedError

    def found(self, frame: Frame) -> str:
        """How things stand, whether or not it holds."""
        raise NotImplementedError

    def rivals(self, steps: Sequence["Fact"], company: Company) -> Sequence["AgentFact"]:
        """What else could happen to its subject, and so breaks an exact order of these steps."""
        return ()


class AgentFact(Fact, frozen=True, kw_only=True):
    """The base of facts about one agent."""

    agent: Annotated[str, Meta(description="Whom it is about.")]

    def faults(self, company: Company) -> Faults:
        is_known = self.agent in company.specs
        return self.own_faults(company) if is_known else company.agent_faults("agent", self.agent)

    @property
    def asks_about(self) -> str:
        """Another entity that Why should explain the agent's view of, if the fact fails."""
        return ""

    def own_faults(self, company: Company) -> Faults:
        yield from ()

    def found(self, frame: Frame) -> str:
        if agent := frame.world.agents.get(self.agent):
            return self.found_of(agent)
        return f"{self.agent} was {'dead' if self.agent in frame.dead else 'not in the world'}"

    def found_of(self, agent: Agent) -> str:
        path = [node.plan.title for node in agent.mind.running()] if agent.mind else []
        return (
            f"{agent.id} was running {' › '.join(path)}" if path else f"{agent.id} was at {brief(agent.at)}"
        )

    def _event(self, kinds: Collection[str], subjects: Collection[str] | None) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            for turn, agent, kind, subject, _ in frame.happenings:
                is_it = agent == self.agent and kind in kinds and (subjects is None or subject in subjects)
                if is_it and turn > since:
                    return turn
            return None

        return probe

    def _state(self, holds: Callable[[Agent], bool]) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            agent = frame.world.agents.get(self.agent)
            return since if agent and holds(agent) else None

        return probe


class PartFact(AgentFact, frozen=True, kw_only=True):
    """The base of facts about one part of an agent's tree."""

    noun: ClassVar[str] = "node"

    tree: Annotated[str, Meta(description="The tree or subtree that has it.")]
    node: Annotated[str, Meta(description="Its id. In a subtree, any use of it counts.")]

    @classmethod
    def choices(cls, company: Company, agent: str) -> list[PartPlan]:
        """The parts that it can be about, in reading order."""
        return company.nodes_of(agent)

    def parts(self, company: Company) -> list[PartPlan]:
        return [part for part in self._in_tree(company) if own_id(part.address) == self.node]

    def _in_tree(self, company: Company) -> list[PartPlan]:
        file = company.project.library.file("trees", self.tree)
        return [part for part in self.choices(company, self.agent) if part.file == file]

    def own_faults(self, company: Company) -> Faults:
        trees = dict.fromkeys(asset_name(part.file) for part in company.nodes_of(self.agent))
        if not trees:
            yield "agent", f"{self.agent} has no tree"
        elif self.tree not in trees:
            yield "tree", unknown(f"tree of {self.agent}", self.tree, trees)
        elif not (parts := self._in_tree(company)):
            yield "node", f"{self.tree} has no {self.noun}s"
        elif not self.parts(company):
            ids = (own_id(one.address) for one in parts)
            yield "node", unknown(f"{self.noun} of {self.tree}", self.node, ids)

    def _name(self, company: Company) -> str:
        part, plan = self.parts(company)[0], company.specs[self.agent].plan
        assert plan is not None
        name = outline_of(plan).name(part.address)
        return f"{name} (in {self.tree})" if part.file != plan.root.file else name


class NodeFact(PartFact, frozen=True, kw_only=True):
    """The fact that a node of an agent's tree is running, starts, succeeds, fails or is aborted."""

    type_name, title, order = "node", "A node runs", 10

    state: Annotated[
        Literal["running", "starts", "succeeds", "fails", "aborted"],
        Meta(description="What it does."),
        labelled(
            "What it does",
            choices={
                "running": "is running",
                "starts": "starts",
                "succeeds": "succeeds",
                "fails": "fails",
                "aborted": "is aborted",
            },
        ),
    ] = "running"

    def words(self, company: Company) -> str:
        name = self._name(company)
        if self.state in ("running", "starts"):
            return f"{self.agent} {'runs' if self.state == 'running' else 'starts'} {name}"
        return f"{self.agent}'s {name} {'is aborted' if self.state == 'aborted' else self.state}"

    def probe(self, company: Company) -> Probe:
        addresses = [part.address for part in self.parts(company)]
        event = self._event(_NODE_EVENTS[self.state], addresses)

        def is_running(agent: Agent) -> bool:
            nodes = map(agent.mind.parts.get, addresses) if agent.mind else ()
            return any(isinstance(node, Node) and node.status is RUNNING for node in nodes)

        def either(frame: Frame, since: int) -> int | None:
            turn = event(frame, since)
            return state(frame, since) if turn is None else turn

        state = self._state(is_running)
        return either if self.state == "running" else event

    def rivals(self, steps: Sequence[Fact], company: Company) -> Sequence[AgentFact]:
        endings = (replace(self, state=state) for state in ("succeeds", "fails", "aborted"))
        return [fact for fact in endings if fact not in steps]


class MachineFact(PartFact, frozen=True, kw_only=True):
    """The base of facts about an agent's state machines."""

    def found_of(self, agent: Agent) -> str:
        if agent.mind and (states := states_of(agent.mind)):
            return f"{agent.id} was in {states_title(agent.mind.plan, states)}"
        return super().found_of(agent)


class StateFact(MachineFact, frozen=True, kw_only=True):
    """The fact that an agent is in a state of a machine, enters it or leaves it."""

    type_name, title, order, noun = "state", "An agent is in a state", 12, "state"

    state: Annotated[
        Literal["in", "enters", "leaves"],
        Meta(description="It is in a state even while that waits or repeats."),
        labelled("What it does", choices={"in": "is in it", "enters": "enters it", "leaves": "leaves it"}),
    ] = "in"

    @classmethod
    def choices(cls, company: Company, agent: str) -> list[PartPlan]:
        nodes = company.nodes_of(agent)
        states = {state for machine in filter(is_machine, nodes) for state in machine.children}
        return [node for node in nodes if node in states]

    def words(self, company: Company) -> str:
        return f"{self.agent} {'is in' if self.state == 'in' else self.state} {self._name(company)}"

    def probe(self, company: Company) -> Probe:
        addresses = {part.address for part in self.parts(company)}
        wanted = self.agent, "leave" if self.state == "leaves" else "enter"
        is_in = self._state(
            lambda agent: bool(agent.mind and any(own in addresses for _, own in states_of(agent.mind)))
        )

        def probe(frame: Frame, since: int) -> int | None:
            for turn, agent, kind, _, state in frame.happenings:
                if (agent, kind) == wanted and state in addresses and turn > since:
                    return turn
            return is_in(frame, since) if self.state == "in" else None

        return probe


class TransitionFact(MachineFact, frozen=True, kw_only=True):
    """The fact that an agent takes a transition."""

    type_name, title, order, noun = "transition", "A transition is taken", 14, "transition"

    @classmethod
    def choices(cls, company: Company, agent: str) -> list[PartPlan]:
        return [part for node in company.nodes_of(agent) for part in node.decorators if is_transition(part)]

    def words(self, company: Company) -> str:
        return f"{self.agent} takes {self._name(company)}"

    def probe(self, company: Company) -> Probe:
        return self._event(("transition",), [part.address for part in self.parts(company)])


class KeyFact(AgentFact, frozen=True, kw_only=True):
    """The fact that one of an agent's keys passes a test."""

    type_name, title, order = "key", "A key has a value", 20

    key: Annotated[str, Meta(description="A key of its tree. A trigger is set in the frame when it fires.")]
    test: Annotated[Test, Meta(description="The test to make."), labelled(choices=TEST_LABELS)] = "set"
    value: Annotated[Any, Meta(description="What to compare it with.")] = msgspec.UNSET

    @property
    def compares(self) -> bool:
        return self.test not in ("set", "unset")

    def own_faults(self, company: Company) -> Faults:
        keys, has_value = company.keys_of(self.agent), self.value is not msgspec.UNSET
        if self.key not in keys:
            yield "key", unknown(f"key of {self.agent}", self.key, keys)
            return
        given = {"test": self.test} | ({"value": self.value} if has_value else {})
        yield from comparison_faults(given, keys[self.key].type)
        if has_value and self.compares:
            yield from company.value_faults(keys[self.key], self.value)
        elif has_value:
            yield "value", f'the test "{self.test}" takes no value; to compare, give "test": "=="'

    def words(self, company: Company) -> str:
        text = {"key": f"{self.agent}'s {self.key}", "test": self.test, "value": brief(self.value)}
        return comparison_phrase(text)

    def probe(self, company: Company) -> Probe:
        spec = company.keys_of(self.agent)[self.key]
        value = spec.type.coerce(self.value) if self.compares else None

        def holds(agent: Agent) -> bool:
            # Before an edit, its tree may lack the key.
            if (key := agent.mind.keys.get(self.key) if agent.mind else None) is None:
                return False
            if spec.is_trigger:
                fired = key.fired is not None and key.fired[1] == agent.world.frame - 1
                if not (fired and self.compares):
                    return self.test == ("set" if fired else "unset")
            return passes(key.value, self.test, value, spec.type.values)

        return self._state(holds)

    def found_of(self, agent: Agent) -> str:
        has_key = agent.mind and self.key in agent.mind.keys
        return f"{agent.id}'s {self.key} was {brief(agent.value_of(self.key)) if has_key else 'not declared'}"

    def rivals(self, steps: Sequence[Fact], company: Company) -> Sequence[AgentFact]:
        own = [
            one
            for one in steps
            if isinstance(one, KeyFact) and (one.agent, one.key) == (self.agent, self.key)
        ]
        if company.keys_of(self.agent)[self.key].is_trigger or self != own[0]:
            return ()
        if all(one.test == "==" for one in own):
            return [_OtherValue(agent=self.agent, key=self.key, value=[one.value for one in own])]
        tests = {"set", "unset"} - {one.test for one in own}
        return [replace(self, test=test) for test in tests] if not any(one.compares for one in own) else ()


class _OtherValue(KeyFact, frozen=True, kw_only=True):
    """The fact that a key has none of the values that `value` lists."""

    def words(self, company: Company) -> str:
        return f"{self.agent}'s {self.key} has another value"

    def probe(self, company: Company) -> Probe:
        values = list(map(company.keys_of(self.agent)[self.key].type.coerce, self.value))
        return self._state(
            lambda agent: bool(
                agent.mind and (key := agent.mind.keys.get(self.key)) and key.value not in values
            )
        )


class ZoneFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent is in a zone."""

    type_name, title, order = "zone", "An agent is in a zone", 30

    zone: Annotated[str, Meta(description="A zone of the level.")]

    def own_faults(self, company: Company) -> Faults:
        if self.zone not in company.level.zones:
            yield "zone", unknown("zone", self.zone, company.level.zones)

    def words(self, company: Company) -> str:
        return f"{self.agent} is in {self.zone}"

    def probe(self, company: Company) -> Probe:
        zone = company.level.zones[self.zone]
        return self._state(lambda agent: zone.holds(*agent.at))

    def found_of(self, agent: Agent) -> str:
        return f"{agent.id} was at {brief(agent.at)}"


class NearFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent is within a distance of an agent, a thing or a point."""

    type_name, title, order = "near", "An agent is near something", 40

    to: Annotated[
        str | Position, Meta(description="An agent's or a thing's id, or a point."), labelled("Near to")
    ]
    distance: Annotated[float, number("How near, centre to centre.", "m", 0.01, 4096), labelled("Within")] = (
        1.5
    )

    def own_faults(self, company: Company) -> Faults:
        if self.to == self.agent:
            yield "to", "an agent is always near itself"
        elif isinstance(self.to, str):
            yield from company.entity_faults("to", self.to)
        elif not company.level.grid.holds(*self.to):
            yield "to", f"the point is {company.level.grid.blocker(*self.to)}"

    def words(self, company: Company) -> str:
        return f"{self.agent} is within {self.distance:g} m of {brief(self.to)}"

    def probe(self, company: Company) -> Probe:
        return self._state(lambda agent: self._gap(agent) <= self.distance)

    def found_of(self, agent: Agent) -> str:
        if math.isinf(gap := self._gap(agent)):
            return f"{self.to} was not in the world"
        return f"{agent.id} was at {brief(agent.at)}, {gap:.1f} m from {brief(self.to)}"

    def _gap(self, agent: Agent) -> float:
        if not isinstance(self.to, str):
            return math.dist(agent.at, self.to)
        other = agent.world.entities.get(self.to)
        return math.dist(agent.at, other.at) if other else math.inf


class DeathFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent is dead."""

    type_name, title, order = "dead", "An agent is dead", 70

    def words(self, company: Company) -> str:
        return f"{self.agent} is dead"

    def probe(self, company: Company) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            return since if self.agent in frame.dead and self.agent not in frame.world.agents else None

        return probe

    def found_of(self, agent: Agent) -> str:
        return f"{agent.id} was alive, with {agent.health:g} health"


class OutcomeFact(Fact, frozen=True, kw_only=True):
    """The fact that the game is decided, in any way or in a given one."""

    type_name, title, order = "outcome", "The game is decided", 80

    outcome: Annotated[str | None, Meta(description="How it ends; by default in any way.")] = None

    def faults(self, company: Company) -> Faults:
        if not company.outcomes:
            yield "outcome", "the level has no objective, mission or match, so its game never ends"
        elif self.outcome not in (None, *company.outcomes):
            yield "outcome", unknown("outcome", str(self.outcome), company.outcomes)

    def words(self, company: Company) -> str:
        return f"the game is {self.outcome or 'decided'}"

    def probe(self, company: Company) -> Probe:
        wanted = [self.outcome] if self.outcome else company.outcomes
        return lambda frame, since: since if frame.world.outcome in wanted else None

    def found(self, frame: Frame) -> str:
        return f"the game was {frame.world.outcome or 'undecided'}"


def fact_types(project: Project) -> dict[str, type[Fact]]:
    """By the name that files use. A feature adds its own in its `facts` module."""
    return {kind.type_name: kind.for_project(project) for kind in _declared_facts()}


@cache
def _declared_facts() -> list[type[Fact]]:
    core = NodeFact, StateFact, TransitionFact, KeyFact, ZoneFact, NearFact, DeathFact, OutcomeFact
    return sorted([*core, *classes_of("facts", Fact)], key=lambda kind: kind.order)
