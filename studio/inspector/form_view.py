"""The widgets of a form's rows."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QToolButton, QWidget

from behaviours.assets.problems import Place, Problem
from studio.inspector.code_field import CodeField
from studio.inspector.curve_field import CurveField
from studio.inspector.fields import ColourField, CompoundField, FlagField, TextField
from studio.inspector.pickers import ChoiceField, NamesField
from studio.inspector.preview import Preview
from studio.inspector.rows import Editor, Row
from studio.inspector.section_header import SectionHeader
from studio.inspector.sections import matches, summary_of
from studio.look.theme import Look
from studio.look.widgets import ShortLabel, label, no_mnemonic, set_tone, tip

Field = TextField | CodeField | FlagField | ChoiceField | NamesField | CurveField | Preview | CompoundField

_SHORT_TEXT = 14
_LONGEST_WORD = 13  # A label with a longer one is cut short, and not wrapped.


class FormView(QWidget):
    """The labels, fields and buttons of some rows. It can be filled again from any rows of the same shape."""

    refused = Signal(str)  # Why what was typed was not taken.
    fold_asked = Signal(str)  # A section's title.
    choosing = Signal(QWidget)  # Before what was chosen in that field is taken.

    def __init__(self, rows: list[Row], look: Look, name_of: Callable[[Row], str]) -> None:
        super().__init__()
        self.rows, self._look = rows, look
        self.fields: dict[int, Field] = {}
        self.labels: list[QLabel | SectionHeader] = []
        self.buttons: list[QToolButton] = []
        self.sections: dict[int, list[int]] = {-1: []}  # The rows under each heading, and those before any.
        self._is_retired, self._can_edit = False, True
        self._problems: Sequence[Problem] = ()
        self._hidden: set[int] = set()
        self._notes: dict[int, QLabel] = {}
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(4)
        for index, row in enumerate(rows):
            if row.editor.kind == "heading":
                self.sections[index] = []
            else:
                self.sections[next(reversed(self.sections))].append(index)
            self._add_row(index, row, name_of(row))
        grid.setColumnStretch(0, 9)
        grid.setColumnStretch(1, 11)
        grid.setColumnMinimumWidth(2, 22)

    def fill(self, rows: list[Row], problems: Sequence[Problem], can_edit: bool = True) -> None:
        """A row that is out of sight is left until it is shown."""
        self.rows, self._problems, self._can_edit = rows, problems, can_edit
        for index in range(len(rows)):
            if index not in self._hidden or isinstance(self.fields.get(index), CompoundField):
                self._fill_row(index)

    def show_rows(self, folded: Collection[str], search: str = "") -> bool:
        """While there is a search, whatever matches is shown, folded or not. Returns whether anything is."""
        rows, is_any = self.rows, False
        for heading, members in self.sections.items():
            title = rows[heading].label if heading >= 0 else ""
            is_folded = heading >= 0 and title in folded and not search
            found = {index for index in members if self._matches(index, search, title)}
            for index in members:
                self._show_row(index, index in found and not is_folded)
            is_any |= bool(found)
            if heading >= 0 and isinstance(header := self.labels[heading], SectionHeader):
                is_found = bool(found) or self._matches(heading, search, "")
                is_any |= is_found
                header.is_folded = is_folded if members else None
                header.summary = summary_of([rows[at] for at in members]) if is_folded else ""
                header.summary = str(rows[heading].value or header.summary)
                header.update()
                self._show_row(heading, is_found)
        return is_any

    def row_at(self, place: Place) -> int | None:
        """The row that holds that place most closely, or else the first within it."""
        rows = list(enumerate(self.rows))
        holding = [(-len(row.place), index) for index, row in rows if place[: len(row.place)] == row.place]
        within = (index for index, row in rows if place and row.place[: len(place)] == place)
        return min(holding)[1] if holding else next(within, None)

    def section_of(self, index: int) -> str:
        headings = (at for at, members in self.sections.items() if at >= 0 and index in (at, *members))
        return next((self.rows[at].label for at in headings), "")

    def commit_typing(self) -> None:
        for field in self.findChildren(QWidget):
            if isinstance(field, TextField | CodeField):
                field.commit()

    def retire(self) -> None:
        """Another takes its place. One of its widgets may be in the middle of the edit that led to that."""
        self._is_retired = True
        if (focused := self.focusWidget()) and focused.hasFocus():
            focused.clearFocus()  # Or Qt would pass the focus on, and scroll to wherever it went.
        self.hide()
        self.deleteLater()

    def _fill_row(self, index: int) -> None:
        rows, problems = self.rows, self._problems
        row, name, button = rows[index], self.labels[index], self.buttons[index]
        own = problems_within(problems, row.place)
        button.setEnabled(self._can_edit)
        if row.button:
            button.setIcon(self._look.icon(row.button.icon, "accent" if row.button.lit else "dim"))
            button.setToolTip(tip(row.button.tip))
            button.setAccessibleName(row.button.tip)
        told = [
            row.tip,
            f"In the file: {row.field}" if row.field else "",
            *(one.message for one in own[:3]),
        ]
        members = self.sections.get(index)
        summary = summary_of([rows[at] for at in members]) if members else ""
        name.setToolTip(tip("\n".join(filter(None, (row.label, *told, summary)))))
        if isinstance(name, SectionHeader):
            own += [one for at in self.sections[index] for one in problems_within(problems, rows[at].place)]
            name.tone = tone_of(own) or row.tone
            name.update()
        else:
            set_tone(name, tone_of(own))
        if note := self._notes.get(index):
            note.setText(row.no_effect)
        if field := self.fields.get(index):
            field.setEnabled(self._can_edit)
            _fill_field(field, row, own, told)

    def _matches(self, index: int, search: str, section: str) -> bool:
        row, field = self.rows[index], self.fields.get(index)
        if isinstance(field, CompoundField) and field.narrow(search):
            return True
        return not search or matches(search, section, row.label, row.tip, row.field)

    def _show_row(self, index: int, is_shown: bool) -> None:
        row = self.rows[index]
        if not is_shown:
            self._hidden.add(index)
        elif index in self._hidden:
            self._hidden.remove(index)
            self._fill_row(index)
        self.labels[index].setVisible(is_shown and row.editor.kind != "button" and bool(row.label))
        self.buttons[index].setVisible(is_shown and row.button is not None)
        for widget in filter(None, (self.fields.get(index), self._notes.get(index))):
            widget.setVisible(is_shown)

    def _add_row(self, index: int, row: Row, own_name: str) -> None:
        grid, line, kind = self._grid, 3 * index, row.editor.kind
        name, button = _label_for(row, self._look), QToolButton()
        name.setParent(self)
        button.setIconSize(QSize(14, 14))
        button.setFocusPolicy(
            Qt.FocusPolicy.TabFocus if kind in ("heading", "button") else Qt.FocusPolicy.NoFocus
        )
        button.clicked.connect(partial(self._press, index))
        self.labels.append(name)
        self.buttons.append(button)
        if kind == "button":
            button.setText(no_mnemonic(row.label))
            button.setObjectName("form_link" if row.tone == "dim" else "form_button")
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            grid.addWidget(button, line, 0, 1, 3)
            return
        grid.addWidget(name, line, 0, 1, 2 if kind == "heading" or _is_wide(row) else 1)
        grid.addWidget(button, line, 2)
        if isinstance(name, SectionHeader):
            name.setObjectName(own_name)
            name.clicked.connect(partial(self._press_heading, index))
            return
        field = self.fields[index] = field_for(row.editor, self._look)
        field.setObjectName(own_name)
        field.setAccessibleName(row.label)
        _share_width(field)
        field.committed.connect(partial(self._commit, field, index))
        if isinstance(field, TextField) and row.editor.binds:
            action = field.addAction(
                self._look.icon("key-variant", "faint"), field.ActionPosition.TrailingPosition
            )
            action.setToolTip("Take it from a key (Alt+K)")
            action.setShortcut("Alt+K")
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(partial(self._bind, index))
        if isinstance(field, TextField | CompoundField):
            field.refused.connect(partial(self._refuse, row.label))
        grid.addWidget(field, *((line + 1, 0, 1, 3) if _is_wide(row) else (line, 1, 1, 1)))
        if row.no_effect:
            self._notes[index] = label(tone="running", wrap=True)
            grid.addWidget(self._notes[index], line + 2, 0, 1, 3)

    def _refuse(self, name: str, why: str) -> None:
        self.refused.emit(f"{name}: {why}" if name else why)

    def _commit(self, field: Field, index: int, value: Any) -> None:
        if not self._is_retired and (row := self.rows[index]).commit and value != row.value:
            if isinstance(field, ChoiceField):
                self.choosing.emit(field)
            try:
                row.commit(value)
            except ValueError as error:
                self._refuse(row.label, str(error))

    def _bind(self, index: int) -> None:
        self.commit_typing()
        if bind := self.rows[index].bind:
            bind()

    def _press(self, index: int) -> None:
        self.commit_typing()
        if button := self.rows[index].button:
            button.press()

    def _press_heading(self, index: int) -> None:
        """One with no rows leads to them, or adds them."""
        if self.sections[index]:
            self.commit_typing()
            self.fold_asked.emit(self.rows[index].label)
        elif self.rows[index].value:
            self.buttons[index].click()


def shape_of(rows: Sequence[Row], name_of: Callable[[Row], str]) -> object:
    """Rows of one shape can have the same widgets."""
    return [(row.label, row.editor, name_of(row), bool(row.no_effect), _is_wide(row)) for row in rows]


def problems_within(problems: Sequence[Problem], place: Place) -> list[Problem]:
    return [one for one in problems if one.place[: len(place)] == place]


def tone_of(problems: Sequence[Problem]) -> str:
    if any(problem.severity == "error" for problem in problems):
        return "failure"
    return "running" if problems else ""


def field_for(editor: Editor, look: Look) -> Field:
    if editor.preview:
        return editor.preview(look)
    if editor.kind == "flag":
        return FlagField(editor.is_mixed)
    makers: dict[str, Callable[[Editor, Look], Field]] = {
        "code": CodeField,
        "curve": CurveField,
        "choice": ChoiceField,
        "names": NamesField,
        "colour": ColourField,
    }
    make = editor.widget or makers.get(editor.kind)
    return make(editor, look) if make else TextField(editor)


def _fill_field(field: Field, row: Row, problems: list[Problem], told: list[str]) -> None:
    if isinstance(field, ChoiceField | NamesField):
        field.editor = row.editor  # Its names are found in this revision.
    field.show_value(row.value)
    if isinstance(field, CompoundField):
        field.setProperty("tone", row.tone)
        field.show_problems(problems)
        return
    is_picker = isinstance(field, ChoiceField)
    is_unknown = isinstance(field, ChoiceField) and field.is_unknown
    set_tone(field, "failure" if is_unknown else (is_picker and tone_of(problems)) or row.tone)
    whole = row.editor.text(row.value) if is_picker or isinstance(field, TextField) else ""
    # It may be too short for its text.
    field.setToolTip(tip("\n".join(filter(None, (whole if len(whole) > _SHORT_TEXT else "", *told)))))


def _is_wide(row: Row) -> bool:
    is_long = row.editor.kind == "names" and isinstance(row.value, list | tuple) and len(row.value) > 1
    return is_long or row.editor.is_wide


def _label_for(row: Row, look: Look) -> QLabel | SectionHeader:
    if row.editor.kind == "heading":
        header = SectionHeader(look)
        header.title = row.label
        header.setAccessibleName(row.label)
        return header
    words = row.label.split()
    can_wrap = len(words) > 1 and len(row.label) > 10 and max(map(len, words)) <= _LONGEST_WORD
    name = label(wrap=True) if can_wrap else ShortLabel()
    name.setText(row.label)
    _share_width(name)
    return name


def _share_width(widget: QWidget) -> None:
    """So that the columns keep their widths, whatever is in them."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
