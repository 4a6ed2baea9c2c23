"""The control scheme for a second person at the keyboard."""

from runtime.player.inputs.actions import DIRECT, ControlScheme, actions

SECOND = ControlScheme(
    "second",
    "Second keys",
    30,
    actions(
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
    note="For a second person at the keyboard in a match, who aims by walking.",
    reserved=("mouse:left", "mouse:right", "mouse:middle", "mouse:back", "mouse:forward"),
    why_reserved="The mouse is the first player's.",
    shares_with=DIRECT.name,
)
SCHEMES = (SECOND,)
