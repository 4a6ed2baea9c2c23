"""Wires the panels together."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from behaviours.assets.problems import Report
from runtime.features.rpg.systems import Rpg
from runtime.player.keyboard.layouts import keyboard
from runtime.project.project import Project
from runtime.view.scene import OVERLAYS
from studio.debugger.agents import AgentsPanel
from studio.debugger.blackboard import BlackboardPanel
from studio.debugger.breakpoints import BreakpointsPanel
from studio.debugger.creature import CreaturePanel
from studio.debugger.event_log import EventLogPanel
from studio.debugger.frame_stats import FrameStats
from studio.debugger.node_profile import NodeProfile
from studio.debugger.senses import SensesPanel
from studio.debugger.timeline.panel import Timeline
from studio.debugger.why import WhyPanel
from studio.documents.selection import Selection
from studio.documents.workspace import Workspace
from studio.editors.scenario.editor import ScenarioEditor
from studio.editors.scenario.panel import ScenariosPanel
from studio.editors.table.editor import TableEditor
from studio.editors.tree.editor import TreeEditor
from studio.editors.tree.palette import Palette
from studio.exchange.commands import ExchangeCommands
from studio.features.missions.editor import MissionEditor
from studio.features.queries.editor import QueryEditor
from studio.inspector.panel import Inspector
from studio.look.theme import Look
from studio.panels.actions import Action
from studio.panels.context import Context
from studio.project_panels.browser import ProjectBrowser
from studio.project_panels.problems import ProblemsPanel
from studio.running.analysis import Analysis
from studio.running.breakpoint_list import BreakpointList
from studio.running.scenario_runner import ScenarioRunner
from studio.running.session import Session
from studio.window.asset_commands import AssetCommands
from studio.window.command_palette import CommandPalette
from studio.window.docks import Dock
from studio.window.layout import DockLayout
from studio.window.menus import menus_of
from studio.window.project_files import ProjectFiles
from studio.window.recordings import Recordings, remembered_cap
from studio.window.run_bar import RunBar
from studio.window.trust import as_trusted
from studio.world_editor.panel import WorldPanel
from studio.world_editor.view import DEBUG_OVERLAYS

_TITLE_BAR = 30


class MainWindow(QMainWindow):
    """The studio's top-level window, which makes the panels and wires them together."""

    def __init__(self, project: Project, settings: QSettings, level: str | None = None) -> None:
        super().__init__()
        self._settings = settings
        self._laid_out = False
        workspace = Workspace(as_trusted(project, settings))
        look = Look(str(settings.value("theme", "dark")))
        session = Session(workspace, level, remembered_cap(settings))
        breakpoints = BreakpointList(
            workspace, session.breakpoints, Path(settings.fileName()).with_name("breakpoints")
        )
        self.context = context = Context(
            workspace, session, Selection(), look, breakpoints, Analysis(session), ScenarioRunner(workspace)
        )
        self.files = ProjectFiles(self, context, settings)
        self.recordings = Recordings(self, context, self.files, settings)
        self.assets = AssetCommands(self, context)
        self.trees, self.world = TreeEditor(context), WorldPanel(context)
        self.exchange = ExchangeCommands(self, context, self.trees.canvas)
        self.queries = QueryEditor(context, self.world.view.queries.probe)
        self.missions, self.tables = MissionEditor(context), TableEditor(context)
        self.scenario_editor, self.scenarios = ScenarioEditor(context), ScenariosPanel(context)
        self.browser, self.nodes = ProjectBrowser(context), Palette(context)
        self.blackboard, self.inspector = BlackboardPanel(context), Inspector(context)
        self.senses, self.agents, self.why = SensesPanel(context), AgentsPanel(context), WhyPanel(context)
        self.creature = CreaturePanel(context)
        self.timeline, self.log = Timeline(context), EventLogPanel(context)
        self.breakpoints, self.profile = BreakpointsPanel(context), NodeProfile(context)
        self.problems, self.stats = ProblemsPanel(context), FrameStats(context)
        self.docks = {
            "project": Dock({"Project": self.browser}),
            "nodes": Dock({"Nodes": self.nodes}),
            "blackboard": Dock({"Blackboard": self.blackboard, "Senses": self.senses, "Agents": self.agents}),
            "why": Dock({"Why": self.why}),
            "inspector": Dock({"Inspector": self.inspector}),
            "events": Dock(
                {
                    "Timeline": self.timeline,
                    "Breakpoints": self.breakpoints,
                    "Problems": self.problems,
                    "Scenarios": self.scenarios,
                    "Log": self.log,
                    "Node profile": self.profile,
                }
            ),
            "stats": Dock({"Frame stats": self.stats}),
        }
        self._splitter = QSplitter(childrenCollapsible=False)
        self._editors = QStackedWidget()
        self._editors.addWidget(self.trees)
        for editor in (self.queries, self.tables, self.missions, self.scenario_editor):
            self._editors.addWidget(editor)
            editor.wanted.connect(partial(self._show_editor, editor))
        self._splitter.addWidget(self._editors)
        self._splitter.addWidget(self.world)
        self.setCentralWidget(self._splitter)
        self._layout = DockLayout(self, self.docks)
        self._build_menus()
        self.run_bar = RunBar(context, self.commands, self.statusBar())
        self.addToolBar(self.run_bar)
        self.statusBar().setSizeGripEnabled(False)
        self.world.add_switches(
            *([self.commands[name] for name in names] for names in (OVERLAYS, DEBUG_OVERLAYS))
        )
        self._connect()
        room = self.screen().availableSize()
        self.resize(min(1680, room.width()), min(1000, room.height() - _TITLE_BAR))
        if isinstance(geometry := settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._watch_someone()
        self._refresh()

    def _build_menus(self) -> None:
        self.commands: dict[str, Action] = {}
        self._listed: list[tuple[str, Action]] = []
        for title, groups in menus_of(self).items():
            menu = self.menuBar().addMenu(f"&{title}")
            menu.setToolTipsVisible(True)
            for group in groups:
                menu.addSeparator()
                menu.addActions(list(group.values()))
                self.commands |= group
                self._listed += [(title, action) for action in group.values()]

    def _connect(self) -> None:
        context, workspace = self.context, self.context.workspace
        self.nodes.chosen.connect(self.trees.commands.add)
        self.world.view.painted.connect(self.stats.note_drawing)
        self.inspector.refused.connect(self._tell)
        self.world.view.refused.connect(self._tell)
        self.trees.commands.refused.connect(self._tell)
        context.session.refused.connect(self._tell)
        context.scenario_runner.refused.connect(self._tell)
        context.breakpoints.refused.connect(self._tell)
        context.session.stopped.connect(self._show_stop)
        workspace.opened.connect(self._on_opened)
        context.selection.subject_changed.connect(self._make_room)
        context.session.restarted.connect(self._watch_someone)
        context.session.faulted.connect(self._show_fault)
        self.trees.canvas.installEventFilter(self.world.view.steering)
        for signal in (
            workspace.history.indexChanged,
            workspace.checked,
            workspace.saved,
            context.session.mode_changed,
            context.selection.subject_changed,
            context.selection.agent_changed,
            context.breakpoints.changed,
            context.scenario_runner.changed,
            context.analysis.mistakes_changed,
            self.run_bar.offer_changed,
            context.look.changed,
            keyboard().changed,
            self.trees.tree_shown,
            self.world.view.tool_changed,
            *(dock.visibilityChanged for dock in self.docks.values()),
            *(action.triggered for action in self.commands.values()),
        ):
            signal.connect(self._refresh)

    def show_commands(self) -> None:
        CommandPalette(self, self.context.look, self._listed).show()

    def show_problems(self) -> None:
        """And goes to the first error."""
        workspace = self.context.workspace
        workspace.check()
        self.docks["events"].bring_up(self.problems)
        if errors := Report(workspace.problems).errors:
            self.context.go_to(errors[0].file, errors[0].place)

    def watch_next(self) -> None:
        world, watched = self.context.session.world, self.context.agent
        if agents := list(world.agents.values()) if world else []:
            self.context.pick(agents[(agents.index(watched) + 1) % len(agents) if watched else 0])

    def reset_layout(self) -> None:
        self._layout.reset()
        self._splitter.setSizes([11 * self.width(), 9 * self.width()])

    def showEvent(self, event: QShowEvent) -> None:
        if self._laid_out:
            return
        self._laid_out = True
        self.reset_layout()
        for name, restore in (("docks 2", self.restoreState), ("splitter", self._splitter.restoreState)):
            if isinstance(saved := self._settings.value(name), QByteArray):
                restore(saved)
        self.world.view.setFocus()
        if self.context.session.world is None:
            self.docks["events"].bring_up(self.problems)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.inspector.commit_typing()
        if not self.files.may_discard():
            event.ignore()
            return
        self.files.outside.close()
        self.context.session.play(False)
        self.context.scenario_runner.close()
        self.context.workspace.history.blockSignals(
            True
        )  # It signals as it is destroyed, too late to be read.
        self._layout.suit(None)
        self._settings.setValue("geometry", self.saveGeometry())
        self._settings.setValue("docks 2", self.saveState())
        self._settings.setValue("splitter", self._splitter.saveState())
        self._settings.setValue("theme", self.context.look.theme.name)

    def _make_room(self) -> None:
        self._layout.suit(self.context.selection.subject)

    def _show_editor(self, editor: QWidget, wanted: bool) -> None:
        if wanted or self._editors.currentWidget() is editor:
            self._editors.setCurrentWidget(editor if wanted else self.trees)

    def _show_fault(self) -> None:
        if fault := self.context.session.fault:
            self.context.show_event(fault)

    def _show_stop(self) -> None:
        event, hit = self.context.session.event_reached, self.context.session.hit
        if event:
            self.context.show_event(event, hit.agent if hit else "")

    def _tell(self, message: str) -> None:
        self.statusBar().showMessage(message, 6000)

    def _on_opened(self) -> None:
        self.context.selection.inspect(None)
        self.context.selection.watch(None)
        self._watch_someone()
        if self.context.session.world is None:
            self.docks["events"].bring_up(self.problems)

    def _watch_someone(self) -> None:
        """Unless someone is watched already: the first agent that has a tree."""
        world = self.context.session.world
        if world and self.context.agent is None:
            agents = sorted(world.agents.values(), key=lambda agent: agent.spec.plan is None)
            if agents and self.context.session.debug_run:
                self.context.selection.watch(agents[0].id)  # The scenario stays in the inspector.
            elif agents:
                self.context.pick(agents[0])
            else:
                self.context.selection.watch(None)

    def _refresh(self) -> None:
        workspace = self.context.workspace
        for action in self.commands.values():
            action.refresh(self.context.look)
        world = self.context.session.world
        self.docks["blackboard"].keep_page("Creature", self.creature, bool(world and Rpg.find(world)))
        count = len(workspace.problems) + len(self.context.analysis.mistakes_by_node)
        self.docks["events"].tabs.setTabText(2, f"Problems ({count})" if count else "Problems")
        name = workspace.project.name.replace("[*]", "[*][*]")
        kind = " (recording)" if workspace.is_borrowed else " (example)" * workspace.is_example
        self.setWindowTitle(f"{name}{kind}[*] – Skulk")
        self.setWindowModified(bool(workspace.unsaved))
