extends "res://addons/skulk/engine/task.gd"
## A game's task, for the declaration in tests/samples/declarations-1.json.

var mood := "wary"
var times := 2
var at := Vector2.INF
var count: SkulkKey

var _left := 0


func initialise() -> void:
	_left = times


func update() -> int:
	mind.body.append("%s %s %d" % [mood, at, _left])
	count.value += 1
	_left -= 1
	return sleep() if _left else SUCCESS


func terminate(result: int) -> void:
	mind.body.append("aborted" if result == INVALID else "ended")
