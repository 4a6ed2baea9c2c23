extends "transition.gd"
## A transition from every state of its node, which is a State Machine.


func is_general() -> bool:
	return true
