extends "../../engine/task.gd"
## Succeeds when a condition is true, or a trigger has fired; if given both, when both are so.

var condition: SkulkExpression
var trigger: SkulkKey
var into: SkulkKey
var interval := 0.2

var _kept := []


func initialise() -> void:
	_kept = []


func update() -> int:
	if trigger and not mind.is_pending(trigger):
		return sleep()
	if condition and condition.polled:
		_kept = condition.poll(mind, interval, _kept)
		if not _kept[0]:
			return sleep(_kept[1])
	elif condition and not condition.run.call(mind):
		return sleep()
	if trigger:
		mind.consume(trigger)
		if into:
			into.value = trigger.stored
	return SUCCESS
