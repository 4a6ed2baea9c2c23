"""The questions that go with making, renaming, moving and deleting folders of assets."""

import posixpath

from PySide6.QtWidgets import QMainWindow

from behaviours.assets.kinds import folder_of, parent_of
from behaviours.assets.library import asset_name, composed
from behaviours.assets.wording import counted
from runtime.names.finding import names_in
from runtime.names.naming import Mention
from runtime.project.asset_kinds import ASSET_KINDS
from studio.documents import assets, folder_edits
from studio.documents.folders import is_within
from studio.look.widgets import ask_for_name, confirm, listed
from studio.panels.context import Context
from studio.project_panels.browser import ProjectBrowser
from studio.window.folder_dialog import FolderDialog


class FolderCommands:
    """The commands on the rows that are selected in the project list, with their dialogs."""

    def __init__(self, window: QMainWindow, context: Context, browser: ProjectBrowser) -> None:
        self._window, self._context, self._browser = window, context, browser
        self._workspace = context.workspace
        browser.dropped.connect(self._drop)

    @property
    def folder(self) -> str:
        """The subfolder that is selected by itself, or ""."""
        chosen = self._browser.chosen
        return (
            chosen[0] if len(chosen) == 1 and chosen[0] in self._browser.folders and "/" in chosen[0] else ""
        )

    @property
    def is_more_than_an_asset(self) -> bool:
        chosen = self._browser.chosen
        return len(chosen) > 1 or any(path in self._browser.folders for path in chosen)

    def place_for(self, kind: str) -> str:
        """Where a new asset goes: in the selected folder, or beside the selected asset, if of that kind."""
        return self._place if folder_of(self._place) == kind else kind

    @property
    def _place(self) -> str:
        path = next(iter(self._browser.chosen), "")
        if self._workspace.project.media_kind(path):
            return ""
        return path if path in self._browser.folders else parent_of(path)

    def why_no_place(self) -> str:
        kind = ASSET_KINDS.get(folder_of(self._place))
        return "" if kind and not kind.is_generated else "select an asset or a heading in the project first"

    def why_none(self) -> str:
        chosen, project = self._browser.chosen, self._workspace.project
        if not chosen or any("/" not in path or project.media_kind(path) for path in chosen):
            return "select assets or folders in the project first"
        return ""

    def why_not_move(self) -> str:
        is_mixed = len(set(map(folder_of, self._browser.chosen))) > 1
        return self.why_none() or self.why_no_place() or ("select assets of one kind" if is_mixed else "")

    def new(self) -> None:
        parent = self._place

        def make(name: str) -> None:
            self._browser.choose([folder_edits.new_folder(self._workspace, parent, name)])

        ask_for_name(self._window, f"New folder in {parent}", "", make)

    def rename(self) -> None:
        folder = self.folder

        def rename(name: str) -> None:
            target = folder_edits.rename_folder(self._workspace, folder, name)
            self._browser.choose([target], like=folder)

        ask_for_name(self._window, "Rename folder", posixpath.basename(folder), rename)

    def move(self) -> None:
        paths = self._browser.chosen
        kind = folder_of(paths[0])
        folders = [kind, *sorted(self._workspace.folders.of(self._workspace.project), key=str.casefold)]
        folders = [folder for folder in folders if not folder_edits.why_not_move(paths, folder)]

        def move(typed: str) -> None:
            parts = [part.strip() for part in composed(typed).replace("\\", "/").split("/") if part.strip()]
            target = "/".join(parts if parts[:1] == [kind] else [kind, *parts])
            self._browser.choose(folder_edits.move(self._workspace, paths, target))

        dialog = FolderDialog(self._window, folders, parent_of(paths[0]), move)
        dialog.exec()
        dialog.deleteLater()

    def delete(self) -> None:
        paths, project = self._browser.chosen, self._workspace.project
        try:
            files = set(folder_edits.assets_in(project, paths))
        except ValueError as error:
            self._tell(str(error))
            return
        what = counted(len(files), "asset")
        places = self._uses_of(files)
        question = f"That is {what}. What is deleted is used in:\n\n{listed(places, 12)}\n\nDelete it anyway?"
        if places and not confirm(question):
            return
        folder_edits.delete(self._workspace, paths)
        subject = self._context.selection.subject
        if subject and subject.file in files:
            self._context.selection.inspect(None)
        others = (*project.library.unread, *project.media.files)
        staying = any(is_within(file, path) for file in others for path in paths)
        self._tell(f"Deleted {what}." + (" The folder's other files stay." if staying else ""))

    def _uses_of(self, files: set[str]) -> list[str]:
        """Outside of those files."""
        project = self._workspace.project
        mentions = (
            Mention(text.file, text.place)
            for text, kinds, _ in names_in(project)
            if text.file not in files
            and any(project.library.file(kind, text.value) in files for kind in kinds if kind in ASSET_KINDS)
        )
        places = [assets.where(project, one) for one in dict.fromkeys(mentions)]
        return places + [
            f"the game, which reads {asset_name(file)}"
            for file in sorted(files)
            if project.library.table_in(file)
        ]

    def _drop(self, paths: list[str], target: str) -> None:
        try:
            self._browser.choose(folder_edits.move(self._workspace, paths, target))
        except ValueError as error:
            self._tell(str(error))

    def _tell(self, message: str) -> None:
        self._window.statusBar().showMessage(message, 10_000)
