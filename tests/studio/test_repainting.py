"""The window repaints only what has changed, and looks as if it had repainted everything."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from runtime.view.scene import Scene
from studio.editors.world.selection_marks import SelectionMarks
from tests.support.designer import RIGHT


class Spy(QObject):
    """A count of a widget's events of one type."""

    def __init__(self, widget, kind):
        super().__init__(widget)
        self._kind, self.count = kind, 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == self._kind
        return False


def on_screen(widget):
    QApplication.processEvents()
    window = widget.window()
    box = QRect(widget.mapTo(window, QPoint()), widget.size())
    shot = window.screen().grabWindow(window.winId(), *box.getRect())
    return shot.toImage().convertToFormat(QImage.Format.Format_RGB32)


def play(studio, frames):
    """As the session's timer would, and then the timeline's."""
    session = studio.window.context.session
    if not session.playing:
        session.play()
    session.held = True
    for _ in range(frames):
        session.run.advance()
    session.advanced.emit()
    studio.window.timeline.refresh()


def test_through_a_chase_what_is_on_the_screen_is_what_a_whole_repaint_gives(studio):
    timeline, view = studio.window.timeline, studio.view
    studio.click_world(studio.world.agents["gate"].at)
    studio.click_world((14.5, 19.5), RIGHT)
    for frames in (*[20] * 14, 1500, *[20] * 6):  # The axis scrolls from 1,800.
        play(studio, frames)
        shown, kept = [on_screen(timeline), on_screen(view)], (view._scene, view._selection)
        view._scene, view._selection = Scene(), SelectionMarks()
        view._scene.terrain = kept[0].terrain
        timeline.update()
        view.update()
        assert shown == [on_screen(timeline), on_screen(view)], studio.world.frame
        view._scene, view._selection = kept
    assert timeline.scale.first > 0 and len(timeline.lanes["gate"].stretches) > 1


def test_in_play_the_timelines_names_are_not_painted_again_nor_the_window_laid_out(studio):
    window = studio.window
    for _ in range(2):
        play(studio, 5)
        window.stats.refresh()
        on_screen(window)
    paints, lanes = (Spy(one, QEvent.Type.Paint) for one in (window.timeline.search_button, window.timeline))
    layouts, figures = Spy(window.stats.parent(), QEvent.Type.LayoutRequest), set()
    for _ in range(5):
        play(studio, 5)
        window.stats.refresh()
        on_screen(window)
        figures.add(tuple(one.text() for one in window.stats.figures))
    assert lanes.count >= 5 and len(figures) > 1 and paints.count == layouts.count == 0
