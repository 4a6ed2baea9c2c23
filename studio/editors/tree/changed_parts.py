"""The changes under review, by the part of a tree that each is drawn on."""

from collections import defaultdict
from collections.abc import Iterable

from studio.editors.tree.cards import Card, CardLine
from studio.editors.tree.marks import Marks
from studio.look.widgets import listed
from studio.review.entries import Entry
from studio.running.live_review import LiveReview

_MOST_TOLD = 8
_MOST_LISTED = 4
_FIRST_TOLD = ("added", "moved", "outdated", "changed", "renamed")


class ChangedParts:
    """The source of the marks that a review puts on cards. A removal is marked on what held the part."""

    def __init__(self, review: LiveReview) -> None:
        self._review = review
        self._entries: dict[tuple[str, str], list[Entry]] = {}
        self._holders: set[tuple[str, str]] = set()  # The nodes that have a change beneath them.
        self._new: set[tuple[str, str]] = set()  # The parts of the branches that were added.

    def look_at(self, files: Iterable[str], is_todays: bool) -> None:
        self._entries, self._holders, self._new = defaultdict(list), set(), set()
        for file in files if is_todays else ():
            entries = [entry for entry in self._review.entries_of(file) if entry.part]
            ids = self._review.part_ids(file) if entries else {}
            for entry in entries:
                self._entries[file, entry.part].append(entry)
                above = (entry.place[:length] for length in range(len(entry.place) - 2, 0, -2))
                holders = [ids[place] for place in above if place in ids]
                is_on_its_card = entry.place[-2:-1] in (("decorators",), ("services",))
                self._holders.update((file, own) for own in holders[is_on_its_card:])
            if any(entry.kind == "added" for entry in entries):
                self._new.update((file, own) for own in self._review.new_parts(file))

    def words(self, line: CardLine) -> list[str]:
        entries = self._entries.get((line.file, line.part), [])
        return [f"Since {self._review.name}: {entry.text}" for entry in entries[:_MOST_TOLD]]

    def removed_from(self, card: Card) -> list[str]:
        """For a machine, which has no card of its own while it is open."""
        entries = self._entries.get((card.node.file, card.node.part), ())
        texts = [entry.text.partition(" (")[0] for entry in entries if entry.kind == "removed"]
        return listed(texts, _MOST_LISTED).splitlines()

    def marked(self, marks: Marks, card: Card, with_branch: bool) -> Marks:
        if not (self._entries or (card.node.subtree and self._review.latest)):
            return marks
        changes, lost = [], 0
        for line in card.lines:
            kinds = [entry.kind for entry in self._entries.get((line.file, line.part), ())]
            lost += kinds.count("removed")
            if (line.file, line.part) in self._new:
                changes.append((line.key, "added"))
            elif kind := next((one for one in _FIRST_TOLD if one in kinds), ""):
                changes.append((line.key, kind))
        if changes:
            whole = dict(changes).get(card.node.key, "changed")
        elif card.node.subtree and not card.is_open:
            whole = "inside" if self._review.has_changed_tree(card.node.subtree) else ""
        else:
            whole = "inside" if (with_branch or card.hidden) and self.is_above_one(card) else ""
        return marks._replace(changes=tuple(changes), lost=lost, change=whole)

    def is_above_one(self, card: Card) -> bool:
        return (card.node.file, card.node.part) in self._holders
