"""The actions that force the result of a BehaviorTree.CPP program's node."""

from typing import Literal

from runtime.targets.btcpp import ForceResult, GoOnWith, GrootTarget
from runtime.world.command import Command
from studio.panels.actions import Action
from studio.window.panel_window import PanelWindow

_Result = Literal["success", "failure"]
_VERBS: dict[_Result, str] = {"success": "succeed", "failure": "fail"}


def forcing_actions(window: PanelWindow) -> dict[str, Action]:
    session, tree = window.context.session, window.trees.tree

    def why_not(command: type[Command]) -> str:
        if isinstance(session.target, GrootTarget):
            return session.target.why_not_take(command)
        return "it is only for an attached BehaviorTree.CPP program"

    def selected() -> list[str]:
        return [line.part for line in tree.selected()]

    def always(result: _Result) -> Action:
        def is_on() -> bool:
            target = session.target
            if not isinstance(target, GrootTarget) or target.ending:
                return False
            return {target.result_forced_on(node) for node in selected()} == {result}

        def toggle() -> None:
            was_on = is_on()
            for node in selected():
                session.send(ForceResult(node, "" if was_on else result))

        def why_not_force() -> str:
            return why_not(ForceResult) or ("" if selected() else "select a node first")

        return Action(window, f"Always {_VERBS[result]}", toggle, why_not=why_not_force, on=is_on)

    def go_on(result: _Result) -> Action:
        def run() -> None:
            session.send(GoOnWith(result))
            session.play()

        title = f"Go on, and make the held node {_VERBS[result]}"
        return Action(window, title, run, why_not=lambda: why_not(GoOnWith))

    actions = {f"force_{result}": always(result) for result in _VERBS}
    actions |= {f"go_on_with_{result}": go_on(result) for result in _VERBS}
    window.trees.popups.forcing_actions += actions.values()
    return actions
