extends "../../engine/condition.gd"
## Lets its node run only if an expression is true.

var condition: SkulkExpression
var interval := 0.2

var _kept := []


func is_timed() -> bool:
	return condition.polled


func has_lifetime() -> bool:
	return false


func admits() -> bool:
	if not condition.polled:
		return condition.run.call(mind)
	_kept = condition.poll(mind, interval, [])
	return _kept[0]


func holds() -> bool:
	if not condition.polled:
		return condition.run.call(mind)
	_kept = condition.poll(mind, interval, _kept)
	mind.wake_at(_kept[1])
	return _kept[0]
