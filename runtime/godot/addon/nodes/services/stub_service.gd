extends "../../engine/service.gd"
## A placeholder: each run can write the next of its values to a key.

var key: SkulkKey
var values := []

var _runs := 0


func run() -> void:
	if key and values:
		key.value = values[_runs % values.size()]
	_runs += 1
