"""The commands for merging with git."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from behaviours.assets.problems import BadInput
from runtime.versioning.setting_up import set_up
from studio.look.widgets import ask
from studio.merging.dialog import ClashDialog
from studio.panels.actions import Action
from studio.window.panel_window import PanelWindow

_OK = QMessageBox.StandardButton.Ok


def settle_action(window: PanelWindow) -> Action:
    """A click on a clash in Problems does the same."""

    def settle(file: str = "", index: int = 0) -> None:
        window.inspector.commit_typing()
        window.context.session.play(False)
        dialog = next((one for one in window.findChildren(ClashDialog) if one.isVisible()), None)
        if dialog is None:
            files = window.files
            dialog = ClashDialog(
                window, window.context, files.save, window.show_problems, files.outside.take_from_disk
            )
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.choose(file, index)
        dialog.show()
        dialog.activateWindow()
        dialog.listing.setFocus()

    window.problems.clash_chosen.connect(settle)
    return Action(window, "Settle clashes…", settle)


def set_up_action(window: PanelWindow) -> Action:
    workspace = window.context.workspace

    def set_up_git() -> None:
        assert workspace.project.folder is not None
        try:
            icon, text = QMessageBox.Icon.Information, "\n\n".join(set_up(workspace.project.folder))
        except BadInput as error:
            icon, text = QMessageBox.Icon.Warning, f"Nothing was set up. {error}"
        ask(window, icon, text, _OK, _OK)

    def why_not() -> str:
        return "save a copy of the project first" if workspace.is_example else ""

    return Action(window, "Set up git merging", set_up_git, why_not=why_not)
