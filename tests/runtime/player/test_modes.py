"""The player finds what features declare, and loads a game mode only for a game that needs it."""

import subprocess
import sys

from PySide6.QtCore import Qt

from runtime.player.controls.direct_controller import DirectController
from tests.support.gamer import field

_PLAY = """
import sys
from PySide6.QtWidgets import QApplication
from runtime import open_project
from runtime.player.window import PlayerWindow

app, window = QApplication([]), PlayerWindow(open_project("duel"))
window.show_title()
window.start(window.project.level_name())
window.tick()
window.grab()
window.close()
print(*sys.modules)
"""


def test_a_game_loads_no_mode_but_its_own():
    done = subprocess.run([sys.executable, "-c", _PLAY], capture_output=True, text=True, check=True)
    loaded = {name.removeprefix("runtime.features.") for name in done.stdout.split()}
    assert {"combat.player.controller", "match.player.modes", "rpg.player.modes"} <= loaded
    assert not loaded & {
        "match.player.lobby",
        "match.player.split_screen",
        "rpg.player.screen",
        "rpg.player.sheets",
    }


def test_a_character_walks_with_no_features_controller_or_hud_part(launch, monkeypatch):
    monkeypatch.setattr("runtime.player.controls.direct_controller._controllers", lambda: [DirectController])
    monkeypatch.setattr("runtime.player.hud.hud._part_types", list)
    player = launch(field("duel", [{"id": "hero", "archetype": "swordsman", "at": [30.5, 20.5]}]))
    player.choose("Play")
    player.hold(Qt.Key.Key_D, 0.5)
    screen = player.window.showing
    screen.repaint()
    assert player.world.agents["hero"].at[0] > 31.5
    assert set(screen.controls.hud.layout.boxes) == {"help", "map"}
    assert [does for _, does in screen.controls.hud.help_rows()][:3] == ["Walk", "Aim", "Run (hold)"]
