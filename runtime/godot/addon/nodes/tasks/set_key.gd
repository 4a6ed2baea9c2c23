extends "../../engine/task.gd"
## Writes a key, and succeeds at once.

var key: SkulkKey
var value: Variant


func update() -> int:
	key.value = value
	return SUCCESS
