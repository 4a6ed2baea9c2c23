extends "../../engine/composite.gd"
## Runs the tree that the archetype names for this slot, or else its own child.

var slot := ""


func is_see_through() -> bool:
	return true


func only_waits() -> bool:
	return true


func update() -> int:
	if not steps:
		return FAILURE
	return steps[0].resume() if steps[0].node.status == RUNNING else steps[0].enter()
