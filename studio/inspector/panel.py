"""Shows the form of whatever is selected, and keeps it up to date."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QScrollArea, QToolButton, QWidget

from behaviours.assets.files import Document
from behaviours.assets.problems import Problem
from behaviours.trees.document import part_ids
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from studio.documents.changes import value_at
from studio.documents.selection import Subject
from studio.documents.tree_edits import place_of
from studio.documents.workspace import EarlierWorkspace, Workspace
from studio.inspector.code_field import CodeField
from studio.inspector.curve_field import CurveField
from studio.inspector.declarations import AssetForms
from studio.inspector.fields import ChoiceField, FlagField, TextField
from studio.inspector.look_rows import with_look_button
from studio.inspector.node_form import node_form, nodes_form
from studio.inspector.node_state import NodeStateView
from studio.inspector.preview import Preview
from studio.inspector.rows import Editor, Form, Row
from studio.look.theme import Look
from studio.look.widgets import ShortLabel, label, no_mnemonic, set_tone, tip
from studio.panels.context import Context
from studio.panels.earlier_notice import EarlierNotice

Field = TextField | CodeField | FlagField | ChoiceField | CurveField | Preview

_MARGIN = 8
_LABEL = 88
_SHORT_TEXT = 14
_MOST_AT_ONCE = 100
_TOO_MANY = Form(
    "Many selected", "select-group", "accent", f"Select up to {_MOST_AT_ONCE} to edit them together."
)
_NOTHING = Form(
    "Nothing selected", "cursor-default-outline", "dim", "Click a node, an agent, a waypoint or an asset."
)


class Inspector(QScrollArea):
    """The panel that shows and edits the form of whatever is selected.

    Widgets are made anew only when the form changes shape, so that an edit never takes the focus away.
    """

    refused = Signal(str)  # Why what was typed was not taken.

    def __init__(self, context: Context, forms: AssetForms) -> None:
        super().__init__(widgetResizable=True)
        self._context, self._forms = context, forms
        self._form = _NOTHING
        self._shape: object = None
        self._shown_for: Subject | None = None
        self._added = range(0)  # The rows that the last change of shape brought.
        self._choice_top: int | None = None  # Where the choice that brought them is.
        self._reveal_soon = QTimer(self, singleShot=True, interval=0)  # Once they are laid out.
        self._reveal_soon.timeout.connect(self._reveal_added)
        self._subject: Subject | None = None
        self._earlier: Project | None = None  # The revision that the form is of, unless that is today's.
        self.state, self.notice = NodeStateView(context, _LABEL), EarlierNotice(context)
        self.fields: dict[int, Field] = {}
        self._labels: list[QLabel] = []
        self._buttons: list[QToolButton] = []
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        workspace = context.workspace
        for signal in (
            workspace.changed,
            workspace.checked,
            context.selection.subject_changed,
            context.session.mode_changed,
            context.look.changed,
        ):
            signal.connect(self.refresh)
        context.session.advanced.connect(self._follow_revision)
        self.refresh()

    def field(self, name: str, last: bool = False) -> Field:
        """The widget of the first row with this label, or of the last."""
        named = [field for index, field in self.fields.items() if self._form.rows[index].label == name]
        return named[-1 if last else 0]

    def button(self, name: str) -> QToolButton:
        return next(
            button for row, button in zip(self._form.rows, self._buttons, strict=True) if row.label == name
        )

    def take_focus(self) -> None:
        if field := next(iter(self.fields.values()), None):
            field.setFocus(Qt.FocusReason.TabFocusReason)

    def commit_typing(self) -> None:
        for field in list(self.fields.values()):
            if isinstance(field, TextField | CodeField):
                field.commit()

    def refresh(self) -> None:
        subject = self._context.selection.subject
        if subject != self._subject or self._earlier_for(subject) is not self._earlier:
            self._subject = subject
            self.commit_typing()  # To the form that it was typed into.
        self._earlier = self._earlier_for(subject)
        old, form = self._form, self._form_of(subject)
        is_same, self._form, self._shown_for = subject == self._shown_for, form, subject
        # Nodes of one type in one tree have the same widgets, wherever they stand.
        whose = (subject.file, form.title) if subject and subject.part else subject
        shape = whose, [(row.label, row.editor, _name_of(row, subject)) for row in form.rows]
        if shape != self._shape:
            self._shape = shape
            self._build(keep_place=is_same)
            self._added = _added_rows(old, form, subject) if is_same else range(0)
            self._reveal_soon.start()
        elif not is_same:
            self.verticalScrollBar().setValue(0)
        self._fill([] if self._earlier else self._problems_of(subject))
        self.notice.show_for("Shown" if self._earlier else "")
        self.state.refresh()

    def _earlier_for(self, subject: Subject | None) -> Project | None:
        """Unless the node, or the thing in a level, is the same today: that can be edited as ever."""
        if subject is None or not (subject.part or (subject.place and LEVEL.holds(subject.file))):
            return None
        if (then := self._context.earlier([subject.file])) is None:
            return None
        old, new = then.documents[subject.file], self._context.workspace.document(subject.file)
        return then if _settings_of(subject, old) != _settings_of(subject, new) else None

    def _follow_revision(self) -> None:
        if self._earlier_for(self._subject) is not self._earlier:
            self.refresh()

    def _form_of(self, subject: Subject | None) -> Form:
        context = self._context
        if self._earlier:
            context = replace(context, workspace=EarlierWorkspace(self._earlier))
        workspace = context.workspace
        if subject is None or subject.file not in workspace.project.documents:
            return _NOTHING
        if subject.part:
            return _parts_form(workspace, subject)
        declared = self._forms.find(subject.file, subject.place)
        form = declared.make(context, subject.file, subject.place) if declared else None
        return with_look_button(context, form) if form else _NOTHING

    def _problems_of(self, subject: Subject | None) -> list[Problem]:
        workspace = self._context.workspace
        if subject is None or not workspace.problems:
            return []
        place = place_of(workspace.document(subject.file), subject.part) if subject.part else subject.place
        if place is None or not (form := self._forms.find(subject.file, place)):
            return []
        return [
            one
            for one in workspace.problems
            if one.file == subject.file and form.shows_problem(one.place, place)
        ]

    def _build(self, keep_place: bool) -> None:
        scrolled = self.verticalScrollBar().value()
        focused = next((field.objectName() for field in self.fields.values() if field.hasFocus()), None)
        page = QWidget()
        page.setObjectName("body")
        grid = QGridLayout(page)
        grid.setContentsMargins(10, 8, 4, 8)
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(5)
        self._icon, self._title = QLabel(), ShortLabel()
        self._title.setObjectName("form_title")
        self._summary, self._trouble = label(tone="dim", wrap=True), label(tone="failure", wrap=True)
        heading = QHBoxLayout()
        heading.setSpacing(7)
        heading.addWidget(self._icon)
        heading.addWidget(self._title, 1)
        grid.addLayout(heading, 0, 0, 1, 3)
        grid.addWidget(self._summary, 1, 0, 1, 3)
        grid.addWidget(self._trouble, 2, 0, 1, 3)
        grid.addWidget(self.notice, 3, 0, 1, 3)
        grid.addWidget(self.state, 2 * len(self._form.rows) + 4, 0, 1, 3)
        self.fields, self._labels, self._buttons = {}, [], []
        for index, row in enumerate(self._form.rows):
            self._add_row(grid, index, row)
        grid.setColumnMinimumWidth(0, _LABEL)
        grid.setColumnMinimumWidth(2, 22)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(2 * len(self._form.rows) + 5, 1)
        if old := self.takeWidget():
            old.deleteLater()  # One of its widgets may be in the middle of the edit that led here.
        self.setWidget(page)
        if keep_place:
            page.adjustSize()
            self.verticalScrollBar().setValue(scrolled)
            for field in self.fields.values():
                if field.objectName() == focused:
                    field.setFocus()

    def _reveal_added(self) -> None:
        """Scrolls just enough to show the new rows, but not past the first of them or its heading.

        What a choice brings with it far down the form is not worth losing one's place for.
        """
        if added := self._added:
            first = added[0]
            if first > 0 and self._form.rows[first - 1].editor.kind == "heading":
                first -= 1
            last = self.fields.get(added[-1], self._buttons[added[-1]])
            bar, top = self.verticalScrollBar(), self._labels[first].y() - _MARGIN
            bottom = last.geometry().bottom() + _MARGIN
            wanted = min(max(bar.value(), bottom - self.viewport().height()), top)
            if self._choice_top is None or wanted <= self._choice_top:
                bar.setValue(wanted)
        self._choice_top = None

    def _add_row(self, grid: QGridLayout, index: int, row: Row) -> None:
        name, button = _label_for(row, self.fontMetrics()), QToolButton()
        button.setIconSize(QSize(14, 14))
        name.setText(row.label)
        name.setToolTip(tip(f"{row.label}: {row.tip}" if row.tip else row.label))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(partial(self._press, index))
        self._labels.append(name)
        self._buttons.append(button)
        line = 2 * index + 4
        if row.editor.kind == "button":
            button.setText(no_mnemonic(row.label))
            button.setObjectName("form_button")
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            grid.addWidget(button, line, 0, 1, 3)
            return
        grid.addWidget(button, line, 2)
        if row.editor.kind == "heading":
            name.setObjectName("form_heading")
            grid.addWidget(name, line, 0, 1, 2)
            return
        if not row.editor.is_wide:
            name.setFixedWidth(_LABEL)
        field = self.fields[index] = _field_for(row.editor, self._context.look)
        field.setObjectName(_name_of(row, self._shown_for))
        field.setAccessibleName(row.label)
        field.setToolTip(tip(row.tip))
        field.setMinimumWidth(40)
        if not isinstance(field, Preview):
            field.committed.connect(partial(self._commit, field, index))
        if isinstance(field, TextField):
            field.refused.connect(partial(self._refuse, row.label))
        if row.editor.is_wide:
            grid.addWidget(name, line, 0, 1, 2)
            grid.addWidget(field, line + 1, 0, 1, 3)
        else:
            grid.addWidget(name, line, 0)
            grid.addWidget(field, line, 1)

    def _fill(self, problems: list[Problem]) -> None:
        form, look = self._form, self._context.look
        self._icon.setPixmap(look.icon(form.icon, form.role).pixmap(18, 18))
        self._title.setText(form.title)
        self._summary.setText(form.summary)
        self._say("\n".join(problem.message for problem in problems[:3]))
        tone = "failure" if any(problem.severity == "error" for problem in problems) else "running"
        set_tone(self._trouble, tone if problems else "failure")
        faulty = {problem.place for problem in problems}
        for index, (row, name, button) in enumerate(zip(form.rows, self._labels, self._buttons, strict=True)):
            set_tone(name, tone if row.place in faulty else "")
            button.setVisible(row.button is not None)
            button.setEnabled(not self._earlier)
            if row.button:
                button.setIcon(look.icon(row.button.icon, "accent" if row.button.lit else "dim"))
                button.setToolTip(tip(row.button.tip))
            if field := self.fields.get(index):
                field.show_value(row.value)
                field.setEnabled(not self._earlier)
                set_tone(field, row.tone)
                if isinstance(field, TextField):  # It may be too short for its text.
                    whole = field.text() if len(field.text()) > _SHORT_TEXT else ""
                    field.setToolTip(tip("\n".join(filter(None, (whole, row.tip)))))

    def _say(self, trouble: str) -> None:
        self._trouble.setText(trouble)
        self._trouble.setVisible(bool(trouble))

    def _refuse(self, name: str, why: str) -> None:
        self._say(f"{name}: {why}")
        self.refused.emit(f"{name}: {why}")

    def _commit(self, field: Field, index: int, value: Any) -> None:
        if self.fields.get(index) is field and (row := self._form.rows[index]).commit and value != row.value:
            try:
                row.commit(value)
            except ValueError as error:
                self._refuse(row.label, str(error))
            if isinstance(field, ChoiceField) and self.fields.get(index) is field:
                field.show_value(self._form.rows[index].value)  # What was chosen may not have been taken.
            elif isinstance(field, ChoiceField):
                self._choice_top = field.y()

    def _press(self, index: int) -> None:
        self.commit_typing()
        if index < len(self._form.rows) and (button := self._form.rows[index].button):
            button.press()


def _label_for(row: Row, metrics: QFontMetrics) -> QLabel:
    """One that is too long takes two lines, if it has words that fit them."""
    is_beside = row.editor.kind != "heading" and not row.editor.is_wide
    is_long = is_beside and metrics.horizontalAdvance(row.label) > _LABEL
    can_wrap = all(metrics.horizontalAdvance(word) <= _LABEL for word in row.label.split())
    return label(wrap=True) if is_long and can_wrap else ShortLabel()


def _name_of(row: Row, subject: Subject | None) -> str:
    """What tells a row from the others of its form. A node's rows keep their names when it moves."""
    steps = row.place
    if subject and subject.part:
        steps = steps[steps.index("params") :] if "params" in steps else steps[-1:]
    return str(steps)


