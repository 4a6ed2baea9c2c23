"""Shows the label of whatever the pointer is on, even if there was no room for it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from runtime.view.labels import LabelPlacer


class LabelHover(QObject):
    """An event filter that repaints a view when the pointer comes to another label's subject."""

    def __init__(self, view: QWidget, entity_at: Callable[[QPointF | None], object]) -> None:
        super().__init__(view)
        self._view, self._entity_at = view, entity_at
        self.pointer: QPointF | None = None
        self.labels: LabelPlacer | None = None  # Those of the latest paint.
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.MouseMove, QEvent.Type.Leave):
            before = self._under()
            self.pointer = event.position() if isinstance(event, QMouseEvent) else None
            if self._under() != before:
                self._view.update()
        return False

    def _under(self) -> object:
        return self._entity_at(self.pointer), self.labels and self.labels.pointed_at(self.pointer)
