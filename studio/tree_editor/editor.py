"""The tree editor: a tab for each open tree, and the edits that can be made to the one in front."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.trees.compiler import group_of
from behaviours.trees.document import part_ids
from studio.context import Context
from studio.documents import tree_edits
from studio.documents.changes import value_at
from studio.documents.selection import Subject
from studio.documents.tree_edits import ROOT
from studio.documents.tree_keys import keys_of, other_trees
from studio.look.widgets import ShortLabel, column, header, no_mnemonic, tab_bar
from studio.tree_editor.canvas import TreeCanvas


class TreeEditor(QWidget):
    tree_shown = Signal()
    refused = Signal(str)  # Why an edit could not be made.

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.canvas = TreeCanvas(context)
        self.tabs = tab_bar()
        self._whose = ShortLabel("dim")
        column(self, header(self.tabs, None, self._whose), self.canvas)
        self.canvas.show_tree("")
        self.tabs.currentChanged.connect(self._on_tab)
        self.canvas.delete_refused.connect(self._explain_no_delete)
        self.canvas.dropped.connect(self.add)
        self.canvas.subtree_opened.connect(self._open_subtree)
        context.workspace.opened.connect(self._close_all)
        context.workspace.changed.connect(self._on_changed)
        context.workspace.saved.connect(self._name_tabs)
        context.selection.agent_changed.connect(self._follow_agent)
        context.selection.subject_changed.connect(self._follow_subject)

    @property
    def file(self) -> str:
        return self.canvas.file

    def open_tree(self, file: str) -> None:
        if file not in self._files():
            self.tabs.blockSignals(True)
            self.tabs.setTabData(self.tabs.addTab(""), file)
            self.tabs.blockSignals(False)
        self.tabs.setCurrentIndex(self._files().index(file))
        self._on_tab()

    def close_tab(self) -> None:
        self.tabs.removeTab(self.tabs.currentIndex())

    def why_no_tree(self) -> str:
        return "" if self.file in self._context.workspace.project.documents else "open a tree first"

    def add(self, type_name: str, target: str | None = None) -> None:
        """Adds a node, decorator or service at a part: by default the selected one, or else the root."""
        workspace, tree = self._context.workspace, self._tree
        project = workspace.project
        cls = project.catalog[type_name]
        needs_a_node = group_of(cls.kind) != "children" and not part_ids(tree)
        if reason := self.why_no_tree() or "add a node for it to go on first" * needs_a_node:
            self.refused.emit(f"{cls.title()} was not added: {reason}.")
            return
        place = (self._selected() if target is None else tree_edits.place_of(tree, target)) or ROOT
        part = tree_edits.new_part(tree, cls, keys_of(project, self.file), other_trees(project, self.file))
        self._commit(f"Add {cls.title()}", tree_edits.added(tree, part, place, project.catalog))
        self._context.selection.inspect(Subject(self.file, part=part["id"]))
        self.canvas.setFocus()

    def why_no_delete(self) -> str:
        place = self._selected()
        return "select a node first" if place is None else "a tree needs its root" if place == ROOT else ""

    def delete(self) -> None:
        if (place := self._selected()) and place != ROOT:
            parent = part_ids(self._tree)[place[:-2]]
            self._commit(f"Delete {self._title(place)}", tree_edits.removed(self._tree, place))
            self._context.selection.inspect(Subject(self.file, part=parent))

    def _explain_no_delete(self) -> None:
        self.refused.emit(f"Nothing was deleted: {self.why_no_delete()}.")

    def why_no_move(self, by: int) -> str:
        place = self._selected()
        if place is None or place == ROOT:
            return "select a node below the root first"
        inside = 0 <= int(place[-1]) + by < len(value_at(self._tree, place[:-1]))
        return "" if inside else f"it is already {'first' if by < 0 else 'last'}"

    def move_part(self, by: int) -> None:
        if (place := self._selected()) and not self.why_no_move(by):
            self._commit(f"Move {self._title(place)}", tree_edits.moved(self._tree, place, by))

    def set_compact(self, compact: bool) -> None:
        self.canvas.compact = compact
        self.canvas.show_tree(self.file)

    @property
    def _tree(self) -> Document:
        return self._context.workspace.document(self.file)

    def _selected(self) -> Place | None:
        subject = self._context.selection.subject
        chosen = subject.part if subject and subject.file == self.file else ""
        return tree_edits.place_of(self._tree, chosen) if chosen else None

    def _title(self, place: Place) -> str:
        part = value_at(self._tree, place)
        return str(part.get("name") or part.get("type"))

    def _commit(self, text: str, edited: Document) -> None:
        self._context.workspace.edit(text, {self.file: tree_edits.keeping_ids(self._tree, edited)})

    def _files(self) -> list[str]:
        return [self.tabs.tabData(index) for index in range(self.tabs.count())]

    def _on_tab(self) -> None:
        file = self.tabs.tabData(self.tabs.currentIndex()) or ""
        if file != self.file:
            self.canvas.show_tree(file)
        self._name_tabs()
        self.tree_shown.emit()

    def _name_tabs(self) -> None:
        unsaved, agent = self._context.workspace.unsaved, self._context.agent
        for index, file in enumerate(self._files()):
            self.tabs.setTabText(index, no_mnemonic(asset_name(file)) + " •" * (file in unsaved))
        if agent is None or not self.file:
            self._whose.setText("")
        else:
            runs_it = agent.mind is not None and self.file in agent.mind.plan.sources
            self._whose.setText(f"live: {agent.id}" if runs_it else f"{agent.id} does not run this tree")

    def _on_changed(self, files: list[str]) -> None:
        """An undo is never out of sight: the tree that it changed comes to the front."""
        documents = self._context.workspace.project.documents
        for file in files:
            if file in self._files() and file not in documents:
                self.tabs.removeTab(self._files().index(file))
        trees = [file for file in files if file.startswith("trees/") and file in documents]
        if trees and self.file not in trees:
            self.open_tree(trees[0])
        self._name_tabs()

    def _close_all(self) -> None:
        while self.tabs.count():
            self.close_tab()

    def _open_subtree(self, name: str) -> None:
        library = self._context.workspace.project.library
        if name in library.names("trees"):
            self._context.selection.inspect(Subject(library.file("trees", name)))

    def _follow_agent(self) -> None:
        agent = self._context.agent
        if agent and agent.mind:
            self.open_tree(agent.mind.plan.root.file)
        self._name_tabs()

    def _follow_subject(self) -> None:
        subject = self._context.selection.subject
        if subject and subject.file.startswith("trees/"):
            self.open_tree(subject.file)
