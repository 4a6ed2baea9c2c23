extends "../../engine/repeater.gd"
## Runs its node again each time it ends, whatever the result, while a key passes a test.

var key: SkulkKey
var test := "set"
var value: Variant


func again(_result: int) -> bool:
	return not read_bound() and SkulkValues.passes(key.stored, test, value, key.spec.type.choices)
