"""The edits that only a machine's graph makes. The rest are the tree's own."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count

from studio.documents import machines
from studio.documents.changes import ABSENT, with_value
from studio.documents.tree_edits import InsertionPoint, TreeDraft
from studio.editors.machine.diagram import ANY_STATE
from studio.editors.machine.drawing import laid_out
from studio.editors.machine.graph import MachineGraph
from studio.editors.machine.reasons import read_reason
from studio.editors.tree.cards import CardLine
from studio.editors.tree.commands import TreeCommands


class MachineCommands:
    """The undoable edits to the states and arrows of the machine that is open."""

    def __init__(self, graph: MachineGraph, commands: TreeCommands) -> None:
        self._graph, self._tree, self._commands = graph, graph.tree, commands

    def why_no_machine(self) -> str:
        return self._commands.why_not_add() or ("" if self._tree.machine else "open a state machine first")

    def source(self) -> str:
        """The selected state, or "Any state"; or where the selected arrow starts."""
        for line in self._tree.selected()[:1] if self._tree.machine and self._graph.diagram.states else ():
            card = self._tree.cards[line.key]
            return ANY_STATE if card is self._tree.machine else self._graph.diagram.state_of(card)
        return ""

    def why_no_source(self) -> str:
        return self.why_no_machine() or ("" if self.source() else "select a state first")

    def why_not_start(self) -> str:
        if reason := self.why_no_source():
            return reason
        if self.source() == ANY_STATE:
            return "select a state first"
        return "it is the start already" if self._graph.diagram.states[self.source()].priority == 1 else ""

    def add_state(self, place: complex | None = None, type_name: str = "") -> None:
        """With no type it is empty. With no place, the graph finds one."""
        with self._editing("Add state") as draft:
            self._commands.select = [self._new_state(draft, place, type_name)]

    def connect(self, source: str, target: str = "", place: complex | None = None) -> None:
        """With no target it leads to a new state."""
        with self._editing("Add transition") as draft:
            target = target or self._new_state(draft, place)
            is_general = source == ANY_STATE
            part = draft.renewed({"type": machines.FROM_ANY_STATE if is_general else machines.TRANSITION})
            draft.insert([part], InsertionPoint(self._tree.scope if is_general else source))
            draft.aim(part["id"], target)
            self._commands.select = [part["id"]]

    def redirect(self, transition: str, target: str = "", place: complex | None = None) -> None:
        with self._editing("Redirect transition") as draft:
            draft.set_field(transition, ("params", "to"), target or self._new_state(draft, place))

    def set_reason(self, line: CardLine, text: str, new_keys: Mapping[str, str]) -> None:
        """With no word of when it holds, it is as a new transition is, and never does.

        A field whose words were not changed is left alone, since a label rounds numbers.
        """
        old, (new, _, needs) = read_reason(line.reason).params, read_reason(text)
        if not needs:
            new["when"] = machines.NOT_YET
        with self._commands.editing("Change condition", line.file) as draft:
            for name, kind in new_keys.items():
                draft.tree = with_value(draft.tree, ("keys", name), {"type": kind})
            for field in old | new:
                if old.get(field) != new.get(field):
                    draft.set_field(line.part, ("params", field), new.get(field, ABSENT))

    def make_start(self) -> None:
        state = self._graph.diagram.states[self.source()]
        with self._editing(f"Start in {state.node.title}") as draft:
            draft.relocate(
                [state.node.part], InsertionPoint(next(iter(self._graph.diagram.states)), "before")
            )

    def move(self, places: Mapping[str, complex]) -> None:
        with self._editing("Move states", places):
            pass

    def lay_out(self) -> None:
        self._graph.forget_places()
        with self._editing("Lay out again", laid_out(self._graph.diagram)):
            pass
        self._graph.fit()

    def _new_state(self, draft: TreeDraft, place: complex | None, type_name: str = "") -> str:
        titles = {card.node.title for card in self._graph.diagram.states.values()}
        name = next(name for number in count(len(titles) + 1) if (name := f"State {number}") not in titles)
        part = (
            self._commands.new(type_name, self._tree.file)
            if type_name
            else {"type": "Sequence", "name": name}
        )
        part = draft.renewed(part, "state")
        draft.insert([part], InsertionPoint(self._tree.scope))
        if place is not None:
            draft.set_field(part["id"], ("position",), _stored(place))
        return str(part["id"])

    @contextmanager
    def _editing(self, text: str, moved: Mapping[str, complex] | None = None) -> Iterator[TreeDraft]:
        """It also stores where every state is, so that the machine opens as it was left."""
        diagram, places = self._graph.diagram, {**self._graph.places, **(moved or {})}
        with self._commands.editing(text, self._tree.file) as draft:
            for own, card in diagram.states.items():
                if diagram.stored.get(own) != places[own]:
                    draft.tree = with_value(draft.tree, (*card.node.place, "position"), _stored(places[own]))
            yield draft


def _stored(place: complex) -> list[int]:
    return [round(place.real), round(place.imag)]
