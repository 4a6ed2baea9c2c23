"""The widgets of a form's rows."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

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


class RowWidgets(NamedTuple):
    """The widgets of one row. `note` says why its value has no effect."""

    label: QLabel | SectionHeader
    button: QToolButton
    field: Field | None = None
    note: QLabel | None = None


class FormView(QWidget):
    """The labels, fields and buttons of some rows. It can be filled again from any rows of the same shape.

    With `folds`, a section's widgets are made when `show_rows` first opens it.
    """

    refused = Signal(str)  # Why what was typed was not taken.
    fold_asked = Signal(str)  # A section's title.
    choosing = Signal(QWidget)  # Before what was chosen in that field is taken.

    def __init__(
        self,
        rows: list[Row],
        look: Look,
        name_of: Callable[[Row], str],
        parent: QWidget | None = None,
        folds: bool = False,
    ) -> None:
        super().__init__(parent)
        self.rows, self._look, self._name_of = rows, look, name_of
        self.made: dict[int, RowWidgets] = {}
        self.sections: dict[int, list[int]] = {-1: []}  # The rows under each heading, and those before any.
        self._is_retired, self._can_edit = False, True
        self._problems: Sequence[Problem] = ()
        self._hidden: set[int] = set()
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(4)
        for index, row in enumerate(rows):
            if row.editor.kind == "heading":
                self.sections[index] = []
            else:
                self.sections[next(reversed(self.sections))].append(index)
        for heading, members in self.sections.items():
            if heading >= 0:
                self._add_row(heading)
            # A search asks a compound field itself what it holds.
            if folds and heading >= 0 and not any(rows[at].editor.widget for at in members):
                self._hidden.update(members)
            else:
                for index in members:
                    self._add_row(index)
        grid.setColumnStretch(0, 9)
        grid.setColumnStretch(1, 11)
        grid.setColumnMinimumWidth(2, 22)

    @property
    def fields(self) -> dict[int, Field]:
        """Like `labels` and `buttons`, it makes those of every section. `made` makes none."""
        return {index: one.field for index, one in enumerate(self._all_widgets()) if one.field}

    @property
    def labels(self) -> list[QLabel | SectionHeader]:
        return [one.label for one in self._all_widgets()]

    @property
    def buttons(self) -> list[QToolButton]:
        return [one.button for one in self._all_widgets()]

    def make_row(self, index: int) -> None:
        if index not in self.made:
            self._make_section(max(at for at in self.sections if at < index))

    def has_field(self, index: int) -> bool:
        return self.rows[index].editor.kind not in ("heading", "button")

    def fill(self, rows: list[Row], problems: Sequence[Problem], can_edit: bool = True) -> None:
        """A row that is out of sight is left until it is shown."""
        self.rows, self._problems, self._can_edit = rows, problems, can_edit
        for index, widgets in self.made.items():
            if index not in self._hidden or isinstance(widgets.field, CompoundField):
                self._fill_row(index)

    def show_rows(self, folded: Collection[str], search: str = "") -> bool:
        """While there is a search, whatever matches is shown, folded or not. Returns whether anything is."""
        rows, is_any = self.rows, False
        for heading, members in self.sections.items():
            title = rows[heading].label if heading >= 0 else ""
            is_folded = heading >= 0 and title in folded and not search
            found = {index for index in members if self._matches(index, search, title)}
            if found and not is_folded:
                self._make_section(heading)
            for index in members:
                if index in self.made:
                    self._show_row(index, index in found and not is_folded)
            is_any |= bool(found)
            if heading >= 0 and isinstance(header := self.made[heading].label, SectionHeader):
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
        row, (name, button, field, note) = rows[index], self.made[index]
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
        if note:
            note.setText(row.no_effect)
        if field:
            field.setEnabled(self._can_edit)
            _fill_field(field, row, own, told)

    def _matches(self, index: int, search: str, section: str) -> bool:
        row, field = self.rows[index], self.made[index].field if index in self.made else None
        if isinstance(field, CompoundField) and field.narrow(search):
            return True
        return not search or matches(search, section, row.label, row.tip, row.field)

    def _show_row(self, index: int, is_shown: bool) -> None:
        row, (name, button, field, note) = self.rows[index], self.made[index]
        if not is_shown:
            self._hidden.add(index)
        elif index in self._hidden:
            self._hidden.remove(index)
            self._fill_row(index)
        name.setVisible(is_shown and row.editor.kind != "button" and bool(row.label))
        button.setVisible(is_shown and row.button is not None)
        for widget in filter(None, (field, note)):
            widget.setVisible(is_shown)

    def _all_widgets(self) -> list[RowWidgets]:
        for heading in self.sections:
            self._make_section(heading)
        return [self.made[index] for index in range(len(self.rows))]

    def _make_section(self, heading: int) -> None:
        """Its rows start hidden, and follow their heading in the order of the Tab key."""
        if not (members := [index for index in self.sections[heading] if index not in self.made]):
            return
        stops: list[QWidget] = [self.made[heading].button]
        for index in members:
            self._add_row(index)
            self._show_row(index, False)
            _, button, field, _ = self.made[index]
            stops += [button, field] if field else [button]
        for before, after in pairwise(one for one in stops if one.focusPolicy() != Qt.FocusPolicy.NoFocus):
            self.setTabOrder(before, after)

    def _add_row(self, index: int) -> None:
        row = self.rows[index]
        own_name = self._name_of(row)
        grid, line, kind = self._grid, 3 * index, row.editor.kind
        name = _label_for(row, self._look)
        name.setParent(self)
        button = QToolButton(self)
        button.setIconSize(QSize(14, 14))
        button.setFocusPolicy(
            Qt.FocusPolicy.TabFocus if kind in ("heading", "button") else Qt.FocusPolicy.NoFocus
        )
        button.clicked.connect(partial(self._press, index))
        self.made[index] = RowWidgets(name, button)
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
        field = field_for(row.editor, self._look)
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
        note = label(tone="running", wrap=True) if row.no_effect else None
        if note:
            grid.addWidget(note, line + 2, 0, 1, 3)
        self.made[index] = RowWidgets(name, button, field, note)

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
            self.made[index].button.click()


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
