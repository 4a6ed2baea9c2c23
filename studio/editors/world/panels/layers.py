"""The list of a level's layers."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from behaviours.assets.problems import Place
from studio.documents.changes import value_at
from studio.documents.level_layers import LAYERS, PICTURE, layers_of
from studio.documents.selection import Subject
from studio.editors.world.editing.open_level import OpenLevel
from studio.look.table import Cell, Table
from studio.panels.context import Context

_EYE, _LOCK = 1, 2


class LayersPanel(Table[str]):
    """The panel that hides and locks the layers of the level, for editing only."""

    def __init__(self, context: Context) -> None:
        super().__init__(
            context.look, {"Layer": 0, "Shown": 28, "Locked": 28}, self._cells, "No level is open."
        )
        self._context = context
        self.setAccessibleName("Layers")
        self.chosen.connect(self._toggle)
        for signal in (
            context.level.layers_changed,
            context.workspace.changed,
            context.session.restarted,
            context.look.changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.current and event.key() in (Qt.Key.Key_H, Qt.Key.Key_L):
            self._toggle(self.current, _LOCK if event.key() == Qt.Key.Key_L else _EYE)
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        level = OpenLevel(self._context).document
        self.show_items(layers_of(level) if level else [])

    def _cells(self, layer: str) -> list[Cell]:
        hidden, locked = (self._context.level.is_set(layer, locks) for locks in (False, True))
        name = layer.capitalize() if layer in LAYERS else layer.removeprefix(PICTURE)
        if value_at(OpenLevel(self._context).document, (*self._place_of(layer), "visible")) is False:
            name += " (not visible)"
        alone = "With Alt, every other layer."
        return [
            Cell(name, "dim" if hidden else "text", (LAYERS.get(layer, "image-outline"), "dim")),
            Cell(
                "",
                icon=("eye-off", "running") if hidden else ("eye", "dim"),
                tip=f"Hide or show (H). {alone}",
            ),
            Cell(
                "",
                icon=("lock", "running") if locked else ("lock-open-variant-outline", "faint"),
                tip=f"Lock or unlock (L). {alone}",
            ),
        ]

    def _place_of(self, layer: str) -> Place:
        """A picture layer's, in the level's file. They are listed last, from the top down."""
        return () if layer in LAYERS else ("art", "layers", len(self.items) - 1 - self.items.index(layer))

    def _toggle(self, layer: str, column: int) -> None:
        if column not in (_EYE, _LOCK):
            if place := self._place_of(layer):
                self._context.selection.inspect(Subject(OpenLevel(self._context).file, place))
            return
        state, locks, layers = self._context.level, column == _LOCK, [layer]
        if QApplication.keyboardModifiers() & Qt.KeyboardModifier.AltModifier:
            others = [one for one in self.items if one != layer]
            layers = [one for one in others if not state.is_set(one, locks)] or others
        for one in layers:
            state.toggle(one, locks)
