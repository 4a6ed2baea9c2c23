extends "res://addons/skulk/engine/condition.gd"
## A game's condition, which reads one of its keys only if the other does not settle it.

var food: SkulkKey
var water: SkulkKey


func check() -> bool:
	return food.value < 1 and water.value > 0
