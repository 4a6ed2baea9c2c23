"""The table of a sheet's animations, with a row for each pose and a column for each direction."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from runtime.looks.poses import DIRECTIONS, POSES
from runtime.looks.sheet import Sheet
from studio.look.theme import Look
from studio.look.widgets import tip

WAYS = ("", *DIRECTIONS)
_STRAIGHT = 5  # The columns before the diagonals.
_ARROWS = "↓←→↑↙↘↖↗"


class PoseTable(QTableWidget):
    """The frames of each pose in each direction. What stands in for those that have none is dim."""

    def __init__(self, look: Look) -> None:
        super().__init__(0, len(WAYS))
        self._look = look
        self.poses: list[str] = []
        self.setAccessibleName("Poses")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(24)
        self.verticalHeader().setMaximumWidth(130)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setMinimumSectionSize(34)
        for column, (way, text) in enumerate(zip(WAYS, ("Any", *_ARROWS), strict=True)):
            item = QTableWidgetItem(text)
            item.setToolTip(f"Facing {way.replace('_', ' and ')}" if way else "For every direction")
            self.setHorizontalHeaderItem(column, item)

    @property
    def current(self) -> tuple[str, str]:
        """The pose and the direction."""
        row, column = self.currentRow(), self.currentColumn()
        return (self.poses[row], WAYS[column]) if 0 <= row < len(self.poses) else ("idle", "")

    def go_to(self, pose: str, direction: str) -> None:
        self.setCurrentCell(self.poses.index(pose) if pose in self.poses else 0, WAYS.index(direction))

    def show_sheet(self, sheet: Sheet, others: Sequence[str], with_diagonals: bool) -> None:
        """`others` are poses to list besides the game's and the sheet's."""
        current, named = self.current, {sheet.own_name(pose) for pose in POSES}
        self.blockSignals(True)
        self.poses = list(
            dict.fromkeys((*POSES, *(one for one in (*sheet.clips, *others) if one not in named)))
        )
        self.setRowCount(len(self.poses))
        for row, pose in enumerate(self.poses):
            heading = QTableWidgetItem(pose.replace("_", " "))
            heading.setToolTip(tip(POSES[pose].when if pose in POSES else pose))
            self.setVerticalHeaderItem(row, heading)
            for column, way in enumerate(WAYS):
                self.setItem(row, column, self._item(sheet, pose, way))
        for column in range(_STRAIGHT, len(WAYS)):
            self.setColumnHidden(column, not with_diagonals)
        if self.current != current or self.currentRow() < 0:
            self.go_to(*current)
        self.blockSignals(False)

    def _item(self, sheet: Sheet, pose: str, way: str) -> QTableWidgetItem:
        ways, text = sheet.clips.get(sheet.own_name(pose) or "", {}), ""
        if way in ways:
            text = frames_text(ways[way].frames)
        elif not ways and not way:
            text = (sheet.stand_in(pose) or sheet.last_resort).replace("_", " ")
        elif way and ways and "" not in ways and sheet.clip(pose, DIRECTIONS[way])[1]:
            text = "mirror"
        item = QTableWidgetItem(text)
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        item.setForeground(self._look.colour("text" if way in ways else "dim"))
        item.setToolTip(tip(text and (f"Frames {text}" if way in ways else f"It has no frames, so: {text}")))
        return item


def frames_text(frames: Sequence[int]) -> str:
    """Such as "0–3, 7"."""
    runs = ([frame for _, frame in run] for _, run in groupby(enumerate(frames), lambda one: one[1] - one[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
