"""A level that plays itself behind the title, under a drifting camera."""

import math
from time import monotonic

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from runtime.player.running.game import Game
from runtime.player.screens.overlays import shown_overlays
from runtime.player.screens.screen import Screen
from runtime.player.storage.options import Options
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.scene import Scene

_METRES_HIGH = 19
_DRIFT = 0.9  # Metres a second, at most.
_UNDER_THE_MENU = 0.24  # Of the view's width: how far past the level's left side it may look.


class Backdrop(Screen):
    """The screen behind the title menu, on which a level plays itself."""

    is_played = False

    def __init__(self, game: Game, options: Options, window: QWidget | None = None) -> None:
        super().__init__(game, options, window)
        self._scene, self._began = Scene(), monotonic()
        game.advanced.connect(self._on_advance)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, self.game.between_steps() as world:
            self._scene.paint(painter, world, self._camera(), DARK, (*shown_overlays("title"), *self.detail))

    def _camera(self) -> Camera:
        grid, width, height = self.game.world.grid, self.width(), self.height()
        spare = _UNDER_THE_MENU * width
        scale = min(90.0, max(height / _METRES_HIGH, height / grid.rows, (width - spare) / grid.columns))
        columns, seconds = grid.columns + spare / scale, monotonic() - self._began

        def drifted(metres: float, pixels: int, pace: float) -> float:
            play = min(max(0.0, metres - pixels / scale) / 2, 20)
            return metres / 2 + play * math.sin(seconds * pace * _DRIFT / max(play, 6))

        x = drifted(columns, width, 1) - spare / scale
        return Camera(width, height, x, drifted(grid.rows, height, 0.6), scale)

    def _on_advance(self) -> None:
        if self.game.world.outcome and not self.game.playing and self.isVisible():
            self.game.restart()
            self.game.play()
        self.update()
