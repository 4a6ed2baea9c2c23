"""The File menu's import and export of trees and maps."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox

from behaviours.assets.files import write_bytes
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Problem
from behaviours.btcpp.xml_export import export_xml
from studio.documents.slices import SlicedJobs
from studio.editors.tree.slot_trees import slot_trees_for
from studio.editors.tree_editor import TreeEditor
from studio.exchange.import_dialog import ImportDialog
from studio.exchange.import_plans import MAP_SUFFIXES, TREE_SUFFIXES, MapImport, TreeImport, open_import
from studio.exchange.naming import by_name
from studio.exchange.pictures import MachinePicture, Picture, TreePicture
from studio.exchange.report import ExportReport, waiting
from studio.look.widgets import ask
from studio.outputs.dialogs import choose_output
from studio.outputs.tree_files import stamped, tree_kind
from studio.panels.context import Context

EXPORTS = {"xml": "BehaviorTree.CPP XML", "svg": "SVG", "png": "PNG"}
_IMPORTS = {
    "Trees and maps": (*TREE_SUFFIXES, *MAP_SUFFIXES),
    "BehaviorTree.CPP and Groot trees": TREE_SUFFIXES,
    "Tiled and Moving AI maps": MAP_SUFFIXES,
}
_MOST_ERRORS = 8


class ExchangeCommands(QObject):
    """The window's commands for importing trees and maps, and for exporting trees."""

    def __init__(self, window: QMainWindow, context: Context, trees: TreeEditor) -> None:
        super().__init__(window)
        self._window, self._context, self._trees = window, context, trees
        self._queue: deque[Path] = deque()  # The first is being imported.
        self._folder = Path.home()
        self.reading = SlicedJobs(self)

    def choose_and_import(self) -> None:
        kinds = ";;".join(f"{title} (*{' *'.join(suffixes)})" for title, suffixes in _IMPORTS.items())
        chosen, _ = QFileDialog.getOpenFileNames(self._window, "Import", str(self._folder), kinds)
        self.import_files(map(Path, chosen))

    def why_no_export(self) -> str:
        return "" if self._trees.file in self._context.workspace.project.documents else "open a tree first"

    def export_tree(self, suffix: str) -> None:
        name = asset_name(self._trees.file)
        start, filters = self._folder / f"{name}.{suffix}", f"{EXPORTS[suffix]} (*.{suffix})"
        try:
            with waiting():
                data, notes = self._exported(suffix)
            tree = self._context.workspace.document(self._trees.file)
            path = choose_output(
                self._window, f"Export {name}", start, filters, tree_kind(suffix, data, tree)
            )
            if path is None:
                return
            write_bytes(path, stamped(data, suffix))
        except BadInput as error:
            self._complain(f"{name} could not be exported.", error)
            return
        self._folder = path.parent
        self._window.statusBar().showMessage(f"Exported {name} to {path}", 6000)
        if notes:
            ExportReport(self._window, path, notes).open()

    def _exported(self, suffix: str) -> tuple[bytes, list[Problem]]:
        context, tree, project = self._context, self._trees.tree, self._context.workspace.project
        if suffix == "xml":
            text, notes = export_xml(project.library, project.catalog, asset_name(tree.file))
            return text.encode(), by_name(project, notes)
        theme, slot_trees = context.look.theme.name, slot_trees_for(context, tree.file)
        compact = self._trees.canvas.format.arrangement != "rows"
        if tree.machine:
            picture: Picture = MachinePicture(project, tree.file, theme, tree.scope, self._trees.graph.places)
        else:
            picture = TreePicture(project, tree.file, theme, compact, tree.opened, slot_trees)
        return picture.svg() if suffix == "svg" else picture.png(), []

    def import_files(self, paths: Iterable[Path]) -> None:
        was_idle = not self._queue
        self._queue += paths
        if was_idle and self._queue:
            self._import_first()

    def _import_first(self) -> None:
        path = self._queue[0]
        self._folder = path.parent
        self._context.session.play(False)
        self._window.statusBar().showMessage(f"Reading {path.name}…")
        self.reading.start(partial(open_import, path, self._context.workspace.project), self._offer)

    def _offer(self, read: Future[MapImport | TreeImport]) -> None:
        path = self._queue[0]
        self._window.statusBar().clearMessage()
        try:
            source = read.result()
        except BadInput as error:
            self._complain(f"{path.name} could not be imported.", error)
            self._go_on()
            return
        dialog = ImportDialog(self._window, self._context, source)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(self._go_on)
        dialog.open()

    def _go_on(self) -> None:
        self._queue.popleft()
        if self._queue:
            QTimer.singleShot(0, self, self._import_first)

    def _complain(self, text: str, error: BadInput) -> None:
        causes, ok = "\n".join(map(str, error.problems[:_MOST_ERRORS])), QMessageBox.StandardButton.Ok
        ask(self._window, QMessageBox.Icon.Warning, f"{text}\n\n{causes}", ok, ok)
