extends "node.gd"
## A node together with its decorators and services, run as one step.
##
## From the outside in: result modifiers, conditions, time limit, loop, body.

const SkulkModifier = preload("modifier.gd")
const SkulkRepeater = preload("repeater.gd")
const SkulkService = preload("service.gd")
const SkulkTimeLimit = preload("../nodes/decorators/time_limit.gd")

var _lifetimes: Array[SkulkAttachment] = []
var _modifiers: Array[SkulkModifier] = []
var _services: Array[SkulkService] = []
var _guards: Array[SkulkCondition] = []
var _loop: SkulkRepeater
var _limit: SkulkTimeLimit
var _guard_mask := 0
var _timed := false
var _only_tests := true


func _init(inner: SkulkNode) -> void:
	node = inner
	mind = inner.mind
	plan = inner.plan
	conditions = inner.conditions
	for part in inner.attachments:
		_add(part)
	inner.commit = commit
	_only_tests = _lifetimes.is_empty()
	for condition in conditions:
		# A committed node outlasts its own guards.
		if condition.abort in ["self", "both"] and not commit:
			_guards.append(condition)
			_guard_mask |= condition.plan.mask
			_timed = _timed or condition.is_timed()


func enter() -> int:
	for condition in conditions:
		if not condition.admits():
			if mind.traced:
				var reason := condition.read_bound()
				mind.note(&"refuse", condition.plan.address, reason)
				mind.explain(&"refuse", plan.address, [condition.plan.address, reason])
			node.refused = true
			node.status = FAILURE
			return _modified(FAILURE) if _modifiers else FAILURE
	node.refused = false
	if mind.traced and conditions:
		mind.explain(&"admit", plan.address, not _only_tests)
	mind.watching |= _guard_mask
	if _timed:
		for guard in _guards:
			guard.holds()  # For its wake-up; the answer is the one just given.
	return node.enter() if _only_tests else _enter_attachments()


func resume() -> int:
	mind.watching |= _guard_mask
	if _timed or mind.dirty & _guard_mask:
		var result := _test_guards()
		if result != INVALID:
			return result
	if _only_tests:
		return node.resume()
	if commit and commit.kept_back != INVALID:
		return _modified(_hand_over())
	if _limit and mind.frame > _limit.deadline and not node.put_off_beneath():
		return _cut_short(_limit, "ran out")  # It was put off until now.
	for service in _services:
		service.run_if_due()
	if not _loop:
		return _settle(node.resume())
	return _settle(_pass() if _loop.between_passes else _looped(node.resume()))


func abort() -> void:
	if _only_tests:
		node.abort()
	elif commit and commit.kept_back != INVALID:
		_hand_over()
	else:
		_abort_body()
		_end_attachments()


func only_waits() -> bool:
	return not _timed and not commit


func watch_conditions() -> void:
	for part in node.attachments:
		mind.watching |= part.plan.entry_mask
	for condition in conditions:
		condition.wake_on_change()
	if not node.refused:
		node.watch_conditions()


func _add(part: SkulkAttachment) -> void:
	if part.has_lifetime():
		_lifetimes.append(part)
	if part is SkulkCondition:
		conditions.append(part)
	elif part is SkulkModifier:
		_modifiers.push_front(part)
	elif part is SkulkService:
		_services.append(part)
	elif part is SkulkRepeater:
		_loop = part
	elif part is SkulkTimeLimit:
		_limit = part
	elif part is SkulkCommit:
		commit = part


# The result of aborting or restarting the node, or INVALID if it goes on.
func _test_guards() -> int:
	var broken: SkulkCondition
	var moved: SkulkCondition
	for guard in _guards:
		if not guard.holds():
			broken = guard
			break
		if not moved and guard.moved_since_entry():
			moved = guard
	if not broken and not moved:
		return INVALID
	if node.put_off_beneath():
		mind.changed |= _guard_mask  # So that the next pass tests them again.
		return INVALID
	if broken:
		return _cut_short(broken, "is no longer true")
	mind.note(&"interrupt", moved.plan.address, "has a new value")
	_abort_body()
	for index in _lifetimes.size():
		mind.explain(&"act", _lifetimes[-1 - index].plan.address)
		_lifetimes[-1 - index].restart()
	return enter()


func _hand_over() -> int:
	node.status = commit.kept_back
	commit.kept_back = INVALID
	return node.status


func _enter_attachments() -> int:
	for part in _lifetimes:
		var reason := part.read_bound() if part.plan.bound and part is not SkulkCondition else ""
		if reason:
			mind.note(&"start", plan.address)
			return _modified(node.reject("%s: %s" % [part.plan.name, reason]))
	for part in _lifetimes:
		if mind.traced:
			mind.explain(&"act", part.plan.address)
		part.begin()
	for service in _services:
		service.run_if_due()
	return _settle(_pass() if _loop else node.enter())


func _pass() -> int:
	_loop.between_passes = false
	if mind.traced:
		mind.explain(&"act", _loop.plan.address)
	var result := _loop.prepare()
	if result != RUNNING:
		mind.explain(&"skip", plan.address, "success" if result == SUCCESS else "failure")
		node.status = result
		return result
	result = mind.try_again(node)
	_loop.idling = mind.was_idle
	return _looped(result)


func _looped(result: int) -> int:
	if result == RUNNING or not _loop.again(result):
		return result
	_loop.between_passes = true
	if mind.traced:
		mind.explain(&"repeat", plan.address)
	node.status = RUNNING
	if _loop.idling and not _loop.counts_passes():
		mind.watching |= _loop.plan.mask
	else:
		mind.next_wake = 0
	return RUNNING


func _settle(result: int) -> int:
	if result != RUNNING:
		return _leave(result)
	if _limit:
		if mind.frame < _limit.deadline:
			mind.wake_at(_limit.deadline)
		elif not node.put_off_beneath():
			return _cut_short(_limit, "ran out")
	return RUNNING


func _cut_short(part: SkulkAttachment, how: String) -> int:
	if mind.traced:
		mind.note(&"interrupt", part.plan.address, how)
	_abort_body()
	return _leave(FAILURE)


func _abort_body() -> void:
	if _loop and _loop.between_passes:
		node.status = INVALID
		mind.note(&"halt", plan.address)
	else:
		node.abort()


func _leave(result: int) -> int:
	if _only_tests:
		return result
	_end_attachments()
	if commit and commit.awaited == mind.frame:
		commit.kept_back = result
		commit.awaited = -1
		node.status = RUNNING
		mind.next_wake = 0
		return RUNNING
	return _modified(result)


func _end_attachments() -> void:
	for index in _lifetimes.size():
		if mind.traced:
			mind.explain(&"act", _lifetimes[-1 - index].plan.address)
		_lifetimes[-1 - index].end()


func _modified(result: int) -> int:
	for modifier in _modifiers:
		result = modifier.modify(result)
	return result
