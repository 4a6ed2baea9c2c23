"""What each key, mouse button and pad button does.

An **input** is a name: a key's position (`W`, `1`), a key that no layout moves as Qt writes it
(`Space`, `Control`, `Num +`), `mouse:left`, or a pad's button as SDL names it (`pad:a`, `pad:righttrigger`).
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from runtime.player.keyboard.layouts import keyboard
from runtime.player.keyboard.positions import POSITIONS

Scheme = Literal["direct", "second", "squad", "hero"]  # "second" shares the keyboard in a match.
Device = Literal["keys", "pad"]  # The mouse goes with the keys.

MOUSE, PAD, KEYPAD = "mouse:", "pad:", "Num "
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_LABELS = {
    "Control": "Ctrl",
    "mouse:left": "LMB",
    "mouse:right": "RMB",
    "mouse:middle": "MMB",
    "mouse:back": "Mouse 4",
    "mouse:forward": "Mouse 5",
    "pad:leftshoulder": "LB",
    "pad:rightshoulder": "RB",
    "pad:lefttrigger": "LT",
    "pad:righttrigger": "RT",
    "pad:leftstick": "L3",
    "pad:rightstick": "R3",
    "pad:dpup": "D-up",
    "pad:dpdown": "D-down",
    "pad:dpleft": "D-left",
    "pad:dpright": "D-right",
}


@dataclass(frozen=True)
class GameAction:
    """Something that a player can bind inputs to, with its title and its default inputs."""

    name: str
    title: str
    defaults: tuple[str, ...]


def _actions(*rows: tuple[str, str, str]) -> dict[str, GameAction]:
    return {name: GameAction(name, title, tuple(inputs.split())) for name, title, inputs in rows}


_ALWAYS = (
    ("pause", "Pause menu", "Esc P pad:start"),
    ("save_recording", "Save a recording", "F9"),
)
ACTIONS: dict[Scheme, dict[str, GameAction]] = {
    "direct": _actions(
        ("up", "Up", "W Up"),
        ("down", "Down", "S Down"),
        ("left", "Left", "A Left"),
        ("right", "Right", "D Right"),
        ("run", "Run", "Shift pad:leftstick"),
        ("crouch", "Crouch", "C pad:b"),
        ("jump", "Jump", "Space pad:a"),
        ("reload", "Reload", "R pad:x"),
        ("ability_1", "Ability 1", "mouse:left 1 pad:righttrigger"),
        ("ability_2", "Ability 2", "mouse:right 2 pad:lefttrigger"),
        ("ability_3", "Ability 3", "3 pad:rightshoulder"),
        ("ability_4", "Ability 4", "4 pad:leftshoulder"),
        ("ability_5", "Ability 5", "5 pad:y"),
        ("ability_6", "Ability 6", "6 pad:dpup"),
        ("quest_log", "Quest log", "J pad:back"),
        ("help", "List the controls", "F1 pad:dpdown"),
        *_ALWAYS,
    ),
    "second": _actions(
        ("up", "Up", "Up"),
        ("down", "Down", "Down"),
        ("left", "Left", "Left"),
        ("right", "Right", "Right"),
        ("run", "Run", "L"),
        ("crouch", "Crouch", ""),
        ("jump", "Jump", "N"),
        ("reload", "Reload", "K"),
        ("ability_1", "Ability 1", "M"),
        *((f"ability_{number}", f"Ability {number}", "") for number in range(2, 7)),
    ),
    "squad": _actions(
        ("up", "View up", "W Up"),
        ("down", "View down", "S Down"),
        ("left", "View left", "A Left"),
        ("right", "View right", "D Right"),
        ("select_all", "Select all", "Q pad:leftshoulder"),
        ("select_next", "Select the next", "Tab pad:rightshoulder"),
        ("centre", "Centre on the selection", "E Home pad:rightstick"),
        ("attack", "Attack", "F"),
        ("hold_fire", "Hold fire", "H"),
        ("stop", "Stop", "X"),
        ("crouch", "Crouch", "C pad:x"),
        ("run", "Sprint", "R pad:leftstick"),
        ("ability_1", "Ability 1", "1 pad:dpup"),
        ("ability_2", "Ability 2", "2 pad:dpright"),
        ("ability_3", "Ability 3", "3 pad:dpdown"),
        ("ability_4", "Ability 4", "4 pad:dpleft"),
        ("ability_5", "Ability 5", "5 pad:righttrigger"),
        *((f"ability_{number}", f"Ability {number}", str(number % 10)) for number in range(6, 11)),
        ("tactical_pause", "Tactical pause", "Space pad:y"),
        ("quest_log", "Quest log", "J pad:back"),
        ("help", "List the controls", "F1 pad:lefttrigger"),
        *_ALWAYS,
    ),
    "hero": _actions(
        ("go", "Walk, or attack a monster", "mouse:left"),
        ("stand", "Stand still (hold)", "Shift"),
        ("attack", "Attack", "Space pad:a"),
        ("up", "Up", "Up"),
        ("down", "Down", "Down"),
        ("left", "Left", "Left"),
        ("right", "Right", "Right"),
        ("ability_1", "Slot 1", "1 mouse:right pad:righttrigger"),
        ("ability_2", "Slot 2", "2 pad:x"),
        ("ability_3", "Slot 3", "3 pad:y"),
        ("ability_4", "Slot 4", "4 pad:b"),
        ("ability_5", "Slot 5", "5 pad:rightshoulder"),
        ("ability_6", "Slot 6", "6 pad:leftshoulder"),
        ("ability_7", "Slot 7", "7 pad:lefttrigger"),
        *((f"ability_{number}", f"Slot {number}", str(number % 10)) for number in range(8, 11)),
        ("flask_1", "Flask 1", "Q pad:dpleft"),
        ("flask_2", "Flask 2", "W pad:dpup"),
        ("flask_3", "Flask 3", "E pad:dpright"),
        ("inventory", "Inventory", "I"),
        ("equipment", "Equipment and stats", "C"),
        ("skills", "Skills", "K"),
        ("talents", "Talents", "P"),
        ("quest_log", "Quest log", "J pad:back"),
        ("combat_log", "Combat log", "L"),
        ("help", "List the controls", "F1 pad:dpdown"),
        ("pause", "Pause menu", "Esc pad:start"),
        _ALWAYS[1],
    ),
}


def device_of(name: str) -> Device:
    return "pad" if name.startswith(PAD) else "keys"


def label_of(name: str) -> str:
    """What the screen calls an input. A key has the letter that the user's layout gives it."""
    if name in POSITIONS:
        return keyboard().label(name)
    return _LABELS.get(name) or (name.removeprefix(PAD).capitalize() if name.startswith(PAD) else name)


