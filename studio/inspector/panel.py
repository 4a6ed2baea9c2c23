"""Shows the form of whatever is selected, and keeps it up to date."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from behaviours.assets.problems import Place, Problem
from behaviours.assets.wording import titled
from runtime.project.project import Project
from studio.documents.selection import Subject
from studio.documents.slices import SlicedJobs
from studio.documents.tree_edits import place_of
from studio.inspector.declarations import AssetForms
from studio.inspector.fields import CompoundField
from studio.inspector.form_view import Field, FormView, shape_of, tone_of
from studio.inspector.node_state import NodeStateView
from studio.inspector.rows import Form, Row
from studio.inspector.sections import Folds, in_sections
from studio.inspector.subject_forms import NOTHING, earlier_revision, form_of
from studio.look.widgets import ShortLabel, label, set_tone, strip
from studio.panels.context import Context
from studio.panels.earlier_notice import EarlierNotice

_MARGIN = 8
_LABEL = 88


class Inspector(QScrollArea):
    """The panel that shows and edits the form of whatever is selected.

    Widgets are made anew only when the form changes shape, so that an edit never takes the focus away.
    """

    refused = Signal(str)  # Why what was typed was not taken.
    sections_changed = Signal()  # The form has some and had none, or the reverse.

    def __init__(self, context: Context, forms: AssetForms, settings: QSettings) -> None:
        super().__init__(widgetResizable=True)
        self._context, self._forms, self._folds = context, forms, Folds(settings)
        self.form = NOTHING
        self._kind = ""  # Of the form. Those of one kind fold alike.
        self._shape: object = None
        self._shown_for: Subject | None = None
        self._opened: set[str] = set()  # Sections that are open only while this subject is shown.
        self._faulty: set[Place] = set()  # The places whose problems have opened their sections.
        self._wanted = range(0)  # The rows to scroll to.
        self._choice_top: int | None = None  # Where the choice that brought them is.
        self._reveal_soon = QTimer(self, singleShot=True, interval=0)  # Once they are laid out.
        self._reveal_soon.timeout.connect(self._scroll_to_wanted)
        self._subject: Subject | None = None
        self._earlier: Project | None = None  # The revision that the form is of, unless that is today's.
        self._can_edit = True
        self.state, self.notice = NodeStateView(context, _LABEL), EarlierNotice(context)
        self.view = FormView([], context.look, str)
        self._make_page()
        self._make_search_bar()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._refreshing = SlicedJobs(self)
        workspace = context.workspace
        for signal in (
            workspace.changed,
            workspace.checked,
            context.selection.subject_changed,
            context.selection.details_changed,
            context.look.changed,
        ):
            signal.connect(self._refresh_soon)
        context.session.mode_changed.connect(self._follow_mode)
        context.session.advanced.connect(self._follow_revision)
        context.selection.jumped.connect(self._point_at)
        self.refresh()

    @property
    def fields(self) -> dict[int, Field]:
        return self.view.fields

    def field(self, name: str, last: bool = False) -> Field:
        """The widget of the first row with this label or field's name, or of the last. Its section opens."""
        view, index = self._find(name, True)[-1 if last else 0]
        field = view.made[self._opening(view, index)].field
        assert field
        return field

    def button(self, name: str) -> QToolButton:
        view, index = self._find(name, False)[0]
        return view.made[index if index in view.sections else self._opening(view, index)].button

    def take_focus(self) -> None:
        self.catch_up()
        fields = (widgets.field for _, widgets in sorted(self.view.made.items()))
        if field := next((field for field in fields if field and not field.isHidden()), None):
            field.setFocus(Qt.FocusReason.TabFocusReason)

    def start_search(self) -> None:
        self.catch_up()
        self.search.setFocus()
        self.search.selectAll()

    def why_no_sections(self) -> str:
        return "" if self._titles() else "the inspector's form has no sections"

    def fold_all(self) -> None:
        """Or opens them all, if they are folded already."""
        self.catch_up()
        self._fold(self._titles(), self._folded() != self._titles())

    def commit_typing(self) -> None:
        self.view.commit_typing()

    def catch_up(self) -> None:
        """With any change that it was to follow in its next turn."""
        self._refreshing.finish()

    def _refresh_soon(self) -> None:
        """One edit may change the document and then the subject, and a new form is as slow as the rest of it.

        So the form follows in a turn of its own, once. But a field that has the keys must never be stale.
        """
        if self.view.isAncestorOf(self.window().focusWidget()):
            self.refresh()
        else:
            self._refreshing.start_next_turn(self.refresh)

    def refresh(self) -> None:
        self._refreshing.drop()
        subject, had_sections = self._context.selection.subject, not self.why_no_sections()
        if subject != self._subject or earlier_revision(self._context, subject) is not self._earlier:
            self._subject = subject
            self.commit_typing()  # To the form that it was typed into.
        self._earlier = earlier_revision(self._context, subject)
        old, form = self.form, form_of(self._context, self._forms, subject, self._earlier)
        form = replace(form, rows=in_sections(form.rows))
        is_same, self.form, self._shown_for = subject == self._shown_for, form, subject
        if not is_same:
            self._opened, self._faulty = set(), set()
        # Nodes of one type in one tree have the same widgets, wherever they stand.
        whose = (subject.file, form.title) if subject and subject.part else subject
        shape = whose, shape_of(form.rows, partial(_name_of, subject=subject))
        focused, scrolled = self._focused(), self.verticalScrollBar().value()
        if is_new := shape != self._shape:
            self._shape = shape
            self._replace_view()
            self._wanted = _added_rows(old, form, subject) if is_same else range(0)
            titles = {self.view.section_of(at) for at in self._wanted}
            if len(titles) == 1 and self._choice_top is None:  # Such as a sense that was switched on.
                self._opened |= titles
            self._reveal_soon.start()
        if (kind := self._kind_of(subject)) != self._kind:
            self._kind = kind
            self.search.clear()
        self._fill()
        self.notice.show_for("Shown" if self._earlier else "")
        self.state.refresh()
        if is_new:
            self._lay_out()  # Or a long form is first painted squashed into a short one's place.
        if not is_same:
            self.verticalScrollBar().setValue(0)
        elif is_new:
            self.verticalScrollBar().setValue(scrolled)
            if focused and (successor := self.view.findChild(QWidget, focused)):
                successor.setFocus()
        if had_sections == bool(self.why_no_sections()):
            self.sections_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._bar.setGeometry(0, 0, self.viewport().width(), self.viewportMargins().top())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.search.hasFocus():
            self.search.clear()
        else:
            super().keyPressEvent(event)

    def _follow_mode(self) -> None:
        """No form reads the run, so a pause or a step matters only to one that is or turns read-only."""
        if self._can_edit and not (
            earlier_revision(self._context, self._subject) or self._context.why_tree_is_fixed
        ):
            self.state.refresh()
        else:
            self._refresh_soon()

    def _follow_revision(self) -> None:
        if earlier_revision(self._context, self._subject) is not self._earlier:
            self._refresh_soon()

    def _kind_of(self, subject: Subject | None) -> str:
        if subject and subject.part:
            return self.form.title
        declared = self._forms.find(subject.file, subject.place) if subject else None
        return f"{declared.folder} {declared.field}".strip() if declared else ""

    def _problems(self) -> list[Problem]:
        """Those of the subject itself, and of whatever has a row in its form."""
        workspace, subject = self._context.workspace, self._shown_for
        if subject is None or self._earlier or not workspace.problems:
            return []
        place = place_of(workspace.document(subject.file), subject.part) if subject.part else subject.place
        if place is None or not (form := self._forms.find(subject.file, place)):
            return []
        rows = [row.place for index, row in enumerate(self.form.rows) if self.view.has_field(index)]
        return [
            one
            for one in workspace.problems
            if one.file == subject.file
            and (form.shows_problem(one.place, place) or any(one.place[: len(row)] == row for row in rows))
        ]

    def _make_page(self) -> None:
        page = QWidget()
        page.setObjectName("body")
        self._icon, self._title = QLabel(), ShortLabel()
        self._title.setObjectName("form_title")
        self._summary, self._trouble = label(tone="dim", wrap=True), label(tone="failure", wrap=True)
        self.no_match = label(
            "No field here matches. Those that do not apply are left out.", "dim", wrap=True
        )
        heading = QHBoxLayout()
        heading.setSpacing(7)
        heading.addWidget(self._icon)
        heading.addWidget(self._title, 1)
        self._column = column = QVBoxLayout(page)
        column.setContentsMargins(10, 4, 4, 8)
        column.setSpacing(5)
        column.addLayout(heading)
        for widget in (self._summary, self._trouble, self.notice, self.view, self.no_match, self.state):
            column.addWidget(widget)
        column.addStretch(1)
        self.setWidget(page)

    def _make_search_bar(self) -> None:
        self.search = QLineEdit(placeholderText="Search the fields", clearButtonEnabled=True)
        self.search.textChanged.connect(self._show_rows)
        self.search.returnPressed.connect(self.take_focus)
        self._fold_button = QToolButton()
        self._fold_button.setToolTip("Fold or open all sections")
        self._fold_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._fold_button.clicked.connect(self.fold_all)
        self._bar = strip(self.search, self._fold_button)
        self._bar.setContentsMargins(8, 4, 0, 2)
        self._bar.setParent(self)  # Above the page, so that it does not scroll away.
        self.setViewportMargins(0, self.fontMetrics().height() + 20, 0, 0)

    def _replace_view(self) -> None:
        old = self.view
        name_of = partial(_name_of, subject=self._shown_for)
        self.view = FormView(self.form.rows, self._context.look, name_of, self.widget(), folds=True)
        self.view.refused.connect(self._refuse)
        self.view.fold_asked.connect(lambda title: self._fold({title}, title not in self._folded()))
        self.view.choosing.connect(self._note_choice)
        self._column.replaceWidget(old, self.view)
        old.retire()
        self.view.show_rows(self._folded())  # First, so that no folded row is ever laid out.
        self.view.show()

    def _focused(self) -> str:
        """The name of the field or heading that has the focus."""
        focused = QApplication.focusWidget()
        if not (focused and self.view.isAncestorOf(focused)):
            return ""
        widgets = (one for made in self.view.made.values() for one in (made.field, made.label))
        return next((one.objectName() for one in widgets if one and one.hasFocus()), "")

    def _fill(self) -> None:
        form, problems = self.form, self._problems()
        self._icon.setPixmap(self._context.look.icon(form.icon, form.role).pixmap(18, 18))
        self._title.setText(form.title)
        self._summary.setText(form.summary)
        self._say("\n".join(map(self._told, problems[:3])), tone_of(problems))
        self._can_edit = not (self._earlier or self._context.why_tree_is_fixed)
        self.view.fill(form.rows, problems, self._can_edit)
        faulty = {problem.place for problem in problems}
        rows = (self.view.row_at(place) for place in faulty - self._faulty)
        self._opened |= {
            self.view.section_of(at) for at in rows if at is not None and self.view.has_field(at)
        }
        self._faulty = faulty
        self._show_rows()

    def _told(self, problem: Problem) -> str:
        """With the label of its field, which may be folded away or far down the form."""
        rows = [row for row in self.form.rows if row.place and problem.place[: len(row.place)] == row.place]
        row = max(rows, key=lambda row: len(row.place), default=None)
        return f"{row.label}: {problem.message}" if row and row.label else problem.message

    def _titles(self) -> set[str]:
        return {self.form.rows[at].label for at, members in self.view.sections.items() if at >= 0 and members}

    def _folded(self) -> set[str]:
        titles = self._titles() - self._opened
        return {one for one in titles if self._folds.is_folded(self._kind, one, self.form.starts_folded)}

    def _fold(self, titles: set[str], is_folded: bool) -> None:
        self._opened -= titles
        for title in titles:
            self._folds.set(self._kind, title, is_folded)
        self._show_rows()

    def _show_rows(self) -> None:
        search, folded = self.search.text().strip(), self._folded()
        self.no_match.setVisible(not self.view.show_rows(folded, search) and bool(search))
        icon = "unfold-more-horizontal" if folded == self._titles() else "unfold-less-horizontal"
        self._fold_button.setIcon(self._context.look.icon(icon, "dim"))
        self._fold_button.setEnabled(not self.why_no_sections())

    def _find(self, name: str, needs_field: bool) -> list[tuple[FormView, int]]:
        self.catch_up()
        views = (self.view, *(one for one in self.view.findChildren(FormView) if not one.isHidden()))
        rows = [
            (view, at)
            for view in views
            for at in range(len(view.rows))
            if view.has_field(at) or not needs_field
        ]
        labelled = [(view, at) for view, at in rows if view.rows[at].label == name]
        return labelled or [
            (view, at) for view, at in rows if titled(view.rows[at].field.split(".")[-1]) == name
        ]

    def _opening(self, view: FormView, index: int) -> int:
        if view is self.view and (title := view.section_of(index)) in self._folded():
            self._opened.add(title)
            self._show_rows()
            self._lay_out()
        view.make_row(index)  # A search may be hiding it.
        return index

    def _point_at(self, file: str, place: Place) -> None:
        self.catch_up()
        subject = self._shown_for
        if subject is None or subject.file != file or place == subject.place:
            return
        if (index := self.view.row_at(place)) is None or (subject.part and "params" not in place):
            return
        self.search.clear()
        if isinstance(field := self.view.made[self._opening(self.view, index)].field, CompoundField):
            field.point_at(place)
        self._wanted, self._choice_top = range(index, index + 1), None
        self._reveal_soon.start()

    def _note_choice(self, field: QWidget) -> None:
        self._choice_top = self._top_of(field)
        self._reveal_soon.start()  # Which forgets it again.

    def _top_of(self, widget: QWidget) -> int:
        return self.view.y() + widget.mapTo(self.view, QPoint()).y()

    def _lay_out(self) -> None:
        """Now, so that the scroll bar's range is right."""
        for _ in range(2):  # The rows, and then the page that holds them.
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _scroll_to_wanted(self) -> None:
        """Scrolls just enough to show the rows, but not past the first of them or its heading.

        What a choice brings with it far down the form is not worth losing one's place for.
        """
        if (rows := self._wanted) and self.view.section_of(rows[-1]) not in self._folded():
            self._lay_out()
            first = rows[0] - 1 if rows[0] > 0 and rows[0] - 1 in self.view.sections else rows[0]
            made = [self.view.made[at] for at in range(first, rows.stop) if at in self.view.made]
            widgets = (*(one.label for one in made), *(one.field for one in made[-1:]))
            if shown := [one for one in widgets if one and not one.isHidden()]:
                bar, top = self.verticalScrollBar(), self._top_of(shown[0]) - _MARGIN
                bottom = self._top_of(shown[-1]) + shown[-1].height() + _MARGIN
                wanted = min(max(bar.value(), bottom - self.viewport().height()), top)
                if self._choice_top is None or wanted <= self._choice_top:
                    bar.setValue(wanted)
        self._wanted, self._choice_top = range(0), None

    def _say(self, trouble: str, tone: str) -> None:
        self._trouble.setText(trouble)
        self._trouble.setVisible(bool(trouble))
        set_tone(self._trouble, tone)

    def _refuse(self, why: str) -> None:
        self._say(why, "failure")
        self.refused.emit(why)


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
