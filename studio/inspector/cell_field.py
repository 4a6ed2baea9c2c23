"""The widget of a field that holds a cell of one of a level's tilesets."""

from dataclasses import dataclass, field
from typing import Any

from PySide6.QtWidgets import QVBoxLayout

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report
from levels.art.cells import Cell
from levels.art.reading import code_of
from studio.documents.workspace import Workspace
from studio.inspector.fields import CompoundField
from studio.inspector.rows import Editor
from studio.look.theme import Look
from studio.media.cell_grid import CellChooser

_HEIGHT = 220


@dataclass(frozen=True)
class _Maker:
    """The maker of a `CellField`. Two for the same level are equal, so that a form keeps its widgets."""

    file: str
    workspace: Workspace = field(compare=False)

    def __call__(self, editor: Editor, look: Look) -> "CellField":
        return CellField(self.workspace, self.file, look)


def cell_editor(workspace: Workspace, file: str) -> Editor:
    return Editor("compound", widget=_Maker(file, workspace))


class CellField(CompoundField):
    """A level's tilesets, in which one cell is clicked."""

    def __init__(self, workspace: Workspace, file: str, look: Look) -> None:
        super().__init__()
        self._workspace, self._file, self.chooser = workspace, file, CellChooser(look)
        self._value: Any = None
        grid = self.chooser.grid
        grid.setSelectionMode(grid.SelectionMode.SingleSelection)
        grid.setFixedHeight(_HEIGHT)
        grid.picked.connect(self._commit)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 6, 0)
        layout.addWidget(self.chooser)
        self.setFocusProxy(grid)

    def show_value(self, value: Any) -> None:
        project = self._workspace.project
        if (level := project.level(asset_name(self._file), Report())) and level.art:
            self.chooser.show_tilesets(project, level.art.fields.tilesets)
            if value != self._value:
                code, self._value = code_of(str(value)), value
                self.chooser.select(Cell.of(code) if code else None)

    def _commit(self) -> None:
        if (block := self.chooser.grid.block) and block[0][0]:
            self.committed.emit(str(block[0][0]))
