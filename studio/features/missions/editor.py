"""The mission editor. It takes the tree editor's place while a level's missions are selected."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QScrollArea

from runtime.project.asset_kinds import LEVEL
from studio.debugger.refreshing import Refresher
from studio.documents.level_ids import ids_of
from studio.documents.selection import Subject
from studio.editors.editor import AssetEditor
from studio.features.missions.edits import with_mission, with_wait, without_mission
from studio.features.missions.graph import ICONS, MissionGraph
from studio.look.widgets import ShortLabel, action_button, chip, column, header, tab_bar
from studio.panels.actions import Action, Groups, Submenu
from studio.panels.context import Context


class MissionEditor(AssetEditor):
    """The panel in which a level's missions are added, linked and deleted."""

    name = "missions"
    manual = "missions.md"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.graph = MissionGraph(context)
        self.close_button = chip("✕", hint="Back to the tree")
        self._top, hint = header(tab_bar("Missions"), None), ShortLabel("dim")
        hint.setText("Drag from a card's dot to the mission that waits for it.")
        hint.setContentsMargins(8, 3, 0, 3)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(self.graph)
        self._scroll.setFocusProxy(self.graph)
        column(self, self._top, self._scroll, header(hint)).setStretch(1, 1)
        Refresher(self, context, self.graph.update)
        self.graph.chosen.connect(self._select)
        self.graph.linked.connect(self._link)
        self.close_button.clicked.connect(lambda: context.selection.inspect(Subject(self.graph.file)))
        for signal in (
            context.workspace.changed,
            context.workspace.checked,
            context.selection.subject_changed,
        ):
            signal.connect(self._follow)

    def make_menus(self) -> dict[str, Groups]:
        action = partial(Action, self)
        edits = {
            f"add {kind}": action(
                f"Add mission: {kind}", partial(self.add, kind), (), (icon, "text"), self.why_no_level
            )
            for kind, icon in ICONS.items()
        }
        edits["delete_mission"] = action(
            "Delete mission or arrow",
            self.delete,
            ["Del", "Backspace"],
            ("delete-outline", "text"),
            self.why_no_delete,
        )
        self._add_actions(edits.values())
        opening = {"missions": action("Missions", self.open, ["Ctrl+M"], why_not=self.why_no_level)}
        return {"Level": [opening, Submenu("Add or delete missions", edits)]}

    def _add_actions(self, actions: Iterable[QAction]) -> None:
        layout = self._top.layout()
        assert layout is not None
        for action in actions:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self.graph.addAction(action)
            layout.addWidget(action_button(action, 17))
        layout.addWidget(self.close_button)
        self.graph.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def why_no_level(self) -> str:
        return "" if self._level_file() else "open a level first"

    def why_no_delete(self) -> str:
        is_chosen = self.graph.selected is not None or self.graph.selected_link
        return "" if self.graph.file and is_chosen else "select a mission or an arrow first"

    def open(self) -> None:
        self._context.selection.inspect(Subject(self._level_file(), ("missions",)))
        self.graph.setFocus()

    def add(self, kind: str) -> None:
        """It waits for the selected mission."""
        file, chosen, workspace = self._level_file(), self.graph.selected, self._context.workspace
        ids = ids_of(workspace.document(file), "missions")
        level = with_mission(workspace.document(file), kind, None if chosen is None else ids[chosen])
        workspace.edit("Add mission", {file: level})
        self._context.selection.inspect(Subject(file, ("missions", len(ids))))
        self.graph.setFocus()

    def delete(self) -> None:
        graph, workspace = self.graph, self._context.workspace
        if link := graph.selected_link:
            before = ids_of(graph.level, "missions")[link.before]
            workspace.edit(
                "Unlink missions",
                {graph.file: with_wait(graph.level, link.after, before, False)},
            )
        elif (index := graph.selected) is not None:
            self._select(None)
            workspace.edit("Delete mission", {graph.file: without_mission(graph.level, index)})

    def _level_file(self) -> str:
        subject, world = self._context.selection.subject, self._context.session.snapshot
        file = world.level.file if world else ""
        if subject and LEVEL.holds(subject.file):
            file = subject.file
        return file if file in self._context.workspace.project.documents else ""

    def _select(self, index: int | None) -> None:
        place = ("missions",) if index is None else ("missions", index)
        self._context.selection.inspect(Subject(self.graph.file, place))

    def _link(self, before: int, after: int) -> None:
        level = self.graph.level
        own = ids_of(level, "missions")[before]
        self._context.workspace.edit("Link missions", {self.graph.file: with_wait(level, after, own, True)})

    def _follow(self) -> None:
        subject, graph = self._context.selection.subject, self.graph
        place = subject.place if subject and subject.file == self._level_file() else ()
        was, graph.file = graph.selected, self._level_file() if place[:1] == ("missions",) else ""
        self.wanted.emit(bool(graph.file))
        graph.lay_out()
        graph.selected = next((index for index in graph.layout_now.cards if place[1:] == (index,)), None)
        if graph.selected is not None and graph.selected != was:
            middle = graph.layout_now.cards[graph.selected].center().toPoint()
            self._scroll.ensureVisible(middle.x(), middle.y())
