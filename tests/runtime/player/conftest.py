import pytest

from runtime.player.modes import level_mode
from runtime.player.running import clock
from runtime.player.running.game import Game
from runtime.player.screens.play import PlayScreen
from runtime.player.storage.options import Options
from runtime.player.window import PlayerWindow
from tests.support.gamer import Gamer, yard
from tests.support.player import Player
from tests.support.virtual_pad import VirtualPad


@pytest.fixture
def play(qtbot):
    """Opens the player's screen by itself on a project, paused and with the list of controls put away."""

    def open_(project=None):
        window = PlayScreen(Game(project or yard()), Options())
        qtbot.addWidget(window)
        window.resize(1366, 740)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        gamer = Gamer(window, window.game)
        gamer.press("F1")
        return gamer

    return open_


@pytest.fixture
def gamer(play):
    return play()


@pytest.fixture
def launch(qtbot, monkeypatch):
    """Opens the whole player at its title, in place of the last one opened."""
    windows = []
    monkeypatch.setattr(level_mode, "_ENDING_DELAY", 0)
    monkeypatch.setattr(clock, "perf_counter", lambda: 0.0)  # Only the test moves the game on.

    def open_(project=None):
        for old in windows:
            old.close()
        windows.append(window := PlayerWindow(project or yard()))
        qtbot.addWidget(window)
        window.resize(1100, 700)
        window.show_title()
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Player(window)

    return open_


@pytest.fixture
def plug():
    """Plugs in a virtual pad."""
    pads = []
    yield lambda: pads.append(VirtualPad()) or pads[-1]
    for pad in pads:
        pad.unplug()
