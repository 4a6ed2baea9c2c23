extends RefCounted
## The order of agents' passes: each gets one on the frames when it has a reason for one.

const SkulkClock = preload("clock.gd")
const SkulkMind = preload("mind.gd")
const SkulkTimeline = preload("timeline.gd")

const _BEFORE_TREES := -1

## By index, which is the order of their turns.
var minds: Dictionary[int, SkulkMind] = {}
## How many agents had a pass in the latest frame.
var passes := 0

var _timeline: SkulkTimeline
# For each frame, the set of the indexes that are due.
var _due: Dictionary[int, Dictionary] = {}
var _queue := []
var _turn := _BEFORE_TREES


func _init(timeline: SkulkTimeline) -> void:
	_timeline = timeline


## Gives a pass to each agent that is due, and moves on to the next frame.
func step() -> void:
	var frame := _timeline.frame
	_queue = _due[frame].keys() if frame in _due else []
	_queue.sort()
	_due.erase(frame)
	passes = 0
	while passes < _queue.size():
		_turn = _queue[passes]
		passes += 1
		var mind := minds[_turn]
		var due := maxi(mind.think(frame), frame + 1)
		mind.due = due
		if due in _due:
			_due[due][_turn] = true
		elif due != SkulkClock.NEVER:
			_due[due] = {_turn: true}
	_turn = _BEFORE_TREES
	_timeline.frame += 1


## Brings the agent's next pass forward: to this frame if its turn is still to come.
func wake(mind: SkulkMind) -> void:
	if mind.index == _turn:
		mind.next_wake = 0
	elif mind.index < _turn:
		move(mind, _timeline.frame + 1)
	elif mind.due == _timeline.frame:
		return
	elif _turn == _BEFORE_TREES:
		move(mind, _timeline.frame)
	else:
		move(mind, SkulkClock.NEVER)
		mind.due = _timeline.frame
		_queue.insert(_queue.bsearch(mind.index), mind.index)


func move(mind: SkulkMind, frame: int) -> void:
	if mind.due in _due:
		_due[mind.due].erase(mind.index)
		if _due[mind.due].is_empty():
			_due.erase(mind.due)
	mind.due = frame
	if frame in _due:
		_due[frame][mind.index] = true
	elif frame != SkulkClock.NEVER:
		_due[frame] = {mind.index: true}


func is_thinking() -> bool:
	return _turn != _BEFORE_TREES


## Takes away a pass that the agent has yet to have in this frame.
func skip(mind: SkulkMind) -> void:
	if mind.index > _turn:
		_queue.erase(mind.index)
		move(mind, SkulkClock.NEVER)
		mind.watching = 0
