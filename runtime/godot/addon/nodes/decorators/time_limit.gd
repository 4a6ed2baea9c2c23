extends "../../engine/attachment.gd"
## Aborts and fails its node if it runs too long. The limit covers all passes of a loop.

var seconds := 0.0

var deadline := 0

# The frame, or -1 while its node does not run.
var _entered := -1


func begin() -> void:
	_entered = mind.frame
	deadline = _entered + SkulkClock.frames(seconds)


func end() -> void:
	_entered = -1


func follow_edit(_old: SkulkPartPlan) -> void:
	if _entered >= 0:
		deadline = _entered + SkulkClock.frames(seconds)
