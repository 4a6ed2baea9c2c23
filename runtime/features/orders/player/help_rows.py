"""The list of controls for leading a squad, and for a level that has none."""

from runtime.player.controls.controller import HelpRow, joined_row
from runtime.player.controls.direct_controller import moving_keys
from runtime.player.inputs.bindings import Keyset


def squad_rows(keys: Keyset) -> list[HelpRow]:
    key, on_pad = keys.label, keys.device == "pad"
    bound, following = (
        [own for number in range(1, 11) if (own := key(f"ability_{number}"))],
        key("select_next"),
    )
    abilities = f"{', '.join(bound[: 1 if on_pad else 3])}…" if bound else ""
    return [
        ("Left stick", "Point") if on_pad else ("Click, drag", "Select; Shift adds"),
        joined_row(
            (key("select_all"), "Select all"),
            (following, "The next" if key("select_all") else "Select the next"),
        ),
        ("A", "Select, move or use") if on_pad else ("Click ground", "Move; Shift queues"),
        ("B" if on_pad else "Right-click", "Attack, move or cancel"),
        (abilities, f"Aim an ability, then {'A' if on_pad else 'click'}"),
        joined_row((key("crouch"), "Crouch"), (key("run"), "Sprint")),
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
    ways = moving_keys(keys)
    return (f"{ways}, wheel", "Move and zoom the view") if ways else ("Wheel", "Zoom the view")
