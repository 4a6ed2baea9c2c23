"""The list of breakpoints, and the fields of the selected one."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QSpinBox, QToolButton, QWidget

from behaviours.assets.wording import counted
from runtime.debugging.breakpoints import Breakpoint
from studio.debugger.breakpoint_words import (
    moments_for,
    stimulus_words,
    subject_words,
    trouble_with,
    who_words,
)
from studio.debugger.refreshing import Refresher
from studio.documents.selection import Subject
from studio.look.table import Cell, Table
from studio.look.widgets import Choice, chip, column, no_mnemonic, strip
from studio.panels.context import Context

_ADVICE = "Select a node and press F9, right-click a key, or press + here."
_MOST_AGENTS = 100


class BreakpointsPanel(QWidget):
    """The panel that lists the breakpoints, and edits the selected one."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._list = context, context.breakpoints
        self.table: Table[Breakpoint] = Table(
            context.look, {"on": 26, "what": 230, "when": 0, "hits": 64}, self._cells, _ADVICE
        )
        self.add, self.remove = (
            chip("", hint="Add a breakpoint"),
            chip("", hint="Remove it (Del)"),
        )
        self.add.setMenu(QMenu(self.add))
        self.add.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.moment, self.who = Choice(), Choice()
        self.moment.setMinimumWidth(152)
        self.who.setMinimumWidth(110)
        self.condition = QLineEdit(placeholderText="only if, such as: distance(self, target) < 3")
        self.from_hit = QSpinBox(prefix="from hit ", minimum=1, maximum=999_999)
        self.from_hit.setKeyboardTracking(False)
        self.from_hit.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self._fields = (self.remove, self.moment, self.who, self.condition, self.from_hit)
        controls = strip(self.add, *self._fields)
        column(self, controls, self.table)
        self._shown: Breakpoint | None = None
        self._whose: dict[str, tuple[str, str]] = {}
        self._list.changed.connect(self.refresh)
        context.workspace.checked.connect(Refresher(self, context, self.refresh, 400).soon)
        self.add.menu().aboutToShow.connect(self._fill_menu)
        QShortcut(QKeySequence("Del"), self.table, self._remove).setContext(Qt.ShortcutContext.WidgetShortcut)
        self.remove.clicked.connect(self._remove)
        self.table.chosen.connect(self._on_chosen)
        self.table.selectionModel().selectionChanged.connect(self._show_fields)
        self.moment.activated.connect(self._set_moment)
        self.who.activated.connect(self._set_who)
        self.condition.editingFinished.connect(lambda: self._change(condition=self.condition.text().strip()))
        self.from_hit.valueChanged.connect(lambda count: self._change(from_hit=count))

    def refresh(self) -> None:
        points, look = self._list.points, self._context.look
        self.add.setIcon(look.icon("plus"))
        self.remove.setIcon(look.icon("minus"))
        grown = len(points) > len(self.table.items)
        self.table.show_items(points, len(points) - 1 if grown else None)
        self._show_fields()

    def _cells(self, point: Breakpoint) -> list[Cell]:
        trouble, tone = trouble_with(point, self._context), "text" if point.enabled else "faint"
        when = (
            who_words(point),
            f"if {point.condition}" if point.condition else "",
            f"from hit {point.from_hit}" if point.from_hit > 1 else "",
        )
        hits = self._list.hits(point)
        return [
            Cell("", icon=("circle", "failure") if point.enabled else ("circle-outline", "dim")),
            Cell(subject_words(point, self._context), tone),
            Cell(trouble or ", ".join(filter(None, when)), "failure" if trouble else "dim"),
            Cell(counted(hits, "hit"), "dim", is_figure=True),
        ]

    def _show_fields(self) -> None:
        point = self.table.current
        for field in self._fields:
            field.setEnabled(point is not None)
        if point == self._shown and self.who.count():
            return
        self._shown, world = None, self._context.session.snapshot
        point = point or Breakpoint("entry")
        agents = dict.fromkeys(
            filter(
                None,
                (
                    self._context.selection.agent,
                    point.agent,
                    *list(world.agents if world else ())[:_MOST_AGENTS],
                ),
            )
        )
        kinds = dict.fromkeys(
            filter(None, (*self._context.workspace.project.library.names("archetypes"), point.archetype))
        )
        pairs = [("", ""), *(("", kind) for kind in kinds), *((agent, "") for agent in agents)]
        self._whose = {
            who_words(Breakpoint("key", agent=agent, archetype=kind)): (agent, kind) for agent, kind in pairs
        }
        self.who.offer(list(self._whose), who_words(point))
        if point.on == "stimulus":
            words = stimulus_words(self._context)
            self.moment.offer(list(words.values()), words.get(point.what, ""))
        elif point.on == "key":
            self.moment.offer(["change"], point.on)
        else:
            moments = moments_for(point, self._context)
            self.moment.offer(
                list(moments), next((text for text in moments if moments[text] == point.on), "")
            )
        self.condition.setText(point.condition)
        self.from_hit.setValue(point.from_hit)
        self._shown = self.table.current

    def _change(self, **fields: object) -> None:
        if self._shown and (new := replace(self._shown, **fields)) != self._shown:
            self._list.swap(self._shown, new)

    def _set_moment(self, index: int) -> None:
        if self._shown and self._shown.on == "stimulus":
            self._change(what=list(stimulus_words(self._context))[index])
        elif self._shown and self._shown.on != "key":
            self._change(on=list(moments_for(self._shown, self._context).values())[index])

    def _set_who(self) -> None:
        agent, archetype = self._whose[self.who.currentText()]
        self._change(agent=agent, archetype=archetype)

    def _remove(self) -> None:
        if point := self.table.current:
            self._list.swap(point, None)

    def _on_chosen(self, point: Breakpoint, cell: int) -> None:
        if cell <= 0:
            self._list.swap(point, replace(point, enabled=not point.enabled))
        elif point.file in self._context.workspace.project.documents:
            self._context.selection.inspect(Subject(point.file, part=point.what))

    def _fill_menu(self) -> None:
        menu, subject, snapshot = (
            self.add.menu(),
            self._context.selection.subject,
            self._context.tree_snapshot,
        )
        menu.clear()

        def offer(title: str, choices: dict[str, Breakpoint]) -> None:
            inner = menu.addMenu(title)
            inner.setEnabled(bool(choices))
            for text, point in choices.items():
                inner.addAction(no_mnemonic(text), partial(self._list.set, [*self._list.points, point]))

        nodes = {}
        if subject and subject.part:
            point = Breakpoint("entry", subject.part, subject.file)
            moments = moments_for(point, self._context).items()
            nodes = {text.capitalize(): replace(point, on=on) for text, on in moments}
        specs = snapshot.plan.keys.values() if snapshot else ()
        offer("The selected node" if nodes else "A node (select one first)", nodes)
        offer(
            "A key changing",
            {spec.name: Breakpoint("key", spec.name) for spec in specs if not spec.is_hidden},
        )
        offer(
            "A stimulus",
            {
                text.capitalize(): Breakpoint("stimulus", kind)
                for kind, text in stimulus_words(self._context).items()
            },
        )
