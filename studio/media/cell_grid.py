"""The cells of a level's tilesets, laid out for choosing."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from levels.art.cells import KEYS, Cell
from levels.art.fields import Tileset
from runtime.project.project import Project
from runtime.view.colours import tinted
from runtime.view.pictures import picture_of
from runtime.view.pixels import image_over
from runtime.view.tileset_cells import CellPictures, cells_of
from studio.look.theme import Look
from studio.look.widgets import Choice, column, draw_advice

_Index = QModelIndex | QPersistentModelIndex
_SIDES = (24, 48)  # Pixels, the least and the most for a cell.
_COLUMNS = 5  # For cells that each have their own picture.


def tileset_titles(tilesets: Mapping[str, Tileset]) -> dict[str, str]:
    """Their keys, by titles that all differ."""
    names = {key: one.name or one.picture.rpartition("/")[2] for key, one in tilesets.items() if key in KEYS}
    is_unique = len(set(names.values()) - {""}) == len(names)
    return {name if is_unique else f"{name} ({key})".strip(): key for key, name in names.items()}


def draw_cell(painter: QPainter, box: QRect, cells: CellPictures, cell: Cell) -> None:
    """As large as fits."""
    height, width = cells.whole(cell.code, None).shape
    place = QRect(box.topLeft(), QSize(width, height).scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(box.center())
    size = (place.size() * painter.device().devicePixelRatioF()).expandedTo(QSize(1, 1))
    painter.drawImage(place, image_over(cells.scaled(cell.code, None, size.width(), size.height())))


class _Numbers(QAbstractTableModel):
    """The numbers of a tileset's cells, in rows."""

    numbers: Sequence[int] = ()
    columns = 1

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return math.ceil(len(self.numbers) / self.columns)

    def columnCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return self.columns

    def number(self, row: int, column: int) -> int | None:
        place = row * self.columns + column
        return self.numbers[place] if 0 <= place < len(self.numbers) else None

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        number = self.number(index.row(), index.column())
        is_told = role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole)
        return f"Cell {number}" if is_told and number is not None else None


class CellGrid(QTableView):
    """One tileset's cells as they lie in its picture. A drag, or Shift with the arrows, selects a block."""

    picked = Signal()  # By the user.

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._numbers, self.key = look, _Numbers(self), ""
        self._shown: object = None
        self._cells: CellPictures | None = None
        self.advice = ""  # For when there is no tileset.
        self.setModel(self._numbers)
        self.setItemDelegate(_Painting(self))
        self.setAccessibleName("Cells")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)

    @property
    def block(self) -> list[list[Cell | None]]:
        """The selected cells, in rows."""
        if not (ranges := self.selectionModel().selection().toList()):
            return []
        rows, columns = (
            range(ranges[0].top(), ranges[0].bottom() + 1),
            range(ranges[0].left(), ranges[0].right() + 1),
        )
        return [[self._cell(row, column) for column in columns] for row in rows]

    def show_tileset(self, project: Project, key: str, tileset: Tileset | None) -> None:
        if self._shown == (shown := (project.media, key, tileset)):
            return
        self._numbers.beginResetModel()
        self._shown, self.key, self._cells, self._numbers.numbers = shown, key, None, ()
        if tileset:
            image, self._cells = (
                picture_of(project, tileset.picture).image,
                CellPictures({key: tileset}, project),
            )
            across = tileset.cells_in(image.width(), image.height())[0] if tileset.picture else _COLUMNS
            self._numbers.numbers, self._numbers.columns = cells_of(project, tileset), max(1, across)
        self._numbers.endResetModel()
        self._fit()

    def select(self, number: int) -> None:
        if number in self._numbers.numbers:
            place = self._numbers.numbers.index(number)
            index = self._numbers.index(*divmod(place, self._numbers.columns))
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def draw(self, painter: QPainter, box: QRect, index: _Index, is_selected: bool) -> None:
        if self._cells and (cell := self._cell(index.row(), index.column())):
            box = box.adjusted(0, 0, -1, -1)
            painter.fillRect(box, self._look.colour("line"))
            draw_cell(painter, box, self._cells, cell)
            if is_selected:
                painter.setPen(QPen(self._look.colour("accent"), 2, j=Qt.PenJoinStyle.MiterJoin))
                painter.setBrush(tinted(self._look.theme.accent, 50))
                painter.drawRect(box.adjusted(1, 1, -1, -1))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._numbers.numbers:
            with QPainter(self.viewport()) as painter:
                trouble = "Its picture is missing, or is smaller than a cell."
                draw_advice(painter, self.viewport(), trouble if self._cells else self.advice)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.block
        super().keyPressEvent(event)
        if self.block != before or event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.picked.emit()

    def _cell(self, row: int, column: int) -> Cell | None:
        number = self._numbers.number(row, column)
        return None if number is None else Cell(self.key, number)

    def _fit(self) -> None:
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        side = min(max(room // self._numbers.columns, _SIDES[0]), _SIDES[1])
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setDefaultSectionSize(side)


class CellChooser(QWidget):
    """A choice among a level's tilesets, over the grid of the chosen one."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.tileset, self.grid, self.row = Choice(), CellGrid(look), QHBoxLayout()
        self._project: Project | None = None
        self._tilesets: Mapping[str, Tileset] = {}
        self.tileset.setAccessibleName("Tileset")
        self.tileset.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.tileset.textActivated.connect(lambda title: self._show(tileset_titles(self._tilesets)[title]))
        self.row.setContentsMargins(3, 3, 3, 3)
        self.row.addWidget(self.tileset)
        column(self, self.grid).insertLayout(0, self.row)

    def show_tilesets(self, project: Project, tilesets: Mapping[str, Tileset]) -> None:
        self._project, self._tilesets = project, tilesets
        self._show(self.grid.key)

    def select(self, cell: Cell | None) -> None:
        self.grid.clearSelection()
        if cell and cell.tileset in self._tilesets:
            self._show(cell.tileset)
            self.grid.select(cell.number)

    def _show(self, key: str) -> None:
        titles = {own: title for title, own in tileset_titles(self._tilesets).items()}
        key = key if key in titles else next(iter(titles), "")
        self.tileset.offer(list(titles.values()), titles.get(key, ""))
        self.tileset.setEnabled(bool(titles))
        if self._project:
            self.grid.show_tileset(self._project, key, self._tilesets.get(key))


class _Painting(QStyledItemDelegate):
    """The delegate that lets the grid draw its cells."""

    def __init__(self, grid: CellGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        self._grid.draw(painter, option.rect, index, bool(option.state & QStyle.StateFlag.State_Selected))
