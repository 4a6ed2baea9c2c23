"""The palette of what the level tools put down."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPen, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QLabel,
    QListView,
    QListWidget,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from levels.tiles import free_symbols
from runtime.view.colours import tinted
from runtime.view.lettering import font_of
from studio.documents.level_motion import Turn
from studio.documents.level_state import AGENT, ERASE_CELLS, PAINT_CELLS, STAMPS, THING, TILE
from studio.documents.selection import Subject
from studio.documents.stamp_text import check_stamp
from studio.editors.world.editing.open_level import OpenLevel
from studio.editors.world.editing.stamp_picture import StampPicture
from studio.editors.world.panels.swatches import Swatch, swatches_of
from studio.editors.world.panels.tilesets import TilesetPage
from studio.look.widgets import action_button, column, draw_advice, strip, tab_bar, tip
from studio.panels.actions import Action
from studio.panels.context import Context

_ART = "Art"
_GROUPS = (TILE, AGENT, THING, STAMPS, _ART)
_SIDES = {STAMPS: 60}
_SIDE, _NAME, _MARK = 38, 16, 12
_ADVICE = {
    STAMPS: "Select a part of a level, and choose Level › Keep as stamp.",
}


class PalettePanel(QWidget):
    """The panel of swatches: kinds of tile and ground, archetypes, kinds of thing, and stamps."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.tabs, self.swatches, self._about = (
            tab_bar(*_GROUPS),
            _Swatches(context),
            _About(),
        )
        self.tabs.setStyleSheet("QTabBar::tab { margin: 0 4px; }")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.new_tile = Action(
            self,
            "New kind of tile",
            self._add_tile,
            ["Shift+N"],
            ("plus", "text"),
            lambda: OpenLevel(context).why_no_drawing(),
        )
        self._edit = Action(
            self, "Edit this swatch", self._open_form, icon=("pencil", "text"), why_not=self._why_no_form
        )
        self.art = TilesetPage(context)
        self.art.hide()
        self._foot = strip(self._about, action_button(self._edit), action_button(self.new_tile))
        column(self, self.tabs, self.swatches, self._foot, self.art)
        self.tabs.currentChanged.connect(self._refresh)
        self.swatches.itemClicked.connect(self._choose)
        self.swatches.itemActivated.connect(self._choose)
        self.swatches.itemDoubleClicked.connect(self._edit.trigger)
        self.swatches.currentRowChanged.connect(self._describe)
        self.setFocusProxy(self.swatches)
        context.level.chosen.connect(self._follow_choice)
        context.level.group_used.connect(self._follow_choice)
        for signal in (context.session.restarted, context.workspace.checked, context.look.changed):
            signal.connect(self._refresh)

    @property
    def _group(self) -> str:
        return _GROUPS[self.tabs.currentIndex()]

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        context, world = self._context, self._context.session.snapshot
        is_art = self._group == _ART
        for widget in (self.swatches, self._foot, self.art):
            widget.setVisible(is_art == (widget is self.art))
        self.setFocusProxy(self.art if is_art else self.swatches)
        if is_art:
            self.art.refresh()
        elif self.isVisible():
            found = (
                swatches_of(self._group, context.workspace.project, world)
                if world and world.has_level
                else ()
            )
            self.swatches.offer(self._group, list(found))
            self._describe()

    def _follow_choice(self, group: str) -> None:
        if group == TILE and self._context.level.swatches.get(TILE) in (PAINT_CELLS, ERASE_CELLS):
            group = _ART
        if group in _GROUPS:
            self.tabs.setCurrentIndex(_GROUPS.index(group))
            self._refresh()

    def _describe(self) -> None:
        own = self.swatches.current
        self._about.show_text(own.about if own else "")
        self._edit.refresh(self._context.look)
        self.new_tile.refresh(self._context.look)

    def _choose(self) -> None:
        if own := self.swatches.current:
            self._context.level.choose(self._group, own.option)

    def _why_no_form(self) -> str:
        own = self.swatches.current
        return "choose a swatch first" if own is None else "" if own.form else f"{own.name} has no settings"

    def _open_form(self) -> None:
        if (own := self.swatches.current) and own.form:
            self._context.selection.inspect(Subject(*own.form))

    def _add_tile(self) -> None:
        context, level = self._context, OpenLevel(self._context)
        with level.refusing(self.new_tile.title):
            level.edit()
            symbol = next(free_symbols(level.compiled.grid.legend if level.compiled else ()))
            context.workspace.set_value(
                "Add kind of tile", level.file, ("legend", symbol), {"name": f"tile {symbol}"}
            )
            context.edits.pass_on()
            context.level.choose(TILE, symbol)
            context.selection.inspect(Subject(level.file, ("legend", symbol)))


