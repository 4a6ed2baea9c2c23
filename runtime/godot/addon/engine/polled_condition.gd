class_name SkulkPolledCondition
extends "condition.gd"
## A condition on something that no write announces. Between tests it keeps its last answer.

var interval := 0.2

var _last_answer := false
var _next_test := 0


func is_timed() -> bool:
	return true


func admits() -> bool:
	mind.effects += 1
	_last_answer = super()
	_next_test = mind.frame + maxi(1, SkulkClock.frames(interval))
	return _last_answer


func holds() -> bool:
	if mind.frame >= _next_test:
		admits()
	mind.wake_at(_next_test)
	return _last_answer
