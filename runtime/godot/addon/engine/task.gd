class_name SkulkTask
extends "node.gd"
## The base of every leaf. Override `initialise`, `update` and `terminate`.
##
## While `update` returns RUNNING it is called on every frame. Return `sleep(...)` to be called only
## when there is a reason; it may still be called sooner, when something else wakes the agent.

var _wake := 0
var _reason := ""


## Runs on, with no update needed before that frame unless a followed key changes.
func sleep(until: int = NEVER) -> int:
	_wake = until
	return RUNNING


## Return this from `update` to fail and say why.
func fail(reason: String) -> int:
	_reason = reason
	return FAILURE


func enter() -> int:
	mind.effects += 1
	if mind.traced:
		mind.note(&"start", plan.address)
	mind.watching |= plan.mask
	if plan.bound:
		var reason := read_bound()
		if reason:
			return reject(reason)
	initialise()
	var result := update()
	if result != RUNNING:
		return _end(result)
	status = RUNNING
	if _wake < mind.next_wake:
		mind.next_wake = _wake
	_wake = 0
	return RUNNING


func resume() -> int:
	if mind.traced:
		mind.explain(&"act", plan.address)
	if plan.mask:
		mind.watching |= plan.mask
		var reason := read_bound(true) if mind.dirty & plan.mask else ""
		if reason:
			return _end(fail(reason))
	var result := update()
	if result != RUNNING:
		return _end(result)
	if _wake < mind.next_wake:
		mind.next_wake = _wake
	_wake = 0
	return RUNNING


func _end(result: int) -> int:
	if result != SUCCESS and result != FAILURE:
		result = fail("update gave %d, not RUNNING, SUCCESS or FAILURE" % result)
		push_error("Skulk: %s: %s" % [plan.where(), _reason])
	if mind.traced:
		mind.note(&"success" if result == SUCCESS else &"failure", plan.address, _reason)
	_reason = ""
	terminate(result)
	status = result
	return result
