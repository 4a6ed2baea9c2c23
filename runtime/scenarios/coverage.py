"""Which nodes ran, which ways their conditions went, and which states and transitions were used."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE
from behaviours.assets.problems import Place
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.engine.transitions import TransitionBase
from behaviours.nodes.decorators.transitions import FromAnyState
from behaviours.trees.catalog import part_title
from behaviours.trees.document import part_ids, walk
from runtime.debugging.outline import conditions_of, outline_of, own_id
from runtime.project.project import Project
from runtime.scenarios.frames import Frame

# A part's file and id, and "ran", "true", "false", "entered" or "taken". A subtree's uses count together.
Mark = tuple[str, str, str]
_TELLING = frozenset({"start", "tick", "refuse", "interrupt", "enter", "transition", "spawn"})
SEVERE = ("never ran", "never entered")


class Marker:
    """The collector of one run's coverage: which nodes ran, and which ways their conditions went."""

    def __init__(self, frame: Frame) -> None:
        self._plans = {own: agent.spec.plan for own, agent in frame.world.agents.items()}
        self._engine = frame.world.engine
        self._seen: set[tuple[TreePlan | None, str, str]] = set()

    def look(self, frame: Frame) -> None:
        agents, plans = frame.world.agents, self._plans
        for _, agent, kind, subject, detail in frame.happenings:
            if kind in _TELLING and (kind != "interrupt" or detail == "is no longer true"):
                if agent in agents:  # A live edit may have given it another plan.
                    plans[agent] = agents[agent].spec.plan
                if kind != "spawn":
                    self._seen.add((plans.get(agent), kind, detail if kind == "enter" else subject))

    def marks(self, stubs: Collection[tuple[str, str]]) -> list[Mark]:
        """A node that was swapped for a stub has not run."""
        marks = {
            (part.file, own_id(part.address), way)
            for plan, kind, address in self._seen
            if plan and address in plan.parts
            for part, way in _implied(plan, kind, plan.parts[address])
        }
        marks |= {(file, own_id(address), "false") for file, address in self._engine.blocking}
        return sorted(mark for mark in marks if mark[:2] not in stubs or mark[2] == "entered")


def _implied(plan: TreePlan, kind: str, part: PartPlan) -> Iterator[tuple[PartPlan, str]]:
    """A condition that holds logs nothing, but its node starts or a later condition refuses."""
    if kind in ("enter", "transition"):
        yield part, "entered" if kind == "enter" else "taken"
    elif kind in ("start", "tick"):
        yield part, "ran"
        yield from ((condition, "true") for condition in conditions_of(part))
    elif part in (conditions := conditions_of(outline_of(plan).node_of(part))):
        yield part, "false"
        yield from ((earlier, "true") for earlier in conditions[: conditions.index(part)])


class Gap(NamedTuple):
    """A node, a condition, a state or a transition that the runs did not fully cover."""

    file: str
    part: str
    title: str
    lack: str  # "never" and then "ran", "true", "false", "tested", "entered" or "taken".


class TreeCoverage(NamedTuple):
    """The coverage of one tree: how many parts of each kind it has, and the gaps.

    Services and states count as nodes.
    """

    file: str
    nodes: int
    conditions: int
    gaps: list[Gap]
    states: int = 0
    transitions: int = 0

    @property
    def ran(self) -> int:
        return self.nodes - self._lacking(*SEVERE)

    @property
    def both_ways(self) -> int:
        return self.conditions - self._lacking("never true", "never false", "never tested")

    @property
    def entered(self) -> int:
        return self.states - self._lacking("never entered")

    @property
    def taken(self) -> int:
        return self.transitions - self._lacking("never taken")

    def _lacking(self, *lacks: str) -> int:
        return sum(gap.lack in lacks for gap in self.gaps)


def coverage_of(project: Project, marks: Collection[Mark]) -> list[TreeCoverage]:
    """Of every tree in the project."""
    files = sorted(file for file in project.documents if TREE.holds(file))
    return [_of_tree(project, file, marks) for file in files]


def _of_tree(project: Project, file: str, marks: Collection[Mark]) -> TreeCoverage:
    tree = project.documents[file]
    ids, parts, nodes, conditions, gaps = part_ids(tree), _live_parts(tree), 0, 0, []
    titles, states, transitions = (
        {ids[at]: part_title(one, project.catalog) for at, one in parts.items()},
        0,
        0,
    )
    for place, part in parts.items():
        cls, own, title = project.catalog.get(str(part.get("type"))), ids[place], titles[ids[place]]
        if cls and cls.kind == "condition":
            conditions += 1
            lacking = [way for way in ("true", "false") if (file, own, way) not in marks]
            if lacking:
                lack = f"never {lacking[0] if len(lacking) == 1 else 'tested'}"
                gaps.append(
                    Gap(file, own, f"{title} on {part_title(parts[place[:-2]], project.catalog)}", lack)
                )
        elif cls and issubclass(cls, TransitionBase):
            params = part.get("params")
            if (target := titles.get(str(params.get("to")) if isinstance(params, dict) else "")) is None:
                continue  # Its state is disabled.
            transitions += 1
            if (file, own, "taken") not in marks:
                source = "Any state" if cls is FromAnyState else titles[ids[place[:-2]]]
                gaps.append(Gap(file, own, f"{source} → {target}", "never taken"))
        elif place[-2:-1] != ("decorators",):
            is_state = place[-2:-1] == ("children",) and parts[place[:-2]].get("type") == "StateMachine"
            nodes, states = nodes + 1, states + is_state
            if is_state and (file, own, "entered") not in marks:
                gaps.append(Gap(file, own, title, "never entered"))
            elif (file, own, "ran") not in marks:
                gaps.append(Gap(file, own, title, "never ran"))
    return TreeCoverage(file, nodes, conditions, gaps, states, transitions)


def _live_parts(tree: Document) -> dict[Place, Document]:
    """Without drafts and what is disabled."""
    parts: dict[Place, Document] = {}
    for place, part in walk(tree):
        if (place == ("root",) or place[:-2] in parts) and part.get("disabled") is not True:
            parts[place] = part
    return parts
