extends "../../engine/composite.gd"
## Runs another tree, whose root the plan has made its only child.

var isolated := false


func is_see_through() -> bool:
	return true


func only_waits() -> bool:
	return true


func initialise() -> void:
	for label: String in plan.gives:
		if not SkulkValues.same(mind.keys[label].stored, plan.gives[label]):
			mind.effects += 1
			mind.keys[label].value = plan.gives[label]


func update() -> int:
	return steps[0].resume() if steps[0].node.status == RUNNING else steps[0].enter()
