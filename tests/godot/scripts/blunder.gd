extends "bark.gd"
## A game's task with mistakes in it.


func update() -> int:
	if not mind.frame:
		count.value = "many"
	return 7


func terminate(_result: int) -> void:
	pass
