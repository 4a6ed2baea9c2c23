extends "../../engine/task.gd"
## A placeholder: it takes some time, then gives the next of its results.

var seconds := 0.0
var results := []

var _starts := 0
var _until := 0


func initialise() -> void:
	_starts += 1
	_until = mind.frame + SkulkClock.frames(seconds)


func update() -> int:
	if mind.frame < _until:
		return sleep(_until)
	if not results:
		return fail("its list of results is empty")
	return SUCCESS if results[(_starts - 1) % results.size()] == "success" else FAILURE
