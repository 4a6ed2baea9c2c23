"""The widget of a field that names a picture, a sheet or a sound."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QDropEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy

from behaviours.assets.annotations import SOUNDS, MediaField
from behaviours.assets.problems import Problem
from runtime.project.media import kind_of
from studio.documents.workspace import Workspace
from studio.inspector.fields import CompoundField
from studio.inspector.rows import Editor
from studio.look.theme import Look
from studio.look.widgets import no_mnemonic, set_tone, tip
from studio.media.importing import Recipient, dropped_files, import_files, is_drop
from studio.media.listening import ListenButton
from studio.media.picker import MediaPicker
from studio.media.thumbnails import ICONS, thumbnail

_SIDE = 18


@dataclass(frozen=True)
class _Maker:
    """The maker of a `FileField`. Two for the same field are equal, so that its form keeps its widgets."""

    takes: MediaField
    none: tuple[Any, ...]
    workspace: Workspace = field(compare=False)

    def __call__(self, editor: Editor, look: Look) -> "FileField":
        blank = editor.prompt or ("none" if self.none else "choose…")
        return FileField(self.workspace, look, self.takes, self.none, blank)


def media_editor(workspace: Workspace, takes: MediaField, *none: Any) -> Editor:
    """`none` is the value that stands for no file, if the field can have none."""
    return Editor("media", widget=_Maker(takes, none, workspace))


class FileField(CompoundField):
    """A button that shows a field's file and opens the picker. A file can be dropped on it."""

    def __init__(
        self, workspace: Workspace, look: Look, takes: MediaField, none: tuple[Any, ...], blank: str
    ) -> None:
        super().__init__()
        self._workspace, self._look, self._takes, self._none = workspace, look, takes, none
        self._text, self._blank = "", blank
        self._pictured: object = None
        self.button, self.listen = QPushButton(), ListenButton(look)
        self.button.setObjectName("file_field")
        self.button.setIconSize(QSize(_SIDE, _SIDE))
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.button.clicked.connect(self.choose)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(1)
        row.addWidget(self.button, 1)
        row.addWidget(self.listen)
        self.setFocusProxy(self.button)
        self.setAcceptDrops(True)

    def show_value(self, value: Any) -> None:
        project = self._workspace.project
        self._text = text = "" if value is None else str(value)
        sound = project.media.get(text) if kind_of(text) == SOUNDS else None
        self.listen.offer(sound)
        self.listen.setVisible(sound is not None)
        if self._pictured != (pictured := (text, project, self._look.theme)):
            self._pictured = pictured
            self.button.setIcon(self._icon())
        self.button.setAccessibleName(self.accessibleName())
        self._fit_text()

    def show_problems(self, problems: Sequence[Problem]) -> None:
        set_tone(self.button, "failure" if problems else self.property("tone") if self._text else "dim")
        told = (self._text, *(one.message for one in problems), "Click to choose, or drop a file here.")
        self.button.setToolTip(tip("\n".join(filter(None, told))))

    def choose(self) -> None:
        picker = MediaPicker(self.window(), self._workspace, self._look, self._recipient, self._text)
        if self._none:
            picker.offer_none(lambda: self.committed.emit(self._none[0]))
        self.destroyed.connect(picker.reject)
        picker.open()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and (paths := dropped_files(event)):
            if not any(kind_of(f"art/{path.name}") in self._takes.kinds for path in paths):
                event.ignore()  # The window takes it.
            elif is_drop(event):
                QTimer.singleShot(
                    0, self, lambda: import_files(self.window(), self._workspace, paths, self._recipient)
                )
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.choose()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    @property
    def _recipient(self) -> Recipient:
        return Recipient(self.accessibleName(), self._takes, self.committed.emit)

    def _icon(self) -> QIcon:
        """A sound has its button instead."""
        if not self._text:
            return self._look.icon(ICONS[self._takes.kinds[0]], "dim")
        if SOUNDS in self._takes.kinds:
            return QIcon()
        return thumbnail(self._workspace.project, self._text, self._look, _SIDE, self.devicePixelRatioF())

    def _fit_text(self) -> None:
        name = posixpath.basename(self._text.replace("\\", "/")) or self._blank
        room = (
            self.width() - 16 - (0 if self.button.icon().isNull() and self.listen.isHidden() else _SIDE + 8)
        )
        self.button.setText(
            no_mnemonic(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room))
        )
