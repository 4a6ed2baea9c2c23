"""The control scheme for an RPG's hero."""

from runtime.player.inputs.actions import ControlScheme, actions, window_actions

HERO = ControlScheme(
    "hero",
    "An RPG's hero",
    20,
    actions(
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
        ("talk", "Talk, or open the stash", "F"),
        ("inventory", "Inventory", "I"),
        ("equipment", "Equipment and stats", "C"),
        ("skills", "Skills", "K"),
        ("talents", "Talents", "P"),
        ("quest_log", "Quest log", "J pad:back"),
        ("combat_log", "Combat log", "L"),
    )
    + tuple(one for one in window_actions(pause="Esc pad:start") if one.name != "quick_load"),
    sticks="The left stick walks. The right one aims; without it, you aim at the nearest enemy.",
)
SCHEMES = (HERO,)