class Bindings:
    """The table of which keys and buttons give each action.

    The options change it in place, so look an input up when it is pressed, and keep no copy.
    """

    def __init__(self, changes: Mapping[str, Sequence[str]] | None = None) -> None:
        """`changes` is what `changes()` gave. Actions that no longer exist are dropped."""
        self._inputs: dict[Scheme, dict[str, tuple[str, ...]]] = {}
        for scheme, actions in ACTIONS.items():
            self._inputs[scheme] = {name: action.defaults for name, action in actions.items()}
            for action in actions:
                if changes and (inputs := changes.get(f"{scheme}.{action}")) is not None:
                    self._take(scheme, action, tuple(inputs))

    def action(self, scheme: Scheme, name: str) -> str | None:
        """What this input does."""
        return next((action for action, inputs in self._inputs[scheme].items() if name in inputs), None)

    def all_inputs(self, scheme: Scheme, action: str) -> tuple[str, ...]:
        return self._inputs[scheme].get(action, ())

    def inputs(self, scheme: Scheme, action: str, device: Device = "keys") -> tuple[str, ...]:
        return tuple(name for name in self.all_inputs(scheme, action) if device_of(name) == device)

    def label(self, scheme: Scheme, action: str, device: Device = "keys") -> str:
        """Its first input, for the screen; empty if it has none."""
        return next(map(label_of, self.inputs(scheme, action, device)), "")

    def bind(self, scheme: Scheme, action: str, name: str) -> str | None:
        """It replaces the action's inputs on that device. Returns the action that lost the input, if any."""
        loser = self.action(scheme, name)
        kept = (old for old in self._inputs[scheme][action] if device_of(old) != device_of(name))
        self._take(scheme, action, (name, *kept))
        return None if loser == action else loser

    def reset(self, scheme: Scheme, device: Device) -> None:
        for name, action in ACTIONS[scheme].items():
            kept = (one for one in self._inputs[scheme][name] if device_of(one) != device)
            inputs = (*(one for one in action.defaults if device_of(one) == device), *kept)
            self._inputs[scheme][name] = tuple(sorted(inputs, key=device_of))

    def changes(self) -> dict[str, list[str]]:
        return {
            f"{scheme}.{action}": list(inputs)
            for scheme, actions in self._inputs.items()
            for action, inputs in actions.items()
            if inputs != ACTIONS[scheme][action].defaults
        }

    def _take(self, scheme: Scheme, action: str, inputs: tuple[str, ...]) -> None:
        others = self._inputs[scheme].items()
        self._inputs[scheme] = {own: tuple(n for n in names if n not in inputs) for own, names in others}
        self._inputs[scheme][action] = inputs


class Keyset(NamedTuple):
    """The inputs that one person is playing with."""

    bindings: Bindings
    scheme: Scheme
    device: Device
    is_sharing: bool = False  # With a second person, who has any key that both have bound.

    def label(self, action: str) -> str:
        return next(iter(self.labels(action)), "")

    def labels(self, action: str) -> list[str]:
        own = self.bindings.inputs(self.scheme, action, self.device)
        return [label_of(one) for one in own if not (self.is_sharing and self.bindings.action("second", one))]


def direction_of(held: Iterable[str]) -> tuple[int, int]:
    """Where these held actions push."""
    pushes = [DIRECTIONS[action] for action in set(held) if action in DIRECTIONS]
    return sum(x for x, _ in pushes), sum(y for _, y in pushes)
