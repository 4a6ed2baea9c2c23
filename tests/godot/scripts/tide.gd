extends "res://addons/skulk/engine/polled_condition.gd"
## The twin of `Tide` in tests/support/random_trees.py.

var period := 1


func check() -> bool:
	return floori(float(mind.frame) / period) % 2 == 0
