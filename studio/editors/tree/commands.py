"""The edits that can be made to the selected parts of the tree in front."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from behaviours.assets.files import FORMAT, Document, parse_document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput
from behaviours.assets.wording import titled
from behaviours.trees.document import part_ids
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.scenarios.mentions import with_nodes_moved
from studio.documents import machines
from studio.documents.assets import free_file
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.new_parts import keys_written_by, new_part
from studio.documents.selection import Subject
from studio.documents.tree_edits import ROOT, Incoming, InsertionPoint, TreeDraft, is_node
from studio.documents.tree_keys import declarations_for, keys_of, other_trees
from studio.editors.tree.cards import CardLine
from studio.editors.tree.shown_tree import ShownTree
from studio.panels.context import AS_IT_WAS, Context


class TreeCommands(QObject):
    """The undoable edits to the selected parts of the tree in front."""

    refused = Signal(str)  # Why an edit could not be made.
    edited = Signal()

    def __init__(
        self, context: Context, tree: ShownTree, free_place: Callable[[], tuple[float, float]]
    ) -> None:
        """`free_place` gives a position for a new draft."""
        super().__init__()
        self._context = context
        self._workspace = context.workspace
        self._tree = tree
        self._free_place = free_place
        self.select: Sequence[str] | None = None  # What the edit that is being made leaves selected.
        self._also: dict[str, Document] = {}
        # The transitions that the last cut deleted, by its file and the text that it put on the clipboard.
        self._cut: dict[tuple[str, str], list[Incoming]] = {}

    @property
    def file(self) -> str:
        """The tree in front, or the one open inside it that has the selection."""
        selected = self._tree.selected()
        return selected[0].file if selected else self._tree.file

    @property
    def parts(self) -> list[str]:
        return list(dict.fromkeys(line.part for line in self._tree.selected()))

    def why_no_tree(self) -> str:
        return "" if self._tree.file in self._tree.project.documents else "open a tree first"

    def why_not_add(self) -> str:
        return self._why_locked() or self.why_no_tree()

    def why_not_change(self) -> str:
        return self._why_locked() or self.why_none()

    def _why_locked(self, folding: bool = False) -> str:
        if self._tree.earlier:
            return AS_IT_WAS
        return "" if folding else self._context.why_tree_is_fixed

    def why_none(self) -> str:
        return "" if self.parts else "select a node first"

    def why_not_below_root(self) -> str:
        has_root = any(line.place == ROOT for line in self._tree.selected())
        if self._tree.machine and self._tree.machine.node in self._tree.selected() and not has_root:
            return self.why_not_change() or "that is the machine itself; go back out of it first"
        return self.why_not_change() or ("a tree needs its root" if has_root else "")

    def add(
        self,
        type_name: str,
        target: InsertionPoint | None = None,
        file: str = "",
        subtree: str = "",
        into: str = "",
    ) -> None:
        """By default it goes near the selection, or else the root. `subtree` is for one that runs a tree.

        `into` is a state that it is to be part of, even if that is a task.
        """
        if reason := self.why_not_add():
            self.refused.emit(f"Nothing was added: {reason}.")
            return
        file = file or self.file
        with self.editing(f"Add {self._workspace.project.catalog[type_name].title()}", file, into) as draft:
            part = self.new(type_name, file, self._just_written(draft) if target is None else [])
            part = draft.renewed(part | (_running(subtree) if subtree else {}))
            draft.insert([part], target or self._near_selection())
            if type_name in machines.TRANSITIONS:
                draft.aim(part["id"])
            self.select = [into or part["id"]]

    def delete(self) -> None:
        first = self._tree.selected()[0]
        with self.editing(f"Delete {first.title}") as draft:
            places = draft.places(self.parts)
            parent = part_ids(draft.tree).get(places[0][:-2])
            draft.remove(self.parts)
            is_on_graph = self._tree.machine and parent == self._tree.scope
            self.select = [parent] if parent and not is_on_graph else []

    def relocate(self, target: InsertionPoint) -> None:
        with self.editing("Move nodes") as draft:
            draft.relocate(self.parts, target)

    def disconnect_parts(self) -> None:
        self.relocate(self.loose())

    def loose(self, position: tuple[float, float] | None = None) -> InsertionPoint:
        """The place for a draft."""
        return InsertionPoint("", "loose", position or self._free_place())

    def rename(self, line: CardLine, name: str) -> None:
        with self.editing(f"Rename {line.title}", line.file) as draft:
            draft.set_field(line.part, ("name",), name or ABSENT)

    def shift(self, by: int) -> None:
        with self.editing(f"Move {self._tree.selected()[0].title}") as draft:
            draft.shift(self.parts[0], by)

    def retype(self, type_name: str) -> None:
        with self.editing("Change type") as draft:
            for part in self.parts:
                draft.retype(part, self.new(type_name, self.file))

    def wrap(self, type_name: str) -> None:
        with self.editing("Wrap") as draft:
            self.select = [draft.wrap(self.parts, draft.renewed(self.new(type_name, self.file)))]

    def toggle_disabled(self) -> None:
        with self.editing("Disable or enable") as draft:
            draft.toggle(self.parts, "disabled")

    def toggle_fold(self) -> None:
        """A subtree or a filled slot opens in place, which is only a way of looking; a fold is saved."""
        line = self._tree.selected()[0]
        is_folded = self._tree.cards[line.key].hidden
        if line.key in self._tree.opened or (self._tree.tree_in(line) and not is_folded):
            self._tree.toggle_open(line)
            return
        with self.editing("Fold or unfold", folding=True) as draft:
            holders = [part["id"] for part in draft.parts(self.parts) if part.get("children")]
            if not holders:
                raise ValueError("only a node with children, a subtree or a filled slot folds")
            draft.toggle(holders, "folded")

    def extract(self, name: str) -> None:
        """The new tree declares the keys that it uses, and so shares them with this one."""
        project, file = self._workspace.project, self.file
        with self.editing("Extract subtree") as draft:
            new_file = free_file(project, "trees", name)
            use = draft.renewed({"type": "RunSubtree"} | _running(asset_name(new_file)))
            places = draft.places(self.parts)
            holder = value_at(draft.tree, places[0][:-2]) if len(places[0]) > 2 else {}
            as_states = machines.is_machine(holder) and len(places) > 1
            use, *taken = draft.replace(self.parts, use, as_states)
            like = {"type": holder["type"] if holder.get("type") in ("Selector", "Sequence") else "Sequence"}
            if as_states:
                like = {field: holder[field] for field in ("type", "params") if field in holder}
                draft.lead_to(use["id"], [state["id"] for state in taken])
            root = taken[0] if len(taken) == 1 else draft.renewed(like) | {"children": taken}
            if any(
                machines.machine_of({"root": root}, at) for at in machines.stray_transitions({"root": root})
            ):
                raise ValueError("a transition leads out of it, and none can leave a subtree")
            self._also = {
                new_file: {"format": FORMAT, "keys": declarations_for(project, file, taken), "root": root}
            }
            moved = part_ids({"root": root}).values()
            self._also |= with_nodes_moved(project, asset_name(file), asset_name(new_file), moved)
            self.select = [use["id"]]

    def copy(self) -> None:
        """As JSON text with the keys that it names, so that it can be pasted into another project."""
        project = self._tree.project
        parts = TreeDraft(project.documents[self.file], project.catalog).parts(self.parts)
        clip = {"format": FORMAT, "keys": declarations_for(project, self.file, parts), "nodes": parts}
        QApplication.clipboard().setText(json.dumps(clip, ensure_ascii=False, indent=1))

    def cut(self) -> None:
        self.copy()
        project = self._tree.project
        incoming = TreeDraft(project.documents[self.file], project.catalog).incoming(self.parts)
        self._cut = {(self.file, QApplication.clipboard().text()): incoming}
        self.delete()

    def paste(self) -> None:
        with self.editing("Paste") as draft:
            clip = _read_clipboard()
            known = keys_of(self._workspace.project, self.file)
            keys = clip["keys"] if isinstance(clip.get("keys"), dict) else {}
            for name, fields in keys.items():
                if name not in known:
                    draft.tree = with_value(draft.tree, ("keys", name), fields)
            incoming = self._cut.get((self.file, QApplication.clipboard().text()), [])
            self._insert_copies(draft, draft.copies(clip["nodes"], incoming), self._near_selection())

    def duplicate(self) -> None:
        with self.editing("Duplicate") as draft:
            last = draft.places(self.parts)[-1]
            is_top = is_node(last) and (len(last) <= 2 or part_ids(draft.tree)[last] == self._tree.scope)
            beside = InsertionPoint(value_at(draft.tree, last)["id"], "after")
            self._insert_copies(
                draft, draft.copies(draft.parts(self.parts)), self.loose() if is_top else beside
            )

    def _insert_copies(self, draft: TreeDraft, copies: list[Document], target: InsertionPoint) -> None:
        draft.insert(copies, target)
        self.select = [part["id"] for part in copies]
        for part in self.select:
            draft.name_apart(part)

    def _near_selection(self) -> InsertionPoint:
        """Of several, it is after the last. In a machine's graph a node is a new state, and goes in none."""
        parts = set(self.parts)
        selected, machine = self._tree.selected(), self._tree.machine
        is_state = machine and any(self._tree.cards[line.key].parent is machine for line in selected)
        if len(parts) < 2 and not is_state:
            return InsertionPoint(min(parts, default=self._tree.scope))
        draft = TreeDraft(self._tree.project.documents[self.file], self._tree.project.catalog)
        return InsertionPoint(draft.parts(parts)[-1]["id"], "after")

    def _just_written(self, draft: TreeDraft) -> list[str]:
        """The keys that the selected node writes, which one added after it probably reads."""
        catalog = self._workspace.project.catalog
        selected = [value_at(draft.tree, line.place) for line in self._tree.selected()[:1]]
        return [key for part in selected for key in keys_written_by(part, catalog.get(str(part.get("type"))))]

    def new(self, type_name: str, file: str, just_written: Sequence[str] = ()) -> Document:
        project = self._workspace.project
        assets = {kind: project.library.names(kind) for kind in ASSET_KINDS} | {
            "trees": other_trees(project, file)
        }
        return new_part(project.catalog[type_name], keys_of(project, file), assets, just_written)

    @contextmanager
    def editing(self, text: str, file: str = "", top: str = "", folding: bool = False) -> Iterator[TreeDraft]:
        """Makes what is done to the draft one undo step, or says why it cannot be done."""
        file = file or self.file
        project, top = self._tree.project, top or (self._tree.scope if file == self._tree.file else "")
        draft = TreeDraft(project.documents.get(file, {}), project.catalog, top)
        self.select, self._also = None, {}
        try:
            yield draft
            if why_not := self._why_locked(folding):
                raise ValueError(why_not)
        except ValueError as error:
            self.refused.emit(f"{text}: {str(error).removesuffix('.')}.")
            return
        if self._context.why_tree_is_fixed:
            self._workspace.show_as(file, draft.result())
        else:
            self._workspace.edit(text, {file: draft.result(), **self._also})
        if self.select is not None:
            self._context.selection.inspect(Subject.of_parts(file, self.select) if self.select else None)
        self.edited.emit()


def _read_clipboard() -> Document:
    """Copied nodes, or one node's JSON from a file."""
    try:
        clip = parse_document(QApplication.clipboard().text().encode(errors="replace"), "the clipboard")
    except BadInput as error:
        raise ValueError(str(error)) from None
    clip = {"nodes": [clip]} if "type" in clip else clip
    nodes = clip.get("nodes")
    if not (
        isinstance(nodes, list) and nodes and all(isinstance(one, dict) and "type" in one for one in nodes)
    ):
        raise ValueError("the clipboard holds no nodes")
    return clip


def _running(subtree: str) -> Document:
    """Named after its tree, since cards, labels and the timeline would all say only "Run Subtree"."""
    return {"name": titled(subtree), "params": {"tree": subtree}}
