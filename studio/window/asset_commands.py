"""The questions that go with making, renaming and deleting assets."""

from collections.abc import Callable

from PySide6.QtWidgets import QMainWindow

from behaviours.assets.kinds import folder_of, parent_of
from behaviours.assets.library import asset_name
from runtime.names.references import asset_mentions
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.media import Changes
from studio.documents import assets, media_edits, ready_made
from studio.look.widgets import ask_for_name, confirm
from studio.panels.context import Context


class AssetCommands:
    """The commands that make, duplicate, rename and delete assets, with their dialogs."""

    def __init__(self, window: QMainWindow, context: Context) -> None:
        self._window = window
        self._context = context
        self._workspace = context.workspace

    @property
    def _file(self) -> str:
        subject = self._context.selection.subject
        is_asset = subject and subject.file != settings.FILE
        return (
            subject.file
            if subject and is_asset and self._workspace.project.content(subject.file) is not None
            else ""
        )

    def why_none(self) -> str:
        return "" if self._file else "select an asset in the project first"

    def new(self, folder: str) -> None:
        """In a kind's folder, or in a subfolder of that."""
        self.name_and_edit(
            f"New {ASSET_KINDS[folder_of(folder)].noun}",
            "",
            lambda name: assets.created(self._workspace.project, folder, name),
            folder,
        )

    def new_table(self, name: str) -> None:
        """One that Skulk knows by its name."""
        changes = assets.created(self._workspace.project, "tables", name)
        self._workspace.edit(f"New table of {name}", changes)
        self._context.open(next(iter(changes)))

    def new_machine(self, folder: str) -> None:
        self.name_and_edit(
            "New state machine",
            "",
            lambda name: assets.new_machine(self._workspace.project, name, folder),
            folder,
        )

    def duplicate(self) -> None:
        file, folder = self._file, parent_of(self._file)
        if self._workspace.project.media_kind(file):
            self.name_and_edit(
                "Duplicate",
                self._workspace.project.media.free_path(file),
                lambda path: media_edits.duplicated(self._workspace.project, file, path),
            )
            return
        suggestion = f"{asset_name(file)}_copy"
        self.name_and_edit(
            "Duplicate", suggestion, lambda name: assets.created(self._workspace.project, folder, name, file)
        )

    def why_not_ready_made(self, kind: str, name: str) -> str:
        is_taken = ready_made.is_taken(self._workspace.project, kind, name)
        return f"the project has its own {name} already" if is_taken else ""

    def add_ready_made(self, kind: str, name: str) -> None:
        self._workspace.edit(f"Add {name}", ready_made.ready_made(self._workspace.project, kind, name))
        self._context.open(self._workspace.project.library.file(kind, name))

    def rename(self) -> None:
        if self._workspace.project.media_kind(file := self._file):
            self.name_and_edit(
                "Rename", file, lambda path: media_edits.renamed(self._workspace.project, file, path)
            )
            return
        self.name_and_edit(
            "Rename", asset_name(file), lambda name: assets.renamed(self._workspace.project, file, name)
        )

    def delete(self) -> None:
        file, project = self._file, self._workspace.project
        mentions = (
            media_edits.uses_of(project, file) if project.media_kind(file) else asset_mentions(project, file)
        )
        if places := [assets.where(project, one) for one in mentions if one.file != file]:
            text = f"{asset_name(file)} is used in:\n\n" + "\n".join(places[:12]) + "\n\nDelete it anyway?"
            if not confirm(text):
                return
        self._workspace.edit(f"Delete {asset_name(file)}", {file: None})
        self._context.selection.inspect(None)

    def name_and_edit(
        self, title: str, name: str, changes_for: Callable[[str], Changes], folder: str = ""
    ) -> None:
        def edit(name: str) -> None:
            changes = changes_for(name)
            made = [file for file in changes if self._workspace.project.content(file) is None]
            self._workspace.edit(f"{title} {name}", changes)
            for file in made:
                self._context.open(file)

        ask_for_name(self._window, f"{title} in {folder}" if "/" in folder else title, name, edit)
