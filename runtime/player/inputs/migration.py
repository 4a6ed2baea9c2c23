"""Turns bindings that name a key by its character, as options of format 1 do, into bindings by position."""

from collections.abc import Mapping, Sequence

from runtime.player.inputs.actions import GameAction
from runtime.player.inputs.bindings import ACTIONS, KEYPAD, Bindings
from runtime.player.keyboard.layouts import is_same_letter
from runtime.player.keyboard.positions import ACCENTS, POSITIONS, US, Layout

# Format 1 took every keyboard for a US one with Shift held, so the French 1, which types &, was `7`.
_TAKEN_FOR_DIGITS = {US[digit][1]: digit for digit in "1234567890"}
_ANY_DEAD_KEY = "\u17c4"  # Qt has one name for them all.
_ALSO_ON_KEYPAD = {digit: digit for digit in "1234567890"} | {sign: KEYPAD + sign for sign in "+-/"}


def by_position(changes: Mapping[str, Sequence[str]], version: int, layouts: Sequence[Layout]) -> Bindings:
    """Each key that the user chose stays under the same finger.

    A character that none of today's layouts types is kept as it is, and is looked for again at each start.
    """
    saved, moved = Bindings(changes), {}
    for scheme, actions in ACTIONS.items():
        inputs = {action: saved.all_inputs(scheme, action) for action in actions}
        moves = _moves(actions, inputs, version, layouts)
        for action, names in inputs.items():
            moved[f"{scheme}.{action}"] = [new for name in names for new in moves.get(name, [name])]
    for stored in sorted(changes.keys() - moved.keys()):  # Actions that this install lacks.
        moves = _moves({}, {stored: changes[stored]}, version, layouts)
        moved[stored] = [new for name in changes[stored] for new in moves.get(name, [name])]
    return Bindings(moved)


def _moves(
    actions: Mapping[str, GameAction],
    inputs: Mapping[str, Sequence[str]],
    version: int,
    layouts: Sequence[Layout],
) -> dict[str, list[str]]:
    """The inputs that take the place of each character."""
    characters = {name: action for action, names in inputs.items() for name in names if len(name) == 1}
    if version == 1:
        defaults = {name: action.defaults for name, action in actions.items()}
        chosen = [name for name, action in characters.items() if name not in defaults.get(action, ())]
    else:
        chosen = [name for name in characters if name not in POSITIONS]
    moves: dict[str, list[str]] = {}
    taken: set[str] = set()
    waiting = list(chosen)
    while waiting:
        name = waiting.pop(0)
        moves[name] = [key for key in _keys_typing(name, layouts) if key not in taken]
        taken.update(moves[name])
        # A default that was on one of those keys goes back to its letter, where the user last had it.
        waiting += [key for key in moves[name] if key in characters and key not in (*moves, *waiting)]
    for name in chosen:
        if (twin := _ALSO_ON_KEYPAD.get(name)) and twin not in taken:
            moves[name].append(twin)
    return moves


def _keys_typing(name: str, layouts: Sequence[Layout]) -> list[str]:
    """Those of the first layout that has any. A key was hardly ever bound with Shift held."""
    for layout in layouts:
        if keys := [position for position, (plain, _) in layout.items() if _was_called(plain, name)]:
            return keys
    if name not in POSITIONS:
        for layout in layouts:
            if keys := [position for position, (_, shifted) in layout.items() if shifted == name]:
                return keys
    return [name]


def _was_called(typed: str, name: str) -> bool:
    if name == _ANY_DEAD_KEY:
        return typed in set(ACCENTS)
    return is_same_letter(_TAKEN_FOR_DIGITS.get(typed, typed), name)
