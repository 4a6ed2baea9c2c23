"""The Help menu, and what F1 opens."""

from functools import partial
from importlib import metadata

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox

from studio.help.pages import FIRST, NODES, TUTORIAL
from studio.panels.actions import Action, Groups
from studio.window.panel_window import PanelWindow


def help_menu(window: PanelWindow) -> Groups:
    arranger, manual, action = window.arranger, window.manual, partial(Action, window)

    def show(is_beside: bool = False) -> None:
        """Unless it is open already, the manual gets a window, which takes no room from the work."""
        if is_beside or not arranger.has("Manual"):
            arranger.set_floating("Manual", not is_beside)
        window.go_to_panel(manual)

    def read(address: str, is_beside: bool = False) -> None:
        show(is_beside)
        manual.open(address)

    def search() -> None:
        show()
        manual.start_search()

    def about() -> None:
        QMessageBox.about(window, "Skulk", f"Skulk {metadata.version('skulk-studio')}, a studio for game AI.")

    return [
        {
            "help": action(
                "Help on this", lambda: read(_topic(window)), ["F1", QKeySequence.StandardKey.HelpContents]
            ),
            "manual": action("Manual", partial(read, FIRST)),
            "search_manual": action("Search the manual…", search, ["Shift+F1"]),
        },
        {
            "tutorial": action("Tutorial", partial(read, TUTORIAL, True)),
            "node_reference": action("Node reference", partial(read, NODES)),
            "controls": action("Controls", partial(read, f"{FIRST}#run")),
        },
        {
            "welcome": action("Welcome page", window.welcoming.show),
            "about": action("About Skulk", about),
        },
    ]


def _topic(window: PanelWindow) -> str:
    """The address of the page about the panel in use, or about the node that is chosen in it."""
    title, selected, node = window.panel_commands.in_use, window.trees.canvas.selected(), ""
    if title == "Editor" and (
        editor := next((one for one in window.editors.values() if one.isVisible()), None)
    ):
        return editor.manual
    if title == "Nodes":
        node = window.nodes.current_type
    elif title in ("Editor", "Inspector") and selected:
        node = selected[0].type
    if node:  # One that is unknown is a project's own, whose Python is missing or has yet to be trusted.
        return f"{NODES}#{node}" if node in window.context.workspace.project.catalog else "own-nodes.md"
    if title == "Editor" and window.trees.tree.machine:
        return "state-machines.md#the-graph"
    return window.arranger.panels[title].manual if title else FIRST
