"""The actions that let a directly controlled character fight."""

from runtime.player.inputs.actions import DIRECT, AddedActions, actions

FIGHTING = actions(
    ("reload", "Reload", "R pad:x"),
    ("ability_1", "Ability 1", "mouse:left 1 pad:righttrigger"),
    ("ability_2", "Ability 2, or sights", "mouse:right 2 pad:lefttrigger"),
    ("ability_3", "Ability 3", "3 pad:rightshoulder"),
    ("ability_4", "Ability 4", "4 pad:leftshoulder"),
    ("ability_5", "Ability 5", "5 pad:y"),
    ("ability_6", "Ability 6", "6 pad:dpup"),
)
ACTIONS = (AddedActions(DIRECT.name, FIGHTING),)
