extends "../../engine/composite.gd"
## Tries its children left to right until one succeeds, and watches those that it has moved past.

const SkulkBranch = preload("../../engine/branch.gd")

# In the order in which they are tried.
var _branches: Array[SkulkBranch] = []
var _current := -1
# The keys of the watchers to the left of the current child.
var _mask := 0
var _timed := false


func setup() -> void:
	_branches.clear()
	_timed = false
	for step in steps:
		_branches.append(SkulkBranch.new(step))
		_timed = _timed or _branches[-1].timed


func is_see_through() -> bool:
	return true


func only_waits() -> bool:
	return not _timed


func initialise() -> void:
	_current = -1
	_mask = 0


func update() -> int:
	var index := _current
	var result := FAILURE
	if index >= 0:
		mind.watching |= _mask
		var fired := _fired() if _timed or mind.dirty & _mask else -1
		if fired < 0:
			result = _branches[index].step.resume()
		else:
			_branches[index].step.abort()
			index = fired
			_mask = 0
			for left in index:
				_mask |= _branches[left].mask
			result = _branches[index].step.enter()
	elif _branches:
		index = 0
		result = _branches[0].step.enter()
	while result == FAILURE:
		if index + 1 == _branches.size():
			return FAILURE
		var passed := _branches[index]
		if passed.is_simple and passed.step.node.refused:
			passed.watchers[0].is_open = false
		else:
			for watcher in passed.watchers:
				watcher.look()
		_mask |= passed.mask
		mind.watching |= passed.mask
		index += 1
		result = _branches[index].step.enter()
	_current = index
	return result


func deciding_count() -> int:
	return _current + 1 if status == SUCCESS else steps.size()


func follow_edit(old: SkulkPartPlan) -> void:
	var open := {}
	for branch: SkulkBranch in _branches.slice(0, maxi(0, _current)):
		for watcher in branch.watchers:
			if watcher.is_open:
				open[watcher.address] = watcher.seen
	_make_branches_again(old)
	_current = _branches.find_custom(func(one: SkulkBranch) -> bool: return is_running(one.step))
	_mask = 0
	for branch: SkulkBranch in _branches.slice(0, maxi(0, _current)):
		_mask |= branch.mask
		for watcher in branch.watchers:
			watcher.is_open = watcher.address in open
			watcher.seen = open.get(watcher.address, [])


func save() -> Dictionary:
	var saved := super()
	saved.watchers = _memories()
	return saved


func restore(saved: Dictionary) -> void:
	super(saved)
	_recall(saved.watchers)


func _make_branches_again(_old: SkulkPartPlan) -> void:
	setup()


# Tests the watchers that may have news. Returns the leftmost child with one that fired, or -1.
func _fired() -> int:
	var first := -1
	var winner: SkulkBranch.SkulkWatcher
	var undo := []
	for index in _current:
		var branch := _branches[index]
		if not (branch.timed or mind.dirty & branch.mask):
			continue
		for watcher in branch.watchers:
			var was_open := watcher.is_open
			var had_seen := watcher.seen
			if watcher.look():
				if plan.may_commit:
					undo.append([watcher, was_open, had_seen])
				if first < 0:
					first = index
					winner = watcher
	if undo and _branches[_current].step.node.put_off():
		# They forget what they saw, so as to fire again on each pass for as long as the reason holds.
		for one: Array in undo:
			one[0].is_open = one[1]
			one[0].seen = one[2]
		mind.changed |= _mask
		return -1
	if mind.traced and first >= 0:
		mind.note(&"preempt", winner.address)
		mind.explain(&"preempt", winner.address, winner.tested())
	return first


func _memories() -> Dictionary:
	var memories := {}
	for branch in _branches:
		for watcher in branch.watchers:
			memories[watcher.address] = [watcher.is_open, watcher.seen]
	return memories


func _recall(memories: Dictionary) -> void:
	for branch in _branches:
		for watcher in branch.watchers:
			watcher.is_open = memories[watcher.address][0]
			watcher.seen = memories[watcher.address][1]
