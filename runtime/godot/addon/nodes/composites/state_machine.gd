class_name SkulkStateMachine
extends "../../engine/composite.gd"
## Runs one of its children, its states, at a time. It starts in the first.

const SkulkState = preload("../../engine/state.gd")
const SkulkTransition = preload("../decorators/transition.gd")

var otherwise := "end"
var least_time := 0.0
var remembers := false

## The state's address.
var current := ""
## An inner machine's transition to one of its states, while the old state is still to be aborted.
var arriving_by := ""

# The frame, or -1 while the state has yet to be entered.
var _entered := -1
# The state has, and no transition was taken.
var _has_ended := false
var _idling := false
# The latest frame in which each state was entered.
var _entries := {}
# No `always` transition can hold before that frame, unless one of these keys changes.
var _next_test := 0
var _mask := 0
var _is_put_off := false
var _states: Dictionary[String, SkulkState] = {}
# Its transitions to the states of machines round it.
var _ways_out: Array[SkulkTransition] = []


func setup() -> void:
	for step in steps:
		var state := SkulkState.new(step, self, least_time)
		_states[step.plan.address] = state
		for transition: SkulkTransition in state.always + state.on_ending:
			if transition.destination != self:
				_ways_out.append(transition)


## The edit may have taken away its state, or the transition that it is waiting to finish.
func follow_edit(_old: SkulkPartPlan) -> void:
	_states.clear()
	_ways_out.clear()
	setup()
	_entries = {}
	_next_test = 0
	_is_put_off = false
	var arriving: Object = mind.parts.get(arriving_by)
	if not (arriving is SkulkTransition and arriving.to in _states):
		arriving_by = ""
	if current not in _states:
		if _entered >= 0:
			mind.state_exited.emit(plan.address, current)
		_entered = -1
		_leave_state(null)
		current = ""


func only_waits() -> bool:
	return true


func initialise() -> void:
	if current and current != steps[0].plan.address:
		mind.effects += 1  # It may not start in the same state next time.


func terminate(result: int) -> void:
	_leave_state(null)
	if not remembers or result != INVALID:
		current = ""


func update() -> int:
	if not steps:
		return FAILURE
	if not current:
		current = steps[0].plan.address
	if arriving_by:
		_arrive()
	elif _entered >= 0 and not _has_left():
		_take_any_due()
	while not _has_left():
		var was_waiting := arriving_by != ""
		var is_new := _entered < 0
		var result := _run_state()
		if arriving_by:
			if (was_waiting and result == RUNNING) or not _arrive():
				break
			continue
		if result != RUNNING:
			var outcome := "success" if result == SUCCESS else "failure"
			if _take_any_fitting(outcome):
				continue
			if mind.traced:
				mind.explain(&"no_transition", current, [outcome, _busy_machines()])
			if otherwise == "end":
				return result
			_has_ended = true
			if otherwise == "repeat" and not _idling:
				mind.next_wake = 0
		if is_new and _entered >= 0:
			_look_ahead()
		break
	return RUNNING


# The addresses of the outer machines to which a transition is under way.
func _busy_machines() -> Array:
	var busy := {}
	for transition in _ways_out:
		if _machine_of(transition).arriving_by:
			busy[transition.destination.plan.address] = true
	return busy.keys()


# Whether it has taken a transition to an outer state, and so is about to be aborted.
func _has_left() -> bool:
	for transition in _ways_out:
		if _machine_of(transition).arriving_by == transition.plan.address:
			return true
	return false


func _machine_of(transition: SkulkTransition) -> SkulkStateMachine:
	return transition.destination as SkulkStateMachine


