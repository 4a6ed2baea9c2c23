import math
import os
import re
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from runtime import open_project
from runtime.player.drawing.panels import BACK, WARM
from tests.support.designer import LEFT, PLAIN
from tests.support.gamer import SENTRY, SQUAD, yard
from tests.support.worlds import room


def test_space_runs_the_game_against_the_clock_and_pauses_it(gamer, qtbot):
    gamer.press("Space")
    qtbot.waitUntil(lambda: gamer.world.frame >= 5)
    gamer.click_button("Tactical pause")
    frame = gamer.world.frame
    qtbot.wait(60)
    assert gamer.world.frame == frame


def test_the_camera_moves_in_a_pause_and_stays_over_the_level(play, qtbot):
    gamer = play(yard(tiles=room(90, 70)))
    window, start = gamer.widget, gamer.widget.camera
    QTest.keyPress(window, Qt.Key.Key_D)
    qtbot.waitUntil(lambda: window.camera.x > start.x + 1)
    QTest.keyRelease(window, Qt.Key.Key_D)
    QTest.mouseMove(window, QPoint(300, window.height() - 2))
    qtbot.waitUntil(lambda: window.camera.y > start.y + 1)
    before = window.camera
    gamer.drag((before.x + 5, before.y), (before.x, before.y), Qt.MouseButton.MiddleButton)
    assert window.camera.x == pytest.approx(before.x + 5, abs=0.1)
    QTest.mouseClick(window, LEFT, PLAIN, gamer.layout.box("map").center().toPoint())
    assert math.dist((window.camera.x, window.camera.y), (45, 35)) < 1
    gamer.press("E")
    assert window.camera == start
    at = QPointF(600, 300)
    wheel = QWheelEvent(
        at, at, QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(window, wheel)
    assert window.camera.scale > start.scale and not gamer.world.history


def test_a_character_with_no_orders_is_steered_with_wasd(play):
    gamer = play(open_project("practice"))
    scout = gamer.controls.direct.driver.agent
    x, y = scout.at
    QTest.keyPress(gamer.widget, Qt.Key.Key_D)
    gamer.run(0.25)
    QTest.keyRelease(gamer.widget, Qt.Key.Key_D)
    gamer.run(0.5)
    assert scout.at == pytest.approx((x + 1, y), abs=0.2) and "Attack" not in gamer.buttons


def test_a_level_with_no_one_to_play_can_be_watched(play):
    gamer = play(yard([SENTRY], objective=None))
    gamer.click((5, 5))
    gamer.press("Tab", "Q", "E", "C", "1")
    assert not gamer.world.history and not gamer.portraits


@pytest.mark.parametrize("size", [(480, 360), (860, 520), (1366, 740)])
@pytest.mark.parametrize("extra", [0, 20])
def test_no_part_of_the_hud_overlaps_another_or_the_edge(play, size, extra):
    more = [{"id": f"u{index}", "archetype": "scout", "at": [2.5 + index, 13.5]} for index in range(extra)]
    gamer = play(yard([*SQUAD, *more, SENTRY]))
    gamer.widget.resize(*size)
    gamer.press("Q", "F1")
    QApplication.processEvents()
    layout = gamer.layout
    boxes = [
        layout.box("objective"),
        layout.box("help"),
        layout.box("map"),
        *gamer.portraits.values(),
        *(box for box, _ in layout.buttons),
    ]
    boxes = [box for box in boxes if box.isValid()]
    assert all(map(layout.view.contains, boxes)) and len(gamer.portraits) >= 3
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_play_gives_errors_as_other_commands_do(skulk, starter):
    for arguments, words in ((["nowhere"], "nowhere"), (["courtyard", "--level", "attic"], "attic")):
        status, _, error = skulk("play", *arguments)
        assert status == 2 and words in error
    next((starter / "trees").iterdir()).write_text("{")
    status, _, error = skulk("play", starter)
    assert status == 2 and "trees/" in error


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack a display.")
def test_play_says_when_there_is_no_display(skulk, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    status, _, error = skulk("play", "practice")
    assert status == 2 and "there is no display" in error


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack a display.")
def test_the_player_by_itself_says_so_too_and_loads_none_of_the_studio():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, "-X", "importtime", "-m", "runtime.player", "blank"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2 and "there is no display" in done.stderr
    assert not re.search(r"\| +(studio|PySide6)\b", done.stderr)


def test_the_window_has_an_icon_of_its_own(launch):
    picture = launch().window.windowIcon().pixmap(64).toImage()
    assert {BACK, WARM} <= {picture.pixelColor(x, 32).name() for x in range(64)}
