"""Saves a project in its own folder, and asks about the files that could not simply be written."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QMessageBox, QWidget

from behaviours.assets.problems import BadInput
from behaviours.assets.replacing import ReadOnly, make_writable
from studio.documents.versions import Conflict, Fingerprint
from studio.documents.workspace import Workspace
from studio.look.widgets import ask, listed

_Button = QMessageBox.StandardButton
_WARNING = QMessageBox.Icon.Warning


def save_asking(
    window: QWidget, workspace: Workspace, save: Callable[[Mapping[str, Fingerprint]], dict[str, BadInput]]
) -> None:
    """`save` does as `Workspace.save`. Whatever can be saved is saved before any question."""
    agreed: dict[str, Fingerprint] = {}  # The versions that the user is willing to overwrite.
    declined: set[str] = set()
    while failures := {file: why for file, why in save(agreed).items() if file not in declined}:
        if conflicts := {file: why for file, why in failures.items() if isinstance(why, Conflict)}:
            answer = _ask_about_conflicts(window, conflicts)
            if answer == _Button.Save:
                agreed |= {file: one.theirs.fingerprint for file, one in conflicts.items()}
            elif answer == _Button.Open:
                workspace.take_from_disk(
                    {file: one.theirs.document for file, one in conflicts.items() if not one.theirs.is_broken}
                )
            else:
                declined |= conflicts.keys()
        elif not _may_retry(window, failures):
            break


def _ask_about_conflicts(window: QWidget, conflicts: Mapping[str, Conflict]) -> int:
    text = "Saving these files would overwrite another version, so your edits to them are still unsaved:\n\n"
    text += listed(map(str, conflicts.values()))
    text += "\n\nTo keep both versions, cancel and use File › Save as."
    buttons = {_Button.Save: "Overwrite", _Button.Cancel: "Cancel"}
    if not all(one.theirs.is_broken for one in conflicts.values()):
        buttons[_Button.Open] = "Load theirs"
        text += " If you load theirs, Undo brings yours back."
    return ask(window, _WARNING, text, buttons, _Button.Cancel)


def _may_retry(window: QWidget, failures: Mapping[str, BadInput]) -> bool:
    text = "These files could not be saved. Your edits to them are still here.\n\n"
    text += listed(f"{file}: {why.problems[0].message}" for file, why in failures.items())
    buttons = {_Button.Retry: "Try again", _Button.Cancel: "Cancel"}
    if read_only := [why.path for why in failures.values() if isinstance(why, ReadOnly)]:
        buttons[_Button.Apply] = "Make writable and save"
    answer = ask(window, _WARNING, text, buttons, _Button.Retry)
    if answer == _Button.Apply:
        try:
            for path in read_only:
                make_writable(path)
        except BadInput as error:
            ask(window, _WARNING, str(error), _Button.Ok, _Button.Ok)
    return answer in (_Button.Retry, _Button.Apply)
