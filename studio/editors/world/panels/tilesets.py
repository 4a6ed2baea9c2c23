"""The palette's page of tilesets, whose cells the tile tools paint onto a picture layer."""

from PySide6.QtWidgets import QWidget

from levels.art.cells import Cell
from studio.documents.changes import value_at
from studio.documents.level_art_edits import with_layer
from studio.documents.level_state import ERASE_CELLS, PAINT_CELLS, TILE
from studio.documents.selection import Subject
from studio.editors.world.editing.open_level import OpenLevel
from studio.look.widgets import Choice, action_button, column, label, strip
from studio.media.cell_grid import CellChooser
from studio.media.importing import Recipient
from studio.media.picker import MediaPicker
from studio.media.tilesets import TILESET_PICTURE, add_tileset
from studio.panels.actions import Action
from studio.panels.context import Context


class TilesetPage(QWidget):
    """The level's tilesets, and the choice of the layer that their cells go on."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self.chooser, self.layer = context, CellChooser(context.look), Choice()
        self.chooser.grid.advice = "Add a tileset with the plus, or import a Tiled map."
        self.layer.setAccessibleName("Layer to paint on")
        self.layer.setToolTip("The picture layer that cells are painted on")

        def why_not() -> str:
            return OpenLevel(context).why_no_edit()

        def why_no_tileset() -> str:
            has_one = value_at(OpenLevel(context).document, ("art", "tilesets"))
            return why_not() or ("" if has_one else "the level has no tileset")

        self.commands = {
            "new_tileset": Action(
                self, "New tileset…", self._choose_picture, ["Shift+T"], ("plus", "text"), why_not
            ),
            "new_picture_layer": Action(
                self, "New picture layer", self._add_layer, ["Shift+P"], ("layers-plus", "text"), why_not
            ),
            "erase_cells": Action(
                self,
                "Erase cells",
                lambda: context.level.choose(TILE, ERASE_CELLS),
                ["Shift+E"],
                ("eraser", "text"),
                why_no_tileset,
            ),
        }
        self._edit = Action(
            self, "Edit this tileset", self._open_form, icon=("pencil", "text"), why_not=why_no_tileset
        )
        new_tileset, new_layer, erase = map(action_button, self.commands.values())
        for button in (action_button(self._edit), new_tileset):
            self.chooser.row.addWidget(button)
        foot = strip(label(" On", "dim"), self.layer, new_layer, erase)
        self.layer.setSizePolicy(self.chooser.tileset.sizePolicy())
        column(self, self.chooser, foot)
        self.setFocusProxy(self.chooser.grid)
        self.chooser.grid.picked.connect(self._take_up)
        self.layer.textActivated.connect(self._paint_on)

    def refresh(self) -> None:
        context, level = self._context, OpenLevel(self._context).compiled
        art = level.art.fields if level and level.art else None
        self.chooser.show_tilesets(context.workspace.project, art.tilesets if art else {})
        names = [layer.name for layer in reversed(art.layers)] if art else []
        current = context.level.layer_to_paint(level.document if level else {})
        self.layer.offer(names or [current], current)
        if (block := context.level.cells) and block != self.chooser.grid.block and block[0][0]:
            self.chooser.select(block[0][0])
        for action in (self._edit, *self.commands.values()):
            action.refresh(context.look)

    def _take_up(self) -> None:
        if block := self.chooser.grid.block:
            self._context.level.cells = block
            self._context.level.choose(TILE, PAINT_CELLS)

    def _paint_on(self, name: str) -> None:
        self._context.level.picture_layer = name

    def _open_form(self) -> None:
        place = ("art", "tilesets", self.chooser.grid.key)
        self._context.selection.inspect(Subject(OpenLevel(self._context).file, place))

    def _choose_picture(self) -> None:
        context, file = self._context, OpenLevel(self._context).file

        def add(picture: str) -> None:
            with OpenLevel(context).refusing("New tileset"):
                OpenLevel(context).edit()
                place = add_tileset(context.workspace, file, picture)
                context.edits.pass_on()
                context.level.cells = [[Cell(str(place[-1]), 0)]]
                context.level.choose(TILE, PAINT_CELLS)
                context.selection.inspect(Subject(file, place))

        recipient = Recipient("a new tileset", TILESET_PICTURE, add)
        MediaPicker(self.window(), context.workspace, context.look, recipient, "").open()

    def _add_layer(self) -> None:
        context, level = self._context, OpenLevel(self._context)
        with level.refusing("New picture layer"):
            level.edit()
            document, place = with_layer(level.document)
            context.workspace.edit("Add picture layer", {level.file: document})
            self._paint_on(value_at(document, (*place, "name")))
            context.selection.inspect(Subject(level.file, place))
            self.refresh()
