"""What a player can bind inputs to. A feature declares its `SCHEMES` and `ACTIONS` in `player/actions.py`."""

from typing import NamedTuple

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class GameAction(NamedTuple):
    """Something that a player can bind inputs to, with its title and its default inputs."""

    name: str
    title: str
    defaults: tuple[str, ...]


class ControlScheme(NamedTuple):
    """One way of playing, which has bindings of its own."""

    name: str  # As the options store it.
    title: str
    order: int  # Among the schemes in the options.
    actions: tuple[GameAction, ...]
    sticks: str = ""  # What a pad's sticks do. With none, it is for keys alone.
    note: str = "Each way of playing has its own keys."
    reserved: tuple[str, ...] = ()  # Inputs that cannot be bound,
    why_reserved: str = ""  # and why, with `{}` for the input.
    shares_with: str = ""  # The scheme of a first player at the same keyboard, who gives up these keys.


class AddedActions(NamedTuple):
    """The actions that a feature adds to a scheme that is not its own."""

    scheme: str
    actions: tuple[GameAction, ...]


def actions(*rows: tuple[str, str, str]) -> tuple[GameAction, ...]:
    """Each row is a name, a title, and the default inputs with spaces between."""
    return tuple(GameAction(name, title, tuple(inputs.split())) for name, title, inputs in rows)


def window_actions(help_button: str = "pad:dpdown", pause: str = "Esc P pad:start") -> tuple[GameAction, ...]:
    """Those that end a scheme's list."""
    return actions(
        ("help", "List the controls", f"F1 {help_button}"),
        ("pause", "Pause menu", pause),
        ("quick_save", "Quicksave", "F5"),
        ("quick_load", "Load the quicksave", "F8"),
        ("save_recording", "Save a recording", "F9"),
    )


DIRECT = ControlScheme(
    "direct",
    "One character",
    0,
    actions(
        ("up", "Up", "W Up"),
        ("down", "Down", "S Down"),
        ("left", "Left", "A Left"),
        ("right", "Right", "D Right"),
        ("run", "Run", "Shift pad:leftstick"),
        ("crouch", "Crouch", "C pad:b"),
        ("jump", "Jump", "Space pad:a"),
    )
    + window_actions(),
    sticks="The left stick walks, and the right one aims.",
)
