extends "../../engine/concurrent.gd"
## Runs all its children at once, until enough of them have succeeded or failed.

## A whole number, or null for all.
var successes: Variant
var failures := 1

var _ended := []
var _succeeded := 0
# It may have to wait for a committed child.
var _verdict: int = RUNNING


func initialise() -> void:
	_ended = []
	_succeeded = 0
	_verdict = RUNNING


func update() -> int:
	if _verdict != RUNNING:
		return RUNNING if wind_down(0) else _verdict
	for index in steps.size():
		var step := steps[index]
		if index in _ended or holds_still(step):
			continue
		var result := step.resume() if step.node.status == RUNNING else step.enter()
		if result != RUNNING:
			_ended.append(index)
			_succeeded += int(result == SUCCESS)
			_verdict = _decide()
			if _verdict != RUNNING:
				return RUNNING if wind_down(index + 1) else _verdict
	return RUNNING if steps else _decide()


func _decide() -> int:
	var needed: int = steps.size() if successes == null else successes
	var failed := _ended.size() - _succeeded
	if _succeeded >= needed:
		return SUCCESS
	return FAILURE if failed >= failures or steps.size() - failed < needed else RUNNING
