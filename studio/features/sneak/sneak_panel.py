"""The Sneak panel: the question, the search's progress, the measures and the steps of a route."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QMenu, QProgressBar, QSplitter, QToolButton, QWidget

from runtime.features.sneak.answers import DEFAULT_SECONDS, MOST_SECONDS
from runtime.features.sneak.wording import route_words
from studio.editors.world.editor_layer import EditorLayer
from studio.features.sneak.commands import SneakCommands
from studio.features.sneak.finder import RouteFinder
from studio.features.sneak.gait_key import GaitKey
from studio.features.sneak.layer import RoutesLayer
from studio.features.sneak.picking import intruders
from studio.features.sneak.rows import Row, measure_rows, step_rows, titled_routes
from studio.look.table import Cell, Table
from studio.look.widgets import Choice, ShortLabel, action_button, chip, column, header, set_tone, strip, tip
from studio.panels.actions import Groups, Submenu
from studio.panels.context import Context
from studio.panels.page import PageWithMenus
from studio.panels.workers_chip import workers_chip

_ADVICE = "Can it be done unseen? Press Pick, and click a start and a goal in the world."


class SneakPanel(PageWithMenus):
    """The panel that asks whether the level on show can be crossed unnoticed, and says how hard that is."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.finder = finder = RouteFinder.of(context)
        self.layer, self.commands = RoutesLayer(context, finder), SneakCommands(context, finder, self)
        self._clicks = 0
        self._make_controls()
        self.measures: Table[Row] = Table(context.look, {"Measure": 156, "Value": 0}, self._cells, _ADVICE)
        self.steps: Table[Row] = Table(context.look, {"Time": 78, "Step": 0}, self._cells)
        tables = QSplitter(childrenCollapsible=False)
        level_side, self._route_side, self._key = QWidget(), QWidget(), GaitKey(context.look)
        column(level_side, self.measures, self._key).setStretch(0, 1)
        column(self._route_side, header(*self.routes, None), self.steps).setStretch(1, 1)
        for side, table, share in ((level_side, self.measures, 5), (self._route_side, self.steps, 3)):
            tables.addWidget(side)
            tables.setStretchFactor(tables.count() - 1, share)
            table.setMinimumHeight(1)
            table.chosen.connect(self._go_to)
        tables.setSizes([500, 300])
        left = self.pick, self.intruder, self.seconds, self.again, self.cancel, self.progress, self.summary
        column(
            self, strip(*left, None, self.play, self.keep, workers_chip(context), self.clear), tables
        ).setStretch(1, 1)
        context.session.advanced.connect(self._follow_step)
        finder.asked.connect(self.wanted)
        for signal in (finder.changed, context.look.changed):
            signal.connect(self._refresh)
        self._refresh()

    def make_menus(self) -> dict[str, Groups]:
        commands = self.commands
        return {
            "Test": [
                Submenu("Can it be done unseen?", commands.searching | commands.playing | commands.keeping)
            ]
        }

    def layers(self) -> Sequence[EditorLayer]:
        return (self.layer,)

    def _make_controls(self) -> None:
        finder, commands = self.finder, self.commands
        self.pick, self.again, self.cancel, self.clear = map(action_button, commands.searching.values())
        self.play = action_button(commands.playing["play_route"])
        for button, text in ((self.pick, "Pick"), (self.cancel, "Cancel"), (self.play, "Play")):
            button.defaultAction().setIconText(text)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.intruder = Choice()
        self.intruder.setFixedWidth(92)
        self.intruder.setToolTip("The intruder")
        self.intruder.textActivated.connect(lambda agent: finder.amend(agent=agent))
        self.seconds = QDoubleSpinBox(
            minimum=0.1, maximum=MOST_SECONDS, decimals=1, prefix="in ", suffix=" s"
        )
        self.seconds.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.seconds.setKeyboardTracking(False)
        self.seconds.setFixedWidth(80)
        self.seconds.setToolTip("The most game time that a route may take")
        self.seconds.valueChanged.connect(lambda seconds: finder.amend(seconds=seconds))
        self.seconds.editingFinished.connect(self.seconds.clearFocus)
        self.progress, self.summary = QProgressBar(), ShortLabel()
        self.progress.setFixedWidth(50)
        self.summary.setContentsMargins(4, 0, 0, 0)
        self.routes = chip("", True), chip("", False)
        for index, button in enumerate(self.routes):
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.clicked.connect(lambda _, safest=bool(index): finder.choose(safest))
        self.keep = chip("Keep", hint="Keep the route, or the question, as a scenario")
        self.keep.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.keep.setMenu(menu := QMenu(self.keep))
        menu.addActions(list(commands.keeping.values()))

    def _go_to(self, row: Row, column: int) -> None:
        """A double-click or Enter, which gives no column, plays the route as far as the row's moment."""
        context, world = self._context, self.finder.world
        if column < 0 and row.time is not None:
            self.commands.play_to(row.time, next(iter(row.guards), ""))
            return
        place = row.places[self._clicks % len(row.places)] if row.places else None
        if world and row.guards and (guard := world.agents.get(row.guards[self._clicks % len(row.guards)])):
            context.selection.watch(guard.id)
            place = place or guard.at
        self._clicks += 1
        context.selection.point_at(place)

    def _follow_step(self) -> None:
        if self.isVisible() and (now := self.commands.seconds_played) is not None:
            begun = sum(round(row.time or 0, 2) <= round(now, 2) for row in self.steps.items)
            self.steps.show_items(self.steps.items, begun - 1)

    def _refresh(self) -> None:
        finder = self.finder
        request, world, is_searching = finder.request, finder.world, finder.is_searching
        for widget in (self.intruder, self.seconds, self.play, self.keep, self.clear):
            widget.setVisible(request is not None)
        self.again.setVisible(request is not None and not is_searching)
        self.cancel.setVisible(is_searching)
        self.progress.setVisible(is_searching)
        share = finder.latest.progress.share if finder.latest else 0.0
        self.progress.setRange(0, 100 if share else 0)
        self.progress.setValue(round(100 * share))
        if request:
            agents = intruders(world) if world else []
            self.intruder.offer(list(dict.fromkeys([*agents, request.agent])), request.agent)
        if not self.seconds.hasFocus():
            with QSignalBlocker(self.seconds):
                self.seconds.setValue(request.seconds if request else DEFAULT_SECONDS)
        text, tone = self._summed_up()
        self.summary.setText(text)
        self.summary.setToolTip(tip(text))
        set_tone(self.summary, tone)
        self._show_answer()

    def _show_answer(self) -> None:
        finder = self.finder
        answer, route, tone = finder.answer, finder.route, "task"
        routes = titled_routes(answer) if answer else []
        for index, button in enumerate(self.routes):
            button.setVisible(index < len(routes))
            if index < len(routes):
                title, own, colour = routes[index]
                button.setText(f"{title} {own.seconds:.1f} s")
                button.setToolTip(tip(route_words(own)))
                button.setIcon(self._context.look.icon("minus-thick", colour))
                button.setChecked(own == route)
                tone = colour if own == route else tone
        unknown = "measuring…" if finder.is_searching and not finder.is_stale else "not measured"
        self.measures.advice = _ADVICE
        if finder.request:
            self.measures.advice = finder.trouble or ("Searching…" if finder.is_searching else "")
        self.measures.show_items(list(measure_rows(answer, route, unknown)) if answer else [])
        self.steps.show_items(list(step_rows(route, tone)) if route else [])
        self._route_side.setVisible(route is not None)
        self._key.setVisible(route is not None)

    def _summed_up(self) -> tuple[str, str]:
        finder, answer = self.finder, self.finder.answer
        if finder.request is None or finder.trouble:
            return finder.trouble, "failure"
        if finder.is_searching:
            doing = finder.latest.progress.doing if finder.latest else "Starting"
            return (f"Out of date · {doing}", "running") if finder.is_stale else (doing, "dim")
        if finder.is_stale:
            return "Out of date", "running"
        if answer is None or not answer.is_finished:
            return "Stopped early", "dim"
        return ("It can be done", "success") if answer.quickest else ("No route was found", "failure")

    def _cells(self, row: Row) -> Sequence[Cell]:
        is_stale = self.finder.is_stale
        icon, hint = (row.icon[0], "faint") if is_stale else row.icon, f"{row.text}\n{row.hint}".strip()
        tone = "text" if row.is_known and not is_stale else "dim"
        return Cell(row.title, "dim", icon, tip=hint), Cell(row.text, tone, tip=hint)
