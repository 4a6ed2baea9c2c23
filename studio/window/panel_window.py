"""Makes the panels, and puts them in their docks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QStackedWidget, QWidget

from behaviours.assets.kinds import TREE
from behaviours.assets.problems import Report
from runtime.plugins.discovery import classes_of, declared
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from studio.debugger.agents import AgentsPanel
from studio.debugger.blackboard import BlackboardPanel
from studio.debugger.breakpoints import BreakpointsPanel
from studio.debugger.event_log import EventLogPanel
from studio.debugger.frame_stats import FrameStats
from studio.debugger.node_profile import NodeProfile
from studio.debugger.refreshing import Refresher
from studio.debugger.timeline.panel import Timeline
from studio.debugger.why import WhyPanel
from studio.documents.selection import Selection
from studio.documents.workspace import Workspace
from studio.editors.editor import AssetEditor
from studio.editors.look.editor import LookEditor
from studio.editors.look.forms import LOOK_FORMS
from studio.editors.scenario.editor import ScenarioEditor
from studio.editors.scenario.forms import SCENARIO_FORMS
from studio.editors.scenario.panel import ScenariosPanel
from studio.editors.table.editor import TableEditor
from studio.editors.table.forms import TABLE_FORMS
from studio.editors.tree.palette import Palette
from studio.editors.tree_editor import TreeEditor
from studio.editors.world.change_marks import ChangeMarks
from studio.editors.world.editor_layer import HasLayers
from studio.editors.world.panel import WorldPanel
from studio.editors.world.panels.contents import ContentsPanel
from studio.editors.world.panels.layers import LayersPanel
from studio.editors.world.panels.palette import PalettePanel
from studio.exchange.commands import ExchangeCommands
from studio.help.panel import ManualPanel
from studio.inspector.core_forms import CORE_FORMS
from studio.inspector.declarations import AssetForms
from studio.inspector.panel import Inspector
from studio.look.theme import Look
from studio.panels.actions import Action
from studio.panels.context import Context
from studio.panels.page import BUILD, DEBUG, DESIGN, EVERY_LAYOUT, Page, PageWithMenus, Panel
from studio.project_panels.browser import ProjectPanel
from studio.project_panels.changes import ChangesPanel
from studio.project_panels.problems import ProblemsPanel
from studio.running.analysis import Analysis
from studio.running.breakpoint_list import BreakpointList
from studio.running.live_edits import LiveEdits
from studio.running.live_review import LiveReview
from studio.running.scenario_runner import ScenarioRunner
from studio.running.session import Session
from studio.running.watching import Watching
from studio.running.workers import Workers
from studio.welcome.page import WelcomePage
from studio.window.arranger import WELCOME, Arranger
from studio.window.asset_commands import AssetCommands
from studio.window.attaching import Attaching
from studio.window.command_palette import CommandPalette
from studio.window.file_drops import FileDrops
from studio.window.folder_commands import FolderCommands
from studio.window.panel_commands import PanelCommands
from studio.window.project_files import ProjectFiles
from studio.window.recordings import Recordings, remembered_cap
from studio.window.trust import as_trusted
from studio.window.welcoming import Welcoming

_EDITORS = classes_of("editor", AssetEditor, "studio.features")
FORMS = AssetForms(
    (*CORE_FORMS, *TABLE_FORMS, *SCENARIO_FORMS, *LOOK_FORMS, *declared("forms", "FORMS", "studio.features"))
)
_PAGES: list[Page] = declared("panels", "PAGES", "studio.features")


class PanelWindow(QMainWindow):
    """The main window's panels and docks, which its menus act on."""

    def __init__(self, project: Project, settings: QSettings, level: str | None, checks_later: bool) -> None:
        super().__init__()
        self.settings = settings
        workspace = Workspace(as_trusted(project, settings), checks_later)
        look = Look(str(settings.value("theme", "dark")))
        session = Session(workspace, level, remembered_cap(settings))
        edits = LiveEdits(session, workspace)
        breakpoints = BreakpointList(
            workspace, session.breakpoints, Path(settings.fileName()).with_name("breakpoints")
        )
        workers = Workers(settings)
        self.context = context = Context(
            workspace,
            session,
            edits,
            selection := Selection(),
            look,
            breakpoints,
            Analysis(session),
            ScenarioRunner(workspace, workers),
            workers,
            LiveReview(workspace),
            Watching(session, selection),
            FORMS.subject_of,
        )
        self.files = ProjectFiles(self, context, settings)
        self.recordings = Recordings(self, context, self.files, settings)
        self.attaching = Attaching(self, context, self.files, self.recordings, settings)
        self.assets = AssetCommands(self, context)
        self.trees, self.world = TreeEditor(context, settings), WorldPanel(context)
        self.exchange = ExchangeCommands(self, context, self.trees)
        self.drops = FileDrops(
            self,
            context,
            self.world.view,
            self._take_files,
            [view.viewport() for view in self.trees.views],
        )
        self.tables, self.scenario_editor = TableEditor(context), ScenarioEditor(context)
        editors = (
            *(make(context) for make in _EDITORS),
            self.tables,
            self.scenario_editor,
            LookEditor(context),
        )
        self.editors = {editor.name: editor for editor in editors}
        added = [page.panel(context) for page in _PAGES]
        self.pages = {panel.title: panel.widget for panel in added}
        self.scenarios = ScenariosPanel(context)
        self.project, self.nodes = ProjectPanel(context), Palette(context)
        self.browser = self.project.browser
        self.folders = FolderCommands(self, context, self.browser)
        self.manual, self.welcome = ManualPanel(context), WelcomePage(look, self.files.recent)
        self.swatches, self.layers = PalettePanel(context), LayersPanel(context)
        self.contents = ContentsPanel(context)
        self.blackboard, self.inspector = BlackboardPanel(context), Inspector(context, FORMS, settings)
        Refresher(self.inspector, context, self.inspector.state.refresh)
        self.agents, self.why = AgentsPanel(context), WhyPanel(context)
        self.timeline, self.log = Timeline(context), EventLogPanel(context)
        self.breakpoints, self.profile = BreakpointsPanel(context), NodeProfile(context)
        self.problems, self.stats = ProblemsPanel(context), FrameStats(context)
        self.changes = ChangesPanel(context)
        self.world.view.add_layer(ChangeMarks(context))
        self._editor_stack = QStackedWidget()
        self._editor_stack.addWidget(self.trees)
        for editor in editors:
            self._editor_stack.addWidget(editor)
            editor.wanted.connect(partial(self._show_editor, editor))
            for layer in editor.layers():
                self.world.view.add_layer(layer)
        self._size_editors()
        self.arranger = Arranger(self, context, self._panels(added), settings)
        self.bring_up = self.arranger.bring_up
        for page in self.pages.values():
            if isinstance(page, PageWithMenus):
                page.wanted.connect(partial(self.bring_up, page))
            if isinstance(page, HasLayers):
                for layer in page.layers():
                    self.world.view.add_layer(layer)
        self.welcoming = Welcoming(self.welcome, context, self.arranger, self.files, settings)
        self.panel_commands = PanelCommands(self, self.arranger, [self.trees, *editors, self.world])
        self.timeline.wants_height.connect(partial(self.arranger.sizes.make_room, self.timeline))
        self._listed: list[tuple[str, Action]] = []  # Each action, with the title of its menu.

    def _take_files(self, paths: list[Path]) -> None:
        if not self.recordings.open_among(paths):
            self.exchange.import_files(paths)

    def _panels(self, added: list[Panel]) -> list[Panel]:
        """A dock's tabs are in this order. `added` are the features' own."""
        return [
            Panel("Editor", self._editor_stack, "centre", (DESIGN, DEBUG), "studio.md#edit"),
            Panel("World", self.world, "centre", EVERY_LAYOUT, "studio.md#watch-an-agent"),
            Panel(WELCOME, self.welcome, "centre", (), "studio.md#start-a-project"),
            Panel("Manual", self.manual, "help", (), "studio.md#help"),
            Panel("Project", self.project, "project", (DESIGN, BUILD), "studio.md#assets"),
            Panel("Nodes", self.nodes, "nodes", (DESIGN,), "nodes.md"),
            Panel("Layers", self.layers, "level", (BUILD,), "levels.md#layers"),
            Panel("Contents", self.contents, "level", (BUILD,), "levels.md#contents"),
            Panel("Palette", self.swatches, "palette", (BUILD,), "levels.md#the-palette"),
            Panel("Inspector", self.inspector, "inspector", EVERY_LAYOUT, "studio.md#edit"),
            Panel("Blackboard", self.blackboard, "blackboard", (DEBUG,), "debugger.md#inspect-and-profile"),
            *(one for one in added if one.dock != "events"),
            Panel("Agents", self.agents, "blackboard", (DEBUG,), "debugger.md#inspect-and-profile"),
            Panel("Why", self.why, "why", (DEBUG,), "debugger.md#ask-why"),
            Panel("Timeline", self.timeline, "events", (DEBUG,), "debugger.md#look-back"),
            Panel("Breakpoints", self.breakpoints, "events", (DEBUG,), "debugger.md#breakpoints"),
            Panel("Problems", self.problems, "events", (DEBUG,), "studio.md#warnings"),
            Panel("Scenarios", self.scenarios, "events", (DEBUG,), "scenarios.md#run-them"),
            *(one for one in added if one.dock == "events"),
            Panel("Log", self.log, "events", (DEBUG,), "debugger.md#inspect-and-profile"),
            Panel("Node profile", self.profile, "events", (DEBUG,), "debugger.md#inspect-and-profile"),
            Panel("Changes", self.changes, "events", (), "review.md#in-the-studio"),
            Panel("Frame stats", self.stats, "stats", (DEBUG,), "debugger.md#inspect-and-profile"),
        ]

    def show_commands(self) -> None:
        own = [("View", action) for action in self.world.view.own_overlays.actions]
        CommandPalette(self, self.context.look, self._listed + own).show()

    def show_problems(self) -> None:
        """And goes to the first error."""
        workspace = self.context.workspace
        if not workspace.is_checked:
            workspace.check()
        self.bring_up(self.problems)
        if errors := Report(workspace.problems).errors:
            self.context.go_to(errors[0].file, errors[0].place)

    def watch_next(self) -> None:
        world, watched = self.context.session.snapshot, self.context.agent
        if agents := list(world.agents.values()) if world else []:
            self.context.pick(agents[(agents.index(watched) + 1) % len(agents) if watched else 0])

    def go_to_panel(self, widget: QWidget) -> None:
        """Puts a widget in view, and gives it the keys."""
        self.bring_up(widget, DESIGN)
        widget.activateWindow()
        widget.setFocus()
        self.panel_commands.note(widget)

    def show_subject(self) -> None:
        """Puts in view whatever edits the subject."""
        subject = self.context.selection.subject
        # The timeline's rows are chosen to be looked through there.
        if subject is None or self.arranger.filling == "Timeline":
            return
        if TREE.holds(subject.file) or self._editor_stack.currentWidget() is not self.trees:
            self.bring_up(self._editor_stack, DESIGN)
        elif LEVEL.holds(subject.file):
            self.bring_up(self.world, BUILD)
        else:
            self.bring_up(self.inspector)

    def step_history(self, step: Callable[[], None]) -> None:
        """Undoes or redoes, and never out of sight if all that changes is trees, or levels."""
        was = self.context.workspace.project.library
        before = was.documents
        step()
        after = self.context.workspace.project.documents
        changed = [file for file in after if after[file] is not before.get(was.file_like(file))]
        for kind, widget, layout in ((TREE, self._editor_stack, DESIGN), (LEVEL, self.world, BUILD)):
            if changed and all(map(kind.holds, changed)):
                self.bring_up(widget, layout)

    def _size_editors(self) -> None:
        """A stack is otherwise as wide as the widest editor needs, even while that is hidden."""
        for editor in self.editors.values():
            is_shown = editor is self._editor_stack.currentWidget()
            policy = QSizePolicy.Policy.Preferred if is_shown else QSizePolicy.Policy.Ignored
            editor.setSizePolicy(policy, policy)

    def _show_editor(self, editor: QWidget, wanted: bool) -> None:
        if wanted != (self._editor_stack.currentWidget() is editor):
            self._editor_stack.setCurrentWidget(editor if wanted else self.trees)
            self._size_editors()
            if wanted:
                self.bring_up(self._editor_stack, DESIGN)
