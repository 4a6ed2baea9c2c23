extends "../../engine/condition.gd"
## Lets its node run only if a key passes a test.

var key: SkulkKey
var test := "set"
var value: Variant
var notify := "result"

var _at_entry: Variant


func admits() -> bool:
	if plan.bound and read_bound():
		return false
	if test == "set" and key.stored is not String:
		return true if key.stored else false
	return SkulkValues.passes(key.stored, test, value, key.spec.type.choices)


func notifies() -> bool:
	return notify == "value"


func has_lifetime() -> bool:
	return notifies()


func observes() -> Variant:
	return key.stored


func begin() -> void:
	_at_entry = key.stored


func end() -> void:
	_at_entry = null


func moved_since_entry() -> bool:
	return notify == "value" and not SkulkValues.same(key.stored, _at_entry)
