"""The dialog in which a picture or a sound is chosen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QDropEvent, QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLineEdit,
    QListView,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from behaviours.assets.annotations import SOUNDS
from runtime.lint.media import media_fault
from runtime.project.media import kind_of, normal_path
from studio.documents.workspace import Workspace
from studio.look.theme import Look
from studio.look.widgets import ShortLabel, draw_advice, set_tone, tip
from studio.look.wording import short_names
from studio.media.importing import Recipient, choose_files, dropped_files, import_files, is_drop
from studio.media.listening import ListenButton
from studio.media.thumbnails import facts_about, thumbnail

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_PICTURE_SIDE, _SOUND_SIDE = 64, 18
_CELL = QSize(116, 108)
_STEPS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Choices(QAbstractListModel):
    """The texts that a field can be given. A picture is decoded only when it comes into view."""

    def __init__(self, view: QListView, workspace: Workspace, look: Look) -> None:
        super().__init__(view)
        self._view, self._workspace, self._look = view, workspace, look
        self.texts: list[str] = []
        self._short: dict[str, str] = {}
        self.icons: dict[str, QIcon] = {}

    def show(self, texts: list[str]) -> None:
        self.beginResetModel()
        self.texts, self._short = texts, short_names(texts)
        self.endResetModel()

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.texts)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        text, view = self.texts[index.row()], self._view
        if role == _Role.DisplayRole:
            return self._short[text] if view.viewMode() == QListView.ViewMode.IconMode else text
        if role == _Role.SizeHintRole:
            return _CELL if view.viewMode() == QListView.ViewMode.IconMode else QSize(0, _SOUND_SIDE + 10)
        if role == _Role.DecorationRole:
            if text not in self.icons:
                side, ratio = view.iconSize().width(), view.devicePixelRatioF()
                self.icons[text] = thumbnail(self._workspace.project, text, self._look, side, ratio)
            return self.icons[text]
        return tip(text) if role == _Role.ToolTipRole else None


class _Gallery(QListView):
    """A list with a line of advice while it is empty."""

    advice = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                draw_advice(painter, self.viewport(), self.advice)


class MediaPicker(QDialog):
    """The dialog that gives a field one of the project's files, a built-in name, or a file from outside."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, look: Look, recipient: Recipient, current: str
    ) -> None:
        super().__init__(parent)
        self._workspace, self._recipient = workspace, recipient
        self._is_for_sounds = recipient.field.kinds == (SOUNDS,)
        self.setWindowTitle(f"Choose: {recipient.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.gallery = self._make_gallery()
        self.choices = _Choices(self.gallery, workspace, look)
        self.gallery.setModel(self.choices)
        self.facts, self.listen = ShortLabel("dim"), ListenButton(look, with_text=True)
        self.import_button = QPushButton("&Import…", autoDefault=False)
        self.import_button.setToolTip("Copy a file from outside into the project, and choose it")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.choose_button = buttons.addButton("Choose", QDialogButtonBox.ButtonRole.AcceptRole)
        self.choose_button.setDefault(True)
        self._lay_out(buttons)
        self.search.textChanged.connect(self._refill)
        self.search.installEventFilter(self)
        self.gallery.selectionModel().currentChanged.connect(self._describe)
        self.gallery.doubleClicked.connect(self.accept)
        self.import_button.clicked.connect(lambda: self._import(choose_files(self, recipient.field.kinds)))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        workspace.changed.connect(self._reload)
        self._refill()
        self.select(normal_path(current))

    @property
    def current(self) -> str:
        row = self.gallery.currentIndex().row()
        return self.choices.texts[row] if 0 <= row < len(self.choices.texts) else ""

    def select(self, text: str) -> None:
        """Or else the first."""
        texts = self.choices.texts
        self.gallery.setCurrentIndex(self.choices.index(texts.index(text) if text in texts else 0))
        self._describe()

    def offer_none(self, take_away: Callable[[], None]) -> None:
        self.none_button = button = QPushButton("&None", autoDefault=False)
        button.setToolTip("Use no file here")
        button.clicked.connect(self.reject)
        button.clicked.connect(take_away)
        self._foot.insertWidget(1, button)
        self.setTabOrder(self.import_button, button)

    def accept(self) -> None:
        if (text := self.current) and self.choose_button.isEnabled():
            super().accept()
            self._recipient.give(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While nothing is typed, the left and right arrows move in the gallery too."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        is_sideways = event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and not self.search.text()
        if is_step := is_sideways or event.key() in _STEPS:
            QApplication.sendEvent(self.gallery, event)
        return is_step

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and (paths := dropped_files(event)):
            if is_drop(event):
                QTimer.singleShot(0, self, lambda: self._import(paths))
            return True
        return super().event(event)

    def _make_gallery(self) -> _Gallery:
        gallery, side = _Gallery(), _SOUND_SIDE if self._is_for_sounds else _PICTURE_SIDE
        gallery.setObjectName("well")
        if not self._is_for_sounds:
            gallery.setViewMode(QListView.ViewMode.IconMode)
            gallery.setMovement(QListView.Movement.Static)
            gallery.setResizeMode(QListView.ResizeMode.Adjust)
        gallery.setIconSize(QSize(side, side))
        gallery.setUniformItemSizes(True)
        gallery.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        gallery.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        return gallery

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        rows, about, foot = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        self._foot = foot
        rows.addWidget(self.search)
        rows.addWidget(self.gallery)
        rows.addLayout(about)
        rows.addLayout(foot)
        about.addWidget(self.facts, 1)
        about.addWidget(self.listen)
        foot.addWidget(self.import_button)
        foot.addWidget(buttons)
        self.listen.setVisible(self._is_for_sounds)
        self.resize(QSize(480, 380) if self._is_for_sounds else QSize(5 * _CELL.width() + 56, 520))

    def _reload(self) -> None:
        self.choices.icons.clear()
        self._refill()

    def _refill(self) -> None:
        project, field, current = self._workspace.project, self._recipient.field, self.current
        assets = project.library.names(field.assets) if field.assets else []
        texts = list(dict.fromkeys((*assets, *project.media.names(*field.kinds), *field.built_in)))
        words = self.search.text().casefold().split()
        self.gallery.advice = (
            "Nothing has that name."
            if texts
            else "The project has none yet. Import a file, or drop one here."
        )
        self.choices.show([text for text in texts if all(word in text.casefold() for word in words)])
        self.select(current)

    def _describe(self) -> None:
        project, text = self._workspace.project, self.current
        fault = text and media_fault(project, text, self._recipient.field)
        is_file = text in project.media.files and not fault
        self.facts.setText(f"{text} · {facts_about(project, text)}" if is_file else fault or text)
        self.facts.setToolTip(tip(self.facts.text()))
        set_tone(self.facts, "failure" if fault else "dim")
        self.choose_button.setEnabled(bool(text) and not fault)
        self.listen.offer(project.media.get(text) if kind_of(text) == SOUNDS else None)

    def _import(self, sources: list[Path]) -> None:
        """One file is chosen at once. Of several, the user has yet to choose."""
        is_one = len({source.with_suffix("") for source in sources}) == 1
        paths, given = import_files(self, self._workspace, sources, self._recipient if is_one else None)
        if given:
            self.done(QDialog.DialogCode.Accepted)
        elif paths:
            self.search.clear()
            self.select(paths[0])
