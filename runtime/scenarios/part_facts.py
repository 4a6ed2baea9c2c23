"""The facts about a part of a tree: a node, a state or a transition."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from behaviours.assets.annotations import labelled
from behaviours.assets.library import asset_name
from behaviours.assets.problems import unknown
from behaviours.engine.node import RUNNING, Node
from behaviours.engine.plan import PartPlan
from behaviours.trees.states import is_machine, is_transition, states_of, states_title
from runtime.debugging.outline import outline_of, own_id
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Fact, Probe
from runtime.scenarios.frames import Frame
from runtime.world.entities import Agent

_NODE_EVENTS = {
    "running": ("start", "success", "failure"),
    "starts": ("start",),
    "succeeds": ("success",),
    "fails": ("failure",),
    "aborted": ("abort", "halt"),
}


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

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return any(cls.choices(company, own) for own in company.specs)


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
