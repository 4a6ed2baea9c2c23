extends "../../engine/concurrent.gd"
## Runs its first child, and meanwhile repeats its second. It ends with the first one's result.

var finish := "immediate"

var _main_result: int = RUNNING


func initialise() -> void:
	_main_result = RUNNING


func update() -> int:
	var main := steps[0]
	var background := steps[1]
	if _main_result == RUNNING:
		if not holds_still(main):
			_main_result = main.resume() if main.node.status == RUNNING else main.enter()
		if _main_result == RUNNING:
			if not holds_still(background):
				_keep_going(background)
			return RUNNING
	if finish == "immediate":
		if wind_down(0):
			return RUNNING
	elif background.node.status == RUNNING and background.resume() == RUNNING:
		return RUNNING
	abort_children()
	return _main_result


func _keep_going(background: SkulkNode) -> void:
	if background.node.status == RUNNING:
		if background.resume() != RUNNING:
			mind.next_wake = 0
	elif mind.try_again(background) != RUNNING and not mind.was_idle:
		mind.next_wake = 0
