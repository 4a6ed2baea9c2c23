extends "../../engine/task.gd"
## Waits, then succeeds.

var seconds := 0.0
var deviation := 0.0

var _until := 0


func initialise() -> void:
	var duration := seconds
	if deviation:
		duration = maxf(0.0, duration + mind.dice.uniform(-deviation, deviation))
	_until = mind.frame + SkulkClock.frames(duration)


func update() -> int:
	return SUCCESS if mind.frame >= _until else sleep(_until)
