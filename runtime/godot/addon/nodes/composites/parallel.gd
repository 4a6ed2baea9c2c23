extends "../../engine/concurrent.gd"
## Runs all its children at once, until enough of them have succeeded or failed.

## A whole number, or null for all.
var successes: Variant
var failures := 1

# The children's indexes, and the result of each.
var _ended := []
var _results := []
var _succeeded := 0
# It may have to wait for a committed child.
var _verdict: int = RUNNING


func initialise() -> void:
	_ended = []
	_results = []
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
			_results.append(result)
			_succeeded += int(result == SUCCESS)
			_verdict = _decide()
			if _verdict != RUNNING:
				return RUNNING if wind_down(index + 1) else _verdict
	# With no child left to give a result: it has none, or a live edit removed the last.
	return RUNNING if _ended.size() < steps.size() else _decide()


func follow_edit(old: SkulkPartPlan) -> void:
	_ended = new_indexes(_ended, old)
	for at in range(_results.size() - 1, -1, -1):
		if not is_kept(_ended[at]):
			_succeeded -= int(_results.pop_at(at) == SUCCESS)
	_ended = _ended.filter(is_kept)


func _decide() -> int:
	var needed: int = steps.size() if successes == null else successes
	var failed := _ended.size() - _succeeded
	if _succeeded >= needed:
		return SUCCESS
	return FAILURE if failed >= failures or steps.size() - failed < needed else RUNNING
