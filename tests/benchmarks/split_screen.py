"""How long a frame of `arena` with 12 bots takes to step, record and paint, in one view and in four."""

from time import perf_counter

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from runtime import open_project
from runtime.features.match.player.seating import Seating
from runtime.features.match.player.split_screen import SplitScreen
from runtime.features.match.player.terms import on_terms
from runtime.player.running.game import Game
from runtime.player.storage.options import Options
from runtime.recording.warm_up import kernel_steps

SIZE, FRAMES = (1920, 1080), 600


def timed(players):
    """Milliseconds for each frame. The players walk about and fire, and once fallen watch a survivor."""
    game = Game(on_terms(open_project("arena"), "arena", {"players": players, "bots": 12, "rounds": 21}))
    seating, image, times = Seating(), QImage(*SIZE, QImage.Format.Format_RGB32), []
    seating.fix(players)
    screen = SplitScreen(game, Options(), seating)
    screen.resize(*SIZE)
    screen.render(image)
    game.play()
    for frame in range(FRAMES):
        start = perf_counter()
        for seat, pane in enumerate(screen.panes if frame % 20 == 0 else ()):
            way = float(np.cos(frame / 70 + seat)), float(np.sin(frame / 70 + seat))
            pane.direct.tilt(way, way)
            pane.direct.press("pad:righttrigger", "ability_1")
        game.step()
        screen.render(image)
        times.append(1000 * (perf_counter() - start))
    game.play(False)
    return times


if __name__ == "__main__":
    app = QApplication([])
    for _, compile_some in kernel_steps():
        compile_some()
    print("| Views | Mean, ms | Median | 99th percentile | Worst |")
    for count in (1, 4):
        ms = timed(count)
        print(f"| {count} | {np.mean(ms):.1f} |", *(f"{np.percentile(ms, p):.1f} |" for p in (50, 99, 100)))
