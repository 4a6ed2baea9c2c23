"""What every panel is given."""

from collections.abc import Callable
from dataclasses import dataclass

from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.trees.document import part_ids
from runtime.debugging.outline import own_id
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.project.asset_kinds import LEVEL
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.debug_run import DebugRun
from runtime.snapshots.entities import AgentView
from studio.documents.selection import Selection, Subject
from studio.documents.workspace import Workspace
from studio.look.theme import Look
from studio.running.analysis import Analysis
from studio.running.breakpoint_list import BreakpointList
from studio.running.live_edits import LiveEdits
from studio.running.scenario_runner import ScenarioRunner
from studio.running.session import Session


@dataclass(frozen=True)
class Context:
    """The shared state that every panel is given: the workspace, the session, the selection and so on."""

    workspace: Workspace
    session: Session
    edits: LiveEdits
    selection: Selection
    look: Look
    breakpoints: BreakpointList
    analysis: Analysis
    scenario_runner: ScenarioRunner
    subject_of: Callable[
        [str, Place], Place
    ]  # The place with a form of its own that holds a place in a file.

    @property
    def agent(self) -> AgentView | None:
        """The agent being watched, if it is in the world at the moment being shown."""
        world, own = self.session.snapshot, self.selection.agent
        return world.agents.get(own) if world and own else None

    @property
    def tree_snapshot(self) -> TreeSnapshot | None:
        run, own = self.session.run, self.selection.agent
        return run.tree_snapshot(own) if run and own else None

    def show_part(self, part: PartPlan) -> None:
        if part.file in self.workspace.project.documents:
            subject = Subject(part.file, part=own_id(part.address))
            self.selection.address, self.selection.shown = part.address, subject
            self.selection.inspect(subject)

    def show_event(self, event: Event, agent: str = "") -> None:
        """Watches its agent and selects its node. It does not move the run."""
        run, agent = self.session.run, agent or event.agent
        if agent not in ("", self.selection.agent):
            self.selection.watch(agent)
        if run and event.agent and (found := run.event_index.part(event)):
            self.show_part(found[1])

    def go_to_event(self, event: Event) -> None:
        self.session.seek_event(event)
        self.show_event(event)

    def open(self, file: str) -> None:
        """Selects an asset. A level or a scenario starts running, unless it already is."""
        world, debug_run = self.session.snapshot, self.session.debug_run
        if LEVEL.holds(file) and (debug_run or not (world and world.level.file == file)):
            self.session.open_level(asset_name(file))
        elif SCENARIO.holds(file) and debug_run != DebugRun(asset_name(file)):
            self.session.debug_scenario(DebugRun(asset_name(file)))
        self.selection.inspect(Subject(file))

    def go_to(self, file: str, place: Place) -> None:
        """Selects the node, agent or waypoint at a place in a file, or else the file."""
        self.open(file)
        if TREE.holds(file):
            ids = part_ids(self.workspace.document(file))
            nearest = (ids[place[:length]] for length in range(len(place), 0, -1) if place[:length] in ids)
            self.selection.inspect(Subject(file, part=next(nearest, "")))
        elif subject := self.subject_of(file, place):
            self.selection.inspect(Subject(file, subject))

    def pick(self, agent: AgentView) -> None:
        """Watches an agent, and shows its placement in the inspector."""
        self.selection.watch(agent.id)
        placed = agent.placed
        self.selection.inspect(Subject(agent.world.level.file, placed.place) if placed else None)
