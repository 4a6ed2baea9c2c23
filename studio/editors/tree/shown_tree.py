"""The tree in front, as the graph and the outline both show it."""

from collections.abc import Iterable, Mapping
from itertools import chain

import msgspec
from PySide6.QtCore import QObject, Signal

from behaviours.assets.files import Document
from behaviours.assets.problems import Place, Problem
from behaviours.projects.placements import Position
from behaviours.trees.document import part_ids
from runtime.project.project import Project
from studio.documents.changes import value_at
from studio.documents.machines import MACHINE
from studio.documents.selection import Subject
from studio.documents.tree_edits import ROOT, is_node, place_of
from studio.editors.tree.cards import WIDTH, Card, CardLine, KnownCards, abortable, cards_of, cards_read_ahead
from studio.editors.tree.changed_parts import ChangedParts
from studio.editors.tree.highlights import Highlights
from studio.editors.tree.marks import Marks
from studio.editors.tree.slot_trees import slot_trees_for
from studio.panels.context import Context


class ShownTree(QObject):
    """One tree's cards, with its selection, search, problems and live state. It draws nothing."""

    rebuilt = Signal(bool)  # Whether it is another tree.
    marked = Signal()  # The `marks` of any card may have changed.
    selection_changed = Signal()
    opened_in_place = Signal(object)  # The card of the root that has appeared.

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.file = ""
        self.scope = ""  # The id of the machine or state that is shown by itself, if any.
        self._around: list[str] = []  # That id and those above it, nearest first, in case it is deleted.
        self.files: set[str] = set()  # Its own, and those of the subtrees that are open in place.
        self.earlier: Project | None = None  # The revision that it shows, unless that is today's.
        self.opened: set[str] = set()
        self.tops: list[Card] = []  # The root, and then the drafts.
        self.draft_positions: list[tuple[float, float]] = []
        self.nodes: dict[str, Card] = {}  # In reading order.
        self.cards: dict[str, Card] = {}  # By the key of each line.
        self.lines: dict[str, CardLine] = {}
        self.problems: dict[str, Problem] = {}  # The worst of each line.
        self._wanted = ""  # What is being searched for.
        self._highlights = Highlights(context)
        self.changes = ChangedParts(context.review)
        self._selected: tuple[object, object, list[CardLine]] = None, None, []  # With what it was found for.
        self._known: KnownCards = {}
        self._slot_trees: Mapping[str, str] = {}
        self._chosen: dict[Card, frozenset[str]] = {}
        self._rings: dict[Card, str] = {}
        self._severities: dict[Card, str] = {}
        self._stops: dict[tuple[str, str], bool] = {}  # Whether any is enabled, for each part that has one.
        context.workspace.changed.connect(self._on_changed)
        context.workspace.checked.connect(self._on_checked)
        context.review.changed.connect(self._on_reviewed)
        context.workspace.recoded.connect(self._read_again)
        context.workspace.redeclared.connect(self._read_again)
        context.selection.subject_changed.connect(self._on_selection)
        context.selection.agent_changed.connect(self._follow_slot_trees)
        context.session.advanced.connect(self._follow_revision)
        for signal in (
            context.selection.agent_changed,
            context.watching.advanced,
            context.scenario_runner.shown_changed,
            context.breakpoints.changed,
            context.analysis.figures_changed,
        ):
            signal.connect(self._light_up)

    @property
    def project(self) -> Project:
        return self.earlier or self._context.workspace.project

    @property
    def document(self) -> Document:
        return self.project.documents.get(self.file, {})

    @property
    def machine(self) -> Card | None:
        """The state machine that has been opened, and so is shown as states and arrows."""
        return self.tops[0] if self.scope and self.tops[0].node.type == MACHINE else None

    def show_tree(self, file: str, scope: str = "") -> None:
        self.file, self._around, self.opened = file, [scope] if scope else [], set()
        self._known = {} if scope else cards_read_ahead(self._context.workspace.project, file)
        self._rebuild(afresh=True)

    def tree_in(self, line: CardLine) -> str:
        """The name of the tree that a subtree use runs, or that is known to fill a slot."""
        if not line.slot:
            return line.subtree
        return slot_trees_for(self._context, self.file).get(line.slot, "")

    def toggle_open(self, line: CardLine) -> None:
        """Shows the tree in a subtree use or a slot beneath it, or stops showing it."""
        self.opened ^= {line.key}
        self._read_again()
        if (card := self.cards.get(line.key)) and card.is_open:
            self.opened_in_place.emit(card.children[0])

    def select(self, line: CardLine) -> None:
        self._context.selection.inspect(Subject(line.file, part=line.part))

    def selected(self) -> list[CardLine]:
        """The first is the one that was clicked last."""
        subject = self._context.selection.subject
        if self._selected[0] is not subject or self._selected[1] is not self.lines:
            rank = {part: index for index, part in enumerate(subject.parts)} if subject else {}
            chosen = (
                line
                for line in self.lines.values()
                if line.part in rank and subject and line.file == subject.file
            )
            self._selected = subject, self.lines, sorted(chosen, key=lambda line: rank[line.part])
        return self._selected[2]

    def search(self, wanted: str) -> None:
        self._wanted = wanted.strip().casefold()
        self._find_rings()
        self.marked.emit()

    def matches(self, everywhere: bool = False) -> list[CardLine]:
        """`everywhere` takes in what lies outside the open machine or state."""
        if not self._wanted:
            return []
        lines: Iterable[CardLine] = self.lines.values()
        if everywhere and self.scope:
            tops = cards_of(self.project, self.file, self.opened, None, self._slot_trees)
            whole = {line.key: line for top in tops for card in top.branch() for line in card.lines}
            lines = (whole | self.lines).values()
        return [
            line
            for line in lines
            if self._wanted
            in f"{line.title} {line.detail} {line.reason} {line.type} {line.comment}".casefold()
        ]

    def running(self) -> list[Card]:
        """The running cards that have none running beneath them, in reading order."""
        cards = [self.cards[key] for key in self._highlights.running() if key in self.cards]
        parents = {card.parent for card in cards}
        return [card for card in cards if card not in parents]

    def marks(self, card: Card, with_branch: bool = False) -> Marks:
        """`with_branch` is for a card that stands for those beneath it, and has their rings and problems."""
        heat, gaps, stops = self._context.analysis.heat, self._context.scenario_runner.gaps, self._stops
        ring, problem = self._rings.get(card, ""), self._severities.get(card, "")
        if with_branch and (self._rings or self._chosen or self._severities):
            branch = card.branch()
            rings = ("accent" if one in self._chosen else self._rings.get(one) for one in branch[1:])
            ring = ring or min(filter(None, rings), default="")
            problem = min(filter(None, map(self._severities.get, branch)), default="")
        lit = self._highlights.of(card.node.key)
        ring = ring or ("task" if lit.is_forced else "")
        marks = Marks(lit, self._chosen.get(card, frozenset()), ring, problem)
        marks = self.changes.marked(marks, card, with_branch)
        if card in self._severities:
            found = ((line.key, self.problems.get(line.key)) for line in card.lines)
            marks = marks._replace(faults=tuple((key, one.severity) for key, one in found if one))
        if not (heat or gaps or stops):
            return marks
        parts = [(line.key, (line.file, line.part)) for line in card.lines]
        return marks._replace(
            heat=max(heat.get(part, 0.0) for _, part in parts),
            gaps=tuple((key, gaps[part]) for key, part in parts if gaps.get(part)),
            stops=tuple((key, stops[part]) for key, part in parts if part in stops),
        )

    def _rebuild(self, afresh: bool = False) -> None:
        self.earlier = self._context.earlier(self._files_wanted())
        self._slot_trees = slot_trees_for(self._context, self.file)
        was, root = self.scope, self._find_scope()
        if self.scope != was:
            afresh, self._known = True, {}
        self.tops = cards_of(self.project, self.file, self.opened, self._known, self._slot_trees, root)
        self.draft_positions = [
            self._position_of(top, index) for index, top in enumerate(self.tops) if top.node.place != root
        ]
        nodes: dict[str, Card] = {}
        cards: dict[str, Card] = {}
        lines: dict[str, CardLine] = {}
        for card in chain.from_iterable(top.branch() for top in self.tops):
            key = card.node.key
            while key in nodes:  # The file gives two nodes one id, which Problems reports.
                key += "'"
            nodes[key] = card
            for line in card.lines:
                cards[line.key], lines[line.key] = card, line
        if len(self._known) > len(nodes):
            self._known = {key: one for key, one in self._known.items() if key in nodes}
        self.nodes, self.cards, self.lines = nodes, cards, lines
        self.files = {self.file}
        if self.opened:
            self.files |= {card.node.file for card in nodes.values()}
        self._find_problems()
        self.changes.look_at(self.files, self.earlier is None)
        self._find_rings()
        self._read_run()
        self.rebuilt.emit(afresh)

    def _find_scope(self) -> Place:
        places = filter(None, (place_of(self.document, own) for own in self._around))
        place = next(filter(is_node, places), ())
        ids = part_ids(self.document) if place else {}
        self._around = [ids[place[:length]] for length in range(len(place), 0, -1) if place[:length] in ids]
        self.scope = ids.get(place, "")
        return place or ROOT

    def _position_of(self, draft: Card, index: int) -> tuple[float, float]:
        stored = value_at(self.project.documents[self.file], (*draft.node.place, "position"))
        try:
            x, y = msgspec.convert(stored, Position)
        except msgspec.ValidationError:
            return -WIDTH - 60, 120.0 * index
        return x, y

    def _read_again(self) -> None:
        self._known = {}
        self._rebuild()

    def _on_changed(self, files: list[str]) -> None:
        if self.files.intersection(files):
            self._rebuild()
        else:
            self._follow_revision()

    def _files_wanted(self) -> set[str]:
        """With the trees of the uses that have just been opened, which are not yet among its `files`."""
        names = (self.tree_in(self.lines[key]) for key in self.opened if key in self.lines)
        return {self.file, *(self.project.library.file("trees", name) for name in names if name)}

    def _follow_revision(self) -> None:
        if self._context.earlier(self._files_wanted()) is not self.earlier:
            self._rebuild()
        else:
            self._follow_slot_trees()

    def _follow_slot_trees(self) -> None:
        if self.opened and slot_trees_for(self._context, self.file) != self._slot_trees:
            self._rebuild()

    def _on_selection(self) -> None:
        self._find_rings()
        self.selection_changed.emit()
        self.marked.emit()

    def _find_rings(self) -> None:
        selected = self.selected()
        self._rings = {self.cards[line.key]: "running" for line in self.matches()}
        if len(selected) == 1:
            self._rings |= dict.fromkeys(abortable(self.cards[selected[0].key], selected[0]), "failure")
        self._chosen = {}
        for line in selected:
            card = self.cards[line.key]
            self._chosen[card] = self._chosen.get(card, frozenset()) | {line.key}

    def _on_reviewed(self) -> None:
        self.changes.look_at(self.files, self.earlier is None)
        self.marked.emit()

    def _on_checked(self) -> None:
        self._find_problems()
        self.marked.emit()

    def _find_problems(self) -> None:
        todays = [] if self.earlier else self._context.workspace.problems
        problems = [problem for problem in todays if problem.file in self.files]
        lines = {(line.file, line.place): line for line in self.lines.values()} if problems else {}
        self.problems, self._severities = {}, {}
        for problem in sorted(problems, key=lambda problem: problem.severity):  # Errors first.
            places = ((problem.file, problem.place[:length]) for length in range(len(problem.place), 0, -1))
            if line := next((lines[place] for place in places if place in lines), None):
                card = self.cards[line.key]
                self.problems.setdefault(line.key, problem)
                self._severities[card] = min(problem.severity, self._severities.get(card, problem.severity))

    def _read_run(self) -> None:
        self._highlights.look_at(self.file)
        points = sorted(self._context.breakpoints.points, key=lambda point: point.enabled)
        self._stops = {(point.file, point.what): point.enabled for point in points if point.file}

    def _light_up(self) -> None:
        self._read_run()
        self.marked.emit()
