class_name SkulkService
extends "attachment.gd"
## An attachment that calls `run` when its node is entered, and then at an interval while it runs.

var interval := 0.5
var deviation := 0.0

var _is_running := false
var _due := 0
# The `period` from which that was worked out.
var _period := 0


## Called once for each entry, just before the first `run`.
func on_enter() -> void:
	pass


func run() -> void:
	pass


## Called once for each entry, when the node has ended or been aborted.
func on_exit() -> void:
	pass


func period() -> int:
	return maxi(1, SkulkClock.frames(interval))


func run_if_due() -> void:
	if not _is_running or mind.frame >= _due:
		_period = period()
		var wait := _period
		if deviation:
			wait = maxi(1, wait + SkulkClock.frames(mind.dice.uniform(-1, 1) * deviation))
		_due = mind.frame + wait
		mind.effects += 1
		if mind.traced:
			mind.note(&"tick", plan.address)
		mind.acting = self
		if not _is_running:
			_is_running = true
			on_enter()
		run()
		mind.acting = null
	mind.wake_at(_due)


func end() -> void:
	if _is_running:
		_is_running = false
		mind.acting = self
		on_exit()
		mind.acting = null


func follow_edit(_old: SkulkPartPlan) -> void:
	if _period:
		_due += period() - _period
		_period = period()
