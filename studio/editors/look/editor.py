"""The look editor. It takes the tree editor's place while a look is selected."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QInputDialog, QMenu, QScrollArea, QSpinBox, QSplitter, QToolButton

from behaviours.assets.annotations import PICTURES
from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report
from runtime.looks.assets import LOOK
from runtime.looks.document import LONGEST_SIDE
from runtime.looks.poses import DIRECTIONS, pose_and_direction
from runtime.project.media import kind_of
from runtime.view.own_art import OwnArt, art_named
from runtime.view.pictures import picture_of
from studio.documents.changes import ABSENT, value_at
from studio.documents.look_edits import entry_of, found_frame_size, with_frames
from studio.editors.editor import AssetEditor
from studio.editors.look.pose_table import PoseTable
from studio.editors.look.preview import LookPreview
from studio.editors.look.sheet_view import SheetView
from studio.inspector.look_rows import can_set_up, set_up
from studio.look.widgets import (
    ShortLabel,
    chip,
    column,
    header,
    label,
    no_mnemonic,
    set_tone,
    strip,
    tab_bar,
    tip,
)
from studio.look.wording import marked_unsaved
from studio.panels.actions import Action, Groups, Submenu
from studio.panels.context import Context

_HINT = "Choose a pose below, then drag over its frames. Ctrl adds more."
# The orders in which sheets commonly have a row for each direction.
_ROW_ORDERS = (
    ("down", "left", "right", "up"),
    ("down", "up", "left", "right"),
    ("up", "left", "down", "right"),
    ("down", "right", "up"),
    ("down", "down_right", "right", "up_right", "up", "up_left", "left", "down_left"),
)


class LookEditor(AssetEditor):
    """The panel in which a look's picture is cut into frames, and they are given to poses."""

    name = "looks"
    manual = "art.md"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.file = ""
        self._art: OwnArt | None = None  # None unless it can be shown.
        self._uncut = QImage()  # Its picture, if that is one to cut on a grid.
        self._added: list[str] = []  # Poses that have a row, and no frames yet.
        look = context.look
        self.frames, self.poses, self.preview = SheetView(look), PoseTable(look), LookPreview(look)
        self.across, self.down = (self._count_box(name) for name in ("Columns", "Rows"))
        self.diagonals = chip("Diagonals", False, "Show all eight directions")
        self._title, self.hint, close = tab_bar(""), ShortLabel("dim"), chip("✕", hint="Back to the tree")
        self.hint.setContentsMargins(8, 3, 0, 3)
        self._actions = self._make_actions()
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(self.frames)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._grid = strip(
            label("Columns"), self.across, label("Rows"), self.down, self._chip("find_frames"), None
        )
        top = header(self._title, None, self.diagonals, self._rows_chip(), self._chip("add_pose"), close)
        column(self, top, self._grid, self._split(), header(self.hint)).setStretch(2, 1)
        self.setFocusProxy(self.poses)
        close.clicked.connect(lambda: context.selection.inspect(None))
        self.diagonals.clicked.connect(self._follow)
        self.poses.currentCellChanged.connect(self._show_animation)
        self.frames.chosen.connect(self._give_frames)
        self.frames.moved.connect(lambda at: self._scroll.ensureVisible(round(at.x()), round(at.y())))
        self.preview.anchored.connect(partial(self._set, "Move anchor", "anchor"))
        workspace = context.workspace
        for signal in (workspace.changed, workspace.saved, look.changed, context.selection.subject_changed):
            signal.connect(self._follow)

    def make_menus(self) -> dict[str, Groups]:
        action = Action(
            self,
            "Set up look",
            lambda: set_up(self._context, *self._subjects_look()),
            ["Ctrl+Alt+K"],
            why_not=self._why_no_set_up,
        )
        return {"Project": [{"set_up_look": action}, Submenu("Look", self._actions)]}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._actions["clear_frames"].trigger()
        else:
            super().keyPressEvent(event)

    def _make_actions(self) -> dict[str, Action]:
        action = partial(Action, self)
        actions = {
            "find_frames": action("Find frames", self._find_frames, why_not=self._why_no_grid),
            "add_pose": action("Add pose…", self._add_pose, ["Ins"], why_not=self._why_no_sheet),
            "clear_frames": action("Clear frames", lambda: self._give_frames([]), why_not=self._why_no_clear),
        }
        for one in actions.values():
            one.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        for order in _ROW_ORDERS:
            title = ", ".join(order) if len(order) < 8 else "eight, from down by way of right"
            run, why_not = partial(self._spread, order), partial(self._why_no_spread, order)
            actions[f"rows {title}"] = action(f"Rows face {title}", run, why_not=why_not)
        for widget in (self.poses, self.frames):
            widget.addActions(list(actions.values()))
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        return actions

    def _chip(self, name: str) -> QToolButton:
        button = chip("")
        button.setDefaultAction(self._actions[name])
        return button

    def _rows_chip(self) -> QToolButton:
        button = chip("Rows face", hint="Take the pose's other directions from the rows above and below")
        menu = QMenu(self, toolTipsVisible=True)
        menu.addActions([one for name, one in self._actions.items() if name.startswith("rows")])
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return button

    def _count_box(self, name: str) -> QSpinBox:
        box = QSpinBox(minimum=1, maximum=512)
        box.setKeyboardTracking(False)
        box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        box.setAccessibleName(name)
        box.setFixedWidth(48)
        box.valueChanged.connect(partial(self._cut, name == "Rows"))
        return box

    def _split(self) -> QSplitter:
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for widget in (self._scroll, self.preview, self.poses):
            splitter.addWidget(widget)
        splitter.setSizes([390, 270, 340])
        return splitter

    @property
    def _document(self) -> Document:
        return self._context.workspace.document(self.file)

    @property
    def _animation(self) -> tuple[str, str]:
        """The chosen pose, by the sheet's own name for it, and direction."""
        pose, direction = self.poses.current
        return (self._art and self._art.sheet.own_name(pose)) or pose, direction

    def _follow(self) -> None:
        subject, workspace = self._context.selection.subject, self._context.workspace
        project, was = workspace.project, self.file
        self.file = (
            subject.file if subject and LOOK.holds(subject.file) and subject.file in project.documents else ""
        )
        self.wanted.emit(bool(self.file))
        if not self.file:
            self._art, self._uncut = None, QImage()
            return
        report = Report()
        art = art_named(project, asset_name(self.file), report=report)
        self._art, path = None if art.is_placeholder else art, str(self._document.get("picture"))
        image, fault = picture_of(project, path) if kind_of(path) == PICTURES else (QImage(), "")
        self._uncut = QImage() if fault else image
        if self.file != was:
            self._added = []
            self.diagonals.setChecked(any("_" in way for ways in art.sheet.clips.values() for way in ways))
        self._title.setTabText(
            0, marked_unsaved(no_mnemonic(asset_name(self.file)), self.file in workspace.unsaved)
        )
        self._show_grid(art)
        self.poses.setEnabled(self._art is not None)
        self.poses.show_sheet(art.sheet, self._added, self.diagonals.isChecked())
        if self.file != was:
            self.poses.go_to("idle", next(iter(art.sheet.clips.get(art.sheet.own_name("idle") or "", [""]))))
        self.frames.advice = "Choose its picture in the inspector, or drop one on that field."
        self._say(*((str(report.problems[0]), "failure") if report.errors else (_HINT, "dim")))
        self._show_animation()

    def _say(self, text: str, tone: str) -> None:
        self.hint.setText(text)
        self.hint.setToolTip(tip(text))
        set_tone(self.hint, tone)

    def _show_grid(self, art: OwnArt) -> None:
        self._grid.setVisible(not self._uncut.isNull())
        for axis, box in enumerate((self.across, self.down)):
            box.blockSignals(True)
            box.setValue(len({frame.box[axis] for frame in art.sheet.frames}))
            box.blockSignals(False)

    def _show_animation(self) -> None:
        art, (pose, direction) = self._art, self._animation
        if art is None:
            self.frames.show_sheet(self._uncut, (), ())
            self.preview.play(None, "idle", 0)
        else:
            clip = art.sheet.clips.get(pose, {}).get(direction)
            self.frames.show_sheet(art.image, art.sheet.frames, clip.frames if clip else ())
            self.preview.play(art, self.poses.current[0], DIRECTIONS[direction or art.sheet.faces])
        for action in self._actions.values():
            action.refresh(self._context.look)

    def _set(self, text: str, field: str, value: object) -> None:
        self._context.workspace.set_value(text, self.file, (field,), value)

    def _cut(self, is_rows: bool, count: int) -> None:
        whole = [self._uncut.width(), self._uncut.height()]
        fields = self._art.fields if self._art else None
        margin, spacing = (fields.margin, fields.spacing) if fields else (0, 0)
        size = list((fields and fields.frame_size) or whole)
        size[is_rows] = max(1, (whole[is_rows] - margin + spacing) // count - spacing)
        self._set(
            "Cut frames",
            "frame_size",
            ABSENT if size == whole else [min(LONGEST_SIDE, side) for side in size],
        )
        self._follow()  # It may have changed nothing, as there may be no grid with just that many.

    def _find_frames(self) -> None:
        if size := found_frame_size(self._uncut):
            kept = {
                name: value for name, value in self._document.items() if name not in ("margin", "spacing")
            }
            self._context.workspace.edit("Find frames", {self.file: kept | {"frame_size": size}})
        else:
            self._say("No even grid with clear gaps was found. Give the columns and rows.", "running")

    def _give_frames(self, frames: Sequence[int], gesture: Hashable = None) -> None:
        self._give({self._animation[1]: frames}, gesture)

    def _give(self, by_direction: Mapping[str, Sequence[int]], gesture: Hashable = None) -> None:
        document = with_frames(self._document, self._animation[0], by_direction)
        self._context.workspace.edit("Choose frames", {self.file: document}, gesture)

    def _spread_over(self, order: Sequence[str]) -> dict[str, list[int]]:
        """The chosen frames are the row of their direction, or else the first row."""
        direction, frames, columns = self._animation[1], self.frames.playing, self.frames.columns
        own = order.index(direction) if direction in order else 0
        return {way: [frame + (row - own) * columns for frame in frames] for row, way in enumerate(order)}

    def _spread(self, order: Sequence[str]) -> None:
        if any("_" in way for way in order):
            self.diagonals.setChecked(True)
        rows, direction = self._spread_over(order), self._animation[1]
        self._give({direction: [], **rows})
        self.poses.go_to(self.poses.current[0], direction if direction in order else order[0])

    def _add_pose(self) -> None:
        typed, is_taken = QInputDialog.getText(self, "Add pose", "Its name, such as that of an ability:")
        pose, direction = pose_and_direction(typed)
        if is_taken and pose:
            self._added.append(pose)
            self._follow()
            self.poses.go_to(pose, direction)

    def _subjects_look(self) -> tuple[str, Callable[[str], None] | None]:
        """The selected picture; or the look that what is selected has, and how to change that."""
        subject, workspace = self._context.selection.subject, self._context.workspace
        if subject is None or self._context.workspace.project.media_kind(subject.file):
            return subject.file if subject else "", None
        place = *subject.place, "look"
        look = value_at(workspace.document(subject.file), place)
        return str(look), partial(workspace.set_value, "Change look", subject.file, place)

    def _why_no_set_up(self) -> str:
        can = can_set_up(self._context, self._subjects_look()[0])
        return "" if can else "select a picture, or something whose own look is one"

    def _why_no_sheet(self) -> str:
        return "" if self._art else "open a look that has a picture first"

    def _why_no_grid(self) -> str:
        return "open a look whose picture is cut on a grid first" if self._uncut.isNull() else ""

    def _why_no_clear(self) -> str:
        is_own = self.file and entry_of(self._document, *self._animation)
        return self._why_no_sheet() or ("" if is_own else "the look's file gives this pose no frames")

    def _why_no_spread(self, order: Sequence[str]) -> str:
        if (why := self._why_no_grid() or self._why_no_sheet()) or not self._art:
            return why
        if not (frames := [frame for row in self._spread_over(order).values() for frame in row]):
            return "choose the frames of one direction first"
        return (
            ""
            if min(frames) >= 0 and max(frames) < len(self._art.sheet.frames)
            else "the sheet has too few rows"
        )
