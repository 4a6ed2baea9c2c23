extends "../../engine/composite.gd"
## Runs its children left to right. It fails at the first failure, and otherwise succeeds.

var _current := -1


func only_waits() -> bool:
	return true


func initialise() -> void:
	_current = -1


func update() -> int:
	var result := SUCCESS if _current < 0 else steps[_current].resume()
	while result == SUCCESS and _current + 1 < steps.size():
		_current += 1
		result = steps[_current].enter()
	return result


func follow_edit(_old: SkulkPartPlan) -> void:
	_current = steps.find_custom(is_running)
