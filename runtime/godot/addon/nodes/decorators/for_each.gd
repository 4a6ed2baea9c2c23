extends "../../engine/repeater.gd"
## Runs its node once for each item that a list had on entry, and still has by its turn.

var items: SkulkKey
var into: SkulkKey
var until := "failure"

var _at_entry := []
var _next := 0


func counts_passes() -> bool:
	return true


func begin() -> void:
	_at_entry = items.stored
	_next = 0


func end() -> void:
	super()
	_at_entry = []


func prepare() -> int:
	if not _skip_to_next():
		return FAILURE if until == "success" else SUCCESS
	mind.effects += 1
	_next += 1
	into.value = _at_entry[_next - 1]
	return RUNNING


func again(result: int) -> bool:
	return result != STOPS_AT[until] and _skip_to_next()


func _skip_to_next() -> bool:
	if not is_same(items.stored, _at_entry):
		while _next < _at_entry.size() and not SkulkValues.contains(items.stored, _at_entry[_next]):
			_next += 1
	return _next < _at_entry.size()
