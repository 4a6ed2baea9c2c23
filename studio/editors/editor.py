"""The base of the editors that take the tree editor's place."""

from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from studio.editors.world.editor_layer import EditorLayer
from studio.panels.actions import Groups
from studio.panels.context import Context


class AssetEditor(QWidget):
    """An editor of one kind of asset, or of a part of one. It is shown while that is selected.

    A feature's own is found in its `editor` module.
    """

    name: ClassVar[str]  # By which the window has it.
    manual: ClassVar[str] = "studio.md"  # The page that F1 opens.
    wanted = Signal(bool)  # Whether what it edits is selected.

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context

    def layers(self) -> list[EditorLayer]:
        """What it draws in the world view."""
        return []

    def stays_at_stop(self) -> bool:
        """Whether it is the place to study the event that the run has stopped at, in place of the tree."""
        return False

    def make_menus(self) -> dict[str, Groups]:
        """Its actions, by the title of their menu: one of the window's, or a new one. It is called once."""
        return {}
