"""Brings files from outside into the project, and gives one to a field, as one undoable step."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from behaviours.assets.annotations import SHEETS, MediaField
from runtime.lint.media import NOUNS, media_fault
from runtime.project.media import SUFFIXES, kind_of
from studio.documents.media_edits import imported
from studio.documents.workspace import Workspace
from studio.look.widgets import ask, listed

_last_folder = [Path.home()]


class Recipient(NamedTuple):
    """A field that is to be given a file. `name` is what the user is told, such as "north's look"."""

    name: str
    field: MediaField
    give: Callable[[str], None]


def choose_files(parent: QWidget, kinds: Sequence[str] = tuple(SUFFIXES)) -> list[Path]:
    title = ", ".join(f"{NOUNS[kind]}s" for kind in kinds).capitalize()
    patterns = " ".join(f"*{suffix}" for kind in kinds for suffix in SUFFIXES[kind])
    chosen, _ = QFileDialog.getOpenFileNames(parent, "Import", str(_last_folder[0]), f"{title} ({patterns})")
    if chosen:
        _last_folder[0] = Path(chosen[0]).parent
    return list(map(Path, chosen))


def dropped_files(event: QDropEvent) -> list[Path]:
    """Those of a drag that enters, moves or drops. It is accepted if there are any."""
    paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
    if paths:
        event.setDropAction(Qt.DropAction.CopyAction)  # After a move, the file would be deleted.
        event.accept()
    return paths


def is_drop(event: QEvent) -> bool:
    return event.type() == QEvent.Type.Drop


def import_files(
    parent: QWidget, workspace: Workspace, sources: Sequence[Path], recipient: Recipient | None = None
) -> tuple[list[str], str]:
    """Gives their paths in the project, and the one that the recipient got. It tells of any refused."""
    changes, paths, refused = imported(workspace.project, sources)
    causes, given = list(map(str, refused)), ""
    if recipient:
        after = workspace.project.edited(changes)
        # A sheet that comes with its picture is what was meant.
        fitting = sorted((one for one in paths if kind_of(one) in recipient.field.kinds), key=_is_no_sheet)
        faults = {one: media_fault(after, one, recipient.field) for one in fitting}
        given = next((one for one in fitting if not faults[one]), "")
        causes += [] if given else faults.values()
    if changes:
        workspace.history.beginMacro(f"Import {paths[0] if len(paths) == 1 else f'{len(paths)} files'}")
    try:
        workspace.edit("Import", changes)
        if recipient and given:
            recipient.give(given)
    finally:
        if changes:
            workspace.history.endMacro()
    if causes:
        ok = QMessageBox.StandardButton.Ok
        ask(parent, QMessageBox.Icon.Warning, f"These files cannot be used.\n\n{listed(causes)}", ok, ok)
    return paths, given


def _is_no_sheet(path: str) -> bool:
    return kind_of(path) != SHEETS
