extends RefCounted
## The state of a game's pause, and of its wait at a trigger. Every wait ends without the studio.

## Seconds after which a studio that has said nothing loses its hold on the game.
const SILENCE := 5.0
# Waits for the studio to work out a condition take at most so many seconds at once, and this share
# of the time in the long run.
const _ASKING := 0.25
const _ASKING_SHARE := 0.1
const _NONE := -1

# The frame that must not run.
var _stop := _NONE
# The frame before which it waits at a trigger, and when it gives that up.
var _waiting := _NONE
var _until := INF
var _heard := _now()
var _counted := _now()
var _spare := _ASKING


func note_contact() -> void:
	_heard = _now()


func holds(frame: int) -> bool:
	return _waiting != _NONE or (_stop != _NONE and frame >= _stop)


func pause_at(frame: int) -> void:
	_end_wait()
	_stop = frame if _stop == _NONE else _stop  # Steps that were asked for still run.


func step(frame: int) -> void:
	_end_wait()
	_stop = maxi(frame, _stop) + 1


func resume() -> void:
	_end_wait()
	_stop = _NONE


## The game has been restored, and counts its frames anew.
func begin_run(frame: int) -> void:
	_end_wait()
	_stop = _NONE if _stop == _NONE else frame


## Returns whether it does.
func wait_at(frame: int, is_sure: bool) -> bool:
	var now := _now()
	if holds(frame) or now - _heard > SILENCE:
		return false
	_spare = minf(_ASKING, _spare + _ASKING_SHARE * (now - _counted))
	_counted = now
	if not is_sure and _spare < _ASKING / 5:  # Too little for an answer.
		return false
	_waiting = frame
	_until = INF if is_sure else now + _spare
	return true


func pass_over(frame: int) -> void:
	if frame == _waiting:
		_end_wait()


## Ends whatever has lasted too long. Returns why, if the studio must be told.
func expire() -> String:
	if _waiting == _NONE and _stop == _NONE:
		return ""
	if _now() - _heard > SILENCE:
		resume()
		return "it heard nothing from the studio for %d s" % SILENCE
	if _now() > _until:
		_end_wait()
	return ""


func _end_wait() -> void:
	if _until != INF:
		_spare = _until - _now()
	_waiting = _NONE
	_until = INF


static func _now() -> float:
	return Time.get_ticks_usec() / 1e6
