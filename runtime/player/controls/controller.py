"""What the mouse, the keys and a pad do in a level. A feature adds a way in its `player/controller.py`."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from behaviours.projects.specs import AgentSpec
from runtime.player.controls.buttons import HudButton
from runtime.player.controls.local_player import LocalPlayer
from runtime.player.inputs.bindings import Keyset, label_of
from runtime.view.colours import WorldColours
from runtime.view.viewport import Viewport

Run = Callable[[], object]
HelpRow = tuple[str, str]  # Inputs, and what they do. One with no inputs is left out.


def joined_row(*rows: HelpRow) -> HelpRow:
    """One row for several actions, of which it leaves out those that have no input."""
    bound = [row for row in rows if row[0]]
    words = " · ".join(does[:1].lower() + does[1:] for _, does in bound)
    return " · ".join(inputs for inputs, _ in bound), words[:1].upper() + words[1:]


def saving_row(keys: Keyset) -> HelpRow:
    save, load = keys.label("quick_save"), keys.label("quick_load")
    return joined_row((save, "Quicksave"), (load, "Load it" if save else "Load the quicksave"))


def key_range(labels: Iterable[str]) -> str:
    """The inputs of numbered actions, such as "1 … 6". It shortens only a run in which each has one."""
    labels = list(labels)
    bound = [label for label in labels if label]
    if len(bound) <= 3:
        return " ".join(bound)
    return f"{bound[0]} … {bound[-1]}" if labels[: len(bound)] == bound else f"{' '.join(bound[:3])} …"


def how_to_go_on(key: str) -> str:
    return f"Press {key} to go on" if key else "Go on with the button at the top right"


class Controller:
    """The base of a way of playing a level, such as moving one character by hand.

    The selected agent decides which is used. `is_on_hud` is whether the pointer is over the HUD.
    """

    scheme: ClassVar[str]
    priority: ClassVar[int] = 0  # Of those that suit an agent, the highest is used.
    character: str | None = None  # The id of whom it controls directly, alive or fallen.

    def __init__(self, player: LocalPlayer, selected: str | None) -> None:
        self.player = player

    @classmethod
    def suits(cls, spec: AgentSpec | None) -> bool:
        """It is given None in a level where the player has no agent."""
        return True

    @property
    def keys(self) -> Keyset:
        return Keyset(self.player.bindings, self.scheme, self.player.device)

    @property
    def pause_key(self) -> str:
        """Not Escape if there is another, since in the studio that leaves the game."""
        inputs = self.player.bindings.inputs(self.scheme, "pause", self.player.device)
        if inputs:
            return label_of(inputs[-1])
        return (
            "Esc" if self.player.open_menu and self.player.device == "keys" else ""
        )  # It cannot be rebound.

    def catch_up(self) -> None:
        """The world has changed, or an input has been handled."""

    def binding(self, name: str, action: str) -> Run | None:
        """What to do as this input goes down."""
        return None

    def shortcut(self, event: QKeyEvent, action: str, is_chord: bool) -> Run | None:
        """The same for a key with a modifier. In a chord, that is Ctrl, Alt or Meta, bound to nothing."""
        return None

    def release(self, name: str) -> None:
        """An input goes up."""

    def let_go(self) -> None:
        """They all do."""

    def cancelling(self) -> Run | None:
        """What Escape does, if it is in the middle of something."""
        return None

    def take_mouse(self, event: QMouseEvent, is_on_hud: bool) -> bool:
        """Returns whether it has dealt with the event. If not, the HUD or a binding gets it."""
        return False

    def cursor(self, pointer: QPointF) -> Qt.CursorShape:
        """Over the world."""
        return Qt.CursorShape.ArrowCursor

    def bar_buttons(self) -> list[list[HudButton]]:
        """In groups."""
        return []

    def help_rows(self) -> list[HelpRow]:
        return []

    def pause_button(self) -> HudButton:
        run = self.player.open_menu or self.player.toggle_pause
        return HudButton("Pause", "pause", "pause", "Stop the game for now.", run)

    def pause_words(self) -> tuple[str, str]:
        """A title and a line of advice."""
        return "PAUSED", how_to_go_on(self.pause_key)

    def paint_ground(self, painter: QPainter, colours: WorldColours, is_on_hud: bool) -> None:
        """Under the figures."""

    def add_labels(self, view: Viewport, zoom: float) -> None:
        """Adds its text in the world to `view.labels`. `zoom` is the HUD's."""

    def paint_under_hud(self, painter: QPainter, colours: WorldColours) -> None:
        """In pixels."""

    def paint_over_hud(self, painter: QPainter) -> None:
        """In pixels, unless the pointer is on the HUD."""
