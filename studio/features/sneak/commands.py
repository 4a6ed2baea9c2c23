"""What can be done with a question and its answer: search, play a route, and keep either as a scenario."""

import math
from functools import partial
from itertools import count

from PySide6.QtWidgets import QWidget

from behaviours.assets.files import Document
from behaviours.assets.ids import label_of
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from runtime.features.sneak.answers import MOST_SECONDS, Route
from runtime.features.sneak.keeping import expectation_of, scenario_of
from runtime.scenarios.debug_run import DebugRun
from studio.documents.assets import free_file
from studio.editors.scenario.debugging import go_to_frame
from studio.features.sneak.finder import RouteFinder
from studio.features.sneak.picking import SNEAK_TOOL
from studio.features.sneak.questions import question_of
from studio.look.widgets import ask_for_name
from studio.panels.actions import Action
from studio.panels.context import Context

_NO_QUESTION = "open a scenario that expects a route to a point, or none, in the level as it is"
_QUICKER_BY = 0.9  # The share of the quickest route's time that "none quicker" first offers.


class SneakCommands:
    """The panel's actions, by their names."""

    def __init__(self, context: Context, finder: RouteFinder, panel: QWidget) -> None:
        self._context, self._finder, self._panel = context, finder, panel
        self._begun: tuple[DebugRun, Route | None] | None = None
        self._pauses = False  # When that comes to its end.
        context.session.advanced.connect(self._pause_at_the_goal)
        action, pick = partial(Action, panel), partial(context.level.tool_wanted.emit, SNEAK_TOOL)

        def why_not_cancel() -> str:
            return "" if finder.is_searching else "it is not searching"

        def why_no_question() -> str:
            return "" if finder.request else "pick a start and a goal first"

        self.searching = {
            "pick_route": action(
                "Pick a start and a goal", pick, ["Ctrl+J"], ("incognito", "accent"), finder.why_not_ask
            ),
            "search_route": action(
                "Search again", finder.start, (), ("refresh", "text"), finder.why_not_start
            ),
            "cancel_route": action(
                "Cancel the search", finder.cancel, (), ("stop", "failure"), why_not_cancel
            ),
            "clear_route": action(
                "Clear the start and goal", finder.clear, (), ("close", "dim"), why_no_question
            ),
        }
        self.playing = {
            "ask_as_scenario": action(
                "Ask this scenario's question",
                self._ask_as_scenario,
                why_not=lambda: "" if question_of(context.session) else _NO_QUESTION,
            ),
            "play_route": action(
                "Play the route", self.play, ["Ctrl+Shift+J"], ("bug-play-outline", "text"), self.why_not_play
            ),
        }
        self.keeping = {
            "keep_route": action(
                "Keep the route as a scenario…", self._keep_route, why_not=self._why_not_keep
            ),
            "expect_route": action("Expect a route…", partial(self._expect, True), why_not=why_no_question),
            "expect_no_route": action(
                "Expect that none is found…", partial(self._expect, False), why_not=why_no_question
            ),
            "expect_none_quicker": action(
                "Expect none quicker than…", self._expect_none_quicker, why_not=why_no_question
            ),
        }

    def why_not_play(self) -> str:
        return self._finder.why_not_ask() or ("" if self._finder.route else "find a route first")

    @property
    def seconds_played(self) -> float | None:
        """How far into the chosen route the moment on show is, if that is what the debugger is running."""
        session, (run, route) = self._context.session, self._begun or (None, None)
        if not (run and session.debug_run is run and session.run and route is self._finder.route):
            return None
        return session.run.moment.frame / FRAMES_A_SECOND

    def play(self) -> None:
        if self._begin():
            self._pauses = True
            self._context.session.play()

    def play_to(self, seconds: float, agent: str = "") -> None:
        """It pauses there, watching that agent."""
        if not self.why_not_play() and self._begin():
            go_to_frame(self._context, max(0, frames(seconds) - 1), agent, "", lambda: None)

    def _begin(self) -> bool:
        """It runs in the project as it is now, so an old route shows what an edit has done to it."""
        context, session, answer = self._context, self._context.session, self._finder.answer
        if answer is None or (draft := self._route_scenario()) is None:
            return False
        run = DebugRun(self._free_name("unseen"), draft=draft)
        self._begun, self._pauses = (run, self._finder.route), False
        session.debug_scenario(run)
        if not (session.debug_run is run and session.stage):
            return False
        if context.agent is None:
            context.selection.watch(answer.request.agent)
        if self._finder.is_stale:
            session.refused.emit("That route is out of date, so it may be noticed.")
        return True

    def _ask_as_scenario(self) -> None:
        if request := question_of(self._context.session):
            self._finder.ask(request)
            self._finder.asked.emit()

    def _pause_at_the_goal(self) -> None:
        """Nothing is known of what happens after that."""
        session = self._context.session
        if not (self._begun and session.debug_run is self._begun[0] and session.run and session.stage):
            return
        if self._pauses and session.playing and session.run.moment.frame >= (end := session.stage.frames):
            self._pauses = False
            session.play(False)
            session.seek_frame(end)

    def _route_scenario(self) -> Document | None:
        answer, route = self._finder.answer, self._finder.route
        return (
            scenario_of(self._context.workspace.project, answer.request, route) if answer and route else None
        )

    def _why_not_keep(self) -> str:
        return self.why_not_play() or ("it is out of date" if self._finder.is_stale else "")

    def _keep_route(self) -> None:
        if scenario := self._route_scenario():
            self._keep("the route", "unseen", scenario)

    def _expect(self, is_found: bool) -> None:
        if request := self._finder.request:
            self._keep(
                "the question",
                "has_a_route" if is_found else "has_no_route",
                expectation_of(request, is_found),
            )

    def _expect_none_quicker(self) -> None:
        request, answer = self._finder.request, self._finder.answer
        if request is None:
            return
        best = answer.quickest.seconds if answer and answer.quickest else request.seconds
        offered = max(0.1, math.floor(10 * _QUICKER_BY * best) / 10)

        def keep(text: str) -> None:
            try:
                seconds = float(text.removesuffix("s"))
            except ValueError:
                seconds = math.nan
            if not 0.1 <= seconds <= MOST_SECONDS:
                raise ValueError(f"Type a number from 0.1 to {MOST_SECONDS:g}.")
            self._keep("the question", "has_no_quick_route", expectation_of(request, False, seconds))

        asking = "The scenario fails if a route takes this many seconds, or fewer:"
        ask_for_name(self._panel.window(), "Expect none quicker", f"{offered:g}", keep, asking)

    def _keep(self, what: str, ending: str, scenario: Document) -> None:
        context = self._context

        def keep(name: str) -> None:
            file = free_file(context.workspace.project, "scenarios", name)
            context.workspace.edit(f"Keep {what} as {name}", {file: scenario})
            context.session.refused.emit(f"Kept as {file}.")

        ask_for_name(self._panel.window(), "Keep as a scenario", self._free_name(ending), keep)

    def _free_name(self, ending: str) -> str:
        request, library = self._finder.request, self._context.workspace.project.library
        who = "".join(one if one.isalnum() else "_" for one in label_of(request.agent if request else ""))
        taken = {name.casefold() for name in library.names("scenarios")}
        names = (f"{who[:40]}_{ending}" + (f"_{number}" if number > 1 else "") for number in count(1))
        return next(name for name in names if name.casefold() not in taken)