class _About(QLabel):
    """Two lines about the chosen swatch. What does not fit is left to its tooltip."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._whole = ""
        self.setProperty("tone", "dim")
        self.setContentsMargins(4, 0, 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_text(self._whole)

    def show_text(self, whole: str) -> None:
        self._whole, text, room = whole, whole, self.contentsRect()
        while (
            " " in text
            and self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, text).height() > room.height()
        ):
            text = text.rpartition(" ")[0].rstrip(",.;") + "…"
        self.setText(text)
        self.setToolTip(tip(whole))


class _Swatches(QListWidget):
    """The grid of one group's swatches. Each is drawn when it first comes into view."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self._context, self._group = context, TILE
        self.offered: list[Swatch] = []
        self._images: dict[int, QImage] = {}
        self._drawn_for: tuple[object, ...] = ()
        self.setAccessibleName("Swatches")
        self.setMovement(QListView.Movement.Static)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Painting(self))

    @property
    def current(self) -> Swatch | None:
        return self.offered[self.currentRow()] if 0 <= self.currentRow() < len(self.offered) else None

    @property
    def side(self) -> int:
        return _SIDES.get(self._group, _SIDE)

    def offer(self, group: str, swatches: list[Swatch]) -> None:
        context = self._context
        project = context.workspace.project
        archetypes = [own for file, own in project.documents.items() if file.startswith("archetypes/")]
        if (drawn_for := (swatches, archetypes, project.media, context.look.theme)) != self._drawn_for:
            self._drawn_for, self._images = drawn_for, {}
        is_same_list = group == self._group and [one.name for one in swatches] == [
            one.name for one in self.offered
        ]
        self._group, self.offered = group, swatches
        if not is_same_list:  # Or else it stays scrolled as it is.
            self.clear()
            self.setGridSize(QSize(self.side + 18, self.side + _NAME + 8))
            self.addItems([swatch.name for swatch in swatches])
        for row, swatch in enumerate(swatches):
            self.item(row).setToolTip(tip(f"{swatch.name}\n{swatch.about}"))
        options = [swatch.option for swatch in swatches]
        if (chosen := context.level.swatches.get(group)) in options or self.currentRow() < 0:
            self.setCurrentRow(options.index(chosen) if chosen in options else 0)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.offered:
            with QPainter(self.viewport()) as painter:
                draw_advice(painter, self.viewport(), _ADVICE.get(self._group, "No level is open."))

    def draw(self, painter: QPainter, cell: QRect, row: int, is_chosen: bool) -> None:
        look, swatch, side = self._context.look, self.offered[row], self.side
        box = QRect(cell.center().x() - side // 2 + 1, cell.top() + 4, side, side)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(look.colour("accent"), 1.5) if is_chosen else Qt.PenStyle.NoPen)
        painter.setBrush(look.colour("picked") if is_chosen else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(cell).adjusted(1, 1, -1, -1), 5, 5)
        painter.fillRect(box, look.theme.world.floor)
        if image := self._image(row):
            painter.drawImage(box, image)
            for index, mark in enumerate(swatch.marks):
                place = QRect(box.left() + 1 + index * _MARK, box.bottom() - _MARK, _MARK, _MARK)
                painter.fillRect(place, tinted(look.theme.deep, 215))
                look.draw_icon(painter, place, mark, "text")
        else:
            look.draw_icon(
                painter, box.adjusted(8, 8, -8, -8), next(iter(swatch.marks), "alert-circle"), "dim"
            )
        painter.setFont(font_of(11))
        painter.setPen(look.colour("text" if is_chosen else "dim"))
        name = painter.fontMetrics().elidedText(swatch.name, Qt.TextElideMode.ElideRight, cell.width() - 3)
        painter.drawText(
            QRect(cell.left(), box.bottom() + 1, cell.width(), _NAME), Qt.AlignmentFlag.AlignCenter, name
        )

    def _image(self, row: int) -> QImage | None:
        swatch, project, ratio = self.offered[row], self._context.workspace.project, self.devicePixelRatioF()
        if swatch.stamp and not (row in self._images and self._images[row].devicePixelRatio() == ratio):
            project = project.edited(swatch.files) if swatch.files else project
            try:
                check_stamp(project, swatch.stamp, "")
            except ValueError:
                return None
            colours = self._context.look.theme.world
            self._images[row] = StampPicture(project, swatch.stamp, Turn()).thumbnail(
                self.side, ratio, colours, swatch.metres
            )
        return self._images.get(row)


class _Painting(QStyledItemDelegate):
    """The delegate that lets the grid draw its swatches."""

    def __init__(self, swatches: _Swatches) -> None:
        super().__init__(swatches)
        self._swatches = swatches

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self._swatches.gridSize()

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        painter.save()
        self._swatches.draw(
            painter, option.rect, index.row(), bool(option.state & QStyle.StateFlag.State_Selected)
        )
        painter.restore()
