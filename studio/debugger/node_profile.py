"""Entries, results and time for each node, over all agents."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from behaviours.assets.library import asset_name
from runtime.debugging.profile import PartId
from studio.documents.selection import Subject
from studio.look.table import Cell, Table
from studio.look.widgets import ShortLabel, chip, column, strip
from studio.panels.context import Context

# Each column's title, width and figure.
_COLUMNS = (
    ("Node", 0, "name"),
    ("Entries", 66, "entries"),
    ("Successes", 78, "successes"),
    ("Failures", 66, "failures"),
    ("Aborts", 60, "aborts"),
    ("Refusals", 68, "refusals"),
    ("Own ms", 68, "time"),
)


class NodeProfile(QWidget):
    """The panel that lists each node's entries, results and time, over all agents."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._analysis = context, context.analysis
        widths = {title: width for title, width, _ in _COLUMNS}
        self.table: Table[PartId] = Table(
            context.look, widths, self._cells, "Play, and each node that runs is listed."
        )
        self.table.setHeaderHidden(False)
        titles = self.table.header()
        titles.setSectionsClickable(True)
        titles.setSortIndicator(1, Qt.SortOrder.DescendingOrder)
        self._section = 1
        self.heat = chip("Heat on the tree", False)
        self.heat.setToolTip("Shade each card by the column that the table is sorted by")
        self._note = ShortLabel("dim")
        controls = strip(self._note, None, self.heat)
        column(self, self.table, controls)
        titles.sortIndicatorChanged.connect(self._sort)
        self.heat.toggled.connect(self._set_heat)
        self.table.chosen.connect(self._go_to)
        self._analysis.figures_changed.connect(self.refresh)

    @property
    def _figure(self) -> str:
        return _COLUMNS[self.table.header().sortIndicatorSection()][2]

    def showEvent(self, event: QShowEvent) -> None:
        self._analysis.profile(watched=True)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._analysis.profile(watched=False)

    def refresh(self) -> None:
        run = self._context.session.run
        is_timed = run is None or run.live is not None
        how = "Nodes are timed while this is open." if is_timed else "Only a run in the studio can be timed."
        self._note.setText(f"  {how}")
        if self.isVisible():
            counts, current = self._analysis.counts, self.table.current
            downwards = self.table.header().sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            parts = sorted(
                counts.figures if counts else (),
                key=lambda part: self._value(part, self._figure),
                reverse=downwards,
            )
            self.table.mark_title(self._section, "▾" if downwards else "▴")
            self.table.show_items(parts, parts.index(current) if current in parts else -1)

    def _sort(self, section: int, order: Qt.SortOrder) -> None:
        titles = self.table.header()
        if section != self._section and section and order == Qt.SortOrder.AscendingOrder:
            self._section = section
            titles.setSortIndicator(section, Qt.SortOrder.DescendingOrder)  # The largest is of most interest.
        self._section = section
        self._set_heat()

    def _set_heat(self) -> None:
        figure = "entries" if self._figure == "name" else self._figure
        self._analysis.profile(heat_by=figure if self.heat.isChecked() else "")

    def _value(self, part: PartId, figure: str) -> tuple[float, str]:
        counts = self._analysis.counts
        own = counts.figures.get(part) if counts else None
        if own is None or figure == "name":
            return 0, own.name if own else ""
        return self._analysis.stopwatch.seconds.get(part, 0) if figure == "time" else own.counts[figure], ""

    def _cells(self, part: PartId) -> list[Cell]:
        cells = [Cell(f"{self._value(part, 'name')[1]} · {asset_name(part[0])}")]
        for _, _, figure in _COLUMNS[1:]:
            amount = self._value(part, figure)[0]
            text = f"{1000 * amount:,.{2 if amount < 0.1 else 0}f}" if figure == "time" else _short(amount)
            cells.append(Cell(text if amount else "–", "text" if amount else "faint", is_figure=True))
        return cells

    def _go_to(self, part: PartId) -> None:
        if part[0] in self._context.workspace.project.documents:
            self._context.selection.inspect(Subject(part[0], part=part[1]))


def _short(count: float) -> str:
    return (
        f"{count / 1e6:.1f}M" if count >= 1e6 else f"{count / 1000:.0f}k" if count >= 10_000 else str(count)
    )
