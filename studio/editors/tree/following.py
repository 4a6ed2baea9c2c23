"""Keeps the running branch in view."""

from time import monotonic

from PySide6.QtCore import QEasingCurve, QEvent, QObject, QPoint, QVariantAnimation
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from studio.editors.tree.cards import Card
from studio.editors.tree.view import TreeView
from studio.panels.context import Context

HOLD = 5.0  # Seconds for which the view stays where the user has put it.
_POINTING = 1.5  # Seconds for which it stays still under a moving mouse, which may be about to click.
_REST = 1.0  # Seconds between the starts of two glides, however quickly the branches change.
_MARGIN = 28


class Follower(QObject):
    """What scrolls one view to the watched agent's running node, when that is out of sight.

    While the game plays it waits for a user who is at work in the view. A step or a scrub moves it at once.
    """

    def __init__(self, context: Context, view: TreeView) -> None:
        super().__init__(view)
        self._context, self._view = context, view
        self._is_on = False
        self._held_until = 0.0
        self._left: list[str] | None = None  # What was running when the user last looked elsewhere.
        self._moment: object = None
        self._glided = QPoint()
        self._is_behind = False  # The run has moved during the glide.
        self._glide = QVariantAnimation(
            self, duration=350, easingCurve=QEasingCurve(QEasingCurve.Type.InOutCubic)
        )
        self._glide.valueChanged.connect(self._on_glide)
        self._glide.finished.connect(self._catch_up)
        view.viewport().installEventFilter(self)
        view.panned.connect(self._leave)
        view.rearranged.connect(self._jump)
        view.tree.selection_changed.connect(self._on_selection)
        context.workspace.changed.connect(self._on_selection)
        context.selection.agent_changed.connect(self._resume)
        context.watching.advanced.connect(self._on_advanced)

    def turn(self, on: bool) -> None:
        self._is_on = on
        self._glide.stop()
        self._resume()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.buttons():
            self._hold(HOLD)
        elif event.type() in (QEvent.Type.MouseMove, QEvent.Type.DragMove):
            self._held_until = max(self._held_until, monotonic() + _POINTING)
        return False

    def _hold(self, seconds: float) -> None:
        self._glide.stop()
        self._held_until = monotonic() + seconds

    def _leave(self) -> None:
        """It stays for a while, and after that until something else runs."""
        self._hold(HOLD)
        self._left = [card.node.key for card in self._view.running()]

    def _on_selection(self) -> None:
        if self._view.selected():
            self._leave()

    def _resume(self) -> None:
        self._held_until, self._left = 0.0, None
        self._follow()

    def _on_advanced(self) -> None:
        session, was = self._context.session, self._moment
        self._moment = session.run.moment if session.run else None
        if self._moment == was:
            return
        if not session.playing:
            self._resume()
        elif monotonic() >= self._held_until and not self._is_user_busy():
            self._follow()

    def _is_user_busy(self) -> bool:
        is_typing = (
            isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit) and self._view.selected()
        )
        return bool(is_typing or QApplication.activePopupWidget() or QApplication.mouseButtons())

    def _jump(self) -> None:
        self._glide.stop()
        if not self._view.selected() and (way := self._way()):
            self._view.scroll_by(way)

    def _follow(self) -> None:
        self._is_behind = self._glide.state() == QVariantAnimation.State.Running
        if not self._is_behind and (way := self._way()):
            self._hold(_REST)
            self._glided = QPoint()
            self._glide.blockSignals(True)
            self._glide.setStartValue(QPoint())
            self._glide.setEndValue(way)
            self._glide.start()
            self._glide.blockSignals(False)

    def _catch_up(self) -> None:
        if self._is_behind:
            self._follow()

    def _on_glide(self, reached: QPoint) -> None:
        step, self._glided = reached - self._glided, reached
        self._view.scroll_by(step)

    def _way(self) -> QPoint | None:
        """How far to scroll, if at all. It takes in what it can of other running nodes and those above."""
        view = self._view
        running = view.running() if self._is_on and view.isVisible() else []
        if not running or [card.node.key for card in running] == self._left:
            return None
        self._left, seen = None, view.seen
        area = view.box_of(running[0])
        others: list[Card] = running[1:8]
        for group in (others, running[0].path()[::-1]):
            if group is not others and view.scroll_to_show(area).isNull():
                return None
            for card in group:
                wider = area.united(view.box_of(card))
                if wider.width() <= seen.width() and wider.height() <= seen.height() - _MARGIN:
                    area = wider
        return view.scroll_to_show(area, _MARGIN)