def _added_rows(old: Form, new: Form, subject: Subject | None) -> range:
    """From the first to the last, if the form has grown."""
    known = {(_name_of(row, subject), row.label) for row in old.rows}
    added = [index for index, row in enumerate(new.rows) if (_name_of(row, subject), row.label) not in known]
    return range(added[0], added[-1] + 1) if added and len(new.rows) > len(old.rows) else range(0)


def _field_for(editor: Editor, look: Look) -> Field:
    if editor.preview:
        return editor.preview(look)
    match editor.kind:
        case "code":
            return CodeField(editor, look)
        case "curve":
            return CurveField(editor, look)
        case "flag":
            return FlagField()
        case "choice":
            return ChoiceField(editor)
    return TextField(editor)


def _settings_of(subject: Subject, document: Document) -> object:
    """What its form shows. A node's has nothing of the parts beneath it."""
    if not subject.part:
        return value_at(document, subject.place[:2])
    ids = part_ids(document).items()
    parts = ((own, value_at(document, place)) for place, own in ids if own in subject.parts)
    return {own: [part.get(field) for field in ("type", "params", "name", "comment")] for own, part in parts}


def _parts_form(workspace: Workspace, subject: Subject) -> Form:
    file, parts = subject.file, set(subject.parts)
    found = [place for place, own in part_ids(workspace.document(file)).items() if own in parts]
    if len(found) > 1:
        return nodes_form(workspace, file, found) if len(found) <= _MOST_AT_ONCE else _TOO_MANY
    return node_form(workspace, file, found[0]) if found else _NOTHING
