extends "../../engine/attachment.gd"
## Aborts and fails its node if it runs too long. The limit covers all passes of a loop.

var seconds := 0.0

var deadline := 0


func begin() -> void:
	deadline = mind.frame + SkulkClock.frames(seconds)
