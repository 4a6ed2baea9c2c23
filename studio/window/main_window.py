"""Wires the panels together."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from behaviours.assets.clashes import CLASHES
from runtime.player.keyboard.layouts import keyboard
from runtime.project.project import Project
from studio.editors.world.installed import SWITCHES
from studio.panels.actions import Action, Submenu
from studio.panels.page import DEBUG, DESIGN
from studio.window.arranger import WELCOME
from studio.window.docks import FloatingWindow
from studio.window.menus import menus_of
from studio.window.panel_window import PanelWindow
from studio.window.playing import GameKeys
from studio.window.run_bar import RunBar

_TITLE_BAR = 30
_ON_WELCOME = {
    "new": "New project…",
    "open": "Open project…",
    "tutorial": "Follow the tutorial",
    "manual": "Read the manual",
}


class MainWindow(PanelWindow):
    """The studio's top-level window, which gives the panels their menus and wires them together."""

    def __init__(
        self, project: Project, settings: QSettings, level: str | None = None, checks_later: bool = False
    ) -> None:
        super().__init__(project, settings, level, checks_later)
        self._laid_out = False
        self._layout = self.arranger.layout
        self._build_menus()
        self.context.look.style_widgets()  # Before the status bar is filled, which measures its height once.
        self.run_bar = RunBar(self.context, self.commands, self.statusBar())
        self.addToolBar(self.run_bar)
        self.statusBar().setSizeGripEnabled(False)
        self.world.add_switches(self.commands)
        self.panel_commands.add_buttons(self.commands["help"])
        self.welcome.add_commands([(title, self.commands[name]) for name, title in _ON_WELCOME.items()])
        self._connect()
        room = self.screen().availableSize()
        self.resize(min(1680, room.width()), min(1000, room.height() - _TITLE_BAR))
        if isinstance(geometry := settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._watch_someone()
        self._keep_refreshed()

    def _build_menus(self) -> None:
        self.commands: dict[str, Action] = {}
        for title, groups in menus_of(self).items():
            menu = self.menuBar().addMenu(f"&{title}")
            menu.setToolTipsVisible(True)
            for before, group in pairwise([{}, *groups]):
                if not (isinstance(group, Submenu) and isinstance(before, Submenu)):
                    menu.addSeparator()
                holder = menu.addMenu(group.title) if isinstance(group, Submenu) else menu
                holder.setToolTipsVisible(True)
                holder.addActions(list(group.values()))
                if SWITCHES[0].name in group:
                    holder.addMenu(self.world.view.own_overlays.menu)
                self.commands |= group
                self._listed += [(title, action) for action in group.values()]

    def _connect(self) -> None:
        context, workspace = self.context, self.context.workspace
        self.nodes.chosen.connect(self.trees.commands.add)
        self.inspector.refused.connect(self._tell)
        self.world.view.refused.connect(self._tell)
        self.world.view.own_overlays.failed.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        self.trees.commands.refused.connect(self._tell)
        self.changes.told.connect(self._tell)
        self.changes.wanted.connect(partial(self.bring_up, self.changes))
        context.session.refused.connect(self._tell)
        context.scenario_runner.refused.connect(self._tell)
        context.breakpoints.refused.connect(self._tell)
        context.session.stopped.connect(self._show_stop)
        workspace.opened.connect(self._on_opened)
        context.selection.opened.connect(self.show_subject)
        self.arranger.changed.connect(self._follow_arrangement)
        self.manual.docking_wanted.connect(partial(self.arranger.set_floating, "Manual", False))
        self.files.leaving.connect(self._keep_picture)
        self.files.greeted.connect(self._show_what_stops_the_run)
        self.world.view.installEventFilter(GameKeys(self.world.view))
        self.arranger.floated.connect(self._lend_shortcuts)
        context.session.restarted.connect(self._watch_someone)
        context.session.restarted.connect(self._show_program)
        context.session.faulted.connect(self._show_fault)
        for view in self.trees.views:
            view.installEventFilter(self.world.view.steering)
        for action in self.commands.values():
            owners = (one for one in action.associatedObjects() if isinstance(one, QWidget))
            owner = next((one for one in owners if self.arranger.title_of(one)), None)
            if owner and action.shortcutContext() != Qt.ShortcutContext.WindowShortcut:
                # From a menu, it can be chosen while its panel is out of sight.
                action.triggered.connect(partial(self._show_owner, owner))

    def _keep_refreshed(self) -> None:
        context, workspace = self.context, self.context.workspace
        for signal in (
            workspace.history.indexChanged,
            workspace.checked,
            workspace.saved,
            context.session.mode_changed,
            context.selection.subject_changed,
            context.selection.agent_changed,
            context.breakpoints.changed,
            context.scenario_runner.changed,
            context.workers.changed,
            context.analysis.mistakes_changed,
            self.browser.itemSelectionChanged,
            self.run_bar.offer_changed,
            context.look.changed,
            keyboard().changed,
            self.trees.tree_shown,
            self.inspector.sections_changed,
            self.arranger.changed,
            self.world.view.tool_changed,
            context.level.layers_changed,
            *(action.triggered for action in self.commands.values()),
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _follow_arrangement(self) -> None:
        self.run_bar.setVisible(self.arranger.filling != WELCOME)
        self.manual.dock.setVisible("Manual" in self.arranger.windows)
        was, self._layout = self._layout, self.arranger.layout
        if self._layout not in (was, DEBUG) and self.context.review.is_active:
            self.bring_up(self.changes)  # A review goes on between trees and levels.

    def _keep_picture(self) -> None:
        workspace = self.context.workspace
        if (
            not workspace.is_example
            and (folder := workspace.project.folder)
            and self.context.session.snapshot
        ):
            self.files.recent.keep_picture(folder, self.world.view.grab().toImage())

    def _show_owner(self, owner: QWidget) -> None:
        self.bring_up(owner, DESIGN)

    def _lend_shortcuts(self, window: FloatingWindow) -> None:
        everywhere = Qt.ShortcutContext.WindowShortcut
        window.addActions([one for one in self.commands.values() if one.shortcutContext() == everywhere])

    def showEvent(self, event: QShowEvent) -> None:
        if self._laid_out:
            return
        self._laid_out = True
        self.arranger.start()
        self.panel_commands.watch_clicks(self)
        self.world.view.setFocus()
        if not self.context.workspace.project.code.awaits_trust:
            self._show_what_stops_the_run()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.inspector.commit_typing()
        if not self.files.may_discard():
            event.ignore()
            return
        self.files.outside.close()
        self.context.session.detach()
        self.context.session.play(False)
        self.context.workers.closing.emit()
        # It signals as it is destroyed, too late to be read.
        self.context.workspace.history.blockSignals(True)
        self._keep_picture()
        self.arranger.close()
        self.settings.setValue("geometry", self.saveGeometry())
        self.settings.setValue("theme", self.context.look.theme.name)

    def _show_program(self) -> None:
        if self.context.session.attached:
            self.bring_up(self.timeline, DEBUG)

    def _show_fault(self) -> None:
        if fault := self.context.session.fault:
            self.bring_up(self.why, DEBUG)
            self.context.show_event(fault)

    def _show_stop(self) -> None:
        event, hit = self.context.session.event_reached, self.context.session.hit
        if event is None:
            return
        if hit or not self.arranger.filling:
            self.bring_up(self.trees, DEBUG)
        agent = hit.agent if hit else event.agent
        if agent not in ("", self.context.selection.agent):
            self.context.selection.watch(agent)
        if not any(editor.stays_at_stop() for editor in self.editors.values()):
            self.context.show_event(event, agent)

    def _tell(self, message: str) -> None:
        self.statusBar().showMessage(message, 6000)

    def _on_opened(self) -> None:
        self.context.selection.inspect(None)
        self.context.selection.watch(None)
        self._watch_someone()
        if self.context.workspace.is_borrowed:  # A recording, which is there to be looked through.
            self.bring_up(self.timeline, DEBUG)
        elif not self.context.workspace.project.code.awaits_trust:
            self._show_what_stops_the_run()

    def _show_what_stops_the_run(self) -> None:
        """Not before the question of trust, since the answer may leave no problem to show."""
        if self._laid_out and self.context.session.snapshot is None:
            self.bring_up(self.problems)

    def _watch_someone(self) -> None:
        """Unless someone is watched already: the first agent that has a tree."""
        world = self.context.session.snapshot
        if world and self.context.agent is None:
            agents = sorted(world.agents.values(), key=lambda agent: agent.spec.plan is None)
            shown = self.context.selection.subject
            is_level_shown = shown is not None and (shown.file, shown.place) == (world.level.file, ())
            if agents and (self.context.session.debug_run or is_level_shown):
                self.context.selection.watch(agents[0].id)  # The scenario or level stays in the inspector.
            elif agents:
                self.context.pick(agents[0])
            else:
                self.context.selection.watch(None)

    def _refresh(self) -> None:
        workspace = self.context.workspace
        self.arranger.follow_project()
        for action in self.commands.values():
            action.refresh(self.context.look)
        count = len(workspace.problems) + len(self.context.analysis.mistakes_by_node)
        self.run_bar.show_problem_count(
            count, sum(one.place[:2] == (CLASHES, "list") for one in workspace.problems)
        )
        if not workspace.was_checked:
            self.run_bar.problem_count.setText("Checking…")
        name = workspace.project.name.replace("[*]", "[*][*]")
        if self.context.session.attached:
            name += f" ({self.context.session.attached.name})"
        elif workspace.is_borrowed:
            name += " (recording)"
        elif workspace.is_example:
            name += " (example)"
        self.setWindowTitle(f"{name}[*] – Skulk")
        self.setWindowModified(bool(workspace.unsaved))
