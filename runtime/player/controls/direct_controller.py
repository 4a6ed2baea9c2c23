"""Playing one character by hand, and choosing the controller for an agent."""

from functools import cache, partial

from PySide6.QtGui import QMouseEvent

from behaviours.projects.specs import AgentSpec
from runtime.player.controls.controller import Controller, HelpRow, Run
from runtime.player.controls.direct_input import DirectInput
from runtime.player.controls.driver import Driver, can_leap
from runtime.player.controls.follow_camera import FollowCamera
from runtime.player.controls.local_player import LocalPlayer
from runtime.player.drawing.prompts import draw_prompt
from runtime.player.inputs.actions import DIRECT
from runtime.player.inputs.bindings import Keyset
from runtime.plugins.discovery import classes_of
from runtime.snapshots.entities import AgentView
from runtime.view.viewport import Viewport
from runtime.world.leaps import way_over


class DirectController(Controller):
    """The controller of one character, who walks as the keys or a stick push, and faces the pointer."""

    scheme = DIRECT.name
    driver_type = Driver

    def __init__(self, player: LocalPlayer, selected: str | None) -> None:
        super().__init__(player, selected)
        self.character = selected or ""
        self.driver = self.driver_type(player.game, self.character, player.notices.tell)
        following = FollowCamera(self._metres_high(player.selection.roster.get(self.character)))
        self.input = DirectInput(self.driver, player.viewer, following)

    def catch_up(self) -> None:
        self.input.catch_up()

    def binding(self, name: str, action: str) -> Run | None:
        return partial(self.input.press, name, action) if action in self.driver.actions else None

    def release(self, name: str) -> None:
        self.input.release(name)

    def let_go(self) -> None:
        self.input.let_go()

    def take_mouse(self, event: QMouseEvent, is_on_hud: bool) -> bool:
        self.player.device = "keys"
        self.input.point_at(event.position())
        return False

    def help_rows(self) -> list[HelpRow]:
        return character_rows(agent, self.keys, []) if (agent := self.driver.agent) else []

    def add_labels(self, view: Viewport, zoom: float) -> None:
        agent = self.driver.agent
        if agent and not (agent.is_aloft or agent.is_staggered or view.world.outcome) and way_over(agent):
            draw_prompt(view, agent, self.keys.prompt("jump", "Climb over"), zoom, side="below")

    def _metres_high(self, spec: AgentSpec | None) -> float:
        """How much is in view at the start."""
        return 21.0


def controller_for(spec: AgentSpec | None) -> type[Controller]:
    return next(kind for kind in _controllers() if kind.suits(spec))


def moving_keys(keys: Keyset) -> str:
    if keys.device == "pad":
        return "Left stick"
    ways = [keys.label(way) for way in ("up", "left", "down", "right")]
    if ways == ["Up", "Left", "Down", "Right"]:
        return "Arrows"
    return ("" if all(len(way) == 1 for way in ways) else " ").join(filter(None, ways))


def character_rows(agent: AgentView, keys: Keyset, more: list[HelpRow]) -> list[HelpRow]:
    """`more` comes after walking and aiming."""
    rows = [(moving_keys(keys), "Walk and aim")]
    if keys.has_mouse or keys.device == "pad":
        rows = [(moving_keys(keys), "Walk"), ("Mouse" if keys.has_mouse else "Right stick", "Aim")]
    rows += [*more, (keys.label("run"), "Run (hold)"), (keys.label("crouch"), "Crouch, or stand")]
    if can_leap(agent.spec):
        rows.append(
            (keys.label("jump"), "Jump, or climb over" if agent.spec.archetype.mantle_height else "Jump")
        )
    return rows


@cache
def _controllers() -> list[type[Controller]]:
    kinds: list[type[Controller]] = [*classes_of("player.controller", Controller), DirectController]
    return sorted(kinds, key=lambda kind: -kind.priority)
