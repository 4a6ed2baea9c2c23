"""The actions of the Debug menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from runtime.debugging.breakpoints import NODE_MOMENTS, STATE_MOMENTS, TICK_MOMENTS, Breakpoint, On
from runtime.targets.connections import CONNECTIONS
from studio.debugger.breakpoint_words import moment_words
from studio.documents.machines import TRANSITIONS, is_state
from studio.editors.world.installed import POKES
from studio.editors.world.plugin import Poke
from studio.panels.actions import Action, Groups, Submenu
from studio.panels.page import DEBUG
from studio.running import stepping
from studio.running.session import Session
from studio.window.forcing import forcing_actions
from studio.window.panel_window import PanelWindow


def debug_menu(window: PanelWindow) -> Groups:
    return [
        *_stepping(window),
        _searching(window),
        _resuming(window),
        Submenu("Breakpoints", _breakpoints(window)),
        Submenu("Force a result", forcing_actions(window)),
        Submenu("Poke the world", _pokes(window)),
        _attaching(window),
        {"memory": Action(window, "Recording memory…", window.recordings.choose_cap)},
    ]


def _attaching(window: PanelWindow) -> dict[str, Action]:
    session = window.context.session

    def why_not_detach() -> str:
        return "" if session.attached and not session.attached.ending else "it is not attached"

    return {
        "attach": Action(
            window,
            "Attach to a game…",
            window.attaching.choose_and_attach,
            why_not=lambda: session.why_no_restart if CONNECTIONS else "there is no kind of connection",
        ),
        "detach": Action(window, "Detach", session.detach, why_not=why_not_detach),
    }


def _stepping(window: PanelWindow) -> Groups:
    context, session, action = window.context, window.context.session, partial(Action, window)

    def why_not(by: int, needs_agent: bool = False) -> str:
        run = session.run
        if run is None:
            return "the level has errors; see Problems"
        if by < 0 and run.is_live and session.playing and not needs_agent:
            return ""
        if by < 0 and not session.playing and run.moment <= run.recording.start_of(run.recording.first):
            return "this is the start of the recording"
        if by > 0 and run.is_at_the_end and run.attached:
            return run.attached.ending or "this program cannot be stepped"
        if by > 0 and run.is_at_the_end:
            return "this is the end of the recording; resume to go on"
        agent = context.agent
        return "watch an agent that has a tree" if needs_agent and not (agent and agent.spec.plan) else ""

    def by_agent(title: str, step: Callable[[Session, str], None], by: int, keys: str, icon: str) -> Action:
        return action(
            title,
            lambda: step(session, context.selection.agent or ""),
            [keys],
            (icon, "text"),
            partial(why_not, by, True),
        )

    def why_not_present() -> str:
        run = session.run
        return "it is there already" if run and run.moment == run.recording.latest else why_not(0)

    back, on = partial(why_not, -1), partial(why_not, 1)
    return [
        {
            "step_back": action(
                "Back one frame",
                partial(stepping.back_a_frame, session),
                ["Ctrl+F10", ","],
                ("step-backward", "text"),
                back,
            ),
            "step": action("Step one frame", session.step_once, ["F10", "."], ("step-forward", "text"), on),
            "previous_decision": by_agent(
                "Back to its last decision", stepping.to_previous_decision, -1, "Shift+F8", "skip-previous"
            ),
            "next_decision": by_agent(
                "On to its next decision", stepping.to_next_decision, 1, "F8", "skip-next"
            ),
            "previous_node": by_agent(
                "Back one node", stepping.to_previous_node, -1, "Shift+F11", "debug-step-out"
            ),
            "next_node": by_agent("Step one node", stepping.to_next_node, 1, "F11", "debug-step-into"),
        },
        {
            "to_start": action("Go to the start", lambda: session.seek_frame(0), ["Ctrl+Home"], why_not=back),
            "to_present": action(
                "Go to the present",
                session.seek_present,
                ["Ctrl+End"],
                ("page-last", "text"),
                why_not_present,
            ),
        },
    ]


def _searching(window: PanelWindow) -> dict[str, Action]:
    session, bar = window.context.session, window.timeline.search_bar

    def searching(title: str, keys: str, run: Callable[[], None], icon: str = "") -> Action:
        def show_and_run() -> None:
            window.bring_up(window.timeline, DEBUG)
            run()

        def why_not() -> str:
            return "" if session.run else "the level has errors; see Problems"

        return Action(window, title, show_and_run, [keys], (icon, "text") if icon else None, why_not)

    search = searching("Search the run…", "Ctrl+Shift+F", bar.open, "magnify")
    search.setIconText("Find")
    window.timeline.search_button.setDefaultAction(search)
    window.timeline.addAction(search)
    return {
        "search_run": search,
        "next_match": searching("Next match", "F3", partial(bar.go, "next")),
        "previous_match": searching("Previous match", "Shift+F3", partial(bar.go, "previous")),
    }


def _resuming(window: PanelWindow) -> dict[str, Action]:
    session, action = window.context.session, partial(Action, window)

    def resuming(title: str, keys: list[str], **how: bool) -> Action:
        def resume() -> None:
            if session.resume(**how):
                session.play()
                window.world.view.setFocus()

        def why_not() -> str:
            if session.run is None or session.run.is_live:
                return "go back on the timeline first"
            return session.run.target.why_not_resume

        return action(title, resume, keys, why_not=why_not)

    return {
        "resume": resuming("Resume from here", ["Ctrl+F5"]),
        "take_over": resuming("Resume, and take over", ["Ctrl+Shift+F5"], replay_input=False),
        "resume_edited": resuming("Resume with all edits", [], replay_edits=False),
    }


def _breakpoints(window: PanelWindow) -> dict[str, Action]:
    context, tree, action = window.context, window.trees.tree, partial(Action, window)

    def is_state_selected() -> bool:
        nodes = (tree.cards[line.key].node for line in tree.selected()[:1])
        return any(is_state(tree.project.documents.get(node.file, {}), node.place) for node in nodes)

    def on_selection(on: On | None) -> Breakpoint | None:
        """With no moment given, the one that suits the part."""
        line = next(iter(tree.selected()), None)
        if line is None:
            return None
        own: On = "refusal" if line.kind == "condition" else "entry"
        if line.is_node and is_state_selected():
            own = "entering"
        if (target := context.session.target) and not target.why_not_break(Breakpoint("before_tick")):
            own = "before_tick"
        has_own = line.kind in ("condition", "service") or line.type in TRANSITIONS
        is_own = line.is_node or (has_own and on in (None, own))
        return Breakpoint(on or own, line.part if is_own else tree.cards[line.key].node.part, line.file)

    def switch(title: str, on: On | None, keys: list[str]) -> Action:
        def toggle() -> None:
            if point := on_selection(on):
                context.breakpoints.toggle(point)

        def is_set() -> bool:
            return bool((point := on_selection(on)) and context.breakpoints.like(point))

        def why_not() -> str:
            is_unfit = on in STATE_MOMENTS and not is_state_selected()
            why_not = window.trees.commands.why_none() or ("select a state of a machine" if is_unfit else "")
            point, target = on_selection(on), context.session.target
            return why_not or (target.why_not_break(point) if point and target and not is_set() else "")

        return action(title, toggle, keys, why_not=why_not, on=is_set if on else None)

    actions = {"breakpoint": switch("Toggle breakpoint", None, ["F9"])}
    for on in NODE_MOMENTS:
        title = f"Break {'' if on in TICK_MOMENTS else 'on '}{moment_words(on)}"
        actions[f"break on {on}"] = switch(title, on, [])
    window.trees.popups.breakpoint_actions += list(actions.values())[1:]
    return actions | {
        "clear_breakpoints": action(
            "Remove all breakpoints",
            lambda: context.breakpoints.set([]),
            ["Ctrl+Shift+F9"],
            why_not=lambda: "" if context.breakpoints.points else "there are none",
        )
    }


def _pokes(window: PanelWindow) -> dict[str, Action]:
    context, pokes, action = window.context, window.world.view.pokes, partial(Action, window)

    def why_no_agent() -> str:
        if context.session.attached:
            return context.session.why_no_commands
        return "" if context.agent else "watch an agent first"

    def send(poke: Poke) -> None:
        context.session.send(poke.command(context.selection.agent or ""))

    def why_no_mind() -> str:
        return why_no_agent() or (
            "" if context.agent and context.agent.spec.plan else "it has no tree to stop"
        )

    on_agent = {
        "possess": action(
            lambda: (
                "Let go of the agent" if context.agent and context.agent.is_possessed else "Possess the agent"
            ),
            lambda: pokes.toggle_possession(context.selection.agent or ""),
            ["F4"],
            why_not=why_no_mind,
        ),
    }
    for poke in POKES:
        on_agent[poke.verb.lower()] = action(
            f"{poke.verb} the agent", partial(send, poke), why_not=why_no_agent
        )
    window.agents.table.addActions(list(on_agent.values()))
    window.agents.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return on_agent | {
        "spawn_many": action("Spawn many…", lambda: pokes.ask_and_spawn(window), why_not=pokes.why_no_spawn),
    }
