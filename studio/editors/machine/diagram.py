"""What the graph of one state machine has in it, read from the machine's cards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.wording import counted
from behaviours.projects.placements import Position
from behaviours.trees.catalog import Catalog, part_title
from studio.documents import machines
from studio.documents.changes import value_at
from studio.documents.tree_edits import place_of
from studio.editors.machine.reasons import read_reason
from studio.editors.tree.cards import Card, CardLine

ANY_STATE, WAY_OUT = "/any", "/out"  # No id has a slash.
UNSET = "no condition yet"


class Arrow(NamedTuple):
    """A transition, between two states or terminals."""

    line: CardLine
    source: str
    target: str
    number: int  # Its place among its source's, or 0 if it is the only one.
    inner: str = ""  # For a way out of a machine within its source, the title of the node that has it.

    @property
    def is_unset(self) -> bool:
        return self.line.reason == f"if {machines.NOT_YET}"

    @property
    def text(self) -> str:
        reason = UNSET if self.is_unset else self.line.reason or "always"
        named = (
            "" if self.line.title.endswith(self.line.reason) and "→" in self.line.title else self.line.title
        )
        return ": ".join(filter(None, (self.inner, named, reason)))

    @property
    def brief(self) -> str:
        """Without its assignments."""
        script = read_reason(self.line.reason).params.get("do") if ", then " in self.line.reason else None
        return self.text.removesuffix(f", then {script}") + "…" if script else self.text


class Terminal(NamedTuple):
    """An end of arrows that is not one of the machine's states."""

    title: str
    icon: str
    role: str
    tip: str


class Diagram:
    """The states, terminals and arrows of one machine. States and their targets are named by id."""

    def __init__(self, machine: Card, tree: Document, catalog: Catalog) -> None:
        self.machine = machine
        self.states = {card.node.part: card for card in machine.children}
        self.faces = {own: _face(card) for own, card in self.states.items()}
        self.targets = machines.target_titles(tree, machine.node.place, catalog)
        self.arrows = list(self._arrows())
        self.stored: dict[str, complex] = {}  # The middles that the file gives.
        for own, card in self.states.items():
            try:
                position = msgspec.convert(value_at(tree, (*card.node.place, "position")), Position)
            except msgspec.ValidationError:
                continue
            self.stored[own] = complex(*position)
        tip = (
            "Drag from here to a state, for a transition from every state. Click for the machine's settings."
        )
        self.terminals = {ANY_STATE: Terminal("Any state", "asterisk", "accent", tip)} if self.states else {}
        for to in (arrow.target for arrow in self.arrows if arrow.target not in self.states):
            if to in self.targets:
                self.terminals[to] = Terminal(
                    self.targets[to], "export", "service", "A state of an outer machine."
                )
            else:
                tip = "This is no state of the machine. Drag the arrow to one that is."
                place = place_of(tree, to)
                title = part_title(value_at(tree, place), catalog) if place else to or "nowhere"
                self.terminals[to] = Terminal(title, "help-circle-outline", "failure", tip)
        if self.states and self.targets.keys() - self.states.keys():
            tip = "Drop an arrow here to lead it to a state of an outer machine."
            self.terminals[WAY_OUT] = Terminal("Way out…", "export", "dim", tip)

    @property
    def links(self) -> list[tuple[str, str]]:
        return [(arrow.source, arrow.target) for arrow in self.arrows]

    def state_of(self, card: Card) -> str:
        """The state that is that card or holds it, or ""."""
        path = card.path()
        return path[1].node.part if path[0] is self.machine and len(path) > 1 else ""

    def _arrows(self) -> Iterator[Arrow]:
        sources = [(ANY_STATE, self.machine, machines.FROM_ANY_STATE)] if self.states else []
        sources += [(own, card, machines.TRANSITION) for own, card in self.states.items()]
        for source, card, kind in sources:
            own = [line for line in card.lines if line.type == kind and line.kind == "transition"]
            for number, line in enumerate(own, 1):
                yield Arrow(line, source, line.to, number if len(own) > 1 else 0)
            for inner in card.branch() if source != ANY_STATE and card.is_dependent else ():
                for line in inner.lines:
                    if line.to in self.states and line not in own and line.file == self.machine.node.file:
                        name = "any state" if line.type == machines.FROM_ANY_STATE else inner.node.title
                        yield Arrow(line, source, line.to, 0, f"from {name}")


def _face(card: Card) -> Card:
    """A state as its box shows it: without its transitions, and saying what it holds."""
    node, count = card.node, card.hidden or len(card.children)
    if node.kind == "composite" and not (node.subtree or node.slot):
        if node.type == machines.MACHINE:
            holds = counted(count, "state")
        else:
            holds = ", ".join(child.node.title for child in card.children)
            holds = holds if 0 < len(holds) <= 24 else counted(card.hidden or len(card.branch()) - 1, "node")
        node = replace(node, detail=holds if count else "empty")
    kept = (line for line in card.lines if line.is_node or line.type not in machines.TRANSITIONS)
    lines = [node if line is card.node else line for line in kept]
    return Card(node, lines, 0, is_off=card.is_off)
