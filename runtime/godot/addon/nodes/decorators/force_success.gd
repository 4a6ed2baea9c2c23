extends "../../engine/modifier.gd"
## Turns every result of its node into success, that of a refusal too.


func modify(_result: int) -> int:
	return SUCCESS
