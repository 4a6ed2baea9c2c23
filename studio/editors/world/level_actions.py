"""The Level menu's actions on the selection and the layers."""

from functools import partial

from PySide6.QtGui import QKeySequence

from studio.documents import level_motion
from studio.documents.level_layers import LAYERS
from studio.documents.level_motion import Turn
from studio.editors.world.view import WorldView
from studio.panels.actions import Action, Groups, Submenu
from studio.panels.context import Context

_Standard = QKeySequence.StandardKey
_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
TURNS = {
    "Rotate right": (level_motion.RIGHT, "Shift+R", "rotate-right"),
    "Rotate left": (level_motion.LEFT, "Shift+L", "rotate-left"),
    "Flip left to right": (level_motion.MIRROR, "Shift+H", "flip-horizontal"),
    "Flip top to bottom": (level_motion.UPSIDE_DOWN, "Shift+V", "flip-vertical"),
}
_ALIGNMENTS = {
    "Align left": (0, 0, "Ctrl+Shift+Left"),
    "Align in a column": (0, 0.5, "Shift+C"),
    "Align right": (0, 1, "Ctrl+Shift+Right"),
    "Align top": (1, 0, "Ctrl+Shift+Up"),
    "Align in a row": (1, 0.5, "Shift+M"),
    "Align bottom": (1, 1, "Ctrl+Shift+Down"),
}


def selection_actions(context: Context, view: WorldView) -> Groups:
    """Their keys work wherever they are added to a widget."""
    commands, action = view.commands, partial(Action, view)

    def why_none(least: int = 0) -> str:
        return "the game has the keys" if view.controls.is_active else commands.why_none(least)

    def why_no_level() -> str:
        return "the game has the keys" if view.controls.is_active else commands.why_no_drawing()

    def why_no_turn() -> str:
        return "" if view.holds_stamp else why_none()

    def turn(title: str, how: Turn) -> None:
        if view.holds_stamp:
            context.level.turn = context.level.turn.then(how)
            view.update()
        else:
            commands.turn(title, how)

    arranging = {
        title: action(title, partial(turn, title, how), [key], (icon, "text"), why_no_turn)
        for title, (how, key, icon) in TURNS.items()
    }
    arranging |= {
        title: action(title, partial(commands.align, axis, share), [key], why_not=partial(why_none, 2))
        for title, (axis, share, key) in _ALIGNMENTS.items()
    }
    arranging |= {
        title: action(title, partial(commands.distribute, axis), [key], why_not=partial(why_none, 3))
        for axis, (title, key) in enumerate(
            (("Distribute across", "Shift+X"), ("Distribute down", "Shift+Y"))
        )
    }
    return [
        {
            "cut_placed": action("Cut from level", commands.cut, [_Standard.Cut], why_not=why_none),
            "copy_parts": action("Copy from level", commands.copy, [_Standard.Copy], why_not=why_none),
            "paste_placed": action(
                "Paste into level", commands.paste, [_Standard.Paste], why_not=why_no_level
            ),
            "paste_in_place": action(
                "Paste in place", partial(commands.paste, True), ["Ctrl+Shift+V"], why_not=why_no_level
            ),
            "copy_placed": action("Duplicate in level", commands.duplicate, ["Ctrl+D"], why_not=why_none),
            "delete_placed": action(
                "Delete from level",
                commands.delete,
                ["Del", "Backspace"],
                why_not=lambda: "the ruler is in use" if view.is_measuring else why_none(),
            ),
            "keep_stamp": action("Keep as stamp…", commands.keep_as_stamp, ["Shift+K"], why_not=why_none),
        },
        {
            "select_level": action(
                "Select all in level", commands.select_all, [_Standard.SelectAll], why_not=why_no_level
            ),
            "select_nothing": action(
                "Select nothing", commands.select_none, ["Ctrl+Shift+A"], why_not=why_none
            ),
            "frame": action("Go to the selection", context.level.framed.emit, ["Shift+F"], why_not=why_none),
        },
        Submenu("Arrange", arranging),
    ]


def move_actions(view: WorldView) -> Submenu:
    def why_not() -> str:
        if view.holds_stamp:
            return ""
        return (
            "the arrows steer while the game plays; pause it"
            if view.arrows_steer
            else view.commands.why_none()
        )

    def move(across: int, down: int) -> None:
        (view.move_pointer if view.holds_stamp else view.commands.nudge)(across, down)

    titles = {f"Move {way.lower()}": way for way in _WAYS}
    return Submenu(
        "Move",
        {
            title: Action(view, title, partial(move, *_WAYS[way]), [way], why_not=why_not)
            for title, way in titles.items()
        },
    )


def layer_actions(context: Context, view: WorldView) -> Submenu:
    state, actions = context.level, {}
    for layer in LAYERS:
        for verb, locks in (("Hide", False), ("Lock", True)):
            title, is_on = f"{verb} {layer}", partial(state.is_set, layer, locks)
            actions[title] = Action(view, title, partial(state.toggle, layer, locks), on=is_on)
    actions["open layers"] = Action(
        view,
        "Show and unlock all layers",
        state.open_all,
        ["Shift+U"],
        why_not=lambda: "" if state.closed else "none is hidden or locked",
    )
    return Submenu("Layers", actions)
