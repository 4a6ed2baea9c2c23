extends "../../engine/condition.gd"
## Refuses its node for a while after it has ended or been aborted.

var seconds := 0.0
var group := ""
var scope := "agent"
var starts := "exit"
## Holds the frame at which its group is ready.
var shared: SkulkKey

var _left := -1


func is_timed() -> bool:
	return true


func check() -> bool:
	return mind.frame >= _ready_at()


func holds() -> bool:
	wake_on_change()
	return admits()


func wake_on_change() -> void:
	if not read_bound() and not check():
		mind.wake_at(_ready_at())


func begin() -> void:
	if starts == "entry":
		_start()


func end() -> void:
	if starts == "exit":
		_start()


## A restart starts no rest.
func restart() -> void:
	pass


## Its node has not been left.
func detach() -> void:
	pass


func _ready_at() -> int:
	if shared:
		return shared.stored
	return 0 if _left < 0 else _left + SkulkClock.frames(seconds)


func _start() -> void:
	mind.effects += 1
	_left = mind.frame
	if mind.traced:
		mind.explain(&"note", plan.address, ["left", _left])
	if shared:
		shared.value = maxi(shared.stored, _left + SkulkClock.frames(seconds))
