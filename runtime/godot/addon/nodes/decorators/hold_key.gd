extends "../../engine/attachment.gd"
## Keeps a key at a value while its node runs, and then puts it back.

var key: SkulkKey
var value: Variant


func begin() -> void:
	mind.effects += 1
	key.hold(mind.id, plan.address, value)


func end() -> void:
	key.release(mind.id, plan.address)
