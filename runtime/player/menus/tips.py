"""Advice for the pause menu."""

from runtime.player.inputs.bindings import Bindings, Device, Scheme

# Each names the action whose input it mentions.
_ANY = (("save_recording", "If something odd happens, {} saves a recording for the game's designer."),)
_TIPS: dict[Scheme, tuple[tuple[str, str], ...]] = {
    "direct": (
        ("crouch", "{} crouches. You are slower, but low cover hides you."),
        ("run", "Hold {} to run. Footsteps can be heard."),
        ("help", "{} lists the controls."),
        *_ANY,
    ),
    "squad": (
        ("tactical_pause", "{} stops time while you give orders."),
        ("crouch", "{} crouches. Bushes and low cover then hide a unit."),
        ("centre", "{} brings the view back to whoever is selected."),
        *_ANY,
    ),
    "hero": (
        ("stand", "Hold {} to attack without walking."),
        ("talents", "{} opens your talents. A point that is spent can be taken back."),
        ("attack", "Barrels and cracked walls break. {} attacks towards the pointer."),
        ("combat_log", "{} shows more of the combat log."),
        *_ANY,
    ),
}


def tip(number: int, bindings: Bindings, scheme: Scheme, device: Device) -> str:
    keys = ((bindings.label(scheme, action, device), text) for action, text in _TIPS[scheme])
    tips = [text.format(key) for key, text in keys if key]
    return f"Tip: {tips[number % len(tips)]}" if tips else ""
