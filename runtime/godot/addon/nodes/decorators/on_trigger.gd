extends "../../engine/condition.gd"
## Lets its node start when a trigger has fired, and uses that firing up.

var key: SkulkKey
var into: SkulkKey

var _is_active := false


func is_timed() -> bool:
	return true


func notifies() -> bool:
	return true


func observes() -> Variant:
	return key.firings


func check() -> bool:
	return mind.is_pending(key)


func holds() -> bool:
	if _is_active or not check():
		return _is_active
	mind.wake_at(key.expiry)
	return true


func wake_on_change() -> void:
	holds()


func moved_since_entry() -> bool:
	return check()


func begin() -> void:
	_is_active = true
	mind.consume(key)
	if into:
		into.value = key.stored


func end() -> void:
	_is_active = false
