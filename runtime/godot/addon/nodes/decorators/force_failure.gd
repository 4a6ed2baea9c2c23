extends "../../engine/modifier.gd"
## Turns every result of its node into failure.


func modify(_result: int) -> int:
	return FAILURE
