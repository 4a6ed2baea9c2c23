extends "../../engine/concurrent.gd"
## Runs its first child, and meanwhile repeats its second. It ends with the first one's result.

var finish := "immediate"

var _main_result: int = RUNNING
# The background's latest entry ended having changed nothing.
var _idling := false


func initialise() -> void:
	_main_result = RUNNING
	_idling = false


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
	var is_new := background.node.status != RUNNING
	var result := mind.try_again(background) if is_new else background.resume()
	_idling = is_new and mind.was_idle
	if result != RUNNING and not _idling:
		mind.next_wake = 0
