extends "attachment.gd"
## A decorator that changes the result that its node hands its parent.


func modify(result: int) -> int:
	return result
