extends "../../engine/repeater.gd"
## Runs its node again and again, at most one pass a frame.

var count := 0
var until := "failure"

var _passes := 0


func counts_passes() -> bool:
	return count > 0


func again(result: int) -> bool:
	if count:
		_passes += 1
	return result != STOPS_AT[until] and (count == 0 or _passes < count)


func end() -> void:
	super()
	_passes = 0
