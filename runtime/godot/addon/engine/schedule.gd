extends RefCounted
## The order of agents' passes: each gets one on the frames when it has a reason for one.
##
## A mind's `due` decides. It may be listed twice, or for a frame at which it is no longer due,
## since skipping an entry is cheaper than taking it out each time that the agent is woken.

const SkulkClock = preload("clock.gd")
const SkulkMind = preload("mind.gd")
const SkulkTimeline = preload("timeline.gd")

const _BEFORE_TREES := -1

## By index, which is the order of their turns.
var minds: Dictionary[int, SkulkMind] = {}
## How many agents had a pass in the latest frame.
var passes := 0

var _timeline: SkulkTimeline
# For each frame, the set of the indexes whose `alarm` it is.
var _alarms: Dictionary[int, Dictionary] = {}
# The indexes for the next `step`, and those for this one.
var _soon := PackedInt64Array()
var _queue := PackedInt64Array()
var _turn := _BEFORE_TREES


func _init(timeline: SkulkTimeline) -> void:
	_timeline = timeline


## Gives a pass to each agent that is due, and moves on to the next frame.
func step() -> void:
	var frame := _timeline.frame
	var next := frame + 1
	_queue = _soon
	_soon = PackedInt64Array()
	if frame in _alarms:
		_queue.append_array(_alarms[frame].keys())
		_alarms.erase(frame)
	_queue.sort()
	var count := 0
	for index in _queue:  # `wake` may insert later ones.
		var mind: SkulkMind = minds.get(index)
		if not mind or mind.due != frame or mind.paused:
			continue
		_turn = index
		count += 1
		var due := mind.think(frame)
		if due <= next:
			mind.due = next
			_soon.append(index)
		elif due == mind.alarm:
			mind.due = due
		else:
			move(mind, due)
	passes = count
	_turn = _BEFORE_TREES
	_timeline.frame = next


## Brings the agent's next pass forward: to this frame if its turn is still to come.
func wake(mind: SkulkMind) -> void:
	var frame := _timeline.frame
	if _turn == _BEFORE_TREES:
		if mind.due != frame:
			mind.due = frame
			_soon.append(mind.index)
	elif mind.index == _turn:
		mind.next_wake = 0
	elif mind.index < _turn:
		if mind.due != frame + 1:
			mind.due = frame + 1
			_soon.append(mind.index)
	elif mind.due != frame:
		mind.due = frame
		_queue.insert(_queue.bsearch(mind.index), mind.index)


## Sets the frame of its next pass, which is after any that is running.
func move(mind: SkulkMind, frame: int) -> void:
	if mind.alarm in _alarms:
		_alarms[mind.alarm].erase(mind.index)
		if _alarms[mind.alarm].is_empty():
			_alarms.erase(mind.alarm)
	mind.due = frame
	mind.alarm = frame
	if frame in _alarms:
		_alarms[frame][mind.index] = true
	elif frame != SkulkClock.NEVER:
		_alarms[frame] = {mind.index: true}


func is_thinking() -> bool:
	return _turn != _BEFORE_TREES


## Takes away a pass that the agent has yet to have in this frame.
func skip(mind: SkulkMind) -> void:
	if mind.index > _turn:
		move(mind, SkulkClock.NEVER)
		mind.watching = 0
