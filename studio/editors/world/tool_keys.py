"""Which key picks each tool of the world view, on the user's keyboard."""

from runtime.player.keyboard.layouts import keyboard
from studio.editors.world.installed import POKING_TOOLS, TOOLS
from studio.editors.world.steering import WASD

PLAY, SELECT = "T", "V"
_SHORTCUTS = {PLAY, SELECT, *(tool.key for tool in (*TOOLS, *POKING_TOOLS)), *",.[]"}


def tool_key(letter: str) -> str:
    """The letter itself, unless the layout lacks it or has it on a key that steers.

    Then it is what stands in that letter's place on a US keyboard; and so on, while that is another shortcut.
    """
    layout = keyboard().layouts[0]
    if (
        letter not in WASD and layout.get(letter, ("", ""))[0].upper() == letter
    ):  # Each edit asks, for each tool.
        return letter
    typed = {position: plain.upper() for position, (plain, _) in layout.items()}
    if any(own == letter and position not in WASD for position, own in typed.items()):
        return letter
    passed: set[str] = set()
    while letter in _SHORTCUTS - passed:
        passed.add(letter)
        letter = typed.get(letter) or letter
    return letter
