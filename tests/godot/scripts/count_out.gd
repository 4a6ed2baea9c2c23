extends "bark.gd"
## A game's task that writes its key only in the update in which it succeeds.


func update() -> int:
	_left -= 1
	if _left:
		return RUNNING
	count.value = times
	return SUCCESS


func terminate(_result: int) -> void:
	pass
