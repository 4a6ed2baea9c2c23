"""What every panel is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain

from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.trees.document import part_ids
from runtime.debugging.outline import own_id
from runtime.debugging.sentences import OF_STATES
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.debug_run import DebugRun
from runtime.snapshots.entities import AgentView
from runtime.world.commands import EditAssets
from studio.documents.level_state import LevelState
from studio.documents.selection import Selection, Subject
from studio.documents.workspace import Workspace
from studio.look.theme import Look
from studio.running.analysis import Analysis
from studio.running.breakpoint_list import BreakpointList
from studio.running.live_edits import LiveEdits
from studio.running.live_review import LiveReview
from studio.running.scenario_runner import ScenarioRunner
from studio.running.session import Session
from studio.running.watching import Watching
from studio.running.workers import Workers

AS_IT_WAS = "this is an earlier version; choose “Edit today's”, or go to the present, to change it"
_FIXED = "this is a BehaviorTree.CPP program's tree, which cannot be changed from here"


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
    workers: Workers
    review: LiveReview
    watching: Watching
    subject_of: Callable[
        [str, Place], Place
    ]  # The place with a form of its own that holds a place in a file.
    level: LevelState = field(default_factory=LevelState)

    @property
    def agent(self) -> AgentView | None:
        """The agent being watched, if it is in the world at the moment being shown."""
        world, own = self.session.snapshot, self.selection.agent
        return world.agents.get(own) if world and own else None

    @property
    def tree_snapshot(self) -> TreeSnapshot | None:
        run, own = self.session.run, self.selection.agent
        return run.tree_snapshot(own) if run and own else None

    @property
    def why_tree_is_fixed(self) -> str:
        """An edit could never reach the program, and its statuses would be shown on the wrong tree."""
        run = self.session.run
        return _FIXED if run and run.recording.has_statuses_only else ""

    def earlier(self, files: Iterable[str]) -> Project | None:
        """The project as it was at the moment being shown, if any of these files has been edited since."""
        run, stage = self.session.run, self.session.stage
        if run is None or (run.is_live and not any(isinstance(cue, EditAssets) for _, cue in run.cues)):
            return None
        if self.edits.is_waiting:
            return None
        then, todays = run.snapshot.project, [self.workspace.project]
        if stage:
            todays.append(stage.project)
        took_edits = run.attached and EditAssets in run.attached.commands
        if run.target.why_not_take(EditAssets) and not took_edits:  # They must not be hidden by it.
            todays.append(self.workspace.on_disk)
        for file in files:
            old, versions = then.documents.get(file), [one.documents.get(file) for one in todays]
            if old is not None and old not in versions:
                return then
        return None

    @property
    def is_level_earlier(self) -> bool:
        world = self.session.snapshot
        return bool(world and world.has_level and self.earlier([world.level.file]))

    def use_of(self, snapshot: TreeSnapshot, file: str) -> str | None:
        """What the addresses of a tree's parts start with, or None if the agent does not run that tree.

        Of several uses of it, this is the one stepped to, or else the latest to run.
        """
        selection, parts = self.selection, snapshot.plan.parts
        if snapshot.plan.root.file == file or file not in snapshot.plan.sources:
            return "" if snapshot.plan.root.file == file else None
        stepped = [selection.address] if self.session.event_reached else []
        running = (node.address for node in snapshot.running())
        uses = chain(stepped, running, [selection.uses.get(file, "")], parts)
        use = selection.uses[file] = next(
            (own for own in uses if own in parts and parts[own].file == file), ""
        )
        return use.rpartition("/")[0] + "/" if use else None

    def show_part(self, part: PartPlan) -> None:
        if part.file in self.workspace.project.documents or self.earlier([part.file]):
            subject = Subject(part.file, part=own_id(part.address))
            self.selection.address, self.selection.shown = part.address, subject
            self.selection.inspect(subject)
            self.selection.opened.emit()

    def show_event(self, event: Event, agent: str = "") -> None:
        """Watches its agent and selects its node. It does not move the run."""
        run, agent = self.session.run, agent or event.agent
        if agent not in ("", self.selection.agent):
            self.selection.watch(agent)
        if run and event.agent and (found := run.event_index.part(event)):
            self.show_part(
                found[0].plan.parts.get(event.detail, found[1]) if event.kind in OF_STATES else found[1]
            )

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
        self.selection.opened.emit()

    def go_to(self, file: str, place: Place) -> None:
        """Selects the node, agent or waypoint at a place in a file, or else the file."""
        if file in self.workspace.project.library.unread:  # Its name may be another asset's.
            return
        self.open(file)
        if TREE.holds(file):
            ids = part_ids(self.workspace.document(file))
            nearest = (ids[place[:length]] for length in range(len(place), 0, -1) if place[:length] in ids)
            self.selection.inspect(Subject(file, part=next(nearest, "")))
        elif subject := self.subject_of(file, place):
            self.selection.inspect(Subject(file, subject))
            self.selection.opened.emit()
        self.selection.jumped.emit(file, place)

    def pick(self, agent: AgentView) -> None:
        """Watches an agent, and shows its placement in the inspector; in another program, its archetype."""
        self.selection.watch(agent.id)
        world, placed = agent.world, agent.placed
        subject = Subject(world.level.file, placed.place) if placed else None
        if not world.has_level and (archetype := agent.placement.archetype):
            file = world.project.library.file("archetypes", archetype)
            subject = Subject(file) if file in self.workspace.project.documents else None
        self.selection.inspect(subject)
