import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from runtime.player.drawing import zooming
from tests.support.designer import LEFT, PLAIN


def test_the_hud_grows_with_the_window_and_takes_clicks_where_it_is_drawn(gamer):
    def click(box):
        QTest.mouseClick(gamer.widget, LEFT, PLAIN, (box.center() * 1.375).toPoint())

    gamer.widget.resize(1920, 1080)
    layout = gamer.layout
    assert layout.view.width() * 1.375 == pytest.approx(1920, abs=1)
    click(gamer.portraits["rifleman"])
    click(next(box for box, button in gamer.layout.buttons if button.title == "Grenade"))
    assert (gamer.selected, gamer.controls.controller.aiming) == (["rifleman"], "grenade")
    assert not gamer.world.history


@pytest.mark.parametrize("ratio", [1, 2])
def test_a_zoomed_stamp_is_drawn_at_the_screens_fineness(qapp, ratio):
    def draw_hairline(painter, box):
        painter.fillRect(QRectF(0, 0, 1 / (1.5 * ratio), box.height()), Qt.GlobalColor.white)

    screen = QImage(60, 60, QImage.Format.Format_RGB32)
    screen.setDevicePixelRatio(ratio)
    screen.fill(Qt.GlobalColor.black)
    with QPainter(screen) as painter, zooming.zoomed(painter, 1.5):
        zooming.stamp(painter, QRectF(4.1, 0, 7, 10), draw_hairline)
    lit = {x: shade for x in range(60) if (shade := screen.pixelColor(x, 5).red())}
    assert lit == {6 * ratio: 255}
