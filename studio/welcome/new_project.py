"""File › New project."""

import os
import re
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from behaviours.assets.problems import BadInput
from runtime.project.creating import check_new_project, new_project
from studio.look.theme import Look
from studio.look.widgets import label, set_tone
from studio.welcome.cards import CardGrid
from studio.welcome.templates import TEMPLATES, example_entries, template_entries

_Button = QDialogButtonBox.StandardButton


class NewProjectDialog(QDialog):
    """The dialog that makes a project, as `skulk new` does. Once it is accepted, that is in `folder`."""

    def __init__(self, window: QWidget, look: Look, place: Path, template: str) -> None:
        super().__init__(window)
        self.setWindowTitle("New project")
        names = ("my-game" if number == 1 else f"my-game-{number}" for number in count(1))
        self.name = QLineEdit(next(name for name in names if not os.path.lexists(place / name)))
        self.place, self.browse = QLineEdit(str(place)), QPushButton("Choose…", autoDefault=False)
        self.templates = CardGrid(look)
        self.templates.setMinimumWidth(1130)  # Five across, so that it fits a small screen.
        games = [entry for entry in example_entries() if entry.source not in TEMPLATES]
        self.templates.show_entries([*template_entries(), *games])
        self._choice = QButtonGroup(self)
        for card in self.templates.cards.values():
            card.setCheckable(True)
            card.setChecked(card.entry.source == template)
            self._choice.addButton(card)
        self.status = label(wrap=True)
        self.status.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        self.make = buttons.button(_Button.Ok)
        self.make.setText("Create")
        grid = QGridLayout(self)
        grid.setSpacing(9)
        grid.addWidget(label("Start from", bold=True), 0, 0, 1, 3)
        grid.addWidget(self.templates, 1, 0, 1, 3)
        for row, (title, field) in enumerate((("Name", self.name), ("Place", self.place)), 2):
            grid.addWidget(label(title), row, 0)
            grid.addWidget(field, row, 1)
            field.setAccessibleName(title)
            field.textChanged.connect(self._review)
        grid.addWidget(self.browse, 3, 2)
        grid.addWidget(self.status, 4, 1, 1, 2)
        grid.addWidget(buttons, 5, 0, 1, 3)
        grid.setSizeConstraint(QGridLayout.SizeConstraint.SetFixedSize)
        self.browse.clicked.connect(self._browse)
        self.templates.chosen.connect(self._review)
        buttons.accepted.connect(self._create)
        buttons.rejected.connect(self.reject)
        self.name.setFocus()
        self.name.selectAll()
        self._review()

    @property
    def folder(self) -> Path:
        return Path(os.path.expanduser(self.place.text().strip()), self.name.text().strip())  # noqa: PTH111

    @property
    def template(self) -> str:
        return next(source for source, card in self.templates.cards.items() if card.isChecked())

    def _mistake(self) -> str:
        name = self.name.text().strip()
        if not name:
            return "Give the project a name."
        if found := re.search(r'[<>:"/\\|?*\x00-\x1f]', name):
            return f"The name is its folder's too, so it cannot have {found[0]!r} in it."
        if name.startswith(".") or name.endswith("."):
            return "The name is its folder's too, so it cannot start or end with a full stop."
        if not self.folder.is_absolute():
            return "Choose a place for it, or type a folder's whole path."
        try:
            check_new_project(self.folder, self.template)
        except BadInput as error:
            return str(error)
        return ""

    def _review(self) -> None:
        mistake = self._mistake()
        self.make.setEnabled(not mistake)
        self._say(mistake or f"It will be made in {self.folder}", bool(mistake))

    def _say(self, text: str, is_error: bool) -> None:
        self.status.setText(text)
        set_tone(self.status, "failure" if is_error else "dim")

    def _browse(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(
            self, "Choose where the project goes", self.place.text()
        ):
            self.place.setText(chosen)

    def _create(self) -> None:
        try:
            new_project(self.folder, self.template)
        except BadInput as error:
            self._say(str(error), True)
        else:
            self.accept()
