"""The control scheme for leading a squad."""

from runtime.features.missions.player.actions import QUEST_LOG
from runtime.player.inputs.actions import ControlScheme, actions, window_actions

SQUAD = ControlScheme(
    "squad",
    "A squad",
    10,
    actions(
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
    )
    + QUEST_LOG
    + window_actions("pad:lefttrigger"),
    sticks="The left stick points and the right one moves the view. A selects or sends; B attacks.",
    reserved=("mouse:left", "mouse:right", "mouse:middle", "pad:a", "pad:b"),
    why_reserved="{} is for pointing, when you lead a squad.",
)
SCHEMES = (SQUAD,)
