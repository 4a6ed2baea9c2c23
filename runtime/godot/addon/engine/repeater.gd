extends "attachment.gd"
## A decorator that runs its node's body again, on the next frame.

const STOPS_AT := {"failure": FAILURE, "success": SUCCESS, "never": INVALID}

var between_passes := false
var idling := false


## If so, even a pass that does nothing must really be made.
func counts_passes() -> bool:
	return false


## Called before each pass. Anything but RUNNING ends the loop with no pass made.
func prepare() -> int:
	return RUNNING


func again(_result: int) -> bool:
	return false


func end() -> void:
	between_passes = false
	idling = false
