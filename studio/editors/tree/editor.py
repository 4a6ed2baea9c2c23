"""The tree editor: a tab for each open tree, and the keys and popups of the one in front."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QInputDialog, QLineEdit, QMenu, QWidget

from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name
from behaviours.engine.part import Part
from behaviours.trees.compiler import group_of
from studio.documents.selection import Subject
from studio.documents.tree_edits import InsertionPoint
from studio.documents.tree_keys import other_trees
from studio.editors.tree.canvas import TreeCanvas
from studio.editors.tree.cards import CardLine
from studio.editors.tree.commands import TreeCommands
from studio.editors.tree.minimap import TreeMinimap
from studio.editors.tree.navigation import ARROWS, neighbour
from studio.editors.tree.node_source import open_source, source_of
from studio.editors.tree.pointer import Pointer
from studio.editors.tree.quick_add import QuickAdd
from studio.look.widgets import ShortLabel, column, header, no_mnemonic, tab_bar
from studio.look.wording import marked_unsaved
from studio.panels.context import Context
from studio.panels.earlier_notice import EarlierNotice


class TreeEditor(QWidget):
    """The panel in which behaviour trees are edited, with a tab for each that is open."""

    tree_shown = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.canvas = TreeCanvas(context)
        self.commands = TreeCommands(context, self.canvas)
        self.minimap = TreeMinimap(self.canvas, context.look)
        self.tabs = tab_bar()
        self.search = QLineEdit(placeholderText="Find; Enter for the next")
        self.search.hide()
        self._pointer = Pointer(context, self.canvas, self.commands)
        self._whose = ShortLabel("dim")
        self.breakpoint_actions: list[QAction] = []
        self.notice = EarlierNotice(context)
        self._root = ""  # The watched agent's tree, at the moment last shown.
        column(self, header(self.tabs, None, self.search, self._whose), self.notice, self.canvas).setStretch(
            2, 1
        )
        self.canvas.rebuilt.connect(self._note_revision)
        self.canvas.show_tree("")
        for widget in (self.canvas, self.search):
            widget.installEventFilter(self)
        self.tabs.currentChanged.connect(self._on_tab)
        self.search.textChanged.connect(self._on_search)
        self.search.returnPressed.connect(self._next_match)
        self._pointer.opened.connect(self._open_line)
        self._pointer.wire_dropped.connect(self._add_child)
        self._pointer.menu_wanted.connect(self._show_menu)
        context.workspace.opened.connect(self._close_all)
        context.workspace.changed.connect(self._on_changed)
        context.workspace.saved.connect(self._name_tabs)
        context.selection.agent_changed.connect(self._follow_agent)
        context.session.advanced.connect(self._follow_run)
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

    def set_compact(self, compact: bool) -> None:
        self.canvas.compact = compact
        self.canvas.rebuild(afresh=True)

    def quick_add(self) -> None:
        self._pick_type(lambda cls: True, self.commands.add, subtrees_of=self.commands.file)

    def change_type(self) -> None:
        line = self.canvas.selected()[0]
        group = "children" if line.is_node else line.place[-2]
        self._pick_type(lambda cls: group_of(cls.kind) == group, self.commands.retype)

    def wrap(self) -> None:
        self._pick_type(lambda cls: cls.kind == "composite" and "tree" not in cls.params, self.commands.wrap)

    def extract(self) -> None:
        name, accepted = QInputDialog.getText(self, "Extract subtree", "The new tree's name:")
        if accepted:
            self.commands.extract(name.strip())

    def open_source(self) -> None:
        name = self.canvas.selected()[0].type
        if source := source_of(self._context.workspace, name):
            open_source(source, self, self._context.look)
        else:
            self.commands.refused.emit(f"The Python that defines {name} was not found.")

    def select_all(self) -> None:
        lines = (item.card.node for item in self.canvas.nodes.values())
        self._context.selection.inspect(
            Subject.of_parts(self.file, [one.part for one in lines if one.file == self.file])
        )

    def start_search(self) -> None:
        self.search.show()
        self.search.setFocus()
        self.search.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._pointer.cancel()
            self.search.clear()
            self.canvas.setFocus()
            self.search.hide()
        elif watched is self.canvas and event.key() in ARROWS:
            self._move_selection(event.key())
        elif watched is self.canvas and event.key() == Qt.Key.Key_Delete:  # Its action is disabled.
            self.commands.refused.emit(f"Nothing was deleted: {self.commands.why_not_below_root()}.")
        else:
            return False
        return True

    def _move_selection(self, key: int) -> None:
        canvas = self.canvas
        tops = [item.card for item in canvas.nodes.values() if item.card.parent is None]
        if selected := canvas.selected():
            self._select(neighbour(canvas.cards[selected[0].key].card, selected[0], key, tops))
        elif tops:
            self._select(tops[0].node)

    def _select(self, line: CardLine) -> None:
        self._context.selection.inspect(Subject(line.file, part=line.part))

    def _on_search(self, wanted: str) -> None:
        self.canvas.wanted = wanted.strip()
        self.canvas.show_selection()

    def _next_match(self) -> None:
        matches, selected = self.canvas.matches(), self.canvas.selected()
        if matches:
            after = matches.index(selected[0]) + 1 if selected and selected[0] in matches else 0
            self._select(matches[after % len(matches)])

    def _pick_type(
        self,
        offers: Callable[[type[Part]], bool],
        chosen: Callable[..., None],
        at: QPoint | None = None,
        subtrees_of: str = "",
    ) -> None:
        canvas, selected = self.canvas, self.canvas.selected()
        near = canvas.position_of(selected[0].key) + QPoint(20, 20) if selected else canvas.rect().center()
        project, at = self._context.workspace.project, canvas.mapToGlobal(near) if at is None else at
        subtrees = other_trees(project, subtrees_of) if subtrees_of else []
        QuickAdd(
            self, self._context.look, at, filter(offers, project.catalog.values()), chosen, subtrees
        ).show()

    def _add_child(self, parent: CardLine, at: QPoint) -> None:
        add = partial(self.commands.add, target=InsertionPoint(parent.part), file=parent.file)
        self._pick_type(lambda cls: group_of(cls.kind) == "children", add, at, parent.file)

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addMenu("Breakpoint").addActions(self.breakpoint_actions)
        menu.addSeparator()
        menu.addActions(self.canvas.actions())
        menu.popup(at)

    def _files(self) -> list[str]:
        return [self.tabs.tabData(index) for index in range(self.tabs.count())]

    def _on_tab(self) -> None:
        file = self.tabs.tabData(self.tabs.currentIndex()) or ""
        if file != self.file:
            self.canvas.show_tree(file)
        self._name_tabs()
        self.tree_shown.emit()

    def _name_tabs(self) -> None:
        unsaved = self._context.workspace.unsaved
        for index, file in enumerate(self._files()):
            self.tabs.setTabText(index, marked_unsaved(no_mnemonic(asset_name(file)), file in unsaved))
        self._say_whose()

    def _say_whose(self) -> None:
        agent, run = self._context.agent, self._context.session.run
        sources = agent.spec.plan.sources if agent and agent.spec.plan else {}
        if agent is None or run is None or not self.file:
            self._whose.setText("")
        elif self.file not in sources:
            self._whose.setText(f"{agent.id} does not run this tree")
        else:
            self._whose.setText(
                f"live: {agent.id}" if run.is_live else f"{agent.id} at frame {run.moment.frame:,}"
            )

    def _note_revision(self) -> None:
        was_earlier = not self.notice.isHidden()
        self.notice.show_for("The tree" if self.canvas.earlier else "")
        if was_earlier != bool(self.canvas.earlier):
            self.tree_shown.emit()

    def _follow_run(self) -> None:
        """At another moment the agent may have run another tree, or one that has since been deleted."""
        if self.file == self._root != self._agents_root():
            self._follow_agent()
        documents = self._context.workspace.project.documents
        for file in self._files():
            if file not in documents and not self._context.earlier([file]):
                self.tabs.removeTab(self._files().index(file))
        self._root = self._agents_root()
        self._say_whose()

    def _agents_root(self) -> str:
        agent = self._context.agent
        return agent.spec.plan.root.file if agent and agent.spec.plan else ""

    def _on_changed(self, files: list[str]) -> None:
        """An undo is never out of sight: the tree that it changed comes to the front."""
        documents = self._context.workspace.project.documents
        for file in files:
            if file in self._files() and file not in documents:
                self.tabs.removeTab(self._files().index(file))
        trees = [file for file in files if TREE.holds(file) and file in documents]
        if trees and not self.canvas.files.intersection(trees):
            self.open_tree(trees[0])
        self._name_tabs()

    def _close_all(self) -> None:
        while self.tabs.count():
            self.close_tab()

    def _open_line(self, line: CardLine) -> None:
        """Goes to a subtree, or to the tree that fills a slot. Anything else folds."""
        library, name = self.canvas.project.library, self.canvas.tree_in(line)
        if name in library.names("trees"):
            self._context.selection.inspect(Subject(library.file("trees", name)))
        elif line.kind == "composite":
            if line not in self.canvas.selected():  # A press on its port selects nothing.
                self._select(line)
            self.commands.toggle_fold()

    def _follow_agent(self) -> None:
        self._root = file = self._agents_root()
        if file in self._context.workspace.project.documents or self._context.earlier([file]):
            self.open_tree(file)
        self._name_tabs()

    def _follow_subject(self) -> None:
        subject = self._context.selection.subject
        is_in_view = subject and subject.part and subject.file in self.canvas.files
        if subject and TREE.holds(subject.file) and not is_in_view:
            self.open_tree(subject.file)
