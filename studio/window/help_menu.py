"""The Help menu."""

from importlib import metadata

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox

from studio.editors.world.steering import steering_keys
from studio.editors.world.tool_keys import PLAY, tool_key
from studio.panels.actions import Action, Groups
from studio.window.panel_window import PanelWindow

_CONTROLS = """In the world
  Click an agent to watch its tree and keys.
  {steering}, the arrow keys or a right-click move the player's character.
  {play} gives you the game's own controls and HUD here, until Escape. Ctrl+P opens the game's window.
  Drag a waypoint, or a handle of the watched agent's cone. Escape cancels.

In the tree
  Click a node, decorator or service to edit it in the inspector.
  Tab adds a node; or drag one from the palette, or a wire from a composite's dot.
  Drag cards to move them, or the background to select several.
  Double-click a subtree to open it.

In the debugger
  Drag along the timeline to look back. F9 sets a breakpoint; F8, F10 and F11 step.
  Click a node to ask why it is not running, and right-click an agent to ask why it is not seen.
  Click a key for its history and its plot, and double-click to change it.

In the world and the tree
  The wheel zooms, the middle button pans, and a double-click on the background fits."""


def help_menu(window: PanelWindow) -> Groups:
    def show() -> None:
        text = _CONTROLS.format(steering=steering_keys(), play=tool_key(PLAY))
        QMessageBox.information(window, "Controls", text)

    def about() -> None:
        QMessageBox.about(window, "Skulk", f"Skulk {metadata.version('skulk-studio')}, a studio for game AI.")

    return [
        {
            "controls": Action(window, "Controls", show, [QKeySequence.StandardKey.HelpContents]),
            "about": Action(window, "About Skulk", about),
        }
    ]
