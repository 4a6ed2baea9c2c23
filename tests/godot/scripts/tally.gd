extends "res://addons/skulk/engine/task.gd"
## The twin of `Tally` in tests/support/random_trees.py.

var updates: Array[int] = []


func update() -> int:
	updates.append(updates.size() % 4)
	return [RUNNING, SUCCESS, RUNNING, FAILURE][updates[-1]]