func _run_state() -> int:
	var step := _states[current].step
	if step.node.status == RUNNING:
		_idling = false
		return step.resume()
	if _has_ended and otherwise == "wait":
		return RUNNING
	if _entries.get(current, -1) == mind.frame:
		mind.next_wake = 0
		return RUNNING
	_entries[current] = mind.frame
	if _has_ended:
		_has_ended = false
		var result := mind.try_again(step)
		_idling = mind.was_idle
		return result
	if _entered < 0:  # If not, a live edit has aborted it, and its time goes on.
		_entered = mind.frame
		for transition in _states[current].always:
			transition.kept = []
		mind.note(&"enter", plan.address, current)
		mind.state_entered.emit(plan.address, current)
	return step.enter()


func _take_any_due() -> void:
	if _is_put_off or mind.frame >= _next_test or mind.dirty & _mask:
		var found := _first_that_holds()
		_is_put_off = found and _states[current].step.node.put_off()
		if found and not _is_put_off:
			_take(found, "")
			return
	mind.watching |= _mask
	mind.wake_at(_next_test)


func _first_that_holds() -> SkulkTransition:
	var state := _states[current]
	var is_held_here := false
	_next_test = NEVER
	_mask = 0
	for transition in state.always:
		var is_general := transition.is_general()
		if (is_general and is_held_here) or _machine_of(transition).arriving_by:
			continue
		var stays := is_general and transition.to == current
		var holds := transition.test(_entered, 0 if transition.urgent or stays else state.least)
		_next_test = mini(_next_test, transition.until)
		_mask |= transition.plan.mask
		if holds and not stays:
			return transition
		is_held_here = is_held_here or holds
	return null


# In the pass that entered a state: works out when it must first test the `always` transitions.
func _look_ahead() -> void:
	_is_put_off = false
	if _states[current].asks or _first_that_holds():
		_next_test = 0
	mind.watching |= _mask
	mind.wake_at(_next_test)


func _take_any_fitting(result: String) -> bool:
	for transition in _states[current].on_ending:
		if transition.on in [result, "end"] and not _machine_of(transition).arriving_by:
			if transition.test(_entered, 0):
				_take(transition, result)
				return true
			if otherwise == "repeat" and _idling:  # It would end so again in every frame.
				mind.wake_at(transition.until)
			mind.watching |= transition.plan.mask
	return false


func _take(transition: SkulkTransition, result: String) -> void:
	mind.effects += 1
	mind.note(&"transition", transition.plan.address, transition.to)
	if mind.traced:
		mind.explain(&"transition", transition.plan.address, [current, result])
	if transition.trigger:
		mind.consume(transition.trigger)
	if transition.destination == self:
		_change_state(transition)
	else:
		abort_children()
		_machine_of(transition).arriving_by = transition.plan.address


# Finishes an inner machine's transition, unless something that it would abort is committed.
# No Commit on that machine, or between it and this one, counts.
func _arrive() -> bool:
	var transition: SkulkTransition = mind.parts[arriving_by]
	var exempt: Array[SkulkNode] = [transition.source]
	while exempt[-1] != self:
		exempt.append(exempt[-1].parent)
	if _put_off_apart_from(_states[current].step.node, exempt):
		return false
	_change_state(transition)
	return true


func _put_off_apart_from(inner: SkulkNode, exempt: Array[SkulkNode]) -> bool:
	if inner not in exempt:
		return inner.put_off()
	var committed := false
	for step in inner.steps:
		committed = _put_off_apart_from(step.node, exempt) or committed
	if committed:
		inner.set(&"awaited", mind.frame)
	return committed


func _change_state(transition: SkulkTransition) -> void:
	abort_children()
	_leave_state(transition.plan.address)
	transition.run_assignments(transition.assignments)
	current = transition.to


# The transition is an address, or null.
func _leave_state(transition: Variant) -> void:
	if _entered >= 0:
		mind.note(&"leave", plan.address, current)
		if mind.traced:
			mind.explain(&"leave", plan.address, [current, transition])
		mind.state_exited.emit(plan.address, current)
	_entered = -1
	arriving_by = ""
	_has_ended = false
	_idling = false
