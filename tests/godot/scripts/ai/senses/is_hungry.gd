extends "res://addons/skulk/engine/polled_condition.gd"

@export_custom(PROPERTY_HINT_NONE, "float") var food: SkulkKey


func check() -> bool:
	return food.value < 1
