extends "../../engine/ordered_selector.gd"
## Orders its children by Score, best first, and switches to one that comes to lead the running one.

var interval := 0.5
var hysteresis := 0.1

var _next_scoring := 0
# For a committed node to end.
var _switch_waiting := false
# Those that ran and failed since entry, and so cannot win again.
var _failed := []


func initialise() -> void:
	super()
	_failed = []
	_switch_waiting = false


func only_waits() -> bool:
	return false


func update() -> int:
	if _current < 0:
		arrange(best_first(_scores()))
	elif _switch_waiting:
		if not _branches[_current].step.node.put_off():
			_rescore()
	elif mind.frame >= _next_scoring:
		_rescore()
	var result := super()
	if result == RUNNING and not _switch_waiting:
		mind.wake_at(_next_scoring)
	return result


func follow_edit(old: SkulkPartPlan) -> void:
	super(old)
	_failed = new_indexes(_failed, old).filter(is_kept)


func _scores() -> Dictionary:
	_next_scoring = mind.frame + maxi(1, SkulkClock.frames(interval))
	return ratings("Score", 0.0)


func _rescore() -> void:
	_switch_waiting = false
	for index: int in _order.slice(0, _current):
		if not steps[index].node.refused and index not in _failed:
			_failed.append(index)
	var scores := _scores()
	var own: int = _order[_current]
	# A fallback, or a child that is now left out, gives way to anything.
	var to_beat: float = scores.get(own, -1.0)
	if to_beat > 0:
		to_beat += hysteresis
	var order := best_first(scores).filter(func(index: int) -> bool: return index not in _failed)
	for index: int in order:
		if scores[index] > to_beat and index != own and _could_start(steps[index].node):
			_switch_waiting = steps[own].node.put_off()
			if not _switch_waiting:
				mind.note(&"outscore", steps[index].plan.address, scores[index])
				steps[own].abort()
				arrange(order.slice(order.find(index)))
			return


func _could_start(child: SkulkNode) -> bool:
	for condition in child.conditions:
		if not condition.admits():
			return false
	return true
