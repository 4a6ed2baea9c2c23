"""The lists and the menu that open over a tree."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from behaviours.engine.part import Part
from behaviours.trees.compiler import group_of
from studio.documents.tree_edits import InsertionPoint
from studio.documents.tree_keys import other_trees
from studio.editors.machine.editor import MachineEditor
from studio.editors.machine.graph import MachineGraph
from studio.editors.tree.canvas import TreeCanvas
from studio.editors.tree.cards import CardLine
from studio.editors.tree.commands import TreeCommands
from studio.editors.tree.quick_add import QuickAdd
from studio.editors.tree.view import TreeView
from studio.panels.context import Context


class TreePopups:
    """The tree editor's popups: the list of types to add, wrap in or change to, and the context menu."""

    def __init__(
        self,
        parent: QWidget,
        context: Context,
        view: Callable[[], TreeView],
        canvas: TreeCanvas,
        machine: MachineEditor,
        commands: TreeCommands,
    ) -> None:
        self._parent, self._context, self._view = parent, context, view
        self._canvas, self._machine, self._commands = canvas, machine, commands
        self.breakpoint_actions: list[QAction] = []
        self.forcing_actions: list[QAction] = []

    def quick_add(self) -> None:
        add_state = self._machine.add_state if isinstance(self._view(), MachineGraph) else None
        self._pick_type(lambda cls: True, self._commands.add, None, self._commands.file, add_state)

    def change_type(self) -> None:
        line = self._view().tree.selected()[0]
        group = "children" if line.is_node else line.place[-2]
        self._pick_type(lambda cls: group_of(cls.kind) == group, self._commands.retype)

    def wrap(self) -> None:
        self._pick_type(lambda cls: cls.kind == "composite" and "tree" not in cls.params, self._commands.wrap)

    def add_child(self, parent: CardLine, at: QPoint) -> None:
        add = partial(self._commands.add, target=InsertionPoint(parent.part), file=parent.file)
        self._pick_type(lambda cls: group_of(cls.kind) == "children", add, at, parent.file)

    def show_menu(self, at: QPoint) -> None:
        menu = QMenu(self._parent, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addMenu("Breakpoint").addActions(self.breakpoint_actions)
        if any(action.isEnabled() for action in self.forcing_actions):
            menu.addMenu("Force a result").addActions(self.forcing_actions)
        menu.addSeparator()
        if isinstance(self._view(), MachineGraph):
            menu.addActions(list(self._machine.actions.values()))
            menu.addSeparator()
        menu.addActions(self._canvas.actions())
        menu.popup(at)

    def beside_selection(self) -> QPoint:
        """On the screen."""
        view, selected = self._view(), self._view().tree.selected()
        near = view.position_of(selected[0].key) + QPoint(20, 12) if selected else QPoint(-1, -1)
        return view.mapToGlobal(near if view.rect().contains(near) else view.rect().center())

    def _pick_type(
        self,
        offers: Callable[[type[Part]], bool],
        chosen: Callable[..., None],
        at: QPoint | None = None,
        subtrees_of: str = "",
        add_state: Callable[[], None] | None = None,
    ) -> None:
        project, at = self._context.workspace.project, self.beside_selection() if at is None else at
        subtrees = other_trees(project, subtrees_of) if subtrees_of else []
        QuickAdd(
            self._parent,
            self._context.look,
            at,
            filter(offers, project.catalog.values()),
            chosen,
            subtrees,
            add_state,
        ).show()
