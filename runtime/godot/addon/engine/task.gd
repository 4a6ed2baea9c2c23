class_name SkulkTask
extends "node.gd"
## The base of every leaf. Override `initialise`, `update` and `terminate`.
##
## While `update` returns RUNNING it is called on every frame. Return `sleep(...)` to be called only
## when there is a reason; it may still be called sooner, when something else wakes the agent.

## What its latest `update` asked for with `sleep`.
var wake_frame := 0

var _reason := ""


## Runs on, with no update needed before that frame unless a followed key changes.
func sleep(until: int = NEVER) -> int:
	wake_frame = until
	return RUNNING


## Return this from `update` to fail and say why.
func fail(reason: String) -> int:
	_reason = reason
	return FAILURE


## As `fail`, for a mistake in the game or the scene, which is also one of Godot's errors.
func cannot(reason: String) -> int:
	mind.complain(plan.where(), reason)
	return fail(reason)


func enter() -> int:
	mind.effects += 1
	if mind.traced:
		mind.note(&"start", plan.address)
	mind.watching |= plan.mask
	if plan.bound:
		var reason := read_bound()
		if reason:
			return reject(reason)
	wake_frame = 0
	mind.acting = self
	initialise()
	var result := update()
	mind.acting = null
	if result != RUNNING:
		return _end(checked(result))
	status = RUNNING
	if wake_frame < mind.next_wake:
		mind.next_wake = wake_frame
	return RUNNING


func resume() -> int:
	mind.watching |= plan.mask
	var result := mind.lone_result
	if result != INVALID:
		mind.lone_result = INVALID
		mind.dirty = mind.changed
		return _end(result)
	if mind.traced:
		mind.explain(&"act", plan.address)
	if mind.dirty & plan.mask:
		var reason := read_bound(true)
		if reason:
			return _end(fail(reason))
	wake_frame = 0
	mind.acting = self
	result = update()
	mind.acting = null
	if result != RUNNING:
		return _end(checked(result))
	if self in mind.lone_tasks:
		mind.lone_task = self
	elif wake_frame < mind.next_wake:
		mind.next_wake = wake_frame
	return RUNNING


func only_waits() -> bool:
	return true


## What it ends in, after `update` has given something other than RUNNING.
func checked(result: int) -> int:
	if result == SUCCESS or result == FAILURE:
		return result
	return cannot("update gave %d, not RUNNING, SUCCESS or FAILURE" % result)


func _end(result: int) -> int:
	if mind.traced:
		mind.note(&"success" if result == SUCCESS else &"failure", plan.address, _reason)
	_reason = ""
	mind.acting = self
	terminate(result)
	mind.acting = null
	status = result
	return result
