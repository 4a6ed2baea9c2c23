"""Puts a machine's graph together with its mouse, its keys, its menus and its fields."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QTreeWidgetItem

from studio.editors.machine.commands import MachineCommands
from studio.editors.machine.diagram import ANY_STATE, WAY_OUT
from studio.editors.machine.graph import MachineGraph
from studio.editors.machine.pointer import MachinePointer
from studio.editors.machine.reason_field import ReasonField
from studio.editors.tree.cards import CardLine
from studio.editors.tree.commands import TreeCommands
from studio.look.finder import Finder
from studio.look.theme import Look
from studio.panels.actions import Action
from studio.panels.context import Context

_NEW_STATE = "A new state"


class MachineEditor(QObject):
    """The part of the tree editor that edits the open state machine as a graph."""

    def __init__(
        self, context: Context, graph: MachineGraph, commands: TreeCommands, rename: Callable[[], None]
    ) -> None:
        """`rename` lets the user name the selected state."""
        super().__init__(graph)
        self._look, self._graph, self._rename = context.look, graph, rename
        self._refuse = commands.refused.emit
        self.commands = edits = MachineCommands(graph, commands)
        self.pointer = MachinePointer(context, graph, commands, edits)
        self.pointer.arrow_dropped.connect(self._on_arrow_dropped)
        self.pointer.state_wanted.connect(self.add_state)
        action = partial(Action, self)
        self.actions = {
            "new_state": action(
                "New state", self.add_state, ["N"], ("shape-rectangle-plus", "text"), edits.why_no_machine
            ),
            "new_transition": action(
                "New transition…", self._pick_new, ["T"], ("arrow-right-top", "text"), edits.why_no_source
            ),
            "redirect": action("Redirect transition…", self._pick_other, ["R"], why_not=self._why_no_arrow),
            "make_start": action(
                "Start in this state",
                edits.make_start,
                ["Home"],
                ("flag-outline", "text"),
                edits.why_not_start,
            ),
            "lay_out": action(
                "Lay out again", edits.lay_out, ["L"], ("auto-fix", "text"), edits.why_no_machine
            ),
        }
        for one in self.actions.values():
            one.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            graph.addAction(one)

    def add_state(self, place: complex | None = None) -> None:
        self.commands.add_state(place)
        if not self.commands.why_no_machine():
            self._rename()

    def type_reason(self) -> bool:
        """Opens the field on the selected arrow. Returns whether there is one."""
        if self._why_no_arrow():
            return False
        line = self._graph.selected()[0]
        if arrow := self._graph.arrow_of(line):
            self._graph.reveal_line(line)
            ReasonField(self._graph, self._look, arrow, partial(self.commands.set_reason, line))
        return True

    def _why_no_arrow(self) -> str:
        has_one = any(map(self._graph.arrow_of, self._graph.selected()[:1]))
        return self.commands.why_no_machine() or ("" if has_one else "select an arrow first")

    def _connect(self, source: str, target: str, place: complex | None = None) -> None:
        self.commands.connect(source, target, place)
        self.type_reason()

    def _on_arrow_dropped(self, line: CardLine, over: str, at: QPoint) -> None:
        graph, diagram = self._graph, self._graph.diagram
        lead: Callable[..., None] = partial(self._connect, line.key if graph.is_state(line) else ANY_STATE)
        if arrow := graph.arrow_of(line):
            lead = partial(self.commands.redirect, line.part)
        if over == WAY_OUT:
            outer = {own: title for own, title in diagram.targets.items() if own not in diagram.states}
            _TargetPicker(graph, self._look, at, outer, lead).show()
        elif over and over not in diagram.targets:
            self._refuse("A transition leads to a state. Drop it on one, or on empty canvas for a new one.")
        elif not (arrow and arrow.target == over):
            lead(over, graph.place_at(at))

    def _pick_new(self) -> None:
        self._pick(partial(self._connect, self.commands.source()))

    def _pick_other(self) -> None:
        self._pick(partial(self.commands.redirect, self._graph.selected()[0].part))

    def _pick(self, chosen: Callable[[str], None]) -> None:
        graph, diagram, source = self._graph, self._graph.diagram, self.commands.source()
        notes = (
            dict.fromkeys(diagram.targets, " (outer)")
            | dict.fromkeys(diagram.states, "")
            | {source: " (itself)"}
        )
        ordered = sorted(diagram.targets, key=lambda own: own == source)
        titles = {own: diagram.targets[own] + notes[own] for own in ordered} | {"": _NEW_STATE}
        _TargetPicker(graph, self._look, graph.position_of(graph.selected()[0].key), titles, chosen).show()


class _TargetPicker(Finder):
    """The search popup for the state to which a transition leads."""

    def __init__(
        self,
        graph: MachineGraph,
        look: Look,
        at: QPoint,
        titles: Mapping[str, str],
        chosen: Callable[[str], None],
    ) -> None:
        self._titles, self._chosen = titles, chosen
        super().__init__(graph, look, 1, "Which state does it lead to?", "No state has that name.")
        self.resize(240, min(80 + 24 * len(titles), 300))
        room, at = graph.screen().availableGeometry(), graph.mapToGlobal(at)
        self.move(min(at.x(), room.right() - self.width()), min(at.y(), room.bottom() - self.height()))

    def fill(self, typed: str) -> None:
        typed = typed.strip().casefold()
        found = [own for own, title in self._titles.items() if typed in title.casefold()]
        self._found = sorted(found, key=lambda own: not self._titles[own].casefold().startswith(typed))
        for own in self._found:
            QTreeWidgetItem(self.listing, [self._titles[own]])

    def choose(self, index: int) -> None:
        self.close()
        self._chosen(self._found[index])
