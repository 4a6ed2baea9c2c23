extends "../../engine/modifier.gd"
## Swaps its node's success and failure. A refusal becomes success.


func modify(result: int) -> int:
	return FAILURE if result == SUCCESS else SUCCESS
