"""The commands of the mission editor."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from studio.features.missions.graph import ICONS
from studio.panels.actions import Action

if TYPE_CHECKING:
    from studio.window.main_window import MainWindow


def mission_actions(window: MainWindow) -> dict[str, Action]:
    editor, action = window.missions, partial(Action, window)
    edits = {
        f"add {kind}": action(
            f"Add mission: {kind}", partial(editor.add, kind), (), (icon, "text"), editor.why_no_level
        )
        for kind, icon in ICONS.items()
    }
    edits["delete_mission"] = action(
        "Delete mission or arrow",
        editor.delete,
        ["Del", "Backspace"],
        ("delete-outline", "text"),
        editor.why_no_delete,
    )
    editor.add_actions(edits.values())
    return {"missions": action("Missions", editor.open, ["Ctrl+M"], why_not=editor.why_no_level)} | edits
