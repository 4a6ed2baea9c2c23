extends "../../engine/task.gd"
## Fires a trigger, and succeeds at once.

var key: SkulkKey
var value: Variant


func update() -> int:
	key.value = key.spec.default if value == null else value
	return SUCCESS
