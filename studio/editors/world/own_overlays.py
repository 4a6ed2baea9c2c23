"""The menu items for a project's own overlays."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from behaviours.assets.problems import Problem
from runtime.view.guarded_overlay import faults
from runtime.view.overlay import Overlay, title_of
from studio.panels.actions import Action
from studio.panels.context import Context


class OwnOverlays(QObject):
    """The switches of the project's own overlays. Each is on until the user turns it off, or it fails."""

    failed = Signal(str)

    def __init__(self, context: Context, view: QWidget) -> None:
        super().__init__(view)
        self._context, self._view = context, view
        self._hidden: set[str] = set()  # By name, which outlasts a reload of the code.
        self._kinds: list[type[Overlay]] = []
        self.menu = QMenu("Project's overlays", view)  # View has no rows to spare on a small screen.
        self.actions: list[Action] = []
        # A fault is found in the middle of a paint, when no other widget may be changed.
        self.failed.connect(self._list_faults, Qt.ConnectionType.QueuedConnection)
        context.session.rewritten.connect(self._refresh)
        self._refresh()

    def is_shown(self, kind: type[Overlay]) -> bool:
        return kind.__name__ not in self._hidden and kind not in faults

    def note_fault(self, problem: Problem) -> None:
        self.failed.emit(str(problem))

    def _toggle(self, kind: type[Overlay]) -> None:
        if self.is_shown(kind):
            self._hidden.add(kind.__name__)
        else:
            self._hidden.discard(kind.__name__)
            if faults.pop(kind, None):
                self._list_faults()
        self._refresh()
        self._view.update()

    def _list_faults(self) -> None:
        self._context.workspace.check()
        self._refresh()

    def _refresh(self) -> None:
        world = self._context.session.snapshot
        if (kinds := world.project.own(Overlay) if world else []) != self._kinds:
            self.menu.clear()
            self._kinds, self.actions = kinds, [self._action_for(kind) for kind in kinds]
            self.menu.addActions(self.actions)
        self.menu.menuAction().setVisible(bool(kinds))
        for action in self.actions:
            action.refresh(self._context.look)

    def _action_for(self, kind: type[Overlay]) -> Action:
        return Action(self.menu, title_of(kind), partial(self._toggle, kind), on=partial(self.is_shown, kind))
