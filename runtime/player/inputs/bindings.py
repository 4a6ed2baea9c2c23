"""What each key, mouse button and pad button does.

An **input** is a name: a key's position (`W`, `1`), a key that no layout moves as Qt writes it
(`Space`, `Control`, `Num +`), `mouse:left`, or a pad's button as SDL names it (`pad:a`, `pad:righttrigger`).
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from runtime.player.inputs.actions import DIRECT, DIRECTIONS, ControlScheme, GameAction, window_actions
from runtime.player.keyboard.layouts import keyboard
from runtime.player.keyboard.positions import POSITIONS
from runtime.plugins.discovery import modules_named

Device = Literal["keys", "pad"]  # The mouse goes with the keys.

MOUSE, PAD, KEYPAD = "mouse:", "pad:", "Num "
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


def _declared(name: str) -> list[Any]:
    return [one for module in modules_named("player.actions") for one in getattr(module, name, ())]


def _actions_of(scheme: ControlScheme) -> dict[str, GameAction]:
    """What features add comes before the window's own actions."""
    listed, last = list(scheme.actions), {action.name for action in window_actions()}
    for added in _declared("ACTIONS"):
        if added.scheme == scheme.name:
            listed += added.actions
    return {action.name: action for action in sorted(listed, key=lambda action: action.name in last)}


SCHEMES: dict[str, ControlScheme] = {
    scheme.name: scheme for scheme in sorted((DIRECT, *_declared("SCHEMES")), key=lambda scheme: scheme.order)
}
ACTIONS = {name: _actions_of(scheme) for name, scheme in SCHEMES.items()}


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
        """`changes` is what `changes()` gave. Those for actions that this install lacks are only kept."""
        self._unknown = {name: list(inputs) for name, inputs in (changes or {}).items()}
        self._inputs: dict[str, dict[str, tuple[str, ...]]] = {}
        for scheme, actions in ACTIONS.items():
            self._inputs[scheme] = {name: action.defaults for name, action in actions.items()}
            for action in actions:
                if (inputs := self._unknown.pop(f"{scheme}.{action}", None)) is not None:
                    self._take(scheme, action, tuple(inputs))

    def action(self, scheme: str, name: str) -> str | None:
        """What this input does."""
        return next((action for action, inputs in self._inputs[scheme].items() if name in inputs), None)

    def all_inputs(self, scheme: str, action: str) -> tuple[str, ...]:
        return self._inputs[scheme].get(action, ())

    def inputs(self, scheme: str, action: str, device: Device = "keys") -> tuple[str, ...]:
        return tuple(name for name in self.all_inputs(scheme, action) if device_of(name) == device)

    def label(self, scheme: str, action: str, device: Device = "keys") -> str:
        """Its first input, for the screen; empty if it has none."""
        return next(map(label_of, self.inputs(scheme, action, device)), "")

    def bind(self, scheme: str, action: str, name: str) -> str | None:
        """It replaces the action's inputs on that device. Returns the action that lost the input, if any."""
        loser = self.action(scheme, name)
        kept = (old for old in self._inputs[scheme][action] if device_of(old) != device_of(name))
        self._take(scheme, action, (name, *kept))
        return None if loser == action else loser

    def reset(self, scheme: str, device: Device) -> None:
        for name, action in ACTIONS[scheme].items():
            kept = (one for one in self._inputs[scheme][name] if device_of(one) != device)
            inputs = (*(one for one in action.defaults if device_of(one) == device), *kept)
            self._inputs[scheme][name] = tuple(sorted(inputs, key=device_of))

    def changes(self) -> dict[str, list[str]]:
        return self._unknown | {
            f"{scheme}.{action}": list(inputs)
            for scheme, actions in self._inputs.items()
            for action, inputs in actions.items()
            if inputs != ACTIONS[scheme][action].defaults
        }

    def _take(self, scheme: str, action: str, inputs: tuple[str, ...]) -> None:
        others = self._inputs[scheme].items()
        self._inputs[scheme] = {own: tuple(n for n in names if n not in inputs) for own, names in others}
        self._inputs[scheme][action] = inputs


class Keyset(NamedTuple):
    """The inputs that one person is playing with."""

    bindings: Bindings
    scheme: str
    device: Device
    yields_to: str = ""  # The scheme of a second person, who has any key that both have bound.

    def label(self, action: str) -> str:
        return next(iter(self.labels(action)), "")

    def labels(self, action: str) -> list[str]:
        own = self.bindings.inputs(self.scheme, action, self.device)
        return [
            label_of(one) for one in own if not (self.yields_to and self.bindings.action(self.yields_to, one))
        ]

    def prompt(self, action: str, words: str) -> str:
        return f"{key} · {words}" if (key := self.label(action)) else words

    @property
    def has_mouse(self) -> bool:
        return self.device == "keys" and not SCHEMES[self.scheme].shares_with


def direction_of(held: Iterable[str]) -> tuple[int, int]:
    """Where these held actions push."""
    pushes = [DIRECTIONS[action] for action in set(held) if action in DIRECTIONS]
    return sum(x for x, _ in pushes), sum(y for _, y in pushes)
