"""The list of controls for leading a squad, and for a level that has none."""

from runtime.player.controls.controller import HelpRow
from runtime.player.controls.direct_controller import moving_keys
from runtime.player.inputs.bindings import Keyset


def squad_rows(keys: Keyset) -> list[HelpRow]:
    key, on_pad = keys.label, keys.device == "pad"
    first_three = ", ".join(key(f"ability_{number}") for number in (1, 2, 3))
    return [
        ("Left stick", "Point") if on_pad else ("Click, drag", "Select; Shift adds"),
        (f"{key('select_all')} · {key('select_next')}", "Select all · the next"),
        ("A", "Select, move or use") if on_pad else ("Click ground", "Move; Shift queues"),
        ("B" if on_pad else "Right-click", "Attack, move or cancel"),
        (
            f"{key('ability_1') if on_pad else first_three}…",
            f"Aim an ability, then {'A' if on_pad else 'click'}",
        ),
        (f"{key('crouch')} · {key('run')}", "Crouch · sprint"),
        (key("tactical_pause"), "Pause, and give orders"),
        _view_row(keys),
        (key("centre"), "Centre on the selection"),
    ]


def onlooker_rows(keys: Keyset) -> list[HelpRow]:
    return [
        _view_row(keys),
        ("A" if keys.device == "pad" else "Click", "Pick out someone's cone"),
        (keys.label("tactical_pause"), "Pause"),
    ]


def _view_row(keys: Keyset) -> HelpRow:
    if keys.device == "pad":
        return "Right stick", "Move the view"
    return f"{moving_keys(keys)}, wheel", "Move and zoom the view"
