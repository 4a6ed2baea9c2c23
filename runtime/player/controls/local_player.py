"""The state of one player's controls that outlasts a change of controller."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF

from runtime.player.controls.free_camera import FreeCamera, Viewer
from runtime.player.controls.notices import Notices
from runtime.player.controls.selection import Selection
from runtime.player.inputs.bindings import Bindings, Device
from runtime.player.running.game import Playable


class LocalPlayer:
    """The person at one view: their bindings, selection, pointer and notices."""

    def __init__(self, game: Playable, bindings: Bindings, viewer: Viewer, free_camera: FreeCamera) -> None:
        self.game, self.bindings, self.viewer, self.free_camera = game, bindings, viewer, free_camera
        self.device: Device = "keys"  # The one last used, whose inputs the screen names.
        self.pointer: QPointF | None = None
        self.selection, self.notices = Selection(game), Notices()
        self.open_menu: Callable[[], object] | None = None  # A window with a pause menu puts that here.
        self.inspect: Callable[[str], object] = lambda own: None  # For a click on someone else's agent.
        self.scrolls_at_edge = self.shows_help = False
        self.help_until = math.inf  # The frame at which the list of controls puts itself away.

    def toggle_pause(self) -> None:
        self.game.play(not self.game.playing)

    def toggle_help(self) -> None:
        self.shows_help, self.help_until = not self.shows_help, math.inf

    def play_again(self) -> None:
        self.game.restart()
        self.game.play()
