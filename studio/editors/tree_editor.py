"""The tree editor: a tab for each open tree, and the keys and popups of the one in front."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QInputDialog, QLineEdit, QSizePolicy, QSplitter, QWidget

from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name
from studio.documents.changes import value_at
from studio.documents.machines import MACHINE
from studio.documents.selection import Subject
from studio.editors.machine.editor import MachineEditor
from studio.editors.machine.graph import MachineGraph
from studio.editors.tree.breadcrumbs import Breadcrumbs, Crumb
from studio.editors.tree.canvas import TreeCanvas
from studio.editors.tree.cards import CardLine
from studio.editors.tree.commands import TreeCommands
from studio.editors.tree.following import Follower
from studio.editors.tree.minimap import TreeMinimap
from studio.editors.tree.name_field import NameField
from studio.editors.tree.navigation import ARROWS, LEAPS
from studio.editors.tree.node_source import open_source, source_of
from studio.editors.tree.outline import TreeOutline
from studio.editors.tree.pointer import Pointer
from studio.editors.tree.scopes import Scopes
from studio.editors.tree.shown_tree import ShownTree
from studio.editors.tree.view import TreeView
from studio.editors.tree.view_options import ViewOptions
from studio.editors.tree.zooming_view import ZoomingView
from studio.editors.tree_popups import TreePopups
from studio.look.widgets import ShortLabel, action_button, column, header, no_mnemonic, strip, tab_bar
from studio.look.wording import marked_unsaved
from studio.panels.context import Context
from studio.panels.earlier_notice import EarlierNotice

_TWO_VIEWS_WIDE = 540  # With less, the outline goes above the graph.


class TreeEditor(QWidget):
    """The panel in which behaviour trees are edited, with a tab for each that is open."""

    tree_shown = Signal()

    def __init__(self, context: Context, settings: QSettings) -> None:
        super().__init__()
        self._context = context
        self.tree = ShownTree(context)
        self.tree.rebuilt.connect(self._make_room_for_machine)  # Before its graph is fitted to that room.
        self.canvas, self.outline = TreeCanvas(self.tree, context.look), TreeOutline(self.tree, context.look)
        self.graph = MachineGraph(self.tree, context)
        self.views: tuple[TreeView, ...] = self.canvas, self.outline, self.graph
        self.scopes, self.breadcrumbs = Scopes(self.tree), Breadcrumbs()
        self.options = ViewOptions(settings)
        self.commands = TreeCommands(context, self.tree, self.canvas.free_place)
        self.machine = MachineEditor(context, self.graph, self.commands, self.rename)
        self.popups = TreePopups(self, context, lambda: self.view, self.canvas, self.machine, self.commands)
        self.minimap = TreeMinimap(self.canvas, context.look)
        TreeMinimap(self.graph, context.look)
        self.tabs = tab_bar()
        self.search = QLineEdit(placeholderText="Find; Enter for the next")
        self.search.hide()
        self._pointers = [Pointer(context, view, self.commands) for view in (self.canvas, self.outline)]
        self._pointers.append(self.machine.pointer)
        self._followers = [Follower(context, view) for view in self.views]
        self._whose = ShortLabel("dim")  # It has what room the tabs leave.
        self._whose.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._whose.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.notice = EarlierNotice(context)
        self._root = ""  # The watched agent's tree, at the moment last shown.
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.outline)
        self._splitter.addWidget(self.canvas)
        self._splitter.addWidget(self.graph)
        self._tools = [action_button(one) for name, one in self.machine.actions.items() if name != "redirect"]
        self._path = strip(self.breadcrumbs, *self._tools)
        buttons = map(action_button, self.options.buttons.values())
        top = header(self.tabs, self._whose, self.search, *buttons)
        column(self, top, self._path, self.notice, self._splitter).setStretch(3, 1)
        self.breadcrumbs.chosen.connect(self._go_back_to)
        self.tree.rebuilt.connect(self._show_scope)
        self.tree.rebuilt.connect(self._note_revision)
        self.options.changed.connect(self._apply_option)
        for name in ("view", "arrangement", "follow"):
            self._apply_option(name)
        self.tree.show_tree("")
        for widget in (*self.views, self.search):
            widget.installEventFilter(self)
        self.commands.edited.connect(self.setFocus)
        self.tabs.currentChanged.connect(self._on_tab)
        self.search.textChanged.connect(self.tree.search)
        self.search.returnPressed.connect(self._next_match)
        for pointer in self._pointers:
            pointer.opened.connect(self._open_line)
            pointer.wire_dropped.connect(self.popups.add_child)
            pointer.menu_wanted.connect(self.popups.show_menu)
        context.workspace.opened.connect(self._close_all)
        self._moved: set[str] = set()  # By the latest change.
        context.workspace.moved.connect(self._on_moved)
        context.workspace.changed.connect(self._on_changed)
        context.workspace.saved.connect(self._name_tabs)
        context.selection.agent_changed.connect(self._follow_agent)
        context.watching.advanced.connect(self._follow_run)
        context.selection.subject_changed.connect(self._follow_subject)

    @property
    def file(self) -> str:
        return self.tree.file

    def open_tree(self, file: str) -> None:
        if file not in self._files():
            self.tabs.blockSignals(True)
            self.tabs.setTabData(self.tabs.addTab(""), file)
            self.tabs.blockSignals(False)
        self.tabs.setCurrentIndex(self._files().index(file))
        self._on_tab()

    def close_tab(self) -> None:
        self.scopes.forget(self.file)
        self.tabs.removeTab(self.tabs.currentIndex())

    @property
    def view(self) -> TreeView:
        """The one that has the keys, or had them last."""
        return self.outline if self.focusProxy() is self.outline else self.drawn

    @property
    def drawn(self) -> ZoomingView:
        """The graph that is in use: the tree's, or the open machine's."""
        return self.graph if self.tree.machine else self.canvas

    def open_selected(self) -> bool:
        """Opens a machine or a state, or the field on an arrow. Returns whether the selection was one."""
        line = self.tree.selected()[0]
        if self.view is self.graph and self.machine.type_reason():
            return True
        is_state = self.view is self.graph and self.graph.is_state(line)
        if line.key == self.tree.scope or not (is_state or line.type == MACHINE):
            return False
        if is_state and (name := self.tree.tree_in(line)) in self.tree.project.library.names("trees"):
            self.scopes.follow_state(line, file := self.tree.project.library.file("trees", name))
            self._context.selection.inspect(Subject(file))
        else:
            self.open_tree(line.file)
            self.tree.show_tree(line.file, line.part)
        return True

    def why_not_back(self) -> str:
        return "" if len(self.breadcrumbs.crumbs) > 1 else "no machine or state is open"

    def go_back(self) -> None:
        self._go_back_to(self.breadcrumbs.crumbs[-2])

    def rename(self) -> None:
        line = self.tree.selected()[0]
        self.view.reveal_line(line)
        name = value_at(self.tree.project.documents[line.file], (*line.place, "name"))
        NameField(self.view, line, str(name or ""), partial(self.commands.rename, line))

    def extract(self) -> None:
        name, accepted = QInputDialog.getText(self, "Extract subtree", "The new tree's name:")
        if accepted:
            self.commands.extract(name.strip())

    def open_source(self) -> None:
        name = self.tree.selected()[0].type
        if source := source_of(self._context.workspace, name):
            open_source(source, self, self._context.look)
        else:
            self.commands.refused.emit(f"The Python that defines {name} was not found.")

    def select_all(self) -> None:
        cards = self.graph.diagram.states if self.view is self.graph else self.tree.nodes
        lines = (card.node for card in cards.values())
        self._context.selection.inspect(
            Subject.of_parts(self.file, [one.part for one in lines if one.file == self.file])
        )

    def start_search(self) -> None:
        self.search.show()
        self.search.setFocus()
        self.search.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, TreeView) and event.type() == QEvent.Type.FocusIn:
            self.setFocusProxy(watched)
        if not isinstance(event, QKeyEvent):
            return False
        key, is_view = event.key(), isinstance(watched, TreeView)
        renames = (
            is_view and key == Qt.Key.Key_F2 and not event.modifiers() and not self.commands.why_not_change()
        )
        if renames and event.type() == QEvent.Type.ShortcutOverride:  # Elsewhere, F2 renames the asset.
            event.accept()
        elif event.type() != QEvent.Type.KeyPress:
            return False
        elif renames:
            self.rename()
        elif key == Qt.Key.Key_Escape:
            for pointer in self._pointers:
                pointer.cancel()
            self.search.clear()
            self.setFocus()
            self.search.hide()
        elif (is_view and key in ARROWS) or (watched in (self.outline, self.graph) and key in LEAPS):
            self._move_selection(key, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif is_view and key == Qt.Key.Key_Delete:  # Its action is disabled.
            self.commands.refused.emit(f"Nothing was deleted: {self.commands.why_not_below_root()}.")
        elif is_view and key == Qt.Key.Key_Menu:
            self.popups.show_menu(self.popups.beside_selection())
        else:
            return False
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < min(_TWO_VIEWS_WIDE, self.height())
        self._splitter.setOrientation(Qt.Orientation.Vertical if is_narrow else Qt.Orientation.Horizontal)

    def _apply_option(self, name: str) -> None:
        value = self.options[name]
        if name == "arrangement":
            self.canvas.arrange(value)
        elif name == "follow":
            for follower in self._followers:
                follower.turn(value == "on")
        else:
            self._show_views(self.outline if value == "outline" else self.drawn)

    def _show_views(self, in_use: TreeView) -> None:
        value, had_focus = self.options["view"], any(view.hasFocus() for view in self.views)
        self.setFocusProxy(in_use)
        in_use.show()
        if had_focus:
            self.setFocus()
        self.outline.setVisible(value != "graph")
        for view in (self.canvas, self.graph):
            view.setVisible(value != "outline" and view is self.drawn)
        self._splitter.setSizes([4500, 5500, 5500])

    def _make_room_for_machine(self) -> None:
        if self.tree.machine and self.graph.drawing is None:
            self._show_scope(afresh=False)

    def _show_scope(self, afresh: bool) -> None:
        self.breadcrumbs.show_crumbs(self.scopes.crumbs())
        self._path.setVisible(not self.why_not_back())
        for button in self._tools:
            button.setVisible(self.drawn is self.graph)
        if self.options["view"] != "outline" and self.drawn.isHidden():
            self._show_views(self.view)
        if afresh:
            self.tree_shown.emit()

    def _go_back_to(self, crumb: Crumb) -> None:
        """What it has come out of is selected."""
        left = self.scopes.part_after(crumb)
        if crumb.file in self._context.workspace.project.documents:
            self.open_tree(crumb.file)
            self.tree.show_tree(crumb.file, crumb.scope)
            self._context.selection.inspect(Subject(crumb.file, part=left))
            self.setFocus()

    def _move_selection(self, key: int, adding: bool) -> None:
        tree, selected = self.tree, self.tree.selected()
        if not selected:
            for top in ((tree.machine and tree.machine.children) or tree.tops)[:1]:
                tree.select(top.node)
        elif (line := self.view.neighbour(selected[0], key)) is None:
            self.commands.toggle_fold()
        elif adding and line.file == selected[0].file:
            kept = selected[1:] if line in selected else selected  # Going back gives one up.
            lines = (
                (line, *kept) if line in selected else (*self.view.lines_between(selected[0], line), *kept)
            )
            parts = list(dict.fromkeys(one.part for one in lines))
            self._context.selection.inspect(Subject.of_parts(line.file, parts))
            self.view.reveal_line(line)
        else:
            tree.select(line)

    def _next_match(self) -> None:
        matches, selected = self.tree.matches(everywhere=True), self.tree.selected()
        if matches:
            after = matches.index(selected[0]) + 1 if selected and selected[0] in matches else 0
            self.tree.select(matches[after % len(matches)])

    def _files(self) -> list[str]:
        return [self.tabs.tabData(index) for index in range(self.tabs.count())]

    def _on_tab(self) -> None:
        file = self.tabs.tabData(self.tabs.currentIndex()) or ""
        if file != self.file:
            self.tree.show_tree(file, self.scopes.start_in(self._context.workspace.project, file))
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
        self.notice.show_for("The tree" if self.tree.earlier else "")
        if was_earlier != bool(self.tree.earlier):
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

    def _on_moved(self, moves: dict[str, str]) -> None:
        self._moved = set(moves.values())
        for index, file in enumerate(self._files()):
            self.tabs.setTabData(index, moves.get(file, file))
        if self.file in moves:
            self._on_tab()

    def _on_changed(self, files: list[str]) -> None:
        """An undo is never out of sight: the tree that it changed comes to the front."""
        documents = self._context.workspace.project.documents
        for file in files:
            if file in self._files() and file not in documents:
                self.tabs.removeTab(self._files().index(file))
        moved, self._moved = self._moved, set()
        trees = [file for file in files if TREE.holds(file) and file in documents and file not in moved]
        if trees and not self.tree.files.intersection(trees):
            self.open_tree(trees[0])
        self._name_tabs()

    def _close_all(self) -> None:
        while self.tabs.count():
            self.close_tab()

    def _open_line(self, line: CardLine) -> None:
        """Opens it, zooms in on a branch, goes to a subtree or what fills a slot, folds, or renames."""
        if line not in self.tree.selected():  # A press on its port selects nothing.
            self.tree.select(line)
        if self.open_selected():
            return
        library, name = self.tree.project.library, self.tree.tree_in(line)
        card = self.tree.cards[line.key]
        if card.cut and self.view is self.canvas:
            self.canvas.reveal(card.children[0])
        elif name in library.names("trees"):
            self._context.selection.inspect(Subject(library.file("trees", name)))
        elif line.kind == "composite" and line.key != self.tree.scope:
            self.commands.toggle_fold()
        elif not self.commands.why_not_change():
            self.rename()

    def _follow_agent(self) -> None:
        self._root = file = self._agents_root()
        if file in self._context.workspace.project.documents or self._context.earlier([file]):
            self.open_tree(file)
        self._name_tabs()

    def _follow_subject(self) -> None:
        subject = self._context.selection.subject
        is_in_view = subject and subject.part and subject.file in self.tree.files
        if subject and TREE.holds(subject.file) and not is_in_view:
            self.open_tree(subject.file)
        if subject and subject.part and subject.file == self.file and self.tree.scope:
            line = next(iter(self.tree.selected()), None)
            is_alone = self.drawn is self.graph and self.outline.isHidden()
            if line is None or (is_alone and not self.graph.shows(line)):
                self.scopes.open_around(subject.part)
