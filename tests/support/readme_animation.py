"""Makes the README's animation, of rewinding and asking why, by using the studio:

xvfb-run -s "-screen 0 1366x768x24" python -m tests.support.readme_animation
"""

import tempfile
from dataclasses import replace
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QPoint, QPointF, QRect, QSettings, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygon, QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDockWidget

from runtime import GoTo, open_project
from studio.window.main_window import MainWindow
from tests.support.designer import LEFT, PLAIN, Designer

FILE = Path(__file__).parents[2] / "docs" / "rewind.gif"
WIDTH, HEIGHT, CAPTION = 1190, 660, 44
PICTURE_MS = 80
ACCENT = QColor("#ffb84d")
ARROW = QPolygon([QPoint(*at) for at in ((0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16))])


class Film:
    """Pictures of a window, each with a caption and the mouse pointer, which a grab leaves out."""

    def __init__(self, window):
        self.window = window
        self.pictures, self.durations = [], []
        self.caption = ""
        self.pointer = None
        self.is_pressed = False

    def take(self, milliseconds=PICTURE_MS, outlined=None):
        QTest.qWait(400 if milliseconds > PICTURE_MS else 30)  # Some panels refresh at intervals.
        width = self.window.width()
        image = QImage(width, self.window.height() + CAPTION, QImage.Format.Format_RGBX8888)
        image.fill(ACCENT)
        with QPainter(image) as painter:
            painter.drawPixmap(0, CAPTION, self.window.grab())
            font = painter.font()
            font.setPixelSize(22)
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor("#15171c"))
            painter.drawText(QRect(0, 0, width, CAPTION), Qt.AlignmentFlag.AlignCenter, self.caption)
            painter.translate(0, CAPTION)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(ACCENT, 3))
            if outlined:
                area = QRect(outlined.mapTo(self.window, QPoint()), outlined.size())
                painter.drawRoundedRect(area.adjusted(2, 0, 0, 0), 6, 6)
            if self.is_pressed:
                painter.drawEllipse(self.pointer, 13, 13)
            if self.pointer:
                painter.setPen(QPen(QColor("black"), 1.5))
                painter.setBrush(QColor("white"))
                painter.drawPolygon(ARROW.translated(self.pointer))
        size = image.width(), image.height()
        self.pictures.append(Image.frombytes("RGBX", size, bytes(image.constBits())).convert("RGB"))
        self.durations.append(milliseconds)

    def glide(self, widget, to, pictures=8):
        """Moves the pointer to a point of the widget, and drags if the button is down."""
        start, end = QPointF(self.pointer or self.window.rect().center()), widget.mapTo(self.window, to)
        for index in range(1, pictures + 1):
            share = index / pictures
            self.pointer = (start + (QPointF(end) - start) * share * share * (3 - 2 * share)).toPoint()
            if self.is_pressed:
                QTest.mouseMove(widget, widget.mapFrom(self.window, self.pointer))
            self.take()

    def press(self, widget, is_down=True):
        act = QTest.mousePress if is_down else QTest.mouseRelease
        act(widget, LEFT, PLAIN, widget.mapFrom(self.window, self.pointer))
        self.is_pressed = is_down
        self.take(3 * PICTURE_MS)

    def save(self, file):
        """With one palette and no dithering, what stands still is stored once."""
        samples = self.pictures[::8]
        width, height = samples[0].size
        sheet = Image.new("RGB", (width, height * len(samples)))
        for index, picture in enumerate(samples):
            sheet.paste(picture, (0, index * height))
        palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
        first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in self.pictures)
        first.save(file, save_all=True, append_images=rest, duration=self.durations, loop=0, optimize=True)


def arrange(studio):
    """Only the panels that the story needs, so that it can be read at the width of a page."""
    window = studio.window
    for title in ("Inspector", "Frame stats", "Blackboard", "Senses", "Agents"):
        window.arranger.show(title, False)
    window.resize(WIDTH, HEIGHT)
    QTest.qWait(300)
    why_dock = next(dock for dock in window.findChildren(QDockWidget) if dock.isAncestorOf(window.why))
    window.resizeDocks([why_dock], [330], Qt.Orientation.Horizontal)
    QApplication.processEvents()
    window.centralWidget().setSizes([410, 440, 0])
    window.context.selection.inspect(None)
    window.context.selection.watch("west")
    QTest.qWait(300)
    studio.canvas.fit()
    studio.view.look_through(replace(studio.view.camera, x=12.5, y=18.5, scale=25))


def rewind_and_ask_why(studio, film):
    session, window = studio.session, studio.window
    timeline, west = studio.bring_up("timeline"), studio.world.agents["west"]
    session.step(240)
    session.send(GoTo("scout", (14.5, 19.5)))
    session.step(30)

    film.caption = "A guard leaves his patrol, though he has seen nothing. Why?"
    left = None
    while left is None or studio.world.frame < left + 140:
        assert studio.world.frame < 1800, "the scene no longer plays out"
        session.step(6)
        left = left or (studio.world.frame if west.branch == "Search" else None)
        film.take()
    film.take(700)

    def on_ruler(frame):
        return QPoint(round(timeline.scale.x(frame)), 16)

    film.caption = "Drag the timeline to rewind"
    film.glide(timeline, on_ruler(studio.world.frame))
    film.press(timeline)
    film.glide(timeline, on_ruler(left + 12), 22)
    film.press(timeline, False)

    film.caption = "Why gives the chain of causes: another guard shouted"
    assert "shout" in studio.why()
    film.take(4500, outlined=window.why)

    film.caption = "Click a cause to go to it: the other guard had just seen the scout"
    why = window.why
    cause = why.document().find("gate saw scout")
    link = why.document().find("frame", cause, QTextDocument.FindFlag.FindBackward)
    link.movePosition(QTextCursor.MoveOperation.Left)
    film.glide(why.viewport(), why.cursorRect(link).center() + QPoint(20, 0))
    film.press(why.viewport())
    film.press(why.viewport(), False)
    assert window.context.selection.agent == "gate"
    film.pointer = None  # It would cover the answer.
    film.take(3500)


if __name__ == "__main__":
    app = QApplication([])
    app.setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        window = MainWindow(open_project("practice"), settings)
        window.arranger.use("debug")
        window.show()
        designer, film = Designer(window, None), Film(window)
        designer.refocus()
        arrange(designer)
        rewind_and_ask_why(designer, film)
        film.save(FILE)
        window.close()
