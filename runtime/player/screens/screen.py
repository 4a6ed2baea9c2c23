"""What the window needs of a screen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from behaviours.keys.types import Point
from runtime.player.inputs.bindings import Device
from runtime.player.inputs.pads import Pad, PadEvent
from runtime.player.running.game import Game
from runtime.player.storage.options import Options


class Screen(QWidget):
    """The base class of the widgets that fill the player's window.

    It shows one game, which it owns. The window brings the menus, the pads and the sound.
    """

    is_played = True  # If not, its game makes no sound, and has no ending.
    asked_to_pause = Signal(str)  # With why, if the player did not ask.
    asked_to_record = Signal()
    asked_to_save = Signal()
    asked_to_load = Signal()
    sounded = Signal(str)  # With the name of an effect.

    def __init__(self, game: Game, options: Options, window: QWidget | None = None) -> None:
        super().__init__(window)
        if window:
            self.setGeometry(window.rect())
        self.game, self.options = game, options
        self.is_covered = False
        self.notices: Sequence[QWidget] = ()  # The window's, which lie over it while they are visible.
        game.setParent(self)
        game.eased.connect(self.update)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def device(self) -> Device:
        """What it was last played with."""
        return "keys"

    @property
    def ears(self) -> Sequence[Point]:
        """Where sounds are heard from."""
        raise NotImplementedError

    def cover(self, is_covered: bool) -> None:
        """Under a menu it takes no input, and has no HUD."""
        self.is_covered = is_covered
        self.update()

    def ask_window(self, action: str | None) -> bool:
        """Returns whether the action is one of the window's."""
        signals = {
            "save_recording": self.asked_to_record,
            "quick_save": self.asked_to_save,
            "quick_load": self.asked_to_load,
        }
        if action == "pause":
            self.asked_to_pause.emit("")
        elif action in signals:
            signals[action].emit()
        return action == "pause" or action in signals

    def take_pads(self, events: Sequence[PadEvent], pads: Sequence[Pad], seconds: float) -> None:
        """For each tick of the window, while it is not covered."""

    @property
    def detail(self) -> tuple[str, ...]:
        """The overlays that give a scene the chosen detail, and hide what is only for designers."""
        return ("unmarked", "plain") if self.options.chosen.detail == "low" else ("unmarked",)
